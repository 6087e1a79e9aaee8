// A judgement as tables.
#pragma once

#include <vector>

#include "matrix/findings/cause_wording.hpp"

namespace cudacompat {

// GPU against driver. Machines with a driver make one table. Those with none make another, with a
// column for each driver branch at which something changes.
std::vector<Table> support_tables(const Judgement& judgement);

// File or package against GPU, if there are several. Of many, those that fare alike share a row.
std::optional<Table> subject_table(const Judgement& judgement, const Wording& wording);

// A cell that reads without colour.
TableCell cell_of(Support support);
// "H100", or for a whole capability "Ampere: A10, RTX 3090".
std::string label_of(const Gpu& gpu);

}  // namespace cudacompat
