// Evaluates the generator expressions that the language alone decides, and those that pass on
// another target's interface.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cudacompat {

struct ExpressionContext {
  std::string compiler_id;
  bool linking = false;  // $<LINK_ONLY:...> counts
  // The unevaluated text for $<TARGET_PROPERTY:target,name>, where it is known.
  std::function<std::optional<std::string>(const std::string& target, const std::string& name)>
      property;
  std::string language = "CUDA";
};

struct Evaluated {
  std::vector<std::string> items;      // of the resulting list
  std::vector<std::string> undecided;  // the expressions that were left out, as written
};

// As for a source in the build tree.
Evaluated evaluate(std::string_view text, const ExpressionContext& context);

}  // namespace cudacompat
