#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "probe/system/process.hpp"

namespace cudacompat {

// Changes whenever the file does.
std::string fingerprint(const std::filesystem::path& file);

// Remembers compiler work by its inputs: the command, nvcc's environment variables, and the size
// and time of the programs and sources involved.
class CompilerCache {
 public:
  CompilerCache(const std::filesystem::path& work,
                const std::vector<std::filesystem::path>& inputs);

  // Only a success is remembered, since a failure may be mended outside our sight. `product` is a
  // file that the command makes.
  ProcessResult run(const Command& command, const std::filesystem::path& product = {}) const;
  bool has(const Command& command, const std::filesystem::path& product) const;
  std::string remember(const std::string& question, const std::function<std::string()>& ask) const;
  // A place for a product of these flags.
  std::filesystem::path file_for(const std::vector<std::string>& flags, const char* suffix) const;

 private:
  std::optional<ProcessResult> recall(const Command& command,
                                      const std::filesystem::path& product) const;

  std::filesystem::path folder_;
  std::string inputs_;
};

}  // namespace cudacompat
