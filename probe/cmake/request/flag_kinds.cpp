#include "probe/cmake/request/flag_kinds.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"

namespace cudacompat {
namespace {

enum class Kind { arch, relevant, other, unwanted };

struct KnownFlag {
  std::string_view names;  // with spaces between them
  Kind kind;
  bool takes_value;
};

constexpr KnownFlag known_flags[] = {
    {"-gencode --generate-code -arch --gpu-architecture -code --gpu-code --cuda-gpu-arch "
     "--offload-arch --cuda-include-ptx --no-cuda-include-ptx",
     Kind::arch, true},
    {"-ccbin --compiler-bindir -compress-mode --compress-mode -Xfatbin --fatbin-options "
     "-target-dir "
     "--target-directory -cudart --cudart --cuda-path --sysroot --target -target --gcc-toolchain "
     "-rdc --relocatable-device-code",
     Kind::relevant, true},
    {"-allow-unsupported-compiler --allow-unsupported-compiler -G --device-debug -lineinfo "
     "--generate-line-info -no-compress --no-compress",
     Kind::relevant, false},
    // These need the project's own files, leave files behind, make a warning fatal, or are ours to
    // set.
    {"-include --pre-include -Werror --Werror -keep-dir --keep-dir -MF -MT --options-file -optf",
     Kind::unwanted, true},
    {"-forward-unknown-to-host-compiler -keep --keep -save-temps --save-temps -MD -MMD -dlto "
     "--dlink-time-opt -dc -fgpu-rdc -m32 "
     "-m64",
     Kind::unwanted, false},
    // Their values belong to another program, even if they look like ours.
    {"-Xcompiler --compiler-options -Xptxas --ptxas-options -Xlinker --linker-options -Xnvlink "
     "-Xcudafe -Xclang",
     Kind::other, true},
};

KnownFlag look_up(std::string_view flag) {
  static const auto by_name = [] {
    std::map<std::string, KnownFlag, std::less<>> rows;
    for (const KnownFlag& known : known_flags) {
      for (const std::string& name : split(known.names, " ")) rows.emplace(name, known);
    }
    return rows;
  }();
  const auto found = by_name.find(flag.substr(0, flag.find('=')));
  return found != by_name.end() ? found->second : KnownFlag{"", Kind::other, false};
}

// All that relocatable code changes for a verdict is that cubins are compressed. A probe that was
// relocatable itself could not be loaded without a link step.
void replace_relocatable(std::vector<std::string>& words) {
  if (!starts_with(words[0], "-rdc") && !starts_with(words[0], "--relocatable")) return;
  const bool on = ends_with(words.back(), "true");
  words.clear();
  if (on) words.emplace_back("-Xfatbin=-compress-all");
}

}  // namespace

FlagKinds sort_by_kind(const std::vector<std::string>& flags) {
  FlagKinds kinds;
  for (auto flag = flags.begin(); flag != flags.end();) {
    const KnownFlag known = look_up(*flag);
    std::vector<std::string> words{*flag++};
    const bool value_follows = known.takes_value && !contains(words[0], "=") &&
                               flag != flags.end() &&
                               (known.kind != Kind::unwanted || !starts_with(*flag, "-"));
    if (value_follows) words.push_back(*flag++);
    if (starts_with(words[0], "arch=compute_")) kinds.stray_value = words[0];
    replace_relocatable(words);
    if (known.kind == Kind::unwanted) continue;
    auto& kept = known.kind == Kind::arch       ? kinds.arch
                 : known.kind == Kind::relevant ? kinds.relevant
                                                : kinds.other;
    append(kept, words);
  }
  return kinds;
}

bool may_change_images(std::string_view text) {
  constexpr std::string_view signs[] = {"-gencode",  "-arch",    "-code",        "compute_",
                                        "sm_",       "compress", "options-file", "TARGET_PROPERTY",
                                        "GENEX_EVAL"};
  return std::any_of(std::begin(signs), std::end(signs),
                     [&](std::string_view sign) { return contains(text, sign); });
}

}  // namespace cudacompat
