#pragma once

#include <optional>

namespace cudacompat {

// A program that calls observe_this_machine(), launch_probe_fatbin() or try_opengl() starts
// copies of itself, so its main() must call this first. Gives nothing unless this is such a copy.
std::optional<int> run_child_mode(int argc, char** argv);

}  // namespace cudacompat
