// A driver that crashes, hangs or lies takes neither the tool nor the terminal with it.
#include <gtest/gtest.h>

#include <csignal>
#include <map>

#include "tests/support/background.hpp"
#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

// Put in the environment, it tells this test's processes from all others.
std::string marker() { return "TEST_MARKER=" + fs::current_path().string(); }

bool none_is_left() {
  return soon([] { return count_processes_with(marker()) == 0; });
}

TEST(MisbehavingDriver, EachFaultIsDriverFailedAndLeavesNoProcess) {
  for (const auto& [script, phrase] : std::map<std::string, std::string>{
           {"SCRIPTED_FAULT=crash", "crashed in cuInit (the process was ended by signal 11)"},
           {"SCRIPTED_FAULT=crash SCRIPTED_FAULT_IN=cuDeviceGetName", "crashed in cuDeviceGetName"},
           {"SCRIPTED_FAULT=exit", "crashed in cuInit (the process exited with status 0)"},
           {"SCRIPTED_FAULT=hang", "hung in cuInit for 2 seconds"},
           {"SCRIPTED_FAULT=rubbish", "printed rubbish in cuInit"},
           {"SCRIPTED_FAULT=flood", "printed rubbish in cuInit"},
           {"SCRIPTED_COUNT=-5", "counts -5 GPUs"},
           {"SCRIPTED_COUNT=2000000000", "nonsense"},
           {"SCRIPTED_COUNT=2", "cuDeviceGet returned 101"},
           {"SCRIPTED_GPUS=Odd:900.77", "compute capability 900.77"},
           {"SCRIPTED_CUDA=-7", "nonsense"},
       }) {
    const Outcome doctor =
        report("doctor --toolkit 12.4",
               scripted(concat(script, " CUDACOMPAT_DRIVER_TIMEOUT=2 ", marker())));
    doctor.diagnoses(1, "driver-failed", {phrase})
        .expect(doctor.seconds < 20, "an end well before the default limit of 30 seconds")
        .expect(none_is_left(), "no process to be left");
  }
}

TEST(MisbehavingDriver, KillingTheToolEndsItsChild) {
  Background doctor(scripted("SCRIPTED_FAULT=slow SCRIPTED_MILLISECONDS=60000 ") + marker() +
                    " exec cudacompat doctor --toolkit 12.4");
  EXPECT_TRUE(soon([] { return count_processes_with(marker()) == 2; }));
  doctor.signal(SIGKILL);
  EXPECT_TRUE(none_is_left());
}

TEST(MisbehavingDriver, NamesHoldNoControlCodes) {
  tool("doctor --toolkit 12.4", scripted("SCRIPTED_GPUS='A\x1b[2J\nB:8.0'")).says("A?[2J?B");
}

TEST(MisbehavingDriver, ABadTimeLimitIsRefused) {
  tool("doctor", scripted("CUDACOMPAT_DRIVER_TIMEOUT=soon"))
      .refuses("'soon'; give a whole number of seconds");
}

}  // namespace
}  // namespace cudacompat::test
