#include "matrix/tables/architectures.hpp"

#include <algorithm>
#include <cctype>

#include "matrix/model/text.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// Newer toolkits may have targets that the table lacks.
constexpr Version last_toolkit_with_known_targets{13, 4};
constexpr int last_windows_branch_for_notebook_kepler = 418;

struct LateBoard {
  int capability;
  std::string_view glob;  // for the name's letters and digits, in lower case
  std::optional<int> first_branch;
};

// From the lists of boards in NVIDIA's open kernel modules. The first row that fits counts.
// clang-format off
constexpr LateBoard late_boards[] = {
    {86, "*laptop*"}, {86, "*mobile*"}, {86, "*embedded*"}, {86, "*a4000*"},
    {86, "*a400*", 550}, {86, "*a1000*", 550},
    {89, "*4070*super*", 550}, {89, "*4080*super*", 550}, {89, "*4090d*", 550},
    {89, "*4050*", 525}, {89, "*4060*", 525}, {89, "*4070*", 525}, {89, "*4080*", 525},
    {89, "*laptop*"}, {89, "*mobile*"}, {89, "*embedded*"},
    {89, "*2000*ada*", 550}, {89, "*6000*ada*", 525}, {89, "*5880*", 535},
    {89, "*4000*ada*", 535}, {89, "*4500*ada*", 535}, {89, "*5000*ada*", 535},
    {89, "*l40s*", 535}, {89, "*l4*", 525}, {89, "*l2*", 535},
    {90, "*gh200*144g*", 565}, {90, "*gh200*", 535}, {90, "*h200*nvl*", 565}, {90, "*h200*", 550},
    {90, "*h20*", 535}, {90, "*h100*nvl*", 535}, {90, "*h10080gbhbm3*", 525}, {90, "*h800*", 525},
    {103, "*b300*", 580},
    {120, "*6000d*", 580}, {120, "*pro6000*server*", 575},
    {121, "*gb10*", 580},
};
// clang-format on

// Quadro K610M, GeForce GTX 780M, GeForce GTX 680MX.
bool is_notebook_name(std::string_view name) {
  name = trim(name);
  return (strip_suffix(name, "M") || strip_suffix(name, "MX")) && !name.empty() &&
         std::isdigit(static_cast<unsigned char>(name.back())) != 0 && !contains(name, "Tesla");
}

std::optional<Version> first_toolkit_for(const Architecture& architecture, Variant variant) {
  if (variant == Variant::plain) return architecture.first_toolkit;
  return variant == Variant::family ? architecture.first_family_toolkit
                                    : architecture.first_specific_toolkit;
}

}  // namespace

const std::vector<Architecture>& architectures() {
  constexpr bool tegra = true;
  constexpr auto none = std::nullopt;
  static const std::vector<Architecture> table{
      {{10}, "Tesla", {1, 0}, Version{6, 5}, 340},
      {{11}, "Tesla", {1, 0}, Version{6, 5}, 340},
      {{12}, "Tesla", {2, 0}, Version{6, 5}, 340},
      {{13}, "Tesla", {2, 0}, Version{6, 5}, 340},
      {{20}, "Fermi", {3, 0}, Version{8, 0}, 390},
      {{21}, "Fermi", {3, 2}, Version{8, 0}, 390},
      {{30}, "Kepler", {4, 2}, Version{10, 2}, 470},
      {{32}, "Kepler", {6, 0}, Version{10, 2}, none, tegra},
      {{35}, "Kepler", {5, 0}, Version{11, 8}, 470},
      {{37}, "Kepler", {6, 5}, Version{11, 8}, 470},
      {{50}, "Maxwell", {6, 0}, Version{12, 9}, 580},
      {{52}, "Maxwell", {6, 5}, Version{12, 9}, 580},
      {{53}, "Maxwell", {7, 0}, Version{12, 9}, none, tegra},
      {{60}, "Pascal", {8, 0}, Version{12, 9}, 580},
      {{61}, "Pascal", {8, 0}, Version{12, 9}, 580},
      {{62}, "Pascal", {8, 0}, Version{12, 9}, none, tegra},
      {{70}, "Volta", {9, 0}, Version{12, 9}, 580},
      {{72}, "Volta", {9, 1}, Version{12, 9}, none, tegra},
      {{75}, "Turing", {10, 0}},
      {{80}, "Ampere", {11, 0}},
      {{86}, "Ampere", {11, 1}},
      {{87}, "Ampere", {11, 4}, none, none, tegra},
      {{88}, "Ampere", {13, 0}, none, none, tegra},
      {{89}, "Ada", {11, 8}},
      {{90}, "Hopper", {11, 8}, none, none, !tegra, Version{12, 0}},
      {{100}, "Blackwell", {12, 8}, none, none, !tegra, Version{12, 8}, Version{12, 9}},
      {{101}, "Blackwell", {12, 8}, Version{12, 9}, none, tegra, Version{12, 8}, Version{12, 9}},
      {{103}, "Blackwell", {12, 9}, none, none, !tegra, Version{12, 9}, Version{12, 9}},
      {{107}, "Rubin", {13, 4}, none, none, !tegra, Version{13, 4}, Version{13, 4}},
      {{110}, "Blackwell", {13, 0}, none, none, tegra, Version{13, 0}, Version{13, 0}},
      {{120}, "Blackwell", {12, 8}, none, none, !tegra, Version{12, 8}, Version{12, 9}},
      {{121}, "Blackwell", {12, 9}, none, none, !tegra, Version{12, 9}, Version{12, 9}},
  };
  return table;
}

const Architecture* find_architecture(Capability capability) {
  const auto& table = architectures();
  const auto found = std::find_if(table.begin(), table.end(), [&](const Architecture& row) {
    return row.capability == capability;
  });
  return found == table.end() ? nullptr : &*found;
}

bool is_tegra(Capability capability) {
  const Architecture* architecture = find_architecture(capability);
  return architecture != nullptr && architecture->tegra;
}

std::optional<bool> toolkit_supports(Version toolkit, Arch arch) {
  const Architecture* architecture = find_architecture(arch.capability());
  if (architecture == nullptr) {
    if (toolkit > last_toolkit_with_known_targets && arch.number >= 100) return std::nullopt;
    return false;
  }
  const auto first = first_toolkit_for(*architecture, arch.variant);
  return first && toolkit >= *first && toolkit <= architecture->last_toolkit.value_or(toolkit);
}

bool is_dropped_by(std::optional<Version> toolkit, Capability gpu) {
  const Architecture* architecture = find_architecture(gpu);
  return toolkit && architecture && *toolkit > architecture->last_toolkit.value_or(*toolkit);
}

std::vector<Version> toolkits_supporting(Arch arch) {
  std::vector<Version> toolkits;
  for (const Version toolkit : released_toolkits()) {
    if (toolkit_supports(toolkit, arch).value_or(false)) toolkits.push_back(toolkit);
  }
  return toolkits;
}

std::optional<Arch> renamed_arch(Arch arch) {
  if (arch.number == 101) return Arch{110, arch.variant};
  if (arch.number == 110) return Arch{101, arch.variant};
  return std::nullopt;
}

Arch default_arch(Version toolkit) {
  if (toolkit >= Version{13, 0}) return {75};
  if (toolkit >= Version{11, 0}) return {52};
  if (toolkit >= Version{9, 0}) return {30};
  return {toolkit >= Version{6, 5} ? 20 : 10};
}

std::optional<int> last_branch_for(const Gpu& gpu, Os os) {
  const Architecture* architecture = find_architecture(gpu.capability);
  if (architecture == nullptr) return std::nullopt;
  if (os == Os::windows && architecture->generation == "Kepler" && is_notebook_name(gpu.name)) {
    return last_windows_branch_for_notebook_kepler;
  }
  return architecture->last_branch;
}

bool driver_predates(const Driver& driver, const Gpu& gpu) {
  const Architecture* architecture = find_architecture(gpu.capability);
  const auto cuda = with_cuda_version(driver).cuda;
  return architecture != nullptr && cuda && *cuda < architecture->first_toolkit;
}

// Every driver of a branch has the branch's CUDA version, whatever its own number.
bool driver_has_dropped(const Driver& driver, const Gpu& gpu, Os os) {
  const auto last_branch = last_branch_for(gpu, os);
  if (!last_branch) return false;
  const auto cuda = with_cuda_version(driver).cuda;
  return cuda ? *cuda > cuda_of_branch(*last_branch).value() : driver.version.has_value();
}

std::optional<int> first_branch_listing(const Gpu& gpu) {
  const std::string name = join(split(lowercase(gpu.name), " -_()"), "");
  for (const LateBoard& board : late_boards) {
    if (board.capability == gpu.capability.number && matches_glob(name, board.glob))
      return board.first_branch;
  }
  return std::nullopt;
}

}  // namespace cudacompat
