#include "probe/place/file_reading.hpp"

#include <algorithm>
#include <cstdio>
#include <system_error>

#include "probe/binary/file_format.hpp"
#include "probe/place/archive_reading.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

std::string_view last_part_of(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

bool matches_any(std::string_view text, std::initializer_list<const char*> globs) {
  return std::any_of(globs.begin(), globs.end(),
                     [&](const char* glob) { return matches_glob(text, glob); });
}

const char* why_unknown(Bytes file) {
  if (file.empty()) return "the file is empty";
  if (file.has_at(0, "\xff\xfe") || file.has_at(0, "\xfe\xff"))
    return "it is UTF-16 text, as PowerShell's > writes; save it as UTF-8";
  return "not a program, library, object, fatbin, cubin, PTX file or package";
}

// A file of no known kind may still have device code inside.
SharedReading read_named(const FileContent& content, const ReadRequest& request) {
  ReadRequest whole = request;
  if (request.options.arrays == ArraySearch::in_data)
    whole.options.arrays = ArraySearch::if_no_code;
  const FileFormat format = format_of(content.bytes);
  if (format == FileFormat::other_archive)
    throw FormatError("this kind of archive cannot be opened; unpack it and give the folder");
  if (is_archive(format)) {
    SharedReading reading = read_content(content, request);
    if (!reading) throw FormatError(why_unknown(content.bytes));
    return reading;
  }
  if (format != FileFormat::unknown) return read_content(content, whole);
  FileReading reading{read_binary(content, whole.options)};
  if (reading.binary->code.container_count == 0) throw FormatError(why_unknown(content.bytes));
  return std::make_shared<FileReading>(std::move(reading));
}

}  // namespace

SharedReading read_file_on_disk(const std::filesystem::path& path, const ReadRequest& request,
                                bool is_named) try {
  auto file = std::make_unique<OpenFile>(path);
  char start[file_start_size];
  const std::string name = path.generic_u8string();
  if (!is_named && !is_worth_reading(Bytes(file->read_at(0, start, sizeof start)), name, request))
    return nullptr;
  const MappedFile map(std::move(file));
  const FileContent content{Bytes(map.content()), name, &map, path};
  return is_named ? read_named(content, request) : read_content(content, request);
} catch (const std::exception& error) {
  return failed_reading(error);
}

// An image's manifest comes after its layers, so the input is kept in a temporary file.
SharedReading read_standard_input(const ReadRequest& request) try {
  auto file = std::make_unique<OpenFile>();
  std::vector<char> piece(size_t{1} << 20);
  use_binary_input();
  for (size_t count; (count = std::fread(piece.data(), 1, piece.size(), stdin)) != 0;)
    file->append({piece.data(), count});
  if (std::ferror(stdin) != 0) throw FormatError("it cannot be read");
  const MappedFile map(std::move(file));
  return read_named({Bytes(map.content()), "", &map}, request);
} catch (const std::exception& error) {
  return failed_reading(error);
}

bool is_named_like_code(std::string_view path) {
  const std::string name = lowercase(last_part_of(path));
  const size_t version = name.rfind(".so.");
  const bool is_versioned =
      version != name.npos && name.find_first_not_of("0123456789.", version + 3) == name.npos;
  return is_versioned ||
         matches_any(name, {"*.so", "*.dll", "*.pyd", "*.exe", "lib*.a", "*.cubin", "*.fatbin",
                            "*.ptx", "*.whl", "*.conda", "*.deb", "*.tar", "*.tgz", "*.tar.gz",
                            "*.tar.xz", "*.tar.zst", "*.tar.bz2"});
}

bool is_wanted_text(std::string_view path) {
  if (!ends_with(path, ".json") && !contains(path, ".dist-info/") &&
      !contains(path, "etc/ld.so.") && !contains(path, "blobs/"))
    return false;
  strip_prefix(path, "./");
  const bool is_image_configuration =
      !contains(path, "/") || last_part_of(path).find_first_not_of("0123456789abcdef") == 64;
  return is_image_configuration ||
         matches_any(
             path, {"*/manifest.json", "*/index.json", "*.dist-info/RECORD", "*.dist-info/METADATA",
                    "*conda-meta/*.json", "*etc/ld.so.*", "*blobs/sha*/*"});
}

std::string useful_part_of(std::string_view path, std::string_view text) {
  if (ends_with(path, "/METADATA")) return std::string(text.substr(0, file_start_size));
  if (!ends_with(path, "/RECORD") && !contains(path, "conda-meta/")) return std::string(text);
  // A list of the files that a package owns, with one on each line. Most could not hold code.
  std::string kept;
  std::string_view previous;
  for (size_t start = 0, end; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of(contains(path, "conda-meta/") ? "\"" : "\n", start),
                   text.size());
    std::string_view name = text.substr(start, end - start);
    name = name.substr(0, std::min(name.find(",sha"), name.find(",,")));
    const bool may_be_code = !contains(last_part_of(name), ".") || is_named_like_code(name);
    if (may_be_code && name != previous && (contains(name, "/") || contains(name, ".")))
      kept += concat(previous = name, '\n');
  }
  return kept;
}

std::string reason_for(const std::exception& error) {
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr &&
      dynamic_cast<const std::filesystem::filesystem_error*>(&error) != nullptr)
    return system->code().message();
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr
             ? "there is not enough memory to read it"
             : error.what();
}

}  // namespace cudacompat
