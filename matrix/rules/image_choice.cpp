#include "matrix/rules/image_choice.hpp"

#include <algorithm>
#include <tuple>

#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr Version zstd_readable_from{12, 4};
constexpr Capability first_without_device_synchronize{90};
constexpr Version ampere_tegra_shares_cubins_from{13, 2};

struct Fit {
  bool usable = false;
  bool unconfirmed = false;
  Version cuda_needed;
};

constexpr Fit fits{true};
constexpr Fit may_fit{true, true};

Fit tegra_cubin_fit(Capability gpu, std::optional<Version> toolkit, const Driver& driver) {
  if (gpu.number == 32) return may_fit;
  const Version from = ampere_tegra_shares_cubins_from;
  if (gpu.major_number() != 8 || toolkit.value_or(Version{}) < from ||
      driver.cuda.value_or(from) < from) {
    return {};
  }
  return {true, gpu.number != 87, from};
}

Fit fit_of(const Image& image, Capability gpu, std::optional<Version> toolkit,
           const Driver& driver) {
  const Arch arch = image.arch;
  const bool cubin = image.kind == ImageKind::cubin;
  if (!cubin && image.kind != ImageKind::ptx) return {};
  if (arch.capability() == gpu) return fits;
  if (arch.number < gpu.number && renamed_arch(arch) == Arch{gpu.number, arch.variant}) {
    return cubin ? may_fit : fits;
  }
  if (arch.number > gpu.number || arch.variant == Variant::specific) return {};
  if (!cubin && arch.variant == Variant::plain) return fits;
  if (arch.capability().major_number() != gpu.major_number()) return {};
  if (!is_tegra(gpu) && !is_tegra(arch.capability())) return fits;
  return cubin ? tegra_cubin_fit(gpu, toolkit, driver) : Fit{};
}

// A certain image is relied on before a doubtful one. Then a cubin beats any PTX, the nearest
// architecture wins, and of equals the first cubin but the last PTX.
bool is_preferred(const Image& image, const Fit& fit, const Choice& best) {
  if (best.image == nullptr) return true;
  const auto rank = [](const Image& ranked, bool unconfirmed) {
    return std::make_tuple(!unconfirmed, ranked.kind == ImageKind::cubin, ranked.arch);
  };
  const auto mine = rank(image, fit.unconfirmed);
  const auto other = rank(*best.image, best.unconfirmed);
  return image.kind == ImageKind::cubin ? other < mine : !(mine < other);
}

// The driver never falls back to another image, so each of these is final.
void check_loading(Choice& choice, Capability gpu, const Driver& driver, const JitSettings& jit) {
  const auto require = [&](Version cuda, Cause obstacle) {
    choice.cuda_needed = std::max(choice.cuda_needed, cuda);
    if (driver.cuda && *driver.cuda < cuda) choice.obstacle = obstacle;
  };
  if (choice.image->compression == Compression::zstd) {
    require(zstd_readable_from, Cause::compression_too_new);
  }
  require({choice.image->toolkit_major, 0}, Cause::cubin_too_new);
  if (choice.image->kind != ImageKind::ptx) return;
  require(cuda_reading(choice.image->ptx_isa), Cause::ptx_too_new);
  if (!jit.disabled_by.empty()) choice.obstacle = Cause::jit_disabled;
  if (choice.image->synchronizes_on_device && !(gpu < first_without_device_synchronize)) {
    choice.obstacle = Cause::device_synchronize;
  }
}

}  // namespace

Choice choose_image(const std::vector<Image>& images, std::optional<Version> toolkit,
                    Capability gpu, const Driver& driver, const JitSettings& jit) {
  Choice choice;
  for (const Image& image : images) {
    if (image.kind == ImageKind::other && choice.image == nullptr) {
      choice.obstacle = Cause::unjudgeable;
    }
    if (image.kind == ImageKind::cubin && !jit.forced_by.empty()) continue;
    const Fit fit = fit_of(image, gpu, toolkit, driver);
    if (fit.usable && is_preferred(image, fit, choice)) {
      choice = {&image, Cause::none, fit.cuda_needed, fit.unconfirmed};
    }
  }
  if (choice.image != nullptr) check_loading(choice, gpu, driver, jit);
  return choice;
}

Choice choose_image(const std::vector<Image>& images, std::optional<Version> toolkit,
                    const TargetGpu& target) {
  Choice choice = choose_image(images, toolkit, target.gpu->capability, target.driver, target.jit);
  if (target.jit_is_broken && choice.obstacle == Cause::none &&
      choice.image->kind == ImageKind::ptx) {
    choice.obstacle = Cause::jit_broken;
  }
  return choice;
}

}  // namespace cudacompat
