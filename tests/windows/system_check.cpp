// Shows the Wine tests the parts of probe/system and probe/machine that doctor does not reach.
#include <cstdio>
#include <string>

#include "probe/machine/child_modes.hpp"
#include "probe/machine/launch.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/process.hpp"

namespace {

using namespace cudacompat;

int print_arguments(int argc, char** argv) {
  for (int i = 2; i < argc; ++i) std::printf("<%s>", argv[i]);
  std::printf("<%s>", environment_variable("TEMP").value_or("unset").c_str());
  return 3;
}

int pass_arguments_on() {
  const ProcessResult result = run_process(
      {{own_executable().string(), "print", "", "a b", "q\"q", "a b\\", "\\\"", "C:\\x"},
       std::chrono::seconds(60),
       {{"temp", "replaced"}}});
  std::printf("%s %s\n", result.output.c_str(), describe_end(result).c_str());
  return find_on_path("cmd") && !find_on_path("no-such-program") ? 0 : 1;
}

int launch(const char* fatbin) {
  const Launches result = launch_probe_fatbin(fatbin);
  for (const Launch& one : result.launches) {
    std::printf("%d %d %d %d\n", one.device, one.error, one.cuda_arch, one.result_correct ? 1 : 0);
  }
  return result.failure.empty() ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  if (const auto status = run_child_mode(argc, argv)) return *status;
  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "print") return print_arguments(argc, argv);
  return mode == "launch" ? launch(argv[2]) : pass_arguments_on();
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
