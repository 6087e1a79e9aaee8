// Options from a TOML file, whose keys are the long names of options.
#pragma once

#include <string>
#include <vector>

namespace cudacompat {

struct ConfigEntry {
  std::string command;  // of the table that it stands in; empty for every command
  std::string option;   // without its dashes
  std::vector<std::string> values;
};

// Paths in the file count from its folder. Throws InputError.
std::vector<ConfigEntry> read_config_file(const std::string& path);

}  // namespace cudacompat
