#include "probe/cmake/configure/resolve_flags.hpp"

#include <algorithm>
#include <cctype>

#include "matrix/findings/toolchain_findings.hpp"
#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/list_rules.hpp"

namespace cudacompat {
namespace {

using Flags = std::vector<std::string>;

std::string as_sentence(std::string text) {
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text + '.';
}

// 8.6 is 86, and spaces or commas are semicolons.
std::optional<ArchList> guess_at(const std::string& text) {
  try {
    ArchList list = parse_arch_list(text);
    for (ArchEntry& entry : list.entries)
      entry.ptx = entry.ptx || list.spelling == Spelling::pytorch;
    list.spelling = Spelling::cmake;
    return list;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// For a compiler that has no such words, CMake puts in a list from its own table.
std::string as_cmake_reads(const std::string& architectures, const Record& project,
                           const CudaCompiler& compiler) {
  if (!compiler.is_clang && compiler.toolkit >= Version{11, 5}) return architectures;
  if (architectures == "all") return project.find("CMAKE_CUDA_ARCHITECTURES_ALL").value_or("all");
  if (architectures != "all-major") return architectures;
  return project.find("CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR").value_or("all-major");
}

Flags flags_of_property(const ArchList& list, const CudaCompiler& compiler) {
  if (list.shorthand != Shorthand::none) return {spell(list, Spelling::nvcc)};
  Flags flags = architecture_flags(list, compiler);
  // CMake never asks Clang for PTX; it only turns it off.
  remove_where(flags,
               [](const std::string& flag) { return starts_with(flag, "--cuda-include-ptx"); });
  return flags;
}

class Resolver {
 public:
  Resolver(const FlagChoice& choice, const Record& project, const ListCompiler& compiler)
      : choice_(choice), project_(project), compiler_(compiler), cuda_(compiler.setup.cuda) {}

  ResolvedFlags run() {
    FlagSet& set = result_.set;
    set.flags = compiler_.with_base_flags(choice_.flags.relevant);
    set.folder_flags = choice_.flags.other;
    try {
      const ArchList from_property = read_property();
      const ArchList from_flags = read_flags();
      ask_compiler(from_property, from_flags);
    } catch (const InputError& error) {
      set.unusable_because = as_sentence(error.what());
      if (choice_.architectures != "native" && !result_.fault_is_in_flags)
        set.guess = guess_at(choice_.architectures.value_or(""));
    }
    return std::move(result_);
  }

 private:
  // `native` is resolved here, since the compiler's answer must not be cached.
  ArchList without_native(const ArchList& list) const {
    if (list.shorthand != Shorthand::native) return list;
    return expand_list(list, cuda_.toolkit, compiler_.native_gpus());
  }

  bool can_build(const ArchList& list) const {
    Code code = code_of(list, cuda_.toolkit, "");
    code.compiler_targets = compiler_.setup.targets;
    return can_be_built(code);
  }

  ArchList read_property() const {
    // Before CMake 3.18, an empty list beside raw flags was the usual way.
    const bool unused =
        !choice_.architectures || (choice_.architectures->empty() && choice_.has_raw_flags());
    if (unused) return {{}, Shorthand::none, Spelling::nvcc};
    return without_native(
        parse_cmake_architectures(as_cmake_reads(*choice_.architectures, project_, cuda_)));
  }

  ArchList read_flags() {
    result_.fault_is_in_flags = true;
    Flags flags = compiler_.prepended_flags;
    for (const Flags* more : {&choice_.flags.relevant, &choice_.folder_arch_flags,
                              &choice_.flags.arch, &compiler_.appended_flags})
      append(flags, *more);
    const ArchList written = sort_compiler_flags(flags).list;
    raw_native_ = written.shorthand == Shorthand::native;
    ArchList list = without_native(written);
    result_.fault_is_in_flags = !can_build(list);
    return list;
  }

  Flags command_line(const ArchList& from_property, const ArchList& from_flags) const {
    Flags flags = result_.set.flags;
    if (!raw_native_) append(flags, choice_.folder_arch_flags);
    append(flags, flags_of_property(from_property, cuda_));
    append(flags, raw_native_ ? architecture_flags(from_flags, cuda_) : choice_.flags.arch);
    return flags;
  }

  void ask_compiler(const ArchList& from_property, const ArchList& from_flags) {
    ArchList asked = from_property;
    asked.packing = from_flags.packing;
    if (from_flags.shorthand != Shorthand::none) asked.shorthand = from_flags.shorthand;
    for (const ArchEntry& entry : from_flags.entries) add_once(asked.entries, entry);
    const DryRun dry_run = compiler_.dry_run(command_line(from_property, from_flags));
    const Code code = code_of(dry_run, expand_list(asked, cuda_.toolkit), cuda_.toolkit, "");
    FlagSet& set = result_.set;
    set.list = *code.list;
    set.images = code.units.front().images;
    if (!choice_.flags.stray_value.empty()) {
      result_.fault_is_in_flags = true;
      set.unusable_because = repeated_flag_was_dropped(choice_.flags.stray_value);
      set.guess = sort_compiler_flags({"-gencode", choice_.flags.stray_value}).list;
      set.guess->entries.insert(set.guess->entries.begin(), from_flags.entries.begin(),
                                from_flags.entries.end());
    } else if (!dry_run.error.empty() && compiler_.defaults.error.empty() && can_build(set.list)) {
      result_.fault_is_in_flags = choice_.has_raw_flags();
      set.unusable_because = compiler_refuses_flags(dry_run.error);
    }
  }

  const FlagChoice& choice_;
  const Record& project_;
  const ListCompiler& compiler_;
  const CudaCompiler& cuda_;
  bool raw_native_ = false;
  ResolvedFlags result_;
};

}  // namespace

ResolvedFlags resolve_flags(const FlagChoice& choice, const Record& project,
                            const ListCompiler& compiler) {
  return Resolver(choice, project, compiler).run();
}

}  // namespace cudacompat
