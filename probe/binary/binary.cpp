#include "probe/binary/binary.hpp"

#include <algorithm>
#include <map>

#include "matrix/tables/libraries.hpp"
#include "probe/binary/file_format.hpp"
#include "probe/binary/units.hpp"

namespace cudacompat {
namespace {

std::vector<ImageTotal> total_images(const std::vector<Container>& containers) {
  std::map<std::pair<ImageKind, Arch>, ImageTotal> by_name;
  for (const Container& container : containers) {
    for (const Entry& entry : container.entries) {
      ImageTotal& total = by_name[{entry.image.kind, entry.image.arch}];
      total.image.kind = entry.image.kind;
      total.image.arch = entry.image.arch;
      total.image.ptx_isa = std::max(total.image.ptx_isa, entry.image.ptx_isa);
      total.image.size += entry.image.size;
      ++total.count;
    }
  }
  std::vector<ImageTotal> totals;
  for (const auto& [name, total] : by_name) totals.push_back(total);
  return totals;
}

// A static runtime leaves no mark of its own, but the link step comes from the same toolkit.
void derive_toolkit(const HostFile& file, Code& code) {
  Version toolkit;
  bool runtime_known = false;
  for (const Container& container : file.containers) {
    runtime_known |= container.placement == Placement::link_step && file.linked;
    for (const Entry& entry : container.entries) {
      // The driver loads an array itself, and minds only the image that it picks.
      const bool counts =
          container.placement != Placement::searched ||
          (entry.image.kind == ImageKind::cubin && container.role != UnitRole::bare);
      if (counts) toolkit = std::max(toolkit, entry.toolkit);
    }
  }
  for (const std::string& name : file.linkage.needed) {
    const auto runtime = toolkit_of_runtime(name);
    runtime_known |= runtime.has_value();
    toolkit = std::max(toolkit, runtime.value_or(Version{}));
  }
  if (toolkit == Version{}) return;
  code.toolkit = toolkit;
  code.toolkit_is_lower_bound = !runtime_known;
}

std::string processor_of(HostKind host) {
  switch (host.machine) {
    case 62:
    case 0x8664:
      return "x86_64";
    case 183:
    case 0xaa64:
      return "aarch64";
    case 3:
    case 0x14c:
      return "i686";
    case 21:
      return "ppc64le";
    default:
      return "";
  }
}

// Objects cannot be given to the driver: their code is yet to be linked.
void locate_pieces(const ContainerUnit& found, const FileContent& content, Unit& unit) {
  const auto span_of = [&](const Container& container) {
    return FileSpan{
        static_cast<std::uint64_t>(container.bytes.text().data() - content.bytes.text().data()),
        container.bytes.size()};
  };
  if (found.link_step != nullptr) unit.link_step = span_of(*found.link_step);
  if (found.link_step != nullptr || found.container->placement != Placement::relocatable)
    unit.span = span_of(*found.container);
}

}  // namespace

Binary read_binary(const FileContent& content, const ReadOptions& options) {
  DeviceCode found = find_device_code(content, options);
  const HostFile& file = found.file;
  Binary binary{{content.name}, {}, file.linked};
  Code& code = binary.code;
  if (const NvidiaLibrary* library = found.nvidia_library) {
    code.provenance = library->use == LibraryUse::optional ? Provenance::nvidia_optional
                                                           : Provenance::nvidia_library;
  }
  std::vector<ContainerUnit> units = units_of(file);
  // A gap in NVIDIA's libraries is by design, so their kernels are never read.
  if (found.nvidia_library == nullptr) read_kernels(units, options.kernels, content.source);
  if (!content.path.empty() && found.thin_members.empty()) code.file = content.path.u8string();
  for (ContainerUnit& each : units) {
    if (!code.file.empty()) locate_pieces(each, content, each.unit);
    code.units.push_back(std::move(each.unit));
  }
  derive_toolkit(file, code);
  code.image_totals = total_images(file.containers);
  code.container_count = file.containers.size();
  if (file.linkage.host.machine != 0 || file.linkage.host.windows) {
    code.needs.os = file.linkage.host.windows ? Os::windows : Os::gnu_linux;
    code.needs.processor = processor_of(file.linkage.host);
  }
  const FileFormat format = format_of(content.bytes);
  binary.is_bare_image = format == FileFormat::ptx || (format == FileFormat::elf && !code.needs.os);
  binary.linkage = std::move(found.file.linkage);
  return binary;
}

Binary read_binary(const std::filesystem::path& path, const ReadOptions& options) {
  const MappedFile file(path);
  return read_binary({Bytes(file.content()), path.u8string(), &file, path}, options);
}

}  // namespace cudacompat
