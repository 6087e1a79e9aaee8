#include "probe/machine/container_loading.hpp"

#include <random>
#include <set>
#include <sstream>

#include "matrix/model/vectors.hpp"
#include "probe/machine/child.hpp"
#include "probe/machine/driver_library.hpp"
#include "probe/machine/interview.hpp"
#include "probe/system/files.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// Invalid image, no image, invalid PTX, no JIT compiler, PTX too new, JIT disabled, device
// synchronisation, invalid source, unresolved symbol, failed initialisation, symbol not found.
const std::vector<int> errors_of_the_code{200, 209, 218, 221, 222, 223, 225, 300, 302, 303, 500};

// Only the runtime is documented to load relocatable code, so other errors may be of our making.
const std::vector<int> errors_of_linked_code{222, 223, 225};

bool is_about_the_code(int error, const LoadJob& job) {
  if (error == 0) return true;
  if (!job.link_inputs.empty()) return holds(errors_of_linked_code, error);
  return error == DriverReply::crashed || holds(errors_of_the_code, error);
}

// What nvcc registers for relocatable code, from fatbinary_section.h.
struct LinkedFatbin {
  std::int32_t magic = 0x466243b1;
  std::int32_t version = 2;
  const char* linked;
  const char* const* inputs;  // ends in null
};

// A job is a line of numbers, then its file's name, which a null ends.
std::string jobs_as_text(const std::vector<LoadJob>& jobs, size_t first) {
  std::string text;
  for (size_t index = first; index < jobs.size(); ++index) {
    std::vector<FileSpan> spans{jobs[index].container};
    append(spans, jobs[index].link_inputs);
    text += concat(index, ' ', spans.size());
    for (const FileSpan& span : spans) text += concat(' ', span.offset, ' ', span.size);
    text += concat('\n', jobs[index].file, '\0');
  }
  return text;
}

// Each piece is copied, since the driver wants it aligned, and PTX ending in a null.
int load(const CudaDriver& driver, std::string_view file, const std::vector<FileSpan>& spans) {
  std::vector<std::string> pieces;
  for (const FileSpan& span : spans) pieces.emplace_back(file.substr(span.offset, span.size));
  std::vector<const char*> inputs;
  for (size_t index = 1; index < pieces.size(); ++index) inputs.push_back(pieces[index].c_str());
  inputs.push_back(nullptr);
  LinkedFatbin wrapper;
  wrapper.linked = pieces.front().c_str();
  wrapper.inputs = inputs.data();
  void* module = nullptr;
  const int error =
      driver.attempt("cuModuleLoadData", &module,
                     pieces.size() > 1 ? static_cast<const void*>(&wrapper) : wrapper.linked);
  if (error == 0) driver.attempt("cuModuleUnload", module);
  return error;
}

void load_all(const CudaDriver& driver, const Recorder& recorder, Capability gpu,
              const std::string& text) {
  std::istringstream jobs(text);
  std::optional<MappedFile> file;
  std::string mapped;
  for (size_t index = 0, count = 0; jobs >> index >> count;) {
    std::vector<FileSpan> spans(count);
    for (FileSpan& span : spans) jobs >> span.offset >> span.size;
    std::string name;
    std::getline(jobs.ignore(), name, '\0');
    if (name != mapped) file.emplace(fs::u8path(mapped = name));
    recorder.say("loading", index, gpu.number);
    recorder.say("loaded", index, gpu.number, load(driver, file->content(), spans));
  }
}

class TemporaryFile {
 public:
  TemporaryFile()
      : path_(fs::temp_directory_path() /
              concat("cudacompat-", std::random_device()(), '-', std::random_device()())) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() {
    std::error_code absent;
    fs::remove(path_, absent);
  }
  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace

void serve_load_jobs(const Recorder& recorder, const fs::path& list) {
  const std::string jobs = read_file(list);
  const CudaDriver driver(recorder);
  if (!driver.has("cuModuleLoadData") || !CudaContext::is_offered_by(driver)) return;
  try {
    std::set<Capability> done;
    for (int ordinal = 0, count = driver.start(); ordinal < count; ++ordinal) {
      const int device = driver.device(ordinal);
      const Capability gpu = capability_of(driver, device);
      if (done.count(gpu) != 0) continue;
      const CudaContext context(driver, device);
      if (context.error() != 0) continue;
      done.insert(gpu);
      load_all(driver, recorder, gpu, jobs);
    }
  } catch (const CallFailed&) {
    return;  // looking at the machine has shown the same fault
  }
}

std::vector<std::vector<DriverReply>> load_containers(const std::vector<LoadJob>& jobs,
                                                      std::chrono::seconds time_limit) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + time_limit;
  std::vector<std::vector<DriverReply>> replies(jobs.size());
  const auto keep = [&](const TranscriptLine& record, int error) {
    const auto job = static_cast<size_t>(record.number(0));
    if (is_about_the_code(error, jobs.at(job))) replies[job].push_back({{record.number(1)}, error});
  };
  const TemporaryFile list;
  // After a crash, a new child goes on with the next job.
  for (size_t first = 0; first < jobs.size() && Clock::now() < deadline;) {
    write_file_atomically(list.path(), jobs_as_text(jobs, first));
    const Transcript transcript =
        run_child({"load", list.path().u8string()},
                  std::chrono::ceil<std::chrono::seconds>(deadline - Clock::now()));
    const TranscriptLine* unfinished = nullptr;
    for (const TranscriptLine& record : transcript.records) {
      if (record.kind == "loading") unfinished = &record;
      if (record.kind != "loaded") continue;
      unfinished = nullptr;
      keep(record, record.number(2));
    }
    if (unfinished == nullptr || Clock::now() >= deadline) break;
    keep(*unfinished, DriverReply::crashed);
    first = static_cast<size_t>(unfinished->number(0)) + 1;
  }
  return replies;
}

}  // namespace cudacompat
