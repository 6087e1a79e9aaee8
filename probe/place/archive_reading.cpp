#include "probe/place/archive_reading.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "probe/binary/ar.hpp"
#include "probe/binary/file_format.hpp"
#include "probe/binary/limits.hpp"
#include "probe/place/libarchive_reader.hpp"
#include "probe/place/zip.hpp"
#include "probe/system/parallel.hpp"

namespace cudacompat {
namespace {

constexpr std::uint64_t largest_text = 64 << 20;

SharedReading shared(FileReading reading) {
  return std::make_shared<FileReading>(std::move(reading));
}

// A layer that changes no file is a tar of nothing but its end marker.
bool is_empty_tar(Bytes start, std::string_view name, const ReadRequest& request) {
  return (request.is_layer || ends_with(name, "layer.tar")) && start.size() >= file_start_size &&
         start.first(file_start_size).text().find_first_not_of('\0') == std::string_view::npos;
}

// For a file that is no archive.
SharedReading read_plain(const FileContent& content, const ReadRequest& request) {
  const FileFormat format = format_of(content.bytes);
  if (format == FileFormat::other_archive) return shared({{}, {}, "", "", true});
  if (format == FileFormat::lfs_pointer)
    throw FormatError("it is a Git LFS pointer, not the file; run git lfs pull");
  if (content.bytes.empty() && is_named_like_code(content.name))
    throw FormatError("the file is empty");
  if (is_empty_tar(content.bytes, content.name, request))
    return shared({{}, std::vector<ArchiveEntry>{}});
  if (format != FileFormat::unknown) return shared({read_binary(content, request.options)});
  if (!is_wanted_text(content.name) || content.bytes.size() > largest_text) return nullptr;
  return shared({{}, {}, useful_part_of(content.name, content.bytes.text())});
}

#ifdef CUDACOMPAT_HAS_LIBARCHIVE

// Each thread may hold one of these at each depth.
constexpr size_t largest_in_memory = 8 << 20;

// Tools name an image's layers by their hash.
bool is_named_like_layer(std::string_view name) {
  strip_prefix(name, "./");
  return starts_with(name, "blobs/sha") || name.find_first_not_of("0123456789abcdef") == 64;
}

LibarchiveReader::Format tar_format(const ReadRequest& request) {
  return request.is_layer ? LibarchiveReader::Format::layer : LibarchiveReader::Format::tar;
}

// Counts what a stream gives, and checks it at the end.
template <typename OnPiece>
class WatchedStream : public ByteStream {
 public:
  WatchedStream(ByteStream& input, OnPiece on_piece)
      : input_(input), on_piece_(std::move(on_piece)) {}
  std::string_view next() override {
    const std::string_view piece = input_.next();
    on_piece_(piece);
    return piece;
  }

 private:
  ByteStream& input_;
  OnPiece on_piece_;
};

// One archive on disk, with all that is inside it.
class Unpacker {
 public:
  explicit Unpacker(std::uint64_t size)
      : limit_(std::max(least_expansion_limit, size * largest_expansion_ratio)) {}

  SharedReading read_whole(const FileContent& content, const ReadRequest& request, int depth) {
    const FileFormat format = format_of(content.bytes);
    if (!is_archive(format) || format == FileFormat::other_archive)
      return read_plain(content, request);
    if (depth >= deepest_nesting) refuse_nesting();
    if (format == FileFormat::deb) return read_deb(content, request, depth);
    if (format == FileFormat::zip) {
      if (auto members = read_zip_directory(content.bytes))
        return read_zip(*members, content, request, depth);
    }
    if (format == FileFormat::zip || format == FileFormat::tar) {
      LibarchiveReader reader(content.bytes, format == FileFormat::zip
                                                 ? LibarchiveReader::Format::zip
                                                 : tar_format(request));
      return read_members(reader, &content, request, depth);
    }
    MappedStream bytes(content.bytes, content.source);
    WatchedStream watched(bytes,
                          [&](std::string_view piece) { report(piece.size(), request, depth); });
    return read_stream(watched, content.name, 0, request, depth);
  }

 private:
  static void report(std::uint64_t bytes, const ReadRequest& request, int depth) {
    if (depth == 0 && request.on_progress) request.on_progress(bytes);
  }

  void spend(std::uint64_t size) {
    if (size <= limit_ && (spent_ += size) <= limit_) return;
    throw LimitError("the package expands past the limit of ", least_expansion_limit / gibibyte,
                     " GiB or ", largest_expansion_ratio, " times its size, whichever is more");
  }

  void count(const ArchiveMember& member) {
    if (++entries_ > most_entries) refuse_entries();
    if (member.size > limit_) spend(member.size);
  }

  static void check_size(const std::string& name, std::uint64_t size) {
    if (size > std::min<std::uint64_t>(largest_member, PTRDIFF_MAX)) {
      throw LimitError("the file ", name, " is larger than the limit of ",
                       largest_member / gibibyte, " GiB");
    }
  }

  // The trouble of one member does not stop the others, unless it is a limit.
  template <typename Read>
  static SharedReading read_member(const ArchiveMember& member, const ReadRequest& request,
                                   const Read& read) {
    try {
      if (request.is_installed || !is_named_like_layer(member.name)) return read(request);
      ReadRequest layer = request;
      layer.is_layer = true;
      return read(layer);
    } catch (const LimitError&) {
      throw;
    } catch (const std::exception& error) {
      return failed_reading(error);
    }
  }

  static ReadRequest inside(ReadRequest request) {
    request.is_installed = request.is_installed || std::exchange(request.is_layer, false);
    return request;
  }

  SharedReading read_deb(const FileContent& deb, const ReadRequest& request, int depth) {
    for (const ArMember& member : read_ar_members(deb.bytes)) {
      if (starts_with(member.name, "data.tar") && is_archive(format_of(member.bytes))) {
        return read_whole({member.bytes, deb.name, deb.source}, request, depth + 1);
      }
    }
    refuse_package("it has no readable data.tar");
  }

  SharedReading read_zip_member(const ZipMember& member, const FileContent& zip,
                                const ReadRequest& request, int depth) {
    const Bytes packed = packed_bytes(zip.bytes, member);
    MappedStream stored(packed, zip.source);
    const auto decoder = member.is_deflated ? inflated(stored, Deflate::raw) : nullptr;
    std::uint32_t crc = 0;
    WatchedStream checked(decoder ? *decoder : stored, [&](std::string_view piece) {
      if (piece.empty() && crc != member.crc) refuse_package("a member's checksum is wrong");
      if (!piece.empty()) crc = add_to_crc32(crc, piece);
    });
    if (member.kind == EntryKind::link)
      return shared(
          {{}, {}, std::string(PeekedStream(checked, Bytes::longest_name).start().text())});
    return read_stream(checked, member.name, member.size, request, depth);
  }

  SharedReading read_zip(const std::vector<ZipMember>& members, const FileContent& zip,
                         const ReadRequest& request, int depth) {
    std::vector<ArchiveEntry> entries;
    std::uint64_t total = 0;
    for (const ZipMember& member : members) {
      count(member);
      entries.push_back({member});
      if ((total += member.size) > limit_) spend(total);
    }
    const ReadRequest inner = inside(request);
    read_largest_first(entries, indices(entries.size()), [&](size_t index) {
      ArchiveEntry& entry = entries[index];
      if (entry.kind == EntryKind::folder) return;
      entry.reading = read_member(entry, inner, [&](const ReadRequest& own) {
        return read_zip_member(members[index], zip, own, depth + 1);
      });
      if (entry.kind == EntryKind::link) entry.target = std::exchange(entry.reading, nullptr)->text;
      report(members[index].packed_size, request, depth);
    });
    return shared({{}, std::move(entries)});
  }

  static std::vector<size_t> indices(size_t count) {
    std::vector<size_t> all(count);
    std::iota(all.begin(), all.end(), size_t{0});
    return all;
  }

  // So that no thread is left with a large one at the end. The small ones stay in the file's order.
  template <typename Read>
  static void read_largest_first(const std::vector<ArchiveEntry>& entries,
                                 std::vector<size_t> order, const Read& read) {
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) {
      return entries[a].size / largest_in_memory > entries[b].size / largest_in_memory;
    });
    for_each_index(order.size(), [&](size_t index) { read(order[index]); });
  }

  // Where the archive is at hand as a `whole`, members that are stored as they are get read in
  // place.
  SharedReading read_members(LibarchiveReader& reader, const FileContent* whole,
                             const ReadRequest& request, int depth) {
    const ReadRequest inner = inside(request);
    std::vector<ArchiveEntry> entries;
    std::vector<size_t> in_place;
    std::vector<Bytes> contents;
    ReleaseBehind pages(whole ? whole->source : nullptr, whole ? whole->bytes.text() : "");
    while (auto member = reader.next_member()) {
      count(*member);
      ArchiveEntry& entry = entries.emplace_back(ArchiveEntry{std::move(*member)});
      if (entry.kind != EntryKind::file) continue;
      if (whole == nullptr || !reader.content_offset()) {
        entry.reading = read_member(entry, inner, [&](const ReadRequest& own) {
          return read_stream(reader, entry.name, entry.size, own, depth + 1);
        });
        continue;
      }
      contents.resize(entries.size());
      contents.back() = whole->bytes.slice(*reader.content_offset(), entry.size, "a member");
      in_place.push_back(entries.size() - 1);
      pages.advance_to(static_cast<size_t>(*reader.content_offset()));
    }
    read_largest_first(entries, in_place, [&](size_t index) {
      ArchiveEntry& entry = entries[index];
      entry.reading = read_member(entry, inner, [&](const ReadRequest& own) {
        const bool is_wanted =
            is_worth_reading(contents[index].first(file_start_size), entry.name, own);
        return is_wanted ? read_whole({contents[index], entry.name, whole->source}, own, depth + 1)
                         : nullptr;
      });
      constexpr size_t members_between_releases = 256;
      if (whole->source != nullptr && (entry.reading || index % members_between_releases == 0))
        whole->source->release(whole->bytes.text());
      report(entry.size, request, depth);
    });
    return shared({{}, std::move(entries)});
  }

  SharedReading read_decoded(ByteStream& decoder, const std::string& name,
                             const ReadRequest& request, int depth) {
    if (++depth > 2 * deepest_nesting) refuse_nesting();
    WatchedStream counted(decoder, [&](std::string_view piece) { spend(piece.size()); });
    SharedReading reading = read_stream(counted, name, 0, request, depth);
    // The checksum comes last.
    while (reading && !counted.next().empty()) continue;
    return reading;
  }

  // Tar and compressed data are read as they come. Anything else must be whole first.
  SharedReading read_stream(ByteStream& input, const std::string& name, std::uint64_t size,
                            const ReadRequest& request, int depth) {
    PeekedStream stream(input, file_start_size);
    if (!is_worth_reading(stream.start(), name, request)) return nullptr;
    const FileFormat format = format_of(stream.start());
    if (format == FileFormat::gzip)
      return read_decoded(*inflated(stream, Deflate::gzip), name, request, depth);
    if (format == FileFormat::zstd)
      return read_decoded(*zstd_decoded(stream), name, request, depth);
    if (format == FileFormat::xz_or_bzip2) {
      LibarchiveReader reader(stream, LibarchiveReader::Format::compressed);
      return reader.next_member() ? read_decoded(reader, name, request, depth) : nullptr;
    }
    if (format != FileFormat::tar) return read_gathered(stream, name, size, request, depth);
    if (depth > deepest_nesting) refuse_nesting();
    LibarchiveReader reader(stream, tar_format(request));
    return read_members(reader, nullptr, request, depth);
  }

  SharedReading read_gathered(ByteStream& stream, const std::string& name, std::uint64_t size,
                              const ReadRequest& request, int depth) {
    check_size(name, size);
    std::string held;
    if (size <= largest_in_memory) held.reserve(static_cast<size_t>(size));
    std::unique_ptr<OpenFile> file;
    std::uint64_t total = 0;
    for (std::string_view piece; !(piece = stream.next()).empty();) {
      check_size(name, total += piece.size());
      if (size != 0) spend(piece.size());
      if (!file && std::max(size, total) > largest_in_memory)
        (file = std::make_unique<OpenFile>())->append(std::exchange(held, {}));
      file ? file->append(piece) : void(held += piece);
    }
    if (!file) return read_whole({Bytes(held), name}, request, depth);
    const MappedFile map(std::move(file));
    return read_whole({Bytes(map.content()), name, &map}, request, depth);
  }

  std::uint64_t limit_;
  std::atomic<std::uint64_t> spent_{0};
  std::atomic<std::uint64_t> entries_{0};
};

#endif

}  // namespace

bool is_worth_reading(Bytes start, std::string_view name, const ReadRequest& request) {
  const FileFormat format = format_of(start);
  if (start.empty() || format == FileFormat::lfs_pointer) return is_named_like_code(name);
  if (request.is_installed && !request.is_layer) {
    const bool is_object = format == FileFormat::elf && start.has_at(16, {"\1\0", 2});
    if (is_archive(format) || is_object || format == FileFormat::static_library ||
        format == FileFormat::coff || format == FileFormat::bitcode)
      return false;
  }
  return may_hold_code(start) || is_wanted_text(name) || is_empty_tar(start, name, request);
}

SharedReading read_content(const FileContent& content, const ReadRequest& request) {
#ifdef CUDACOMPAT_HAS_LIBARCHIVE
  return Unpacker(content.bytes.size()).read_whole(content, request, 0);
#else
  if (!is_archive(format_of(content.bytes))) return read_plain(content, request);
  throw FormatError(
      "this cudacompat was built without libarchive, so it cannot open packages; unpack it and "
      "give the folder");
#endif
}

SharedReading failed_reading(const std::exception& error) {
  return shared({{}, {}, "", reason_for(error)});
}

}  // namespace cudacompat
