// The least that any check of a fleet must do: read and parse each snapshot in a folder.
#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "probe/system/files.hpp"

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    if (nlohmann::json::parse(cudacompat::read_file(entry.path())).empty()) return 1;
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
