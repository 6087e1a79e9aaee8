#include "matrix/tables/toolkits.hpp"

#include <algorithm>

#include "matrix/model/input_error.hpp"

namespace cudacompat {
namespace {

constexpr Version first_with_minor_compatibility{11, 0};
// Branches are five apart, and Windows numbers drift up to the next one.
constexpr int branch_width = 5;

DriverVersion operator""_driver(const char* text, size_t size) {
  return parse_driver_version({text, size}).value();
}

// The last release that is not newer than `cuda`, or the first of all.
const CudaRelease& release_at(Version cuda) {
  const auto& releases = cuda_releases();
  const auto after =
      std::partition_point(releases.begin() + 1, releases.end(),
                           [&](const CudaRelease& release) { return release.cuda <= cuda; });
  return *(after - 1);
}

// Where NVIDIA's floor for a newer minor version is above the first driver of the major.
std::optional<DriverVersion> raised_floor(Version toolkit, Os os) {
  if (toolkit.minor == 0) return std::nullopt;
  const bool windows = os == Os::windows;
  if (toolkit.major == 11) return parse_driver_version(windows ? "452.39" : "450.80.02");
  if (toolkit.major == 12 && windows) return parse_driver_version("528.33");
  return std::nullopt;
}

// It leaves room for years of releases, and none for a slip such as 13.20 or 31.0.
bool is_plausible(Version cuda) {
  constexpr int future_majors = 5;
  return cuda.minor < 10 && cuda >= cuda_releases().front().cuda &&
         cuda.major <= cuda_releases().back().cuda.major + future_majors;
}

}  // namespace

const std::vector<CudaRelease>& cuda_releases() {
  // A bare branch stands where NVIDIA publishes no driver number.
  // clang-format off
  static const std::vector<CudaRelease> releases{
      {{3, 0}, {2, 0}, 195, "195"_driver, "195"_driver},
      {{3, 1}, {2, 1}, 256, "256"_driver, "256"_driver},
      {{3, 2}, {2, 2}, 260, "260"_driver, "260"_driver},
      {{4, 0}, {2, 3}, 270, "270"_driver, "270"_driver},
      {{4, 1}, {3, 0}, 285, "285"_driver, "285"_driver},
      {{4, 2}, {3, 0}, 295, "295"_driver, "295"_driver},
      {{5, 0}, {3, 1}, 302, "302"_driver, "302"_driver},
      {{5, 5}, {3, 2}, 319, "319"_driver, "319"_driver},
      {{6, 0}, {4, 0}, 331, "331"_driver, "331"_driver},
      {{6, 5}, {4, 1}, 340, "340"_driver, "340"_driver},
      {{7, 0}, {4, 2}, 346, "346.46"_driver, "347.62"_driver},
      {{7, 5}, {4, 3}, 352, "352.31"_driver, "353.66"_driver},
      {{8, 0}, {5, 0}, 361, "367.48"_driver, "369.30"_driver},
      {{9, 0}, {6, 0}, 384, "384.81"_driver, "385.54"_driver},
      {{9, 1}, {6, 1}, 387, "390.46"_driver, "391.29"_driver},
      {{9, 2}, {6, 2}, 396, "396.26"_driver, "397.44"_driver},
      {{10, 0}, {6, 3}, 400, "410.48"_driver, "411.31"_driver},
      {{10, 1}, {6, 4}, 418, "418.39"_driver, "418.96"_driver},
      {{10, 2}, {6, 5}, 440, "440.33"_driver, "441.22"_driver},
      {{11, 0}, {7, 0}, 445, "450.36.06"_driver, "451.22"_driver},
      {{11, 1}, {7, 1}, 455, "455.23"_driver, "456.38"_driver},
      {{11, 2}, {7, 2}, 460, "460.27.03"_driver, "460.82"_driver},
      {{11, 3}, {7, 3}, 465, "465.19.01"_driver, "465.89"_driver},
      {{11, 4}, {7, 4}, 470, "470.42.01"_driver, "471.11"_driver},
      {{11, 5}, {7, 5}, 495, "495.29.05"_driver, "496.04"_driver},
      {{11, 6}, {7, 6}, 510, "510.39.01"_driver, "511.23"_driver},
      {{11, 7}, {7, 7}, 515, "515.43.04"_driver, "516.01"_driver},
      {{11, 8}, {7, 8}, 520, "520.61.05"_driver, "520.06"_driver},
      {{12, 0}, {8, 0}, 525, "525.60.13"_driver, "527.41"_driver},
      {{12, 1}, {8, 1}, 530, "530.30.02"_driver, "531.14"_driver},
      {{12, 2}, {8, 2}, 535, "535.54.03"_driver, "536.25"_driver},
      {{12, 3}, {8, 3}, 545, "545.23.06"_driver, "545.84"_driver},
      {{12, 4}, {8, 4}, 550, "550.54.14"_driver, "551.61"_driver},
      {{12, 5}, {8, 5}, 555, "555.42.02"_driver, "555.85"_driver},
      {{12, 6}, {8, 5}, 560, "560.28.03"_driver, "560.76"_driver},
      {{12, 7}, {8, 6}, 565, "565"_driver, "565"_driver, false},
      {{12, 8}, {8, 7}, 570, "570.26"_driver, "570.65"_driver},
      {{12, 9}, {8, 8}, 575, "575.51.03"_driver, "576.02"_driver},
      {{13, 0}, {9, 0}, 580, "580.65.06"_driver, "580"_driver},
      {{13, 1}, {9, 1}, 590, "590.44.01"_driver, "590"_driver},
      {{13, 2}, {9, 2}, 595, "595.45.04"_driver, "595"_driver},
      {{13, 3}, {9, 3}, 610, "610.43.02"_driver, "610"_driver},
      {{13, 4}, {9, 4}, 615, "615"_driver, "615"_driver},
      {{13, 5}, {9, 5}, 620, "620"_driver, "620"_driver},
  };
  // clang-format on
  return releases;
}

std::vector<Version> released_toolkits() {
  std::vector<Version> toolkits;
  for (const CudaRelease& release : cuda_releases()) {
    if (release.has_toolkit) toolkits.push_back(release.cuda);
  }
  return toolkits;
}

Version ptx_isa_of(Version cuda) {
  const CudaRelease& last = cuda_releases().back();
  if (cuda <= last.cuda) return release_at(cuda).ptx_isa;
  return {cuda.major - last.cuda.major + last.ptx_isa.major, cuda.minor};
}

Version cuda_reading(Version ptx_isa) {
  for (const CudaRelease& release : cuda_releases()) {
    if (release.ptx_isa >= ptx_isa) return release.cuda;
  }
  const CudaRelease& last = cuda_releases().back();
  return {ptx_isa.major - last.ptx_isa.major + last.cuda.major, ptx_isa.minor};
}

std::optional<DriverVersion> first_driver_for(Version cuda, Os os) {
  if (cuda > cuda_releases().back().cuda) return std::nullopt;
  const CudaRelease& release = release_at(cuda);
  return os == Os::windows ? release.windows_driver : release.linux_driver;
}

Driver oldest_driver_for_runtime(Version toolkit, Os os) {
  if (toolkit < first_with_minor_compatibility) return {first_driver_for(toolkit, os), toolkit};
  const Version first_of_major{toolkit.major, 0};
  const auto raised = raised_floor(toolkit, os);
  return {raised ? raised : first_driver_for(first_of_major, os), first_of_major};
}

std::optional<Version> cuda_of_branch(int branch) {
  if (branch >= cuda_releases().back().first_branch + branch_width) return std::nullopt;
  Version cuda{2, 3};  // the release before the table
  for (const CudaRelease& release : cuda_releases()) {
    if (release.first_branch > branch) break;
    cuda = release.cuda;
  }
  return cuda;
}

Driver with_cuda_version(Driver driver) {
  if (!driver.cuda && driver.version) driver.cuda = cuda_of_branch(driver.version->branch());
  return driver;
}

std::optional<DriverVersion> parse_driver_number(std::string_view text) {
  constexpr int first_with_cuda = 160;
  constexpr int future_branches = 200;
  auto version = parse_driver_version(text);
  if (!version) version = parse_windows_file_version(text);
  const bool is_likely = version && version->branch() >= first_with_cuda &&
                         version->branch() < cuda_releases().back().first_branch + future_branches;
  return is_likely ? version : std::nullopt;
}

Version read_toolkit_version(std::string_view text) {
  const auto version = parse_version(trim(text));
  if (!version) {
    throw InputError("'", text, "' is not a toolkit version; write it like 12.4 or 12.4.1");
  }
  const CudaRelease& near = release_at(*version);
  const bool is_listed = near.cuda == *version && near.has_toolkit;
  if (*version <= cuda_releases().back().cuda ? !is_listed : !is_plausible(*version)) {
    throw InputError("there is no CUDA toolkit ", text, "; the toolkits are ",
                     join(released_toolkits(), ", "), " and those that follow");
  }
  return *version;
}

Driver read_driver(std::string_view text) {
  std::string_view number = trim(text);
  const bool is_branch = strip_prefix(number, "R") || strip_prefix(number, "r");
  if (auto version = parse_driver_number(number)) return with_cuda_version({version, {}});
  const auto cuda = parse_version(number);
  if (!is_branch && cuda && is_plausible(*cuda)) {
    return {{}, cuda};
  }
  throw InputError("'", text,
                   "' is not a driver version; write it like 550.54.14, 550 or R550, as a Windows "
                   "file version like 31.0.15.5161, or as a CUDA version like 12.4");
}

}  // namespace cudacompat
