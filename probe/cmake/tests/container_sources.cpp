#include "probe/cmake/tests/container_sources.hpp"

#include "matrix/model/vectors.hpp"
#include "probe/binary/fatbin.hpp"

namespace cudacompat {
namespace {

namespace fs = std::filesystem;

// CMake calls an object "gemm.cu.o".
std::string source_of(const fs::path& object) {
  return (object.stem().has_extension() ? object.stem() : object.filename()).u8string();
}

}  // namespace

// False unless it shows the containers as they will be linked. Under -flto or Clang's offload
// driver they are made only in the link.
bool ContainerSources::add(const std::string& path, const std::string& library) {
  try {
    const auto file = std::make_shared<MappedFile>(fs::u8path(path));
    const DeviceCode found = find_device_code(
        {Bytes(file->content()), path, file.get(), fs::u8path(path)}, {ArraySearch::none});
    if (!found.file.containers.empty()) files_.push_back(file);
    append(files_, found.thin_members);
    bool are_final = true;
    for (const Container& container : found.file.containers) {
      const bool is_member =
          !container.name.empty() && !ends_with(path, ".o") && !ends_with(path, ".obj");
      sources_.emplace(container.bytes.text(),
                       Source{source_of(fs::u8path(is_member ? container.name : path)), library});
      are_final = are_final && container.bytes.has_at(0, fatbin_magic);
    }
    return are_final;
  } catch (const std::exception&) {
    return false;
  }
}

void ContainerSources::add_own_object(const std::string& path) {
  has_own_ = true;
  own_are_complete_ = add(path, "") && own_are_complete_;
}

void ContainerSources::add_linked(const std::string& path, const std::string& library) {
  add(path, library);
}

void ContainerSources::label(Container& container) const {
  if (container.role != UnitRole::own || container.placement == Placement::link_step ||
      container.placement == Placement::searched)
    return;
  const auto found = sources_.find(container.bytes.text());
  if (found != sources_.end()) {
    container.name = found->second.name;
    container.library = found->second.library;
  }
  if (found != sources_.end() ? !container.library.empty() : tells_apart())
    container.role = UnitRole::dependency;
}

}  // namespace cudacompat
