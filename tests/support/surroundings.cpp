#include "tests/support/surroundings.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "probe/system/process.hpp"

namespace cudacompat::test {
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// The user's own settings must not change a verdict.
void clear_settings() {
  Texts entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  const std::string pattern =
      "^((CUDA_|SCRIPTED_|NVCC_|CUDACOMPAT_)[A-Z_]*|CUDAARCHS|LD_LIBRARY_PATH|NO_COLOR|"
      "(WAYLAND_)?DISPLAY)=";
  for (const std::string& entry : entries) {
    const bool for_tests =
        matches_glob(entry, "CUDACOMPAT_TEST_*") || starts_with(entry, "CUDACOMPAT_FUZZ_SECONDS=");
    if (!for_tests && !find_all(entry, pattern).empty()) unsetenv(split(entry, "=")[0].c_str());
  }
}

// GoogleTest takes this exception for the end of a test whose result it has already been told.
[[noreturn]] void end_test() {
  throw testing::AssertionException({testing::TestPartResult::kSkip, "", 0, "The test ended."});
}

void record_skip(const std::string& reason) { GTEST_SKIP() << reason; }

}  // namespace

std::string in_source(const std::string& path) { return SOURCE_FOLDER "/" + path; }
std::string in_build(const std::string& path) { return BUILD_FOLDER "/" + path; }

fs::path enter_empty_folder() {
  static const std::string path = in_build("bin:") + variable("PATH");
  clear_settings();
  setenv("PATH", path.c_str(), 1);
  setenv("DRIVER", in_build("tests/driver").c_str(), 1);
  std::string folder = fs::canonical(fs::temp_directory_path()) / "cudacompat-test-XXXXXX";
  fs::current_path(mkdtemp(folder.data()) != nullptr ? folder : "");
  return folder;
}

void fail(Line line, const std::string& message) {
  ADD_FAILURE_AT(line.file, line.number) << message;
}

void stop(const std::string& failure) {
  fail(Line(), failure);
  end_test();
}

void skip(const std::string& reason) {
  record_skip(reason);
  end_test();
}

void skip_for_missing(const std::string& package) {
  if (!variable("CI").empty()) stop("CI must install what the tests need: " + package);
  skip("missing package: " + package);
}

std::string program(const std::string& name, const std::string& package) {
  if (!find_on_path(name)) skip_for_missing(package);
  return name;
}

void need_library(const std::string& name, const std::string& package) {
  if (!contains(must("/sbin/ldconfig -p"), name)) skip_for_missing(package);
}

void need_no_real_gpu() {
  const bool on_the_bus = run("grep -qs 0x10de /sys/bus/pci/devices/*/vendor").status == 0;
  if (on_the_bus || fs::exists("/dev/nvidia0") || fs::exists("/dev/dxg") ||
      fs::exists("/dev/nvmap")) {
    skip("a real GPU would add evidence of its own");
  }
}

fs::path toolkit_root(const std::string& version) {
  const std::string named = variable("CUDACOMPAT_TEST_TOOLKITS");
  fs::path root = fs::path(named.empty() ? in_build("toolkits") : named) / version;
  if (fs::exists(root / "bin/nvcc")) return root;
  static const std::string on_path = run("nvcc --version").output;
  if (!contains(on_path, "release " + version + ",")) skip_for_missing("CUDA toolkit " + version);
  return fs::canonical(*find_on_path("nvcc")).parent_path().parent_path();
}

std::string toolkit_program(const std::string& name, const std::string& version) {
  const fs::path path = toolkit_root(version) / "bin" / name;
  if (!fs::exists(path)) skip_for_missing(concat(name, " of CUDA ", version));
  return quote(path);
}

std::string prepare(const std::string& path) {
  fs::create_directories(fs::absolute(path).parent_path());
  return path;
}

std::string write(const std::string& path, const std::string& content) {
  if (!(std::ofstream(prepare(path), std::ios::binary) << content)) stop("Cannot write " + path);
  return path;
}

std::string copy(const std::string& from, const std::string& path) {
  fs::copy(from, prepare(path), fs::copy_options::overwrite_existing | fs::copy_options::recursive);
  return path;
}

std::string part(const std::string& name) {
  static int count = 0;
  return prepare(concat("parts/", ++count, '/', name));
}

}  // namespace cudacompat::test
