#include "matrix/release/where_it_runs.hpp"

#include <algorithm>
#include <set>

#include "matrix/rules/driver_rules.hpp"

namespace cudacompat {

WhereItRuns where_it_runs(const Code& code) {
  Machine machine;
  machine.described = machine.os_is_open = true;
  WhereItRuns where;
  for (const Architecture& architecture : architectures()) {
    const Gpu gpu{"", architecture.capability};
    Assessment found = assess(code, target_gpu(machine, gpu));
    const bool is_oldest =
        !where.oldest_driver.cuda || is_older(found.oldest_driver, where.oldest_driver);
    if (found.oldest_driver.cuda && (found.runs || code.units.empty()) && is_oldest)
      where.oldest_driver = found.oldest_driver;
    if (!code.units.empty()) where.gpus.emplace_back(&architecture, std::move(found));
  }
  if (!where.oldest_driver.cuda && code.toolkit) {
    const Gpu any;
    where.oldest_driver = oldest_driver(code, target_gpu(machine, any), {});
  }
  return where;
}

DeviceBytes device_bytes(const Judgement& judgement, size_t count) {
  const std::vector<Code>& codes = judgement.assessor.codes();
  DeviceBytes bytes;
  for (size_t index = 0; index < count; ++index) {
    std::set<std::pair<ImageKind, Arch>> picked;
    for (const GpuAssessment& gpu : judgement.gpus) {
      if (!gpu.codes[index].counts) continue;
      for (const Choice& choice : choose_images(codes[index], gpu.target)) {
        if (choice.image != nullptr) picked.emplace(choice.image->kind, choice.image->arch);
      }
    }
    for (const ImageTotal& total : codes[index].image_totals) {
      bytes.all += total.image.size;
      if (picked.count({total.image.kind, total.image.arch}) == 0) bytes.unused += total.image.size;
    }
  }
  return bytes;
}

}  // namespace cudacompat
