#include "matrix/rules/intent.hpp"

#include <algorithm>
#include <set>

#include "matrix/model/text.hpp"
#include "matrix/rules/image_choice.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

// An archive member "gemm.cu.o" also answers to the name of its source.
bool source_matches(std::string_view name, const std::vector<std::string>& globs) {
  if (name_matches(name, globs)) return true;
  return (strip_suffix(name, ".o") || strip_suffix(name, ".obj")) && name_matches(name, globs);
}

// Counts the targets of the list and the GPUs that it serves. The plain PTX that nvcc adds to an
// `a` target does not make that code general.
int breadth_of(const Unit& unit, std::optional<Version> toolkit) {
  const bool is_specific = has_specific_target(unit);
  std::set<int> targets;
  for (const Image& image : unit.images) targets.insert(image.arch.number);
  int breadth = static_cast<int>(targets.size());
  for (const Architecture& row : architectures()) {
    const Image* image = choose_image(unit.images, toolkit, row.capability).image;
    if (image != nullptr && (!is_specific || image->kind == ImageKind::cubin)) ++breadth;
  }
  return breadth;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

// The length of "cuda_v", "cu" or "sm_" at the end of the text, or 0.
size_t marker_length(std::string_view before) {
  const size_t whole = before.size();
  strip_suffix(before, "v");
  if (!strip_suffix(before, "_")) strip_suffix(before, "-");
  if (strip_suffix(before, "cuda")) return whole - before.size();
  for (const char* marker : {"cu", "sm", "compute", "arch", "cc"}) {
    std::string_view rest = before;
    if (strip_suffix(rest, marker) && (rest.empty() || !is_letter(rest.back()))) {
      return whole - rest.size();
    }
  }
  return 0;
}

// "12.4", "90a" or "12x" at the start of the text.
std::string_view number_at(std::string_view text) {
  size_t end = 0;
  const auto at = [&](size_t index) { return index < text.size() ? text[index] : ' '; };
  while (is_digit(at(end)) || (at(end) == '.' && is_digit(at(end + 1)))) ++end;
  if ((at(end) == 'a' || at(end) == 'f' || at(end) == 'x') && !is_letter(at(end + 1))) ++end;
  return text.substr(0, end);
}

// A number with no marker must be a word of its own, and one that the file's content bears out.
std::string without_numbers(const std::string& path, const std::set<std::string>& own_numbers) {
  std::string key;
  for (size_t at = 0; at < path.size();) {
    if (!is_digit(path[at])) {
      key += path[at++];
      continue;
    }
    const std::string number(number_at(std::string_view(path).substr(at)));
    const size_t marker = marker_length(key);
    const bool stands_alone = key.empty() || !is_letter(key.back());
    key.resize(key.size() - marker);
    key += marker != 0 || (stands_alone && own_numbers.count(number) != 0) ? "#" : number;
    at += number.size();
  }
  for (const Architecture& row : architectures()) {
    key = replace_all(std::move(key),
                      lowercase(row.generation) + (row.generation == "Ada" ? "." : ""),
                      row.generation == "Ada" ? "#." : "#");
  }
  return key;
}

}  // namespace

bool name_matches(std::string_view name, const std::vector<std::string>& globs) {
  const std::string_view last = name.substr(name.find_last_of("/\\:") + 1);
  return !name.empty() && std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    return matches_glob(name, glob) || matches_glob(last, glob);
  });
}

bool is_declared(const Code& code, const std::vector<std::string>& globs) {
  return name_matches(code.subject, globs) || name_matches(code.package.name, globs);
}

bool is_declared(const Code& code, const Unit& unit, const std::vector<std::string>& globs) {
  if (globs.empty()) return false;
  const auto matches = [&](const std::string& kernel) { return name_matches(kernel, globs); };
  return is_declared(code, globs) || name_matches(unit.library, globs) ||
         source_matches(unit.name, globs) ||
         (!unit.kernels.empty() && std::all_of(unit.kernels.begin(), unit.kernels.end(), matches));
}

void Specialisation::add(const Code& code, const Unit& unit, bool serves_gpu) {
  const bool is_evidence = !code.is_nvidias() && unit.role != UnitRole::nvidia &&
                           unit.role != UnitRole::device_runtime && unit.role != UnitRole::bare;
  const bool is_specific = has_specific_target(unit);
  if (!is_evidence || (!serves_gpu && !is_specific)) return;
  const int breadth = breadth_of(unit, code.toolkit);
  if (is_specific) narrowest_specific_ = std::min(narrowest_specific_, breadth);
  if (!serves_gpu) return;
  widest_serving_ = std::max(widest_serving_, breadth);
  if (unit.role != UnitRole::dependency)
    widest_own_serving_ = std::max(widest_own_serving_, breadth);
}

void Specialisation::add(const Specialisation& other) {
  narrowest_specific_ = std::min(narrowest_specific_, other.narrowest_specific_);
  widest_serving_ = std::max(widest_serving_, other.widest_serving_);
  widest_own_serving_ = std::max(widest_own_serving_, other.widest_own_serving_);
}

bool Specialisation::excuses(const Unit& gap) const {
  return narrowest_specific_ <
         (gap.role == UnitRole::dependency ? widest_serving_ : widest_own_serving_);
}

bool has_specific_target(const Unit& unit) {
  return std::any_of(unit.images.begin(), unit.images.end(),
                     [](const Image& image) { return image.arch.variant != Variant::plain; });
}

std::string variant_key(const Code& code) {
  std::set<Arch> archs;
  for (const Unit& unit : code.units) {
    for (const Image& image : unit.images) archs.insert(image.arch);
  }
  std::set<std::string> numbers;
  for (const Arch arch : archs) {
    numbers.insert({to_string(arch), concat(arch.number), to_string(arch.capability())});
  }
  if (const auto& toolkit = code.toolkit) {
    numbers.insert(
        {to_string(*toolkit), concat(toolkit->major, toolkit->minor), concat(toolkit->major)});
  }
  return without_numbers(lowercase(code.subject), numbers);
}

std::string without_variant_words(std::string_view path) {
  return without_numbers(lowercase(path), {});
}

}  // namespace cudacompat
