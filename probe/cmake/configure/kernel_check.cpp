#include "probe/cmake/configure/kernel_check.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/read_units.hpp"
#include "probe/plan/probe_commands.hpp"
#include "probe/plan/probe_findings.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

fs::path file_for(const Plan& plan, const Toolchain& toolchain, const FlagSet& set,
                  const char* suffix) {
  auto flags = architecture_flags(set.list, plan.compiler);
  append(flags, set.flags);
  return toolchain.cache().file_for(flags, suffix);
}

// Clang makes a fatbin only inside an object. The driver reads no further than the container.
fs::path fatbin_in(const fs::path& product) {
  const std::string bytes = read_file(product);
  const size_t start = bytes.find(fatbin_magic);
  if (start == 0 || start == std::string::npos) return product;
  fs::path fatbin = fs::path(product).replace_extension(".inner");
  write_file_atomically(fatbin, std::string_view(bytes).substr(start));
  return fatbin;
}

// The architectures stay as the dry run gave them, so that a difference is still found.
void adopt(std::vector<Image>& expected, const std::vector<Image>& made) {
  for (Image& image : expected) {
    const auto twin = std::find_if(made.begin(), made.end(),
                                   [&](const Image& other) { return are_alike(other, image); });
    if (twin == made.end()) continue;
    image.ptx_isa = twin->ptx_isa;
    image.compression = twin->compression;
  }
}

}  // namespace

CompiledKernel compile_kernel(Plan& plan, const Toolchain& toolchain) {
  if (plan.probed.empty()) return {};
  FlagSet& set = plan.flag_sets[plan.probed.front()];
  const fs::path product = file_for(plan, toolchain, set, ".fatbin");
  if (const auto complaint = build_kernel(plan, toolchain.cache(), set, product)) {
    Finding finding = probe_does_not_build(*complaint);
    finding.severity = Severity::warning;
    finding.explanation = "The verdict rests on the flags alone.";
    return {{}, {finding}};
  }
  const std::vector<Unit> units = read_units(product);
  const std::vector<Image> made = units.empty() ? std::vector<Image>{} : units.front().images;
  adopt(set.images, made);
  CompiledKernel kernel{fatbin_in(product)};
  if (auto mismatch = compare_images(set.images, made))
    kernel.findings.push_back(std::move(*mismatch));
  return kernel;
}

std::vector<Finding> check_required_widths(const Plan& plan, const Toolchain& toolchain) {
  constexpr int bits = 32;
  if (plan.probed.empty() || plan.project.own_bits() == bits || !plan.requires_bits(bits))
    return {};
  const FlagSet& set = plan.flag_sets[plan.probed.front()];
  const auto complaint = build_runtime_probe(plan, toolchain.cache(), set, bits,
                                             file_for(plan, toolchain, set, ".m32.exe"));
  if (!complaint) return {};
  return {width_does_not_build(plan, bits, *complaint)};
}

}  // namespace cudacompat
