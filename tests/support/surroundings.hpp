// What a test needs from the machine, and the files in its folder.
#pragma once

#include <filesystem>
#include <string>

#include "probe/system/files.hpp"
#include "tests/support/run.hpp"

namespace cudacompat::test {

namespace fs = std::filesystem;

// Paths within the project's sources and its build.
std::string in_source(const std::string& path);
std::string in_build(const std::string& path);

// Makes a new empty folder the current one, and sets the environment that run.hpp describes.
fs::path enter_empty_folder();

void fail(Line line, const std::string& message);
// Each of these ends the test.
[[noreturn]] void stop(const std::string& failure);
[[noreturn]] void skip(const std::string& reason);
// A skip, but in CI a failure.
[[noreturn]] void skip_for_missing(const std::string& package);

// Each skips the test unless the machine has what it names. The first returns its first argument.
std::string program(const std::string& name, const std::string& package);
void need_library(const std::string& name, const std::string& package);
void need_no_real_gpu();
// The root of a CUDA toolkit, and the path of one of its programs, quoted for the shell.
fs::path toolkit_root(const std::string& version = "13.0");
std::string toolkit_program(const std::string& name, const std::string& version = "13.0");

// Each makes the folders above `path`, and returns it.
std::string prepare(const std::string& path);
std::string write(const std::string& path, const std::string& content);
std::string copy(const std::string& from, const std::string& path);
// A path with this file name in a new folder under parts/, for what a test needs only in passing.
std::string part(const std::string& name);

}  // namespace cudacompat::test
