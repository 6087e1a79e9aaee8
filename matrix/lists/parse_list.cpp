#include "matrix/lists/parse_list.hpp"

#include <algorithm>
#include <utility>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/flag_cursor.hpp"
#include "matrix/lists/pasted_text.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/image.hpp"
#include "matrix/model/input_error.hpp"

namespace cudacompat {
namespace {

constexpr const char* cmake_forms = "86, 86-real, 86-virtual, 90a, all, all-major or native";

// PyTorch has two tables: one for extensions, and one in its CMake files, where a generation has
// PTX only if +PTX follows its name.
struct PytorchGeneration {
  std::string_view name;
  std::string_view for_extensions;
  std::string_view for_cmake_with_ptx;
};

constexpr PytorchGeneration pytorch_generations[] = {
    {"kepler+tesla", "3.7", "3.7+ptx"},
    {"kepler", "3.5+ptx", "3.5+ptx"},
    {"maxwell+tegra", "5.3", "5.3+ptx"},
    {"maxwell", "5.0;5.2+ptx", "5.0;5.2+ptx"},
    {"pascal", "6.0;6.1+ptx", "6.0;6.1+ptx"},
    {"volta+tegra", "7.2", "7.2+ptx"},
    {"volta", "7.0+ptx", "7.0+ptx"},
    {"turing", "7.5+ptx", "7.5+ptx"},
    {"ampere+tegra", "8.7", "8.7+ptx"},
    {"ampere", "8.0;8.6+ptx", "8.0+ptx;8.6+ptx"},
    {"ada", "8.9+ptx", "8.9+ptx"},
    {"hopper", "9.0+ptx", "9.0+ptx"},
    {"blackwell+tegra", "11.0", "10.1+ptx"},
    {"blackwell", "10.0;10.3;12.0;12.1+ptx", "10.0+ptx;12.0+ptx"},
    {"rubin", "10.7+ptx", "10.7+ptx"},
};

enum class PytorchTable { extensions, cmake };

// Only CMake takes -D, or +PTX after a generation.
PytorchTable pytorch_table_for(std::string_view text) {
  const std::string squeezed = replace_all(lowercase(text), " ", "");
  const auto has_ptx = [&](const auto& row) {
    return contains(squeezed, concat(row.name, "+ptx"));
  };
  const bool is_cmake =
      contains(squeezed, "-dtorch_cuda_arch_list") ||
      std::any_of(std::begin(pytorch_generations), std::end(pytorch_generations), has_ptx);
  return is_cmake ? PytorchTable::cmake : PytorchTable::extensions;
}

std::string with_generation_expanded(std::string_view word, PytorchTable table) {
  std::string_view name = word;
  const bool ptx = strip_suffix(name, "+ptx");
  for (const PytorchGeneration& row : pytorch_generations) {
    if (row.name != name) continue;
    if (!ptx && table == PytorchTable::extensions) return std::string(row.for_extensions);
    return replace_all(std::string(row.for_cmake_with_ptx), "+ptx", ptx ? "+ptx" : "");
  }
  return std::string(word);
}

std::optional<ArchEntry> parse_cmake_entry(std::string_view word) {
  const bool real = strip_suffix(word, "-real");
  const bool is_virtual = !real && strip_suffix(word, "-virtual");
  const auto arch = parse_arch(word);
  if (!arch) return std::nullopt;
  return ArchEntry{*arch, !is_virtual, !real};
}

std::optional<ArchEntry> parse_pytorch_entry(std::string_view word) {
  const bool ptx = strip_suffix(word, "+ptx");
  const size_t dot = word.find('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const auto arch = parse_arch(concat(word.substr(0, dot), word.substr(dot + 1)));
  if (!arch || parse_number(word.substr(0, dot)) != arch->number / 10) return std::nullopt;
  return ArchEntry{*arch, true, ptx};
}

bool add_cmake_word(ArchList& list, std::string_view word) {
  if (const auto entry = parse_cmake_entry(word)) {
    list.entries.push_back(*entry);
  } else if (word == "all" || word == "all-major" || word == "native") {
    if (list.shorthand != Shorthand::none) {
      throw InputError("a list takes only one of all, all-major and native");
    }
    list.shorthand = sort_compiler_flags({"-arch", std::string(word)}).list.shorthand;
  } else {
    return false;
  }
  return true;
}

bool add_pytorch_word(ArchList& list, std::string_view word, PytorchTable table) {
  for (const std::string& part : split(with_generation_expanded(word, table), ";")) {
    const auto entry = parse_pytorch_entry(part);
    if (!entry) return false;
    list.entries.push_back(*entry);
  }
  list.spelling = Spelling::pytorch;
  return true;
}

bool add_image_word(ArchList& list, std::string_view word) {
  const auto image = parse_image(word);
  if (!image || (image->kind != ImageKind::cubin && image->kind != ImageKind::ptx)) return false;
  const bool cubin = image->kind == ImageKind::cubin;
  list.entries.push_back({image->arch, cubin, !cubin});
  return true;
}

bool add_word(ArchList& list, const std::string& word, PytorchTable table) {
  const std::string lower = lowercase(word);
  return add_cmake_word(list, lower) || add_image_word(list, lower) ||
         add_pytorch_word(list, lower, table);
}

[[noreturn]] void refuse_word(const std::string& word) {
  throw InputError("'", word, "' is not an architecture; write it for CMake (", cmake_forms,
                   "), for PyTorch (8.6, 8.6+PTX or Ampere), as sm_86 or compute_86, or as nvcc "
                   "flags (-gencode arch=compute_86,code=sm_86)");
}

// Any other word beside the entries may be a mistyped one, so it is refused.
bool leaves_images_alone(std::string_view flag) {
  for (const char* start :
       {"-lineinfo", "--generate-line-info", "-dlto", "-g", "-O", "-std=", "-D"}) {
    if (starts_with(flag, start) && !starts_with(flag, "-gen")) return true;
  }
  return false;
}

ArchList list_of_words(const SortedFlags& sorted, PytorchTable table) {
  ArchList list;
  list.packing = sorted.list.packing;
  for (const std::string& word : sorted.unknown) {
    if (leaves_images_alone(word)) continue;
    for (const std::string& part : split(word, ",")) {
      if (!add_word(list, part, table)) refuse_word(part);
    }
  }
  return list;
}

bool starts_with_entry(const std::vector<std::string>& words) {
  ArchList unused;
  return add_word(unused, words.front().substr(0, words.front().find(',')),
                  PytorchTable::extensions);
}

bool is_nvcc(std::string_view word) {
  const std::string name = lowercase(word.substr(word.find_last_of("/\\") + 1));
  return name == "nvcc" || name == "nvcc.exe";
}

void refuse_stray_gencode(const SortedFlags& sorted) {
  for (const std::string& word : sorted.unknown) {
    if (contains(word, "arch=compute_") && !starts_with(word, "-D") && !starts_with(word, "-X")) {
      throw InputError("'", word, "' needs -gencode before it, with a plain dash");
    }
  }
}

// CMake's own options files hold only folders, objects and libraries.
bool is_cmake_options_file(std::string_view path) {
  const std::string name = lowercase(path.substr(path.find_last_of("/\\") + 1));
  return name == "includes_cuda.rsp" || matches_glob(name, "*objects*.rsp") ||
         matches_glob(name, "*linklibs.rsp");
}

void refuse_options_file(const SortedFlags& sorted) {
  for (FlagCursor cursor(sorted.unknown); !cursor.at_end();) {
    auto files = cursor.take_value({"--options-file", "-optf"});
    if (!files) {
      std::string_view word = cursor.take_word();
      if (strip_prefix(word, "@")) files = word;  // Clang's form
    }
    for (const std::string& file : split(files.value_or(""), ",")) {
      if (is_cmake_options_file(file)) continue;
      throw InputError("the options file '", file, "' may hold architecture flags, and is not ",
                       "read; put its contents in its place, or check the built files");
    }
  }
}

void refuse_lto_without_rdc(const SortedFlags& sorted) {
  const std::string other = concat(' ', replace_all(join(sorted.other, " "), "=", " "), ' ');
  for (const char* flag :
       {" -rdc true ", " --relocatable-device-code true ", " -dc ", " --device-c ", " -dlink ",
        " --device-link ", " -dlto ", " --dlink-time-opt "}) {
    if (contains(other, flag)) return;
  }
  for (const std::string& word : sorted.arch) {
    if (contains(word, "code=") && contains(word, "lto_")) {
      throw InputError("nvcc makes LTO IR ('", word,
                       "') only with -rdc=true or -dc; add that flag");
    }
  }
}

// Each command makes an object of its own, so adding up their lists would hide a gap.
std::optional<ArchList> list_of_commands(const std::vector<std::string>& words) {
  std::optional<ArchList> found;
  for (auto start = words.begin(); start != words.end();) {
    const auto end = std::find_if(start + 1, words.end(), is_nvcc);
    const SortedFlags sorted = sort_compiler_flags({std::exchange(start, end), end});
    refuse_stray_gencode(sorted);
    refuse_options_file(sorted);
    refuse_lto_without_rdc(sorted);
    if (sorted.arch.empty()) continue;
    if (found && to_string(*found) != to_string(sorted.list)) {
      throw InputError("the nvcc commands have different lists, ", *found, " and ", sorted.list,
                       "; give one command, or check the built files");
    }
    if (!found) found = sorted.list;
  }
  return found;
}

}  // namespace

ArchList parse_arch_list(std::string_view text) {
  const std::vector<std::string> words = pasted_words(text);
  const auto from_flags = list_of_commands(words);
  if (from_flags && starts_with_entry(words)) {
    throw InputError("'", text, "' mixes a list with nvcc flags; give one or the other");
  }
  if (!from_flags && std::any_of(words.begin(), words.end(), is_nvcc)) {
    throw InputError(
        "this nvcc command has no -gencode or -arch flag; leave out --archs to check "
        "the compiler's default");
  }
  ArchList list =
      from_flags ? *from_flags : list_of_words(sort_compiler_flags(words), pytorch_table_for(text));
  if (list.entries.empty() && list.shorthand == Shorthand::none) {
    throw InputError("'", text, "' names no architecture; write a list like 80;90");
  }
  return list;
}

ArchList parse_cmake_architectures(std::string_view text) {
  ArchList list;
  const auto words = split(text, ";");
  for (const std::string& word : words) {
    if (!add_cmake_word(list, word)) {
      throw InputError("'", word, "' is not a CMake architecture; each entry is like ", cmake_forms,
                       ", with semicolons between entries");
    }
  }
  if (words.empty()) throw InputError("the list is empty; each entry is like ", cmake_forms);
  if (list.shorthand != Shorthand::none && words.size() > 1) {
    throw InputError("all, all-major and native must stand alone, but the list is '", text, "'");
  }
  return list;
}

}  // namespace cudacompat
