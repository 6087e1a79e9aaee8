#include "probe/toolkit/find_compiler.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "probe/system/environment.hpp"
#include "probe/system/process.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> toolkit_folders() {
  std::vector<fs::path> folders;
  for (const char* variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"}) {
    if (const auto folder = environment_variable(variable)) folders.push_back(fs::u8path(*folder));
  }
  const bool windows = this_os() == Os::windows;
  const fs::path parent =
      windows ? "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA" : "/usr/local";
  const size_t from_variables = folders.size();
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(parent, absent)) {
    if (windows || starts_with(entry.path().filename().u8string(), "cuda")) {
      folders.push_back(entry.path());
    }
  }
  std::sort(folders.begin() + static_cast<long>(from_variables), folders.end());
  return folders;
}

}  // namespace

std::optional<fs::path> default_cuda_compiler() {
  std::error_code absent;
  fs::path named = fs::u8path(environment_variable("CUDACXX").value_or(""));
  if (fs::is_regular_file(named, absent)) return named;
  return find_on_path("nvcc");
}

std::vector<fs::path> installed_cuda_compilers() {
  std::vector<fs::path> compilers;
  if (const auto first = default_cuda_compiler()) compilers.push_back(*first);
  std::error_code absent;
  for (const fs::path& folder : toolkit_folders()) {
    const fs::path nvcc = folder / "bin" / (this_os() == Os::windows ? "nvcc.exe" : "nvcc");
    const bool known = std::any_of(compilers.begin(), compilers.end(), [&](const fs::path& other) {
      return fs::equivalent(other, nvcc, absent);
    });
    if (!known && fs::is_regular_file(nvcc, absent)) compilers.push_back(nvcc);
  }
  return compilers;
}

}  // namespace cudacompat
