// Who loses or gains support, in words. A loss is an error; a fall to JIT or a raised driver floor
// is a warning.
#pragma once

#include <string>

#include "matrix/findings/cause_wording.hpp"
#include "matrix/release/diff.hpp"

namespace cudacompat {

struct NamedRelease {
  std::string name;
  const Judgement& judgement;
};

Report diff_report(const ReleaseDiff& diff, const NamedRelease& old_release,
                   const NamedRelease& new_release);

}  // namespace cudacompat
