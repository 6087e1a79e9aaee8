#include "probe/machine/child.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

constexpr std::string_view record_mark = "cudacompat\t";
constexpr size_t most_quoted = 200;

std::string printable(std::string_view text) {
  std::string clean(text);
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 127; };
  std::replace_if(clean.begin(), clean.end(), is_control, '?');
  return clean;
}

// The leading newline ends whatever the driver left unfinished.
void print_record(const TranscriptLine& record) {
  std::string line = concat('\n', record_mark, record.kind);
  for (const std::string& word : record.words) line += concat('\t', printable(word));
  std::puts(line.c_str());
  std::fflush(stdout);
}

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view piece = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

TranscriptLine parse_record(std::string_view line) {
  TranscriptLine record{std::string(take_until(line, '\t')), {}};
  while (!line.empty()) record.words.emplace_back(take_until(line, '\t'));
  return record;
}

std::string in_last_call(const Transcript& transcript) {
  const TranscriptLine* call = transcript.find("call");
  return call != nullptr ? " in " + call->text(0) : "";
}

// What comes before the first record is not the driver's: a preloaded tool may print a banner.
void read_records(std::string_view output, Transcript& transcript) {
  while (!output.empty()) {
    std::string_view line = take_until(output, '\n');
    strip_suffix(line, "\r");
    if (strip_prefix(line, record_mark)) {
      transcript.records.push_back(parse_record(line));
    } else if (!line.empty() && !transcript.records.empty() && transcript.failure.empty()) {
      transcript.failure = "printed rubbish" + in_last_call(transcript);
    }
  }
}

std::string last_line(std::string_view text) {
  text = trim(text);
  std::string line = printable(text.substr(text.rfind('\n') + 1, most_quoted));
  std::replace_if(
      line.begin(), line.end(), [](unsigned char letter) { return letter > 127; }, '?');
  return line;
}

std::string early_end(const Transcript& transcript, const ProcessResult& result,
                      std::chrono::seconds time_limit) {
  const std::string where = in_last_call(transcript);
  if (result.end == ProcessResult::End::timed_out) {
    return concat("hung", where, " for ", counted(time_limit.count(), "second"));
  }
  const char* what = transcript.records.empty() ? "could not be asked" : "crashed";
  return concat(what, where, " (the process ", describe_end(result), ')');
}

}  // namespace

std::chrono::seconds time_limit_from(const std::string& variable, std::chrono::seconds usual) {
  const std::string text = environment_variable(variable).value_or("");
  if (text.empty()) return usual;
  const auto seconds = parse_number(text);
  if (seconds && *seconds > 0) return std::chrono::seconds(*seconds);
  throw InputError(
      concat(variable, " is '", text, "'; give a whole number of seconds, such as 120"));
}

std::chrono::seconds driver_time_limit() {
  return time_limit_from("CUDACOMPAT_DRIVER_TIMEOUT", std::chrono::seconds(30));
}

Transcript read_transcript(const ProcessResult& result, std::chrono::seconds time_limit) {
  Transcript transcript;
  read_records(result.output, transcript);
  if (transcript.failure.empty() && transcript.find("end") == nullptr) {
    transcript.failure = early_end(transcript, result, time_limit);
  }
  transcript.printed = last_line(result.errors);
  return transcript;
}

Transcript run_child(const std::vector<std::string>& arguments, std::chrono::seconds time_limit) {
  Command command{{own_executable().u8string(), child_flag}, time_limit, {}};
  append(command.arguments, arguments);
  return read_transcript(run_process(command), time_limit);
}

void serve_parent(const std::function<void(const Recorder&)>& work) {
  const Recorder recorder(print_record);
  work(recorder);
  recorder.say("end");
  std::_Exit(0);
}

}  // namespace cudacompat
