// How the units of one piece of code add up on one GPU. The rule for gaps is here: a unit for which
// no image fits is an error, unless intent is declared or evident.
#pragma once

#include <string>
#include <vector>

#include "matrix/rules/image_choice.hpp"
#include "matrix/rules/intent.hpp"

namespace cudacompat {

// What the rest of the input shows about one piece of code on one GPU.
struct GapContext {
  const std::vector<std::string>& allow_partial;
  Specialisation specialisation;
  bool may_excuse = true;  // false once it is known that nothing else runs
  bool other_variant_runs = false;
  bool package_has_other_code = true;
};

// The image for each unit, in the units' order. The real driver's reply outranks the rules.
std::vector<Choice> choose_images(const Code& code, const TargetGpu& target);

// Fills in all of the assessment that the images decide. Returns the oldest CUDA version whose
// driver loads them.
Version weigh_units(const std::vector<Choice>& choices, const TargetGpu& target,
                    const GapContext& context, Assessment& assessment);

// Groups the units that get the same verdict on every machine, in order of first appearance.
std::vector<std::vector<const Unit*>> group_alike(const std::vector<Unit>& units);

}  // namespace cudacompat
