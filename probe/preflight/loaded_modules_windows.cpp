#include "matrix/model/vectors.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/preflight/loaded_modules.hpp"
#include "probe/system/win32.hpp"

namespace cudacompat {
namespace {

// A section's name is cut to eight letters.
constexpr std::string_view records_section = ".nvFatBi";

template <typename Item>
const Item* at(HMODULE module, size_t offset) {
  return reinterpret_cast<const Item*>(reinterpret_cast<const char*>(module) + offset);
}

const IMAGE_NT_HEADERS* headers_of(HMODULE module) {
  return at<IMAGE_NT_HEADERS>(module, at<IMAGE_DOS_HEADER>(module, 0)->e_lfanew);
}

LoadedModule describe(HMODULE module) {
  LoadedModule loaded;
  const IMAGE_NT_HEADERS* headers = headers_of(module);
  const IMAGE_SECTION_HEADER* section = IMAGE_FIRST_SECTION(headers);
  for (WORD left = headers->FileHeader.NumberOfSections; left > 0; --left, ++section) {
    if ((section->Characteristics & IMAGE_SCN_MEM_READ) == 0) continue;
    const Bytes bytes({at<char>(module, section->VirtualAddress), section->Misc.VirtualSize},
                      "the program");
    loaded.parts.push_back(bytes);
    const std::string_view name(reinterpret_cast<const char*>(section->Name), sizeof section->Name);
    if (name == records_section) loaded.data.push_back(bytes);
  }
  return loaded;
}

void add_imports(HMODULE module, std::vector<HMODULE>& reached) {
  const auto& table =
      headers_of(module)->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT];
  if (table.Size == 0) return;
  for (auto* entry = at<IMAGE_IMPORT_DESCRIPTOR>(module, table.VirtualAddress); entry->Name != 0;
       ++entry) {
    const char* name = at<char>(module, entry->Name);
    if (find_nvidia_library(name) != nullptr || is_system_library(name)) continue;
    if (const HMODULE library = GetModuleHandleA(name)) add_once(reached, library);
  }
}

}  // namespace

std::vector<LoadedModule> own_modules() {
  HMODULE own = nullptr;
  const DWORD by_address =
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT;
  if (!GetModuleHandleExA(by_address, records_section.data(), &own)) return {};
  std::vector<HMODULE> reached{own};
  std::vector<LoadedModule> modules;
  for (size_t next = 0; next < reached.size(); ++next) {
    modules.push_back(describe(reached[next]));
    add_imports(reached[next], reached);
  }
  return modules;
}

}  // namespace cudacompat
