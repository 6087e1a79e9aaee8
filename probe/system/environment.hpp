#pragma once

#include <optional>
#include <string>

#include "matrix/model/machine.hpp"

namespace cudacompat {

// Unset and empty are different.
std::optional<std::string> environment_variable(const std::string& name);
// CUDA_FORCE_PTX_JIT, CUDA_DISABLE_PTX_JIT and their older names, in this process.
JitSettings jit_settings_from_environment();
Os this_os();
// As `uname -m` names it.
std::string this_processor();
// Whether this processor has what a folder of glibc-hwcaps, such as x86-64-v3, asks for.
bool processor_has_level(const std::string& level);
std::string host_name();
// Keeps Windows from translating the line ends of standard input.
void use_binary_input();
// Only for a process with one thread.
void unset_environment_variable(const std::string& name);

enum class Stream { output, errors };
bool is_terminal(Stream stream);

}  // namespace cudacompat
