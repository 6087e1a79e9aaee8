#include "probe/binary/units.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/vectors.hpp"
#include "matrix/rules/image_choice.hpp"

namespace cudacompat {
namespace {

using Images = std::vector<Image>;

Images images_in(const Container& container) {
  Images images;
  images.reserve(container.entries.size());
  for (const Entry& entry : container.entries) {
    const Image& image = entry.image;
    if (image.kind != ImageKind::other || image.content != Content::empty) images.push_back(image);
  }
  return images;
}

void drop_lto(Images& images) {
  const auto is_lto = [](const Image& image) { return image.kind == ImageKind::lto; };
  remove_where(images, is_lto);
}

// What the device link compiled into one of its cubins. If it found nothing it only warned, and
// that cubin lacks the container's kernels.
const Image* compiled_input(const Entry& linked, const Images& inputs) {
  const Arch arch = linked.image.arch;
  const Image* chosen = choose_image(inputs, linked.toolkit, arch.capability()).image;
  if (chosen != nullptr && chosen->kind == ImageKind::cubin) return nullptr;
  const Image* nearest_ir = nullptr;
  for (const Image& input : inputs) {
    if (input.kind != ImageKind::lto || input.arch.number > arch.number) continue;
    if (nearest_ir == nullptr || nearest_ir->arch < input.arch) nearest_ir = &input;
  }
  return nearest_ir != nullptr ? nearest_ir : chosen;
}

bool has_target(const Images& images, Arch arch) {
  return std::any_of(images.begin(), images.end(),
                     [&](const Image& image) { return image.arch.number == arch.number; });
}

// Where no cubin of the link step fits, the driver links again from each container's own cubin or
// PTX. So a container runs by its own images, and by what the link step compiled from them.
Images images_after_link(const Images& inputs, const Container& link_step) {
  Images images = inputs;
  for (const Entry& linked : link_step.entries) {
    for (Image& image : images) {
      // The driver loads the linked cubin, which is seldom packed as its input was.
      const bool same = image.kind == ImageKind::cubin && image.arch == linked.image.arch;
      if (same) image.compression = linked.image.compression;
    }
    const Image* input = compiled_input(linked, inputs);
    if (input == nullptr) continue;
    Image& image = images.emplace_back(linked.image);
    image.content = input->content;
    image.source_arch = input->arch.number < image.arch.number ? input->arch.number : 0;
  }
  return images;
}

// The file does not record which link step took which container, but their targets suggest it.
class LinkSteps {
 public:
  explicit LinkSteps(const HostFile& file) {
    for (const Container& container : file.containers) {
      if (container.placement != Placement::link_step) continue;
      if (container.entries.size() > most_targets || distinct_.size() == most_targets) continue;
      distinct_.emplace(std::pair(holds_code(container, true), targets_of(container)), &container);
    }
  }

  const Container* likeliest_for(const Images& inputs) const {
    const Container* best = nullptr;
    std::pair<bool, std::ptrdiff_t> best_score;
    for (const auto& [key, step] : distinct_) {
      const auto shared =
          std::count_if(step->entries.begin(), step->entries.end(),
                        [&](const Entry& entry) { return has_target(inputs, entry.image.arch); });
      const auto unshared = static_cast<std::ptrdiff_t>(step->entries.size()) - shared;
      const std::pair score(key.first, shared - unshared);
      if (best == nullptr || score > best_score)
        std::tie(best, best_score) = std::pair(step, score);
    }
    return best;
  }

 private:
  // More than there are architectures. It keeps the work on a corrupt file linear.
  static constexpr size_t most_targets = 128;

  static std::vector<Arch> targets_of(const Container& container) {
    std::vector<Arch> targets;
    for (const Entry& entry : container.entries) targets.push_back(entry.image.arch);
    return targets;
  }

  std::map<std::pair<bool, std::vector<Arch>>, const Container*> distinct_;
};

bool has_relocatable_code(const HostFile& file) {
  return std::any_of(
      file.containers.begin(), file.containers.end(), [](const Container& container) {
        return container.placement == Placement::relocatable && holds_code(container, false);
      });
}

}  // namespace

std::vector<ContainerUnit> units_of(const HostFile& file) {
  const LinkSteps link_steps(file);
  const bool judged_by_inputs = has_relocatable_code(file);
  std::vector<ContainerUnit> units;
  for (const Container& container : file.containers) {
    if (container.redundant) continue;
    const bool relocatable = container.placement == Placement::relocatable;
    if (container.placement == Placement::link_step && judged_by_inputs) continue;
    if (!holds_code(container, file.linked && !relocatable)) continue;
    Images images = images_in(container);
    const Container* link_step = relocatable ? link_steps.likeliest_for(images) : nullptr;
    if (link_step != nullptr) images = images_after_link(images, *link_step);
    if (file.linked || link_step != nullptr) drop_lto(images);
    units.push_back({{std::move(images), container.role, container.name, {}, container.library},
                     &container,
                     link_step});
  }
  return units;
}

}  // namespace cudacompat
