#include "probe/cmake/configure/kernel_check.hpp"

#include <algorithm>

#include "matrix/findings/probe_findings.hpp"
#include "matrix/lists/list_images.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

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

CompiledKernel compile_kernel(Plan& plan, const fs::path& work) {
  const ProbeCompiler compiler(plan.compiler.value(), work);
  FlagSet& set = plan.flag_sets[plan.probed.at(0)];
  CompiledKernel kernel{compiler.file_for(set, ".fatbin")};
  if (const auto complaint = compiler.build_fatbin(set, kernel.fatbin))
    return {{}, {probe_does_not_build(*complaint, Severity::warning)}};
  const std::vector<Image> made = images_in_probe(kernel.fatbin);
  adopt(set.images, made);
  if (!are_same_images(set.images, made))
    kernel.findings.push_back(compiler_made_other_images(set.images, made));
  constexpr int bits = 32;
  if (plan.compiler->own_bits == bits || !plan.requires_bits(bits)) return kernel;
  if (const auto complaint =
          compiler.build_program(set, bits, compiler.file_for(set, ".m32.exe"))) {
    kernel.findings.push_back(
        width_does_not_build(bits, plan.compiler->cuda.toolkit, *complaint, true));
  }
  return kernel;
}

}  // namespace cudacompat
