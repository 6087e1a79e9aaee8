#pragma once

#include "probe/audit/audit.hpp"

namespace cudacompat {

// What was read must also be safe to judge, to show and to save.
void judge_all(Audit audit);

}  // namespace cudacompat
