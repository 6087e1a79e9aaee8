#include "probe/launch/probe_output.hpp"

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

void read_line(ProbeOutput& output, const std::vector<std::string>& words) {
  const auto number = [&](size_t i) {
    return i < words.size() ? parse_number(words[i]).value_or(-1) : -1;
  };
  if (words[0] == "driver" && number(1) > 0) output.driver_cuda = Version::from_number(number(1));
  if (words[0] == "start") output.start_error = number(1);
  if (words[0] == "gpu" && words.size() > 2) {
    output.gpus.push_back({join(std::vector(words.begin() + 2, words.end()), " "), {number(1)}});
  }
  if (words[0] == "launch") {
    output.kernel.launches.push_back({number(1), number(2), number(3), number(4) == 1});
  }
}

}  // namespace

ProbeOutput read_probe_output(const ProcessResult& result) {
  ProbeOutput output;
  bool finished = false;
  for (const std::string& line : split(result.output, "\r\n")) {
    finished = finished || line == "done";
    if (const auto words = split(line, " "); !words.empty()) read_line(output, words);
  }
  if (!finished || !result.succeeded()) {
    const auto complaints = split(result.errors, "\r\n");
    output.kernel.failure = concat(result.succeeded() ? "ended early" : describe_end(result),
                                   complaints.empty() ? "" : ": " + complaints.back());
  }
  return output;
}

}  // namespace cudacompat
