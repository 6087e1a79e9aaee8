// Tells which object or archive each container of a linked file came from. A linker copies
// containers unchanged, so their bytes show it.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "probe/binary/device_code.hpp"

namespace cudacompat {

class ContainerSources {
 public:
  // Each passes over a file that is absent or damaged, since only the programs may have been
  // carried to the machine that tests.
  void add_own_object(const std::string& path);
  void add_linked(const std::string& path, const std::string& library);

  // Whether a container that is in none of the target's own objects surely is not its own.
  bool tells_apart() const { return has_own_ && own_are_complete_; }
  // May be called from several threads.
  void label(Container& container) const;

 private:
  struct Source {
    std::string name;
    std::string library;  // empty for the target's own
  };

  bool add(const std::string& path, const std::string& library);

  bool has_own_ = false;
  bool own_are_complete_ = true;
  std::vector<std::shared_ptr<MappedFile>> files_;
  std::unordered_map<std::string_view, Source> sources_;
};

}  // namespace cudacompat
