#include "probe/binary/file_format.hpp"

#include "probe/binary/ar.hpp"
#include "probe/binary/elf.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/pe.hpp"
#include "probe/binary/ptx.hpp"

#include <charconv>

namespace cudacompat {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::uint64_t offset;
  std::string_view magic;
  FileFormat format;
};

// The first match wins.
constexpr Signature signatures[] = {
    {0, elf_magic, FileFormat::elf},
    {0, fatbin_magic, FileFormat::fatbin},
    {0, "!<arch>\ndebian-binary", FileFormat::deb},
    {0, ar_magic, FileFormat::static_library},
    {0, thin_ar_magic, FileFormat::static_library},
    {0, "BC\xc0\xde", FileFormat::bitcode},
    {0, "PK\3\4", FileFormat::zip},
    {0, "\x1f\x8b\x08", FileFormat::gzip},
    {0, "\3757zXZ\0"sv, FileFormat::xz_or_bzip2},
    {0, "\x28\xb5\x2f\xfd", FileFormat::zstd},
    {1, "\x2a\x4d\x18", FileFormat::zstd},  // a frame to skip, as pzstd writes first
    {4, "1AY&SY", FileFormat::xz_or_bzip2},
    {257, "ustar\0"sv, FileFormat::tar},
    {257, "ustar  \0"sv, FileFormat::tar},
    {0, "7z\xbc\xaf\x27\x1c", FileFormat::other_archive},
    {0, "Rar!\x1a\x07", FileFormat::other_archive},
    {0, "\xed\xab\xee\xdb", FileFormat::other_archive},  // RPM
    {0, "\x04\x22\x4d\x18", FileFormat::other_archive},  // LZ4
    {0, "hsqs", FileFormat::other_archive},              // SquashFS
    {32, "SIF_MAGIC", FileFormat::other_archive},        // Apptainer
    {0, "version https://git-lfs.", FileFormat::lfs_pointer},
};

// CUDA has no big-endian host, and a core dump holds only pieces of its program.
bool is_foreign_elf(Bytes file) {
  return file.has_at(0, elf_magic) && (file.has_at(5, "\2") || file.has_at(16, "\4\0"sv));
}

// The oldest tar format has no magic number, only a checksum in octal.
bool is_old_tar(Bytes file) {
  constexpr std::uint64_t header_size = 512;
  constexpr std::uint64_t checksum_at = 148;
  if (!file.holds(0, header_size) || !file.has_at(checksum_at + 6, "\0 "sv)) return false;
  unsigned sum = 0;
  for (std::uint64_t at = 0; at < header_size; ++at)
    sum += at - checksum_at < 8 ? ' ' : file.u8(at);
  unsigned stored = 0;
  const char* digits = file.text().data() + checksum_at;
  std::from_chars(digits, digits + 6, stored, 8);
  return stored == sum;
}

}  // namespace

FileFormat format_of(Bytes file) {
  if (is_foreign_elf(file)) return FileFormat::unknown;
  for (const Signature& signature : signatures) {
    if (file.has_at(signature.offset, signature.magic)) return signature.format;
  }
  if (is_old_tar(file)) return FileFormat::tar;
  if (is_pe(file)) return FileFormat::pe;
  if (is_coff(file)) return FileFormat::coff;
  return is_ptx(file.text()) ? FileFormat::ptx : FileFormat::unknown;
}

bool may_hold_code(Bytes start) {
  if (format_of(start) != FileFormat::unknown) return true;
  // PTX can open with a long comment, which may end just as `start` does.
  constexpr size_t directive_size = 16;
  return start.size() == file_start_size &&
         is_all_comment(start.text().substr(0, file_start_size - directive_size));
}

}  // namespace cudacompat
