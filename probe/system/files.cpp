#include "probe/system/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "matrix/model/input_error.hpp"

namespace cudacompat {
namespace {

std::error_code last_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

std::error_code append_to(const std::filesystem::path& path, std::string_view content) {
  errno = 0;
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  return file ? std::error_code() : last_error();
}

// Hidden, so that nobody who lists the folder reads it, and random, since many hosts may share it.
std::filesystem::path draft_beside(const std::filesystem::path& path) {
  return path.parent_path() / concat(".cudacompat-", std::random_device()(), ".tmp");
}

std::error_code replace_file(const std::filesystem::path& path, std::string_view content) {
  const auto draft = draft_beside(path);
  std::error_code error = append_to(draft, content);
  if (!error) std::filesystem::rename(draft, path, error);
  std::error_code ignored;
  if (error) std::filesystem::remove(draft, ignored);
  return error;
}

}  // namespace

std::optional<std::string> try_read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::string content;
  char block[16384];
  while (file.read(block, sizeof block) || file.gcount() > 0) {
    content.append(block, static_cast<size_t>(file.gcount()));
  }
  if (file.bad()) return std::nullopt;
  return content;
}

std::string read_file(const std::filesystem::path& path) {
  errno = 0;
  if (auto content = try_read_file(path)) return std::move(*content);
  const std::error_code error = last_error();
  throw InputError("cannot read ", path.u8string(), ": ", error.message());
}

std::string read_text_file(const std::string& path, int limit_in_mib) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size > static_cast<std::uintmax_t>(limit_in_mib) << 20)
      throw InputError(
          concat(path, ": is larger than ", limit_in_mib, " MiB, the limit for such a file"));
  };
  std::string text;
  std::error_code no_size;
  if (const std::uintmax_t size =
          std::filesystem::file_size(std::filesystem::u8path(path), no_size);
      !no_size) {
    check_size(size);
    text.reserve(static_cast<size_t>(size));
  }
  errno = 0;
  std::ifstream stream(std::filesystem::u8path(path), std::ios::binary);
  for (char block[16384]; stream.read(block, sizeof block) || stream.gcount() > 0;) {
    check_size(text.size() + static_cast<size_t>(stream.gcount()));  // a pipe has no size
    text.append(block, static_cast<size_t>(stream.gcount()));
  }
  if (!stream.eof())
    throw InputError("cannot read ", path, ": ",
                     std::generic_category().message(errno != 0 ? errno : EIO));
  text = replace_all(std::move(text), "\xEF\xBB\xBF", "");
  if (trim(text).empty()) throw InputError(path + ": is empty; it may be cut short");
  if (text.find('\0') != std::string::npos) {
    throw InputError(path +
                     ": is not UTF-8 text. If it is UTF-16, as PowerShell's > writes, or a "
                     "workbook, save it as UTF-8");
  }
  return text;
}

void write_file_atomically(const std::filesystem::path& path, std::string_view content) {
  // Renaming over a pipe, a device, a redirected stream or a link would destroy it.
  std::error_code error;
  const bool is_stream = std::filesystem::is_other(path, error) || path == "/dev/stdout" ||
                         path == "/dev/stderr" || path.parent_path() == "/dev/fd";
  const auto target = std::filesystem::weakly_canonical(path, error);
  error = is_stream ? append_to(path, content) : replace_file(error ? path : target, content);
  if (error) throw InputError("cannot write ", path.u8string(), ": ", error.message());
}

}  // namespace cudacompat
