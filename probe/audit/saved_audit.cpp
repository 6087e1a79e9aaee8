#include "probe/audit/saved_audit.hpp"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "matrix/model/vectors.hpp"
#include "matrix/release/where_it_runs.hpp"
#include "matrix/rules/unit_gaps.hpp"
#include "matrix/tables/libraries.hpp"
#include "probe/audit/code_fields.hpp"

namespace cudacompat {
namespace {

using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

constexpr const char* format_key = "inspect_format";
constexpr int format_version = 2;
// A count stands for that many units in memory. cuFFT, the largest seen, has 11,000 images.
constexpr size_t most_images = 4'000'000;
constexpr size_t id_digits = 8;

template <typename Value>
OrderedJson stored(const Value& value) {
  return OrderedJson(to_json_value(value));
}

OrderedJson as_json(const Image& image) {
  OrderedJson json{{"image", to_string(image)}, {"compression", stored(image.compression)}};
  if (image.kind == ImageKind::ptx) json["ptx_isa"] = to_string(image.ptx_isa);
  if (image.source_arch != 0) json["source_arch"] = image.source_arch;
  if (image.content == Content::empty) json["empty"] = true;
  if (image.toolkit_major != 0) json["toolkit_major"] = image.toolkit_major;
  if (image.synchronizes_on_device) json["synchronizes_on_device"] = true;
  return json;
}

OrderedJson member_as_json(const Unit& unit) {
  std::string ids;
  for (const std::uint32_t id : unit.kernel_ids) {
    char digits[id_digits + 1];
    std::snprintf(digits, sizeof digits, "%08x", id);
    ids += digits;
  }
  OrderedJson json{{"name", unit.name}, {"kernel_ids", ids}};
  if (!unit.stubs.empty()) json["stubs"] = stored(unit.stubs);
  return json;
}

// Units that would be judged alike share their images.
OrderedJson as_json(const std::vector<Unit>& units) {
  OrderedJson sets = OrderedJson::array();
  for (const std::vector<const Unit*>& alike : group_alike(units)) {
    const Unit& unit = *alike.front();
    OrderedJson set{{"count", alike.size()},
                    {"role", stored(unit.role)},
                    {"name", unit.name},
                    {"images", OrderedJson::array()}};
    for (const Image& image : unit.images) set["images"].push_back(as_json(image));
    if (!unit.kernel_ids.empty() || !unit.name.empty()) {
      for (const Unit* member : alike) set["members"].push_back(member_as_json(*member));
    }
    sets.push_back(std::move(set));
  }
  return sets;
}

OrderedJson as_json(const Code& code) {
  OrderedJson json{{"path", code.subject},
                   {"images", OrderedJson::object()},
                   {"image_bytes", OrderedJson::object()}};
  for (const ImageTotal& total : code.image_totals) {
    json["images"][to_string(total.image)] = total.count;
    json["image_bytes"][to_string(total.image)] = total.image.size;
  }
  const WhereItRuns where = where_it_runs(code);
  json["containers"] = code.container_count;
  json["os"] = stored(code.needs.os.value_or(Os::gnu_linux));
  json["toolkit"] = stored(code.toolkit);
  json["toolkit_is_lower_bound"] = code.toolkit_is_lower_bound;
  json["min_driver"] = stored(where.oldest_driver.version);
  json["gpus"] = OrderedJson::object();
  for (const auto& [gpu, assessment] : where.gpus)
    json["gpus"][to_string(gpu->capability)] = to_string(assessment.support);
  json["provenance"] = stored(code.provenance);
  json["units"] = as_json(code.units);
  Needs needs = code.needs;
  // The machine that was searched is not the one that will read this.
  if (needs.place == SearchedPlace::this_machine) needs.place = SearchedPlace::package;
  if (needs.os) json["needs"] = stored(needs);
  if (!code.package.id.empty()) json["package"] = stored(code.package);
  if (code.image) json["image"] = stored(code.image);
  if (!code.loads.empty()) json["loads"] = code.loads;
  if (code.is_loose) json["is_loose"] = true;
  if (code.origin.spelling != Spelling::cmake) json["spelling"] = stored(code.origin.spelling);
  return json;
}

template <typename Value>
void take(const Json& json, const char* key, Value& value, bool is_required = false) try {
  if (is_required && !json.contains(key)) throw BadField("is missing");
  if (json.contains(key)) from_json_value(json[key], value);
} catch (const BadField& bad) {
  throw InputError("'", key, bad.path.empty() ? "" : ".", bad.path, "' ", bad.problem);
}

template <typename Value>
Value required(const Json& json, const char* key) {
  Value value{};
  take(json, key, value, true);
  return value;
}

const Json& list_at(const Json& json, const char* key) {
  if (!json.at(key).is_array()) throw InputError("'", key, "' is not a list");
  return json[key];
}

Image image_named(const std::string& name) {
  if (const auto image = parse_image(name)) return *image;
  throw InputError("'", name, "' is not an image");
}

Image image_from(const Json& json) {
  Image image = image_named(required<std::string>(json, "image"));
  take(json, "compression", image.compression, true);
  take(json, "ptx_isa", image.ptx_isa, image.kind == ImageKind::ptx);
  take(json, "source_arch", image.source_arch);
  image.source_arch = std::clamp(image.source_arch, 0, image.arch.number);
  if (json.value("empty", false)) image.content = Content::empty;
  take(json, "toolkit_major", image.toolkit_major);
  image.toolkit_major = std::clamp(image.toolkit_major, 0, 99);
  take(json, "synchronizes_on_device", image.synchronizes_on_device);
  return image;
}

void read_member(const Json& json, Unit& unit) {
  take(json, "name", unit.name);
  take(json, "stubs", unit.stubs);
  const std::string ids = json.value("kernel_ids", "");
  for (size_t at = 0; at + id_digits <= ids.size(); at += id_digits) {
    std::from_chars(&ids[at], &ids[at] + id_digits, unit.kernel_ids.emplace_back(), 16);
  }
  std::sort(unit.kernel_ids.begin(), unit.kernel_ids.end());
}

class SavedReader {
 public:
  Audit audit_from(const Json& json, bool is_format_1) {
    Audit audit;
    for (const Json& file : list_at(json, "files")) audit.codes.push_back(code_from(file));
    audit.given_count = audit.codes.size();
    for (const Json& file : list_at(json, "dependencies")) audit.codes.push_back(code_from(file));
    take(json, "unreadable", audit.unreadable, true);
    take(json, "passed_over", audit.passed_over);
    for (const Code& code : audit.codes) {
      const auto is_outside = [&](size_t index) { return index >= audit.codes.size(); };
      if (std::any_of(code.loads.begin(), code.loads.end(), is_outside))
        throw InputError("'loads' names a file that is not listed");
    }
    if (is_format_1) migrate(json, audit);
    return audit;
  }

 private:
  // Format 1 has images alone. What its paths and names imply is filled in, and the rest is marked.
  static void migrate(const Json& json, Audit& audit) {
    for (size_t index = 0; index < audit.codes.size(); ++index) {
      Code& code = audit.codes[index];
      const bool is_given = index < audit.given_count;
      const Json& file =
          is_given ? json["files"][index] : json["dependencies"][index - audit.given_count];
      code.needs.were_read = false;
      code.is_loose = audit.given_count > 1 &&
                      (ends_with(code.subject, ".cubin") || ends_with(code.subject, ".ptx"));
      if (!code.is_loose) take(file, "os", code.needs.os, true);
      if (is_given && audit.given_count > 1)
        code.package.id = code.subject.substr(0, code.subject.find_first_of(":/", 1));
      const NvidiaLibrary* library =
          code.is_nvidias() ? find_nvidia_library(code.subject) : nullptr;
      if (library != nullptr && library->use == LibraryUse::optional && audit.codes.size() > 1)
        code.provenance = Provenance::nvidia_optional;
    }
    const auto missing = required<std::vector<MissingLibrary>>(json, "missing");
    if (missing.empty()) return;
    if (audit.codes.empty()) audit = {{{missing.front().needed_by}}, 1, audit.unreadable};
    audit.codes.front().needs.missing_libraries = missing;
  }

  void add_units(const Json& json, std::vector<Unit>& units) {
    Unit unit{{}, required<UnitRole>(json, "role")};
    for (const Json& image : list_at(json, "images")) unit.images.push_back(image_from(image));
    const auto count = required<std::uint64_t>(json, "count");
    const size_t cost =
        std::max<size_t>(unit.images.size(), 4);  // a unit takes the room of about four
    if (count == 0 || count > images_left_ / cost)
      throw InputError("a count is 0 or passes the limit of ", most_images, " images");
    images_left_ -= static_cast<size_t>(count) * cost;
    const size_t first = units.size();
    units.insert(units.end(), static_cast<size_t>(count), unit)->name =
        required<std::string>(json, "name");
    for (size_t index = 0; json.contains("members") &&
                           index < std::min<std::uint64_t>(count, list_at(json, "members").size());
         ++index) {
      read_member(json["members"][index], units[first + index]);
    }
  }

  Code code_from(const Json& json) {
    Code code{required<std::string>(json, "path")};
    take(json, "provenance", code.provenance, true);
    take(json, "toolkit", code.toolkit, true);
    take(json, "toolkit_is_lower_bound", code.toolkit_is_lower_bound, true);
    for (const Json& set : list_at(json, "units")) add_units(set, code.units);
    const auto bytes = required<std::map<std::string, std::uint64_t>>(json, "image_bytes");
    for (const auto& [name, count] : required<std::map<std::string, size_t>>(json, "images")) {
      code.image_totals.push_back({image_named(name), count});
      code.image_totals.back().image.size = bytes.at(name);
    }
    std::sort(code.image_totals.begin(), code.image_totals.end(),
              [](const ImageTotal& a, const ImageTotal& b) {
                return std::pair(a.image.kind, a.image.arch) <
                       std::pair(b.image.kind, b.image.arch);
              });
    take(json, "containers", code.container_count, true);
    take(json, "needs", code.needs);
    take(json, "package", code.package);
    take(json, "image", code.image);
    take(json, "loads", code.loads);
    take(json, "is_loose", code.is_loose);
    take(json, "spelling", code.origin.spelling);
    return code;
  }

  size_t images_left_ = most_images;
};

}  // namespace

OrderedJson audit_as_json(const Audit& audit) {
  OrderedJson json{{format_key, format_version},
                   {"files", OrderedJson::array()},
                   {"dependencies", OrderedJson::array()},
                   {"missing", OrderedJson::array()},
                   {"passed_over", stored(audit.passed_over)}};
  std::vector<std::string> missing;
  for (size_t index = 0; index < audit.codes.size(); ++index) {
    json[index < audit.given_count ? "files" : "dependencies"].push_back(
        as_json(audit.codes[index]));
    for (const MissingLibrary& library : audit.codes[index].needs.missing_libraries) {
      if (holds(missing, library.name)) continue;
      missing.push_back(library.name);
      json["missing"].push_back({{"library", library.name}, {"needed_by", library.needed_by}});
    }
  }
  return json;
}

bool is_saved_audit(const std::string& path) try {
  char start[16];
  const std::filesystem::path file = std::filesystem::u8path(path);
  if (!std::filesystem::is_regular_file(file)) return false;
  std::string_view text = OpenFile(file).read_at(0, start, sizeof start);
  strip_prefix(text, "\xef\xbb\xbf");
  return starts_with(trim(text), "{");
} catch (const std::system_error&) {
  return false;  // the scan says why
}

Audit parse_saved_audit(std::string_view text) try {
  const Json json = Json::parse(text);
  if (!json.contains(format_key)) throw InputError("it has no '", format_key, "'");
  const auto format = required<std::uint64_t>(json, format_key);
  if (format == 0 || format > format_version) {
    throw InputError("it has format ", format, " and this cudacompat reads up to ", format_version);
  }
  return SavedReader().audit_from(json, format == 1);
} catch (const std::exception& error) {
  std::string_view reason = error.what();
  if (starts_with(reason, "[json.")) reason.remove_prefix(reason.find(' ') + 1);
  throw InputError("not usable as saved inspect output: ", reason);
}

Audit read_saved_audit(const std::string& path, bool with_dependencies) {
  Audit audit = parse_saved_audit(MappedFile(std::filesystem::u8path(path)).content());
  if (with_dependencies) return audit;
  audit.codes.resize(audit.given_count);
  for (Code& code : audit.codes)
    remove_where(code.loads, [&](size_t index) { return index >= audit.given_count; });
  return audit;
}

}  // namespace cudacompat
