#include "matrix/tables/libraries.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

using Globs = std::initializer_list<std::string_view>;

bool matches_any(std::string_view name, Globs globs) {
  return std::any_of(globs.begin(), globs.end(),
                     [&](std::string_view glob) { return matches_glob(name, glob); });
}

constexpr auto optional = LibraryUse::optional;

// Whole stems: a user's own libcublas_helpers.so must not be excused.
constexpr NvidiaLibrary libraries[] = {
    {"cudart", "the CUDA runtime", "cuda __cuda"},
    {"cudadevrt", "the device runtime"},
    {"cublas cublaslt nvblas", "cuBLAS", "cublas"},
    {"cublasmp", "cuBLASMp"},
    {"cufft cufftw", "cuFFT", "cufft"},
    {"cufftmp", "cuFFTMp"},
    {"curand", "cuRAND", "curand"},
    {"cusolver cusolvermg cusolver_lapack", "cuSOLVER", "cusolver"},
    {"cusolvermp", "cuSOLVERMp"},
    {"cusparse", "cuSPARSE", "cusparse"},
    {"cudss", "cuDSS", "cudss"},
    {"cudnn cudnn_adv cudnn_cnn cudnn_ops cudnn_graph cudnn_heuristic cudnn_ext cudnn_???_infer "
     "cudnn_???_train cudnn_engines_*",
     "cuDNN", "cudnn"},
    {"cutensor cutensormg cutensormp", "cuTENSOR", "cutensor"},
    {"cutensornet custatevec cudensitymat", "cuQuantum"},
    {"nccl", "NCCL", "nccl"},
    {"nppc nppi nppial nppicc nppicom nppidei nppif nppig nppim nppist nppisu nppitc npps", "NPP",
     "npp"},
    {"nvjpeg", "nvJPEG", "nvjpeg"},
    {"nvjpeg2k", "nvJPEG2000"},
    {"nvtiff", "nvTIFF"},
    {"nvcomp", "nvCOMP"},
    {"nvgraph", "nvGRAPH"},
    {"nvrtc", "NVRTC", "nvrtc"},
    {"nvjitlink", "nvJitLink", "nvJitLink __nvJitLink"},
    {"nvfatbin", "nvFatbin", "nvFatbin"},
    {"nvvm", "NVVM"},
    {"nvinfer nvinfer_?? nvinfer_plugin* nvinfer_vc_plugin* nvinfer_lean* "
     "nvinfer_builder_resource* "
     "nvonnxparser*",
     "TensorRT", "", LibraryUse::by_plug_ins},
    {"cusparselt", "cuSPARSELt", "cusparseLt", optional},
    {"cufile cufile_rdma cuobjclient", "cuFile", "cuFile", optional},
    {"nvshmem nvshmem_host nvshmem_device nvshmem_bootstrap_* nvshmem_transport_*", "NVSHMEM", "",
     optional},
    {"cupti checkpoint pcsamplingutil nvperf_* cuinj?? accinj??", "CUPTI", "cupti", optional},
    {"nvtoolsext nvtx3interop", "NVTX", "", optional},
};

// These have version numbers of their own. The others of the toolkit have the toolkit's.
struct OwnVersions {
  Version toolkit;
  std::string_view cufft, curand, cusolver, cusparse;
};

constexpr OwnVersions own_versions[] = {
    {{11, 8}, "10.9", "10.3.0", "11.4.1", "11.7"},
    {{12, 1}, "11.0.2", "10.3.2", "11.4.5", "12.1.0"},
    {{12, 2}, "11.0.8", "10.3.3", "11.5", "12.1.2"},
    {{12, 4}, "11.2", "10.3.5", "11.6.1", "12.3"},
    {{12, 6}, "11.3.0", "10.3.7", "11.7.1", "12.5.4"},
    {{12, 8}, "11.3.3", "10.3.9", "11.7.3", "12.5.8"},
    {{12, 9}, "11.4", "10.3.10", "11.7.5", "12.5.10"},
    {{13, 0}, "12.0", "10.4.0", "12.0.4", "12.6"},
    {{13, 1}, "12.1", "10.4.1", "12.0.9", "12.7.3"},
    {{13, 2}, "12.2", "10.4.2", "12.1", "12.7.9"},
};

template <typename Test>
bool any_word(std::string_view words, const Test& test) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (test(word)) return true;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return false;
}

}  // namespace

const NvidiaLibrary* find_nvidia_library(std::string_view name) {
  const std::string stem = library_stem(name.substr(name.find_last_of("/\\:") + 1));
  for (const NvidiaLibrary& row : libraries) {
    if (any_word(row.stems, [&](std::string_view glob) { return matches_glob(stem, glob); }))
      return &row;
  }
  return nullptr;
}

const NvidiaLibrary* library_with_symbol(std::string_view symbol) {
  const auto begins_symbol = [&](std::string_view prefix) { return starts_with(symbol, prefix); };
  if (!any_word("cu nv nccl npp __cuda __nv", begins_symbol)) return nullptr;
  // From the end, so that cusparseLt is found before cusparse.
  for (auto row = std::rbegin(libraries); row != std::rend(libraries); ++row) {
    if (any_word(row->symbol_prefixes, begins_symbol)) return &*row;
  }
  return nullptr;
}

std::vector<std::string> parts_opened_by(std::string_view soname) {
  if (library_stem(soname) != "cudnn") return {};
  const bool is_version_8 = contains(soname, ".so.8") || contains(soname, "_8.");
  const char* parts =
      is_version_8 ? "ops_infer ops_train cnn_infer cnn_train adv_infer adv_train"
      : contains(soname, ".so.7") || contains(soname, "_7.")
          ? ""
          : "ops graph cnn adv heuristic engines_precompiled engines_runtime_compiled";
  std::vector<std::string> names;
  for (const std::string& part : split(parts, " ")) {
    names.push_back(replace_all(std::string(soname), "cudnn", "cudnn_" + part));
  }
  return names;
}

std::string release_of(const NvidiaLibrary& library, Version toolkit, Capability oldest_gpu) {
  const std::string_view title = library.title;
  // 9.11 dropped the GPUs before Turing, also in its builds for CUDA 12.
  if (title == "cuDNN" && oldest_gpu < Capability{75})
    return oldest_gpu < Capability{50} ? "8.7" : "9.10";
  if (title == "cuBLAS" || title == "NVRTC" || title == "nvJitLink" || library.stems == "cudart") {
    return toolkit.major >= 12 ? to_string(toolkit) : "";
  }
  for (const OwnVersions& row : own_versions) {
    if (row.toolkit != toolkit) continue;
    if (title == "cuFFT") return std::string(row.cufft);
    if (title == "cuRAND") return std::string(row.curand);
    if (title == "cuSOLVER") return std::string(row.cusolver);
    if (title == "cuSPARSE") return std::string(row.cusparse);
  }
  return "";
}

bool is_in_nvidia_tool(std::string_view path) {
  return matches_any(lowercase(path),
                     {"*/nsight*/*", "*/compute-sanitizer/*", "*/extras/cupti/*",
                      "*/extras/debugger/*", "*/extras/demo_suite/*", "*/gds/tools/*"});
}

std::string library_stem(std::string_view name) {
  strip_prefix(name, "lib");
  const std::string lower = lowercase(name.substr(0, name.find_first_of(".-")));
  const size_t end = std::min({lower.find("64_"), lower.find("32_"), lower.find("_static")});
  return lower.substr(0, end);
}

bool is_driver_library(std::string_view name) {
  return matches_any(lowercase(name),
                     {"libcuda.so*", "libnvidia-*", "libnvcuvid.so*", "libnvoptix.so*",
                      "libcudadebugger.so*", "libnvrm_*", "libnvcudla.so*", "nvcuda.dll",
                      "nvml.dll", "nvapi*.dll", "nvcuvid.dll", "nvencodeapi*.dll", "nvoptix.dll"});
}

bool is_system_library(std::string_view name) {
  const std::string lower = lowercase(name);
  if (ends_with(lower, ".dll")) {
    return matches_any(
        lower, {"api-ms-*",   "ext-ms-*",  "kernel32.*", "ntdll.*",    "user32.*",   "gdi32.*",
                "advapi32.*", "shell32.*", "shlwapi.*",  "ole32.*",    "oleaut32.*", "ws2_32.*",
                "wsock32.*",  "bcrypt*",   "crypt32.*",  "secur32.*",  "rpcrt4.*",   "dbghelp.*",
                "imagehlp.*", "psapi.*",   "version.*",  "winmm.*",    "iphlpapi.*", "setupapi.*",
                "cfgmgr32.*", "userenv.*", "comdlg32.*", "comctl32.*", "imm32.*",    "opengl32.*",
                "dxgi.*",     "d3d*",      "ucrtbase*",  "msvcr*",     "msvcp*",     "vcruntime*",
                "vcomp*",     "concrt*",   "python3*"});
  }
  return matches_any(
      lower,
      {"ld-linux*", "ld-musl*", "libc.so*", "libc.musl*", "libm.so*", "libmvec.so*", "libdl.so*",
       "librt.so*", "libpthread.so*", "libutil.so*", "libresolv.so*", "libnsl.so*", "libanl.so*",
       "libgcc_s.so*", "libstdc++.so*", "libatomic.so*", "libgomp.so*", "libz.so*"});
}

std::optional<Version> toolkit_of_runtime(std::string_view name) {
  if (library_stem(name) != "cudart") return std::nullopt;
  if (const size_t at = name.find(".so."); at != name.npos) {
    const std::string number(name.substr(at + 4));
    return parse_version(contains(number, ".") ? number : number + ".0");
  }
  // cudart64_12.dll is 12.0 or later; cudart64_110.dll is 11.0 and cudart64_92.dll is 9.2.
  name.remove_prefix(name.find('_') + 1);
  const auto number = parse_number(name.substr(0, name.find_first_of("._-")));
  if (!number) return std::nullopt;
  return *number < 30 ? Version{*number, 0} : Version{*number / 10, *number % 10};
}

}  // namespace cudacompat
