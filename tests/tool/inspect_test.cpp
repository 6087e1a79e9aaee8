// `inspect`: its table, its saved output and its progress.
#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "tests/support/background.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Inspect : testing::Test {
  void SetUp() override {
    for (const char* archs : {"80;90-real", "80", "80"}) {
      fatbins.push_back(device_code(archs, {.toolkit = "12.9"}));
    }
    shared_library("libdemo.so", fatbins);
  }

  // A pause while the tool searches large files makes the work long on any machine.
  static void scan_slowly(const std::string& errors) {
    for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
      copy("libdemo.so", concat("large/lib", name, ".so"));
      fs::resize_file(concat("large/lib", name, ".so"), 1 << 28);
    }
    Background scan("exec cudacompat inspect --deep large >/dev/null 2>" + errors);
    scan.wait_until_it_reads("large/liba.so");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    scan.signal(SIGSTOP);
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    scan.signal(SIGCONT);
    EXPECT_EQ(scan.wait(), 0);
  }

  Texts fatbins;
};

TEST_F(Inspect, TheTable) {
  const Outcome json = report("inspect libdemo.so");
  size_t unaccounted = 0;
  for (const std::string& fatbin : fatbins) unaccounted += fs::file_size(fatbin) - 16;
  const auto bytes_of = [&](const std::string& image) {
    std::string bytes = json.value("files/0/image_bytes/" + image);
    unaccounted -= std::stoul(bytes);
    return bytes.size() > 3 ? bytes.insert(bytes.size() - 3, ",") : bytes;
  };
  const Texts table{
      "libdemo.so: 3 containers, CUDA 12.9 or newer, needs driver 525.60.13 or newer",
      "  image                 containers  bytes",
      "  sm_80                 3           " + bytes_of("sm_80"),
      "  sm_90                 1           " + bytes_of("sm_90"),
      "  compute_80 (PTX 8.8)  3           " + bytes_of("compute_80"),
      "  runs natively  Ampere 8.0 8.6, Ada 8.9",
      concat(
          "  runs by JIT    Ampere 8.7 8.8, Hopper 9.0, Blackwell 10.0 10.1 10.3 11.0 12.0 12.1, ",
          "Rubin 10.7; needs driver 575.51.03 or newer"),
      "  does not run   Maxwell 5.0 5.2 5.3, Pascal 6.0 6.1 6.2, Volta 7.0 7.2, Turing 7.5",
  };
  EXPECT_EQ(unaccounted, 0U);
  EXPECT_EQ(lines_of(tool("inspect libdemo.so").passes().is_quiet().output), table);
}

TEST_F(Inspect, NoDeviceCodeFails) {
  report("inspect " + shared_library("libplain.so", {})).diagnoses(1, "no-device-code");
}

TEST_F(Inspect, ItCountsTheBytesThatNoNamedGpuUses) {
  const Outcome all = report("inspect libdemo.so --gpu A100");
  const int unused = std::stoi(all.value("files/0/image_bytes/sm_90")) +
                     std::stoi(all.value("files/0/image_bytes/compute_80"));
  all.has("unused_bytes", {concat(unused)});
  report("inspect libdemo.so --gpu A100,H100").has("unused_bytes", {"0"});
}

TEST_F(Inspect, SavedOutputIsJudgedAsTheFilesAre) {
  const std::string packed =
      device_code("90-real;100f", {.flags = "--compress-mode=size", .toolkit = "12.9"});
  shared_library("libapp.so", {packed, fatbins[1]}, {.needs = "libdemo.so", .rpath = "$ORIGIN"});
  const Outcome original = report("inspect libapp.so");
  report("inspect " + write("saved", original.output)).has("files", original.values("files"));
  for (const std::string& driver : Texts{"470", "535", "570", "580"}) {
    const Outcome of_files = check("libapp.so --gpu turing+ --driver " + driver);
    check("saved --gpu turing+ --driver " + driver)
        .has("coverage", of_files.values("coverage"))
        .finds(of_files.values("findings/*/code"));
  }
}

TEST_F(Inspect, SavedOutputThatCannotBeUsedSaysWhy) {
  const std::string text = report("inspect libdemo.so").output;
  for (const auto& [reason, content] : std::map<std::string, std::string>{
           {"parse error", text.substr(0, text.size() / 2)},
           {"has format 99", patched(text, R"({"inspect_format": 99})")},
           {"has no 'inspect_format'", "{}"},
           {"'units' not found", replace_all(text, "\"units\"", "\"other\"")},
           {"limit", replace_all(text, "\"count\": 2", "\"count\": 99999999999")},
           {"UTF-16", must("iconv -f UTF-8 -t UTF-16 " + write("utf8.json", text))},
           {"'path'", replace_all(text, "\"libdemo.so\"",
                                  std::string(500'000, '[') + std::string(500'000, ']'))},
       }) {
    tool("check --gpu H100 " + write("saved.json", content)).refuses("saved.json: .*" + reason);
  }
}

TEST_F(Inspect, LongWorkShowsProgressOnATerminalAndErasesIt) {
  const Terminal terminal;
  scan_slowly(terminal.path());
  const std::string shown = terminal.take_text();
  EXPECT_FALSE(find_all(shown, "\\w: [0-9]+% +\r +\r").empty()) << shown;
}

TEST_F(Inspect, NoProgressGoesToAFile) {
  scan_slowly("errors");
  EXPECT_EQ(read_file("errors"), "");
}

}  // namespace
}  // namespace cudacompat::test
