// NVIDIA's libraries, and what the name of any library says about it. A name may be a soname, a
// DLL's name or a file's name.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "matrix/model/arch.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

enum class LibraryUse {
  required,
  by_plug_ins,  // packages ship plug-ins for it that they load only if it is installed
  optional,     // programs work on a GPU that it does not serve
};

// These pick their kernels by architecture at run time.
struct NvidiaLibrary {
  std::string_view stems;  // globs for library_stem(), with spaces between them
  std::string_view title;
  std::string_view symbol_prefixes = {};
  LibraryUse use = LibraryUse::required;
};

// Each gives null if it is not NVIDIA's. The name may have folders before it.
const NvidiaLibrary* find_nvidia_library(std::string_view name);
const NvidiaLibrary* library_with_symbol(std::string_view symbol);

// The libraries that this one opens by name. The first is one that it cannot do without.
std::vector<std::string> parts_opened_by(std::string_view soname);
// The library's own number for a release that goes with the toolkit and serves the GPU, or empty.
std::string release_of(const NvidiaLibrary& library, Version toolkit, Capability oldest_gpu);
// Whether a file belongs to one of NVIDIA's profilers and debuggers.
bool is_in_nvidia_tool(std::string_view path);

// libcublasLt.so.13, cublasLt64_13.dll, libcublasLt_static.a and the copy that a wheel renamed to
// libcublasLt-3b2f0c1d.so.13 all give "cublaslt".
std::string library_stem(std::string_view name);
// Part of the driver, so neither followed nor missed.
bool is_driver_library(std::string_view name);
// Part of every Linux or Windows system, and without device code.
bool is_system_library(std::string_view name);
// The oldest toolkit whose runtime has this name: 13.0 for libcudart.so.13.
std::optional<Version> toolkit_of_runtime(std::string_view name);

}  // namespace cudacompat
