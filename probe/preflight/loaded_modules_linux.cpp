#include <link.h>

#include <algorithm>
#include <utility>

#include "matrix/model/vectors.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/preflight/loaded_modules.hpp"

namespace cudacompat {
namespace {

struct Found {
  LoadedModule module;
  bool is_own = false;
  std::string file_name;
  std::string soname;
  std::vector<std::string> needed;
};

std::string last_part(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

template <typename Item>
const Item* at(ElfW(Addr) address) {
  return reinterpret_cast<const Item*>(address);  // NOLINT(performance-no-int-to-ptr)
}

void read_names(const ElfW(Dyn) * table, ElfW(Addr) base, Found& found) {
  ElfW(Addr) names = 0;
  for (const ElfW(Dyn)* entry = table; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_STRTAB) names = entry->d_un.d_ptr;
  }
  if (names < base) names += base;  // not every loader relocates it
  for (const ElfW(Dyn)* entry = table; entry->d_tag != DT_NULL; ++entry) {
    const char* name = at<char>(names + entry->d_un.d_val);
    if (entry->d_tag == DT_NEEDED) found.needed.push_back(last_part(name));
    if (entry->d_tag == DT_SONAME) found.soname = name;
  }
}

Found describe(const dl_phdr_info& info) {
  const auto own_code = reinterpret_cast<ElfW(Addr)>(&own_modules);
  Found found;
  found.file_name = last_part(info.dlpi_name != nullptr ? info.dlpi_name : "");
  for (size_t index = 0; index < info.dlpi_phnum; ++index) {
    const ElfW(Phdr)& segment = info.dlpi_phdr[index];
    const ElfW(Addr) start = info.dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_DYNAMIC) read_names(at<ElfW(Dyn)>(start), info.dlpi_addr, found);
    if (segment.p_type != PT_LOAD) continue;
    found.is_own = found.is_own || own_code - start < segment.p_memsz;
    if ((segment.p_flags & PF_R) == 0) continue;
    const Bytes bytes({at<char>(start), segment.p_filesz}, "the program");
    found.module.parts.push_back(bytes);
    if ((segment.p_flags & PF_W) != 0) found.module.data.push_back(bytes);
  }
  return found;
}

}  // namespace

std::vector<LoadedModule> own_modules() {
  std::vector<Found> all;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t, void* list) {
        static_cast<std::vector<Found>*>(list)->push_back(describe(*info));
        return 0;
      },
      &all);
  std::vector<const Found*> reached;
  for (const Found& found : all) {
    if (found.is_own) reached.push_back(&found);
  }
  std::vector<LoadedModule> modules;
  for (size_t next = 0; next < reached.size(); ++next) {
    modules.push_back(reached[next]->module);
    for (const std::string& name : reached[next]->needed) {
      const auto library = std::find_if(all.begin(), all.end(), [&](const Found& found) {
        return found.soname == name || found.file_name == name;
      });
      if (library != all.end() && !find_nvidia_library(name))
        add_once(reached, &std::as_const(*library));
    }
  }
  return modules;
}

}  // namespace cudacompat
