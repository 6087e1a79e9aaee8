#include "probe/cmake/configure/resolve_flags.hpp"

#include <algorithm>
#include <cctype>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/buildable.hpp"
#include "probe/plan/probe_commands.hpp"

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

// For Clang, which has no such words, CMake puts in a list from its own table.
std::string as_cmake_reads(const std::string& architectures, const Plan& plan) {
  const Record& settings = plan.project.settings;
  if (!plan.compiler.is_clang) return architectures;
  if (architectures == "all") return settings.find("CMAKE_CUDA_ARCHITECTURES_ALL").value_or("all");
  if (architectures != "all-major") return architectures;
  return settings.find("CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR").value_or("all-major");
}

class Resolver {
 public:
  Resolver(const FlagChoice& choice, const Plan& plan, const Toolchain& toolchain,
           const NativeGpus& native_gpus)
      : choice_(choice), plan_(plan), toolchain_(toolchain), native_gpus_(native_gpus) {}

  ResolvedFlags run() {
    result_.set.flags = toolchain_.with_base_flags(choice_.flags.relevant);
    result_.set.folder_flags = choice_.flags.other;
    try {
      const ArchList from_property = read_property();
      const ArchList from_flags = read_flags();
      ask_compiler(from_property, from_flags);
    } catch (const InputError& error) {
      const bool native = choice_.architectures == "native" || result_.fault_is_in_flags;
      result_.fault = {as_sentence(error.what()),
                       native ? std::nullopt : guess_at(choice_.architectures.value_or(""))};
    }
    return std::move(result_);
  }

 private:
  // `native` is resolved here, since the compiler's answer must not be cached.
  ArchList without_native(const ArchList& list) const {
    if (list.shorthand != Shorthand::native) return list;
    return expand_list(list, plan_.compiler.toolkit, native_gpus_());
  }

  ArchList read_property() const {
    // Before CMake 3.18, an empty list beside raw flags was the usual way.
    const bool unused =
        !choice_.architectures || (choice_.architectures->empty() && !choice_.flags.arch.empty());
    if (unused) return {{}, Shorthand::none, Spelling::nvcc};
    return without_native(parse_cmake_architectures(as_cmake_reads(*choice_.architectures, plan_)));
  }

  ArchList read_flags() {
    result_.fault_is_in_flags = true;
    Flags flags = flags_in_environment(plan_.compiler, "NVCC_PREPEND_FLAGS");
    append(flags, choice_.flags.relevant);
    append(flags, choice_.flags.arch);
    append(flags, flags_in_environment(plan_.compiler, "NVCC_APPEND_FLAGS"));
    const ArchList written = sort_compiler_flags(flags).list;
    raw_native_ = written.shorthand == Shorthand::native;
    ArchList list = without_native(written);
    result_.fault_is_in_flags = !list.entries.empty() && find_unbuildable(code_for(list));
    return list;
  }

  Code code_for(const ArchList& list) const { return plan_.code_of(FlagSet{list}, ""); }

  Flags flags_for(const ArchList& from_property, const ArchList& from_flags) const {
    Flags flags = result_.set.flags;
    if (from_property.shorthand != Shorthand::none) {
      flags.push_back(spell(from_property, Spelling::nvcc));
    }
    append(flags, cmake_architecture_flags(from_property, plan_.compiler));
    append(flags,
           raw_native_ ? architecture_flags(from_flags, plan_.compiler) : choice_.flags.arch);
    return flags;
  }

  void ask_compiler(const ArchList& from_property, const ArchList& from_flags) {
    ArchList asked = from_property;
    asked.packing = from_flags.packing;
    if (from_flags.shorthand != Shorthand::none) asked.shorthand = from_flags.shorthand;
    for (const ArchEntry& entry : from_flags.entries) add_once(asked.entries, entry);
    const Version toolkit = plan_.compiler.toolkit;
    const DryRun dry_run = toolchain_.dry_run(flags_for(from_property, from_flags));
    const Code code = code_of(dry_run, expand_list(asked, toolkit), toolkit, "");
    result_.set.list = *code.list;
    result_.set.images = code.units.front().images;
  }

  const FlagChoice& choice_;
  const Plan& plan_;
  const Toolchain& toolchain_;
  const NativeGpus& native_gpus_;
  bool raw_native_ = false;
  ResolvedFlags result_;
};

}  // namespace

ResolvedFlags resolve_flags(const FlagChoice& choice, const Plan& plan, const Toolchain& toolchain,
                            const NativeGpus& native_gpus) {
  return Resolver(choice, plan, toolchain, native_gpus).run();
}

}  // namespace cudacompat
