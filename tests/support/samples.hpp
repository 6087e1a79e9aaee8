// Builds small real binaries in the test's folder. Each function returns the path of what it made.
#pragma once

#include <map>
#include <string>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {

// The flags that CMake passes for a list such as "80;90-real".
std::string gencode(const std::string& archs);

// Runs nvcc. Tests share the result of the same arguments on the same files, so it is made once.
std::string nvcc(const std::string& output, const std::string& arguments,
                 const std::string& toolkit = "13.0");

// --- Whole objects and libraries, as users build them with nvcc.

// A kernel, and a C function that launches it.
std::string launching_source(const std::string& kernel = "scale", const std::string& caller = "go");
// NAME.o, with a kernel NAME_kernel.
std::string cuda_object(const std::string& name, const std::string& archs);
// A shared library of k.cu, which is launching_source() unless the test has written its own.
std::string cuda_library(const std::string& path, const std::string& arguments,
                         const std::string& toolkit = "13.0");
// A C library with NVIDIA's style of symbol versions. If its file's name is not `soname`, that is a
// link beside it.
std::string stand_in(const std::string& path, const std::string& soname, const std::string& source,
                     const std::string& flags = "");
// An object that calls these C functions.
std::string object_calling(const Texts& functions);
// Puts a toolkit's shared runtime into a folder.
void copy_runtime(const std::string& toolkit, const std::string& folder);
// An object that holds a file as a constant array.
std::string array_object(const std::string& file);

// --- Device code and host files apart, which takes a tenth of the time and serves any system.

// A kernel that needs none of the runtime's headers.
std::string kernel(const std::string& name);

struct DeviceCode {
  std::string flags;
  std::string source = kernel("step");
  std::string kind = "fatbin";  // or "cubin" or "ptx"
  std::string toolkit = "13.0";
};
std::string device_code(const std::string& archs, const DeviceCode& options = {});

inline const std::string linux_64 = "x86_64-linux-gnu";
inline const std::string windows_64 = "x86_64-pc-windows-msvc";
inline const std::string windows_32 = "i686-pc-windows-msvc";

struct Host {
  std::string needs;  // more inputs for the linker
  std::string rpath;
  std::string flags;
  std::string target = linux_64;
  std::string section = ".nv_fatbin";
};
std::string host_object(const Texts& fatbins, const std::string& name = "kernel.o",
                        const Host& options = {});
std::string shared_library(const std::string& path, const Texts& fatbins, const Host& options = {});
// It exports one function named after the file, and imports that of the DLL in `needs`.
std::string dll(const std::string& path, const Texts& fatbins,
                const Host& options = {.target = windows_64});
std::string static_library(const std::string& path, const Texts& members,
                           const std::string& flags = "--format=gnu rcs");

// One container for "80;90-real" in each kind of host file, by a name for that kind.
std::map<std::string, std::string> every_host_format();

}  // namespace cudacompat::test
