// Both ends of the line between the tool and the copy of itself that calls a driver.
#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "probe/machine/transcript.hpp"
#include "probe/system/process.hpp"

namespace cudacompat {

constexpr const char* child_flag = "--driver-child";

// The seconds that an environment variable gives. Throws InputError.
std::chrono::seconds time_limit_from(const std::string& variable, std::chrono::seconds usual);
// 30 seconds, or CUDACOMPAT_DRIVER_TIMEOUT. Throws InputError.
std::chrono::seconds driver_time_limit();

// The first argument is the mode.
Transcript run_child(const std::vector<std::string>& arguments,
                     std::chrono::seconds time_limit = driver_time_limit());
Transcript read_transcript(const ProcessResult& result, std::chrono::seconds time_limit);

// Writes the transcript to standard output and ends the process without the driver's exit handlers.
[[noreturn]] void serve_parent(const std::function<void(const Recorder&)>& work);

}  // namespace cudacompat
