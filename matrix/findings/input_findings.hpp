// What was read, and what could not be.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

Finding files_passed_over(const std::vector<UnreadableInput>& files);
// For the code that stands for all the loose cubins and PTX files of a package.
std::string name_of_loose_images(const Code& merged);

// "device code in 3 files and 2 dependencies", and a line if the toolkit is open.
std::vector<std::string> describe_files(const std::vector<Code>& codes, size_t given_count);
// What the driver made of the code that was offered to it, and what was left unloaded.
Report loading_report(const std::vector<Code>& codes);

// How a list was read, and for which toolkit. `compiler` is empty if none was asked.
std::vector<std::string> describe_list(const Code& code, bool was_given,
                                       const std::string& compiler);
// The oldest possible toolkit stands in for an unknown one, and a newer one may need a newer
// driver.
Finding toolkit_unknown();

}  // namespace cudacompat
