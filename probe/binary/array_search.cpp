#include "probe/binary/array_search.hpp"

#include <algorithm>
#include <functional>

#include "probe/binary/bare_image.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/kernel_body.hpp"
#include "probe/binary/ptx.hpp"

namespace cudacompat {
namespace {

// Small enough to stay in the processor's cache while each mark is looked for.
constexpr size_t chunk_size = 256 << 10;
constexpr std::string_view cubin_mark = "\177ELF\2\1\1";
constexpr std::string_view ptx_mark = ".target sm_";
// Data that is nothing but false starts must not cost quadratic time.
constexpr int most_false_cubins = 1000;

enum class Mark { fatbin, cubin, ptx };
using Marks = std::vector<std::pair<size_t, Mark>>;

// Looks for one rare byte, for which the C library has a fast loop.
void find_by_byte(std::string_view text, size_t from, size_t to, std::string_view magic,
                  size_t rare, Mark mark, Marks& marks) {
  const std::string_view window = text.substr(0, to + rare);
  for (size_t at = from + rare; (at = window.find(magic[rare], at)) != window.npos; ++at) {
    if (text.compare(at - rare, magic.size(), magic) == 0) marks.emplace_back(at - rare, mark);
  }
}

// Every letter is common in a program's text, so this skips ahead instead.
void find_ptx(std::string_view text, size_t from, size_t to, Marks& marks) {
  static const std::boyer_moore_horspool_searcher searcher(ptx_mark.begin(), ptx_mark.end());
  const auto end = text.begin() + std::min(text.size(), to + ptx_mark.size() - 1);
  for (auto at = text.begin() + from; (at = searcher(at, end).first) != end; ++at) {
    marks.emplace_back(at - text.begin(), Mark::ptx);
  }
}

Container bare_container(const Entry& entry) {
  return {{entry}, entry.payload, Placement::searched, {}, UnitRole::bare};
}

class ArrayReader {
 public:
  explicit ArrayReader(Bytes data) : data_(data) {}

  void try_at(size_t at, Mark mark) {
    if (at < resume_at_) return;
    if (mark == Mark::cubin) return try_cubin(at);
    if (mark == Mark::ptx) return try_ptx(at);
    Container container{{}, {}, Placement::searched, {}, UnitRole::searched};
    const bool is_whole = read_found_container(data_.from(at), container);
    // Stepping over even a broken one's entries keeps the search linear.
    resume_at_ = at + fatbin_magic.size();
    for (const Entry& entry : container.entries)
      resume_at_ += static_cast<size_t>(entry.image.size);
    if (is_whole) found.push_back(std::move(container));
  }

  size_t resume_at() const { return resume_at_; }

  std::vector<Container> found;

 private:
  // A cubin ends with its section table or its segment table.
  void try_cubin(size_t at) {
    const Bytes rest = data_.from(at);
    if (!rest.holds(0, 64) || rest.u16(18) != Elf::cuda_machine ||
        false_cubins_ > most_false_cubins)
      return;
    try {
      const std::uint64_t size = std::max(rest.u64(40) + std::uint64_t{64} * rest.u16(60),
                                          rest.u64(32) + std::uint64_t{56} * rest.u16(56));
      found.push_back(bare_container(cubin_entry(Elf(rest.slice(0, size, "a cubin")))));
      resume_at_ = at + static_cast<size_t>(size);
    } catch (const FormatError&) {
      ++false_cubins_;
    }
  }

  // Compilers hold pieces of PTX too, so it must have a version, a target and a whole kernel.
  void try_ptx(size_t target) {
    constexpr size_t longest_version_line = 64;
    const size_t earliest = target - std::min(target, longest_version_line);
    const size_t version = data_.text().substr(earliest, target - earliest).rfind(".version");
    if (version == std::string_view::npos) return;
    std::string_view text = data_.text().substr(earliest + version);
    text = text.substr(0, text.find('\0'));
    resume_at_ = earliest + version + text.size();
    text = text.substr(0, text.rfind('}') + 1);
    try {
      if (is_ptx(text) && !ptx_kernels(text).empty())
        found.push_back(bare_container(ptx_entry(Bytes(text))));
    } catch (const FormatError&) {
      return;
    }
  }

  Bytes data_;
  size_t resume_at_ = 0;
  int false_cubins_ = 0;
};

}  // namespace

std::vector<Container> search_arrays(Bytes data, bool bare_images_too, const MappedFile* source) {
  const std::string_view text = data.text();
  ArrayReader search(data);
  ReleaseBehind pages(source, text);
  for (size_t from = 0; from < text.size();
       from = std::max(from + chunk_size, search.resume_at())) {
    const size_t to = std::min(from + chunk_size, text.size());
    Marks marks;
    find_by_byte(text, from, to, fatbin_magic, 1, Mark::fatbin, marks);
    if (bare_images_too) {
      find_by_byte(text, from, to, cubin_mark, 0, Mark::cubin, marks);
      find_ptx(text, from, to, marks);
    }
    std::sort(marks.begin(), marks.end());
    for (const auto& [at, mark] : marks) search.try_at(at, mark);
    pages.advance_to(to);
  }
  return std::move(search.found);
}

}  // namespace cudacompat
