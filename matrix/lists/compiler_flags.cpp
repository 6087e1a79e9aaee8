#include "matrix/lists/compiler_flags.hpp"

#include "matrix/lists/flag_cursor.hpp"
#include "matrix/model/image.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

Image read_target(std::string_view word) {
  const auto image = parse_image(word);
  if (!image || image->kind == ImageKind::other) {
    throw InputError("'", word, "' is not a compiler target; write it like sm_86 or compute_86");
  }
  return *image;
}

Arch read_virtual_target(std::string_view word) {
  const Image target = read_target(word);
  if (target.kind == ImageKind::cubin) {
    throw InputError("nvcc refuses ", word, " as the architecture beside a code; write compute_",
                     target.arch);
  }
  return target.arch;
}

bool can_make(const Image& image, Arch source) {
  const Arch target = image.arch;
  if (target == source) return true;
  if (image.kind == ImageKind::ptx || source.variant == Variant::specific) return false;
  if (target.number < source.number) return false;
  const bool same_major = target.capability().major_number() == source.capability().major_number();
  if (source.variant == Variant::plain) return same_major || target.variant != Variant::family;
  // Thor, as 101, is a family of its own.
  return same_major && is_tegra(target.capability()) == is_tegra(source.capability());
}

// LTO IR becomes a cubin at the link step.
void add_codes(ArchList& list, Arch source, const std::vector<std::string>& codes) {
  for (const std::string& code : codes) {
    Image image = read_target(code);
    const bool ptx = image.kind == ImageKind::ptx;
    if (!can_make(image, source)) {
      throw InputError("nvcc cannot make ", code, " from compute_", source);
    }
    if (source.variant != Variant::plain && image.arch.variant == Variant::plain) {
      image.arch.variant = source.variant;
    }
    const ArchEntry entry{image.arch, !ptx, ptx, ptx ? image.arch : source};
    ArchEntry* last = list.entries.empty() ? nullptr : &list.entries.back();
    if (last && last->arch == entry.arch && last->source == entry.source &&
        !(ptx ? last->ptx : last->cubin)) {
      last->cubin = last->ptx = true;
    } else {
      list.entries.push_back(entry);
    }
  }
}

std::vector<std::string> split_codes(std::string_view text) { return split(text, ",[]\"'\\ "); }

// Cuts a -gencode value at the commas that stand outside brackets and quotes.
std::vector<std::string> gencode_settings(std::string_view value) {
  std::vector<std::string> settings(1);
  bool in_brackets = false;
  bool in_quotes = false;
  for (const char letter : value) {
    if (letter == '[' || letter == ']') in_brackets = letter == '[';
    if (letter == '"') in_quotes = !in_quotes;
    if (letter == ',' && !in_brackets && !in_quotes) {
      settings.emplace_back();
    } else if (!contains("\"'\\ ", {&letter, 1})) {
      settings.back() += letter;
    }
  }
  return settings;
}

void add_gencode(ArchList& list, std::string_view value) {
  std::optional<Arch> source;
  std::vector<std::string> codes;
  const auto settings = gencode_settings(value);
  for (std::string_view setting : settings) {
    if (strip_prefix(setting, "arch=")) source = read_virtual_target(setting);
    if (strip_prefix(setting, "code=")) codes = split_codes(setting);
  }
  if (!source || codes.empty() || settings.size() != 2) {
    throw InputError("'", value, "' is not a -gencode value like arch=compute_86,code=sm_86 or ",
                     "arch=compute_86,code=[sm_86,compute_86]");
  }
  add_codes(list, *source, codes);
}

void add_arch(ArchList& list, std::string_view value, const std::vector<std::string>& codes) {
  if (value == "all" || value == "all-major" || value == "native") {
    if (!codes.empty()) throw InputError("nvcc takes no -code beside -arch=", value);
    list.shorthand = value == "all"      ? Shorthand::all
                     : value == "native" ? Shorthand::native
                                         : Shorthand::all_major;
    return;
  }
  if (!codes.empty()) return add_codes(list, read_virtual_target(value), codes);
  const Image target = read_target(value);
  list.entries.push_back(
      {target.arch, target.kind != ImageKind::ptx, target.kind != ImageKind::lto});
  // For an a or f target, nvcc adds the plain PTX.
  if (target.kind != ImageKind::lto && target.arch.variant != Variant::plain) {
    list.entries.push_back({{target.arch.number}, false, true});
  }
}

CompressMode read_compress_mode(std::string_view value) {
  if (value == "default") return CompressMode::toolkit_default;
  if (value == "none") return CompressMode::none;
  if (value == "speed") return CompressMode::speed;
  if (value == "balance") return CompressMode::balance;
  if (value == "size") return CompressMode::size;
  throw InputError("'", value, "' is not a compression mode: default, none, speed, balance, size");
}

bool take_packing_flag(FlagCursor& cursor, Packing& packing) {
  if (const auto mode = cursor.take_value({"--compress-mode", "-compress-mode"})) {
    packing.mode = read_compress_mode(*mode);
  } else if (const auto options = cursor.take_value({"-Xfatbin", "--fatbin-options"})) {
    const auto inner = split(*options, ", ");
    for (FlagCursor inside(inner); !inside.at_end();) {
      if (!take_packing_flag(inside, packing)) inside.take_word();
    }
  } else if (const auto rdc = cursor.take_value({"-rdc", "--relocatable-device-code"})) {
    packing.compress_cubins = packing.compress_cubins || *rdc == "true";
  } else if (cursor.take_any({"-G", "--device-debug", "-dc", "--device-c", "-compress-all",
                              "--compress-all"})) {
    packing.compress_cubins = true;
  } else if (cursor.take_any({"--no-compress", "-no-compress"})) {
    packing.mode = CompressMode::none;
  } else {
    return false;
  }
  return true;
}

// The word after one of these is another tool's option, even if it looks like -arch.
void take_unknown_flag(FlagCursor& cursor, std::vector<std::string>& unknown) {
  const std::string_view flag = unknown.emplace_back(cursor.take_word());
  for (const char* name : {"-Xcompiler", "--compiler-options", "-Xlinker", "--linker-options",
                           "-Xptxas", "--ptxas-options", "-Xnvlink", "--nvlink-options"}) {
    if (flag == name && !cursor.at_end()) cursor.take_word();
  }
}

// What the architecture flags have said so far.
struct ArchFlags {
  ArchList list;
  std::optional<std::string> arch;  // nvcc keeps only the last
  std::vector<std::string> codes;
  std::vector<std::pair<std::string, bool>> clang_ptx;  // a target or "all", and whether it has PTX
};

bool take_arch_flag(FlagCursor& cursor, ArchFlags& flags) {
  if (const auto gencode = cursor.take_value({"-gencode", "--generate-code"})) {
    add_gencode(flags.list, *gencode);
  } else if (const auto name = cursor.take_value({"-arch", "--gpu-architecture"})) {
    flags.arch = name;
  } else if (const auto code = cursor.take_value({"-code", "--gpu-code"})) {
    if (starts_with(*code, "[") && contains(*code, ",")) {
      throw InputError("nvcc takes brackets only in -gencode; write -code=",
                       join(split_codes(*code), ","));
    }
    for (std::string& word : split_codes(*code)) flags.codes.push_back(std::move(word));
  } else if (const auto clang = cursor.take_value({"--cuda-gpu-arch", "--offload-arch"})) {
    for (const std::string& word : split_codes(*clang)) {
      flags.list.entries.push_back({read_target(word).arch, true, false});
    }
  } else if (const auto with = cursor.take_value({"--cuda-include-ptx"})) {
    flags.clang_ptx.emplace_back(*with, true);
  } else if (const auto without = cursor.take_value({"--no-cuda-include-ptx"})) {
    flags.clang_ptx.emplace_back(*without, false);
  } else {
    return false;
  }
  return true;
}

// Whether Clang adds PTX unasked depends on its version, so only PTX that is asked for counts.
ArchList list_of(ArchFlags flags) {
  for (const auto& [target, wanted] : flags.clang_ptx) {
    for (ArchEntry& entry : flags.list.entries) {
      if (target == "all" || read_target(target).arch == entry.arch) entry.ptx = wanted;
    }
  }
  if (flags.arch) {
    add_arch(flags.list, *flags.arch, flags.codes);
  } else if (!flags.codes.empty()) {
    throw InputError("-code ", flags.codes.front(), " needs an -arch flag, like -arch=compute_86");
  }
  flags.list.spelling = Spelling::nvcc;
  return std::move(flags.list);
}

size_t line_continuation_at(std::string_view text) {
  return starts_with(text, "\\\n") ? 2 : starts_with(text, "\\\r\n") ? 3 : 0;
}

}  // namespace

std::vector<std::string> split_command_line(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (const size_t length = line_continuation_at(text.substr(i)); length != 0 && quote != '\'') {
      i += length - 1;
      continue;
    }
    const char letter = text[i];
    if (quote == 0 && contains(" \t\r\n", {&letter, 1})) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    // Other backslashes stay, because Windows paths are full of them.
    if (letter == '\\' && quote != '\'' && i + 1 < text.size() &&
        contains(quote == 0 ? "\"' " : "\"", text.substr(i + 1, 1))) {
      words.back() += text[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  return words;
}

SortedFlags sort_compiler_flags(const std::vector<std::string>& flags) {
  SortedFlags sorted;
  ArchFlags arch_flags;
  for (FlagCursor cursor(flags); !cursor.at_end();) {
    const bool chooses_arch = take_arch_flag(cursor, arch_flags);
    if (!chooses_arch && !take_packing_flag(cursor, arch_flags.list.packing)) {
      take_unknown_flag(cursor, sorted.unknown);
    }
    cursor.file_under(chooses_arch ? sorted.arch : sorted.other);
  }
  sorted.list = list_of(std::move(arch_flags));
  return sorted;
}

}  // namespace cudacompat
