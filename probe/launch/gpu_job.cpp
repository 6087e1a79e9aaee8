#include "probe/launch/gpu_job.hpp"

#include <cstdio>

#include "matrix/diagnosis/diagnose.hpp"
#include "matrix/tables/errors.hpp"
#include "probe/audit/audit.hpp"
#include "probe/audit/driver_trial.hpp"
#include "probe/launch/gpu_job_fields.hpp"
#include "probe/machine/observe.hpp"
#include "probe/machine/opengl.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// A launcher may print lines of its own, and put a label before each of ours.
constexpr std::string_view results_mark = "cudacompat-results ";

std::vector<std::string> command_for(const fs::path& program, bool start_only) {
  if (start_only) return {program.u8string(), "start"};
  return {program.u8string()};
}

ProbeOutput run_probe(const ProbeFile& probe, bool start_only) {
  if (!probe.is_program) return {{}, 0, {}, launch_probe_fatbin(probe.path)};
  // A context on each of many GPUs takes far longer than starting the driver.
  return read_probe_output(
      run_process({command_for(probe.path, start_only), std::chrono::minutes(2)}));
}

std::vector<LoadedContainer> load_files(const std::vector<std::string>& files,
                                        const Machine& machine) {
  if (files.empty()) return {};
  ScanOptions scan;
  scan.no_dependencies = true;
  std::vector<Code> codes = read_audit(files, scan).codes;
  try_on_driver(codes, machine, load_time_limit());
  std::vector<LoadedContainer> loaded;
  for (const Code& code : codes) {
    for (const Unit& unit : code.units) {
      if (!unit.replies.empty()) loaded.push_back({code.file, unit.span.offset, unit.replies});
    }
  }
  return loaded;
}

GpuResults run_here(const GpuJob& job) {
  GpuResults results{{}, observe_this_machine()};
  results.usable = diagnose(results.machine, false).state == MachineState::usable;
  if (!results.usable) return results;
  for (const ProbeFile& probe : job.probes)
    results.probes.push_back(run_probe(probe, job.start_only));
  if (job.tries_opengl) results.opengl = try_opengl();
  read_driver_exports(job.driver_calls, results.machine);
  results.loaded = load_files(job.files_to_load, results.machine);
  return results;
}

// Plain words, since a launcher such as ssh passes them through a shell.
std::vector<std::string> command_for(const GpuJob& job) {
  std::vector<std::string> words{own_executable().u8string(), "cmake", "gpu-job"};
  for (const ProbeFile& probe : job.probes) {
    words.push_back(concat(probe.is_program ? "program=" : "fatbin=", probe.path.u8string()));
  }
  if (job.start_only) words.emplace_back("start-only");
  if (job.tries_opengl) words.emplace_back("opengl");
  for (const std::string& file : job.files_to_load) words.push_back("load=" + file);
  for (const std::string& call : job.driver_calls) words.push_back("call=" + call);
  return words;
}

GpuJob job_in(const std::vector<std::string>& words) {
  GpuJob job;
  for (std::string_view word : words) {
    if (word == "start-only") {
      job.start_only = true;
    } else if (word == "opengl") {
      job.tries_opengl = true;
    } else if (strip_prefix(word, "load=")) {
      job.files_to_load.emplace_back(word);
    } else if (strip_prefix(word, "call=")) {
      job.driver_calls.emplace_back(word);
    } else if (strip_prefix(word, "program=")) {
      job.probes.push_back({fs::u8path(word), true});
    } else if (strip_prefix(word, "fatbin=")) {
      job.probes.push_back({fs::u8path(word), false});
    }
  }
  return job;
}

std::optional<GpuResults> results_in(std::string_view output) {
  const size_t mark = output.find(results_mark);
  if (mark == std::string_view::npos) return std::nullopt;
  output.remove_prefix(mark + results_mark.size());
  return from_json_text<GpuResults>(output.substr(0, output.find('\n')));
}

}  // namespace

GpuResults run_gpu_job(const GpuJob& job, const Launcher& launcher) {
  if (launcher.prefix.empty()) return run_here(job);
  const ProcessResult process = launcher.run(command_for(job));
  if (auto results = results_in(process.output)) return std::move(*results);
  return {launcher.failure(process)};
}

GpuResults run_on_cross_target(const GpuJob& job, const Launcher& launcher, const fs::path& scout,
                               Os os) {
  const ProcessResult scouted = launcher.run(command_for(scout, true));
  if (!contains(scouted.output, "driver ")) return {launcher.failure(scouted)};
  const ProbeOutput seen = read_probe_output(scouted);
  GpuResults results;
  results.machine.os = os;
  results.machine.driver.cuda = seen.driver_cuda;
  results.machine.gpus = seen.gpus;
  results.usable = seen.driver_cuda && seen.start_error != cuda_error::no_device;
  // Its libraries are not this machine's, so it is local only where its GPU is missed.
  results.machine.is_local = !results.usable;
  if (!results.usable) {
    results.machine.evidence = Evidence{};
    return results;
  }
  for (const ProbeFile& probe : job.probes) {
    results.probes.push_back(
        read_probe_output(launcher.run(command_for(probe.path, job.start_only))));
  }
  return results;
}

int serve_gpu_job(const std::vector<std::string>& arguments) {
  GpuResults results = run_here(job_in(arguments));
  results.machine.hosts = {host_name()};
  return std::puts(concat(results_mark, to_json_text(results)).c_str()) < 0 ? 1 : 0;
}

}  // namespace cudacompat
