#include "probe/binary/device_code.hpp"

#include <algorithm>
#include <set>
#include <system_error>

#include "matrix/model/vectors.hpp"
#include "probe/binary/ar.hpp"
#include "probe/binary/array_search.hpp"
#include "probe/binary/bare_image.hpp"
#include "probe/binary/elf_host.hpp"
#include "probe/binary/emptiness.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/file_format.hpp"
#include "probe/binary/limits.hpp"
#include "probe/binary/pe.hpp"

namespace cudacompat {
namespace {

// A file, or a member of a static library.
struct Part {
  Bytes bytes;
  std::string name;
  std::vector<Bytes> data;
  std::vector<Bytes> containers;
};

HostFile single(const Entry& entry) { return {{{{entry}, entry.payload}}}; }

HostFile read_elf(Bytes bytes, HeaderWindow& window) {
  const Elf elf(bytes);
  if (elf.machine() == Elf::cuda_machine) return single(cubin_entry(elf));
  HostFile file = read_elf_host(elf, window);
  if (find_nvidia_library(file.linkage.soname) == nullptr) name_by_symbols(elf, file.containers);
  return file;
}

HostFile read_host_file(Bytes bytes, HeaderWindow& window) {
  switch (format_of(bytes)) {
    case FileFormat::elf:
      return read_elf(bytes, window);
    case FileFormat::pe:
      return read_pe(bytes, window);
    case FileFormat::coff:
      return read_coff(bytes, window);
    case FileFormat::bitcode:
      return {read_host_ir(bytes)};
    case FileFormat::fatbin:
      return {read_containers(bytes, Placement::ordinary, window)};
    case FileFormat::ptx:
      return single(ptx_entry(bytes));
    default:
      return {{}, false, {}, {bytes}};
  }
}

// The stretches of a part that lie between its known containers.
std::vector<Bytes> outside_containers(const Part& part) {
  const char* const start = part.bytes.text().data();
  std::set<std::pair<std::uint64_t, std::uint64_t>> taken{{part.bytes.size(), 0}};
  for (const Bytes known : part.containers)
    taken.emplace(known.text().data() - start, known.size());
  std::vector<Bytes> rest;
  std::uint64_t at = 0;
  for (const auto& [offset, size] : taken) {
    if (offset > at) rest.push_back(part.bytes.slice(at, offset - at, "the file"));
    at = std::max(at, offset + size);
  }
  return rest;
}

std::vector<Bytes> data_without_containers(const Part& part) {
  std::set<const char*> starts;
  for (const Bytes known : part.containers) starts.insert(known.text().data());
  std::vector<Bytes> data;
  std::uint64_t total = 0;
  for (const Bytes section : part.data) {
    const auto next = starts.lower_bound(section.text().data());
    if (next == starts.end() || *next >= section.text().data() + section.size())
      data.push_back(section);
    total += section.size();
  }
  // Sections of a corrupt file can overlap, and searching each would take quadratic time.
  const bool has_no_sections = part.data.size() == 1 && total == part.bytes.size();
  return total > part.bytes.size() || has_no_sections ? outside_containers(part) : data;
}

class Finder {
 public:
  Finder(const FileContent& content, const ReadOptions& options)
      : content_(content), options_(options), window_(content.source) {}

  DeviceCode find() {
    read(content_.bytes, {}, 0);
    const std::string& soname = code_.file.linkage.soname;
    const bool is_library = code_.file.linked
                                ? !code_.file.linkage.is_program
                                : format_of(content_.bytes) == FileFormat::static_library;
    if (is_library)
      code_.nvidia_library = find_nvidia_library(soname.empty() ? content_.name : soname);
    settle(code_.file.containers);
    search();
    return std::move(code_);
  }

 private:
  void read(Bytes bytes, const std::string& name, int depth) {
    if (format_of(bytes) == FileFormat::static_library) return read_library(bytes, depth);
    HostFile file = read_host_file(bytes, window_);
    Part& part = parts_.emplace_back(Part{bytes, name, std::move(file.data)});
    part.containers.reserve(file.containers.size());
    for (Container& container : file.containers) {
      part.containers.push_back(container.bytes);
      if (!name.empty()) container.name = name;
    }
    append(code_.file.containers, std::move(file.containers));
    if (depth > 0 && file.linkage.host.machine != 0) code_.file.linkage.host = file.linkage.host;
    if (depth > 0) return;
    code_.file.linked = file.linked;
    code_.file.linkage = std::move(file.linkage);
  }

  void read_library(Bytes library, int depth) {
    if (depth >= deepest_nesting) refuse_nesting();
    const bool thin = library.has_at(0, thin_ar_magic);
    for (const ArMember& member : read_ar_members(library)) {
      const std::string name(member.name);
      try {
        read(thin ? open_thin_member(member.name) : member.bytes, name, depth + 1);
      } catch (const std::runtime_error& error) {
        throw FormatError("member ", name, ": ", error.what());
      }
    }
  }

  // A whole library that was added to a thin one is listed once for each of its members.
  Bytes open_thin_member(std::string_view name) {
    if (content_.path.empty())
      throw FormatError("a thin library's members cannot be read inside a package");
    if (!opened_.emplace(name).second) return {};
    const auto file =
        std::make_shared<MappedFile>(content_.path.parent_path() / std::filesystem::u8path(name));
    code_.thin_members.push_back(file);
    return Bytes(file->content());
  }

  void settle(std::vector<Container>& containers) const {
    if (options_.label) std::for_each(containers.begin(), containers.end(), options_.label);
    const bool one_stands_for_many = code_.nvidia_library != nullptr && !options_.every_container;
    one_stands_for_many ? settle_by_witness(containers) : settle_each(containers, content_.source);
  }

  bool sections_hold_code() const {
    const std::vector<Container>& containers = code_.file.containers;
    return std::any_of(containers.begin(), containers.end(),
                       [](const Container& container) { return holds_code(container, false); });
  }

  void search() {
    const ArraySearch wanted = options_.arrays;
    const bool is_nvidias = code_.nvidia_library != nullptr && wanted != ArraySearch::everywhere;
    const bool has_code = sections_hold_code();
    if (wanted == ArraySearch::none || (is_nvidias && has_code)) return;
    const bool whole_file =
        wanted == ArraySearch::everywhere || (wanted == ArraySearch::if_no_code && !has_code);
    std::vector<Container> found;
    for (const Part& part : parts_) {
      const size_t first = found.size();
      for (const Bytes data :
           whole_file ? outside_containers(part) : data_without_containers(part)) {
        append(found, search_arrays(data, !is_nvidias, content_.source));
      }
      for (size_t index = first; index < found.size() && !part.name.empty(); ++index) {
        found[index].name = part.name;
      }
    }
    settle(found);
    append(code_.file.containers, std::move(found));
  }

  const FileContent& content_;
  const ReadOptions& options_;
  HeaderWindow window_;
  DeviceCode code_;
  std::vector<Part> parts_;
  std::set<std::string, std::less<>> opened_;
};

}  // namespace

DeviceCode find_device_code(const FileContent& content, const ReadOptions& options) {
  return Finder(content, options).find();
}

}  // namespace cudacompat
