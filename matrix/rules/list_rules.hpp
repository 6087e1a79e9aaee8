// What is wrong with an architecture list on any GPU: the compiler cannot build it, or the code
// does not hold what the project asked for.
#pragma once

#include <set>
#include <vector>

#include "matrix/rules/assessment.hpp"

namespace cudacompat {

// The code's own compiler answers for its toolkit, and the tables for any other.
bool can_build(const Code& code, Version toolkit, Arch arch);
// The list without what the toolkit refuses, and with Thor under the toolkit's number for it.
ArchList buildable_part(const Code& code, ArchList list, Version toolkit);
// nvcc takes sm_100 and sm_100f for the same code and refuses both in one build.
bool clashes_with_family(const ArchEntry& entry, const ArchList& list);
// The targets of the code's list that its compiler refuses.
std::set<Arch> refused_targets(const Code& code);
// If not, there is no code to judge on any GPU.
bool can_be_built(const Code& code);

// Those of `wanted` that the unit lacks. LTO IR stands for the cubin that the link makes of it.
std::vector<Image> images_lacking(const Unit& unit, const std::vector<Image>& wanted);

std::vector<Problem> list_problems(const Code& code, const Policy& policy);

}  // namespace cudacompat
