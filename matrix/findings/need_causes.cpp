// Calls, symbols, libraries, run-time compilers, size and platform.

#include <algorithm>
#include <map>

#include "matrix/findings/cause_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/driver_rules.hpp"
#include "matrix/rules/needs.hpp"
#include "matrix/tables/api_calls.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/libraries.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr size_t lines_shown = 4;

std::string how_found(FoundBy way) {
  switch (way) {
    case FoundBy::preload:
      return "named by LD_PRELOAD";
    case FoundBy::rpath:
      return "found through RPATH";
    case FoundBy::library_path:
      return "found through --library-path";
    case FoundBy::environment:
      return "found first through LD_LIBRARY_PATH";
    case FoundBy::runpath:
      return "found through RUNPATH or beside the program";
    case FoundBy::name:
      return "the copy that was installed with it";
    case FoundBy::system:
      break;
  }
  return "the system's copy";
}

std::string folder_of(const std::string& path) { return path.substr(0, path.find_last_of("/\\")); }

std::vector<Fix> prefer_better_copy(const LibraryCopy& copy) {
  if (copy.better_path.empty()) return {};
  if (copy.found_by == FoundBy::preload)
    return {{concat("take ", copy.path, " out of LD_PRELOAD")}};
  if (copy.found_by == FoundBy::rpath)
    return {{concat("replace ", copy.path, " with ", copy.better_path)}};
  const std::string better = folder_of(copy.better_path);
  if (copy.found_by == FoundBy::system) return {{concat("add ", better, " to LD_LIBRARY_PATH")}};
  return {{concat("put ", better, " before ", folder_of(copy.path), " on the library path")}};
}

// "cuGreenCtxDestroy (CUDA 12.4)", the newest first.
Fact calls_fact(const CauseWriter& writer, std::vector<std::string> calls) {
  std::stable_sort(calls.begin(), calls.end(), [](const auto& a, const auto& b) {
    return first_cuda_with(a) > first_cuda_with(b);
  });
  for (std::string& call : calls) {
    if (const Version first = first_cuda_with(call); first != Version{})
      call += concat(" (CUDA ", first, ')');
  }
  return {"calls", writer.names(calls)};
}

Finding symbol_missing(const CauseWriter& writer) {
  std::vector<std::string> symbols;
  std::vector<std::string> needers;
  const LibraryCopy* copy = nullptr;
  for (const Code* code : writer.root.codes()) {
    for (const MissingSymbols& missing : code->needs.missing_symbols) {
      if (missing.library.path != writer.problem.names.front()) continue;
      if (copy == nullptr) copy = &missing.library;
      add_once(needers, missing.needed_by);
      for (const std::string& symbol : missing.symbols) add_once(symbols, symbol);
    }
  }
  const NvidiaLibrary* library = find_nvidia_library(copy->name);
  std::vector<Fix> fixes = prefer_better_copy(*copy);
  fixes.push_back(
      {concat("install the release of ", library ? std::string(library->title) : copy->name,
              " that ", needers.front(), " was built with, or a newer one")});
  return writer.finding(
      FindingCode::symbol_missing,
      concat(writer.subject("needs", "need"), " symbols that ", copy->name, " lacks"),
      {{"symbols", writer.names(symbols)},
       {"needed by", writer.names(needers)},
       {"loaded", concat(copy->path, ", ", how_found(copy->found_by))},
       {"would do", copy->better_path}},
      "The loader ends the program with \"undefined symbol\", at the start or at the first call.",
      std::move(fixes));
}

Finding library_missing(const CauseWriter& writer) {
  const std::vector<std::string> names = writer.problem_names();
  std::vector<Fact> facts;
  std::vector<Fix> fixes;
  std::vector<std::string> told;
  for (const Code* code : writer.root.codes()) {
    for (const MissingLibrary& library : code->needs.missing_libraries) {
      if (!holds(names, library.name) || holds(told, library.name)) continue;
      told.push_back(library.name);
      const std::string needer =
          library.needed_by.substr(library.needed_by.find_last_of("/\\:") + 1);
      if (facts.size() < lines_shown || writer.is_verbose())
        facts.push_back({"missing", concat(library.name, ", needed by ", needer)});
      if (!fixes.empty()) continue;
      if (!library.off_the_path.empty())
        fixes.push_back({concat("add ", folder_of(library.off_the_path), " to LD_LIBRARY_PATH")});
      if (!library.other_version.empty()) {
        fixes.push_back({concat("use the build of ", owner_of(*code), " that goes with ",
                                library.other_version, ", which is there")});
      }
    }
  }
  const bool one = names.size() == 1;
  const char* them = one ? "it" : "them";
  if (told.size() > facts.size())
    facts.push_back({"missing", concat(told.size() - facts.size(), " more")});
  const bool is_error = writer.problem.severity == Severity::error;
  if (writer.problem.severity != Severity::note) {
    fixes.push_back({concat(is_error ? "install " : "ship or install ", them, "; to check ", them,
                            " too, add --library-path DIR")});
  }
  return writer.finding_without_subjects(
      FindingCode::dependency_not_found,
      one ? concat(names.front(), " was not found")
          : concat(names.size(), " shared libraries were not found"),
      std::move(facts),
      is_error ? concat(writer.subject(), " cannot be loaded without ", them, '.')
               : concat(writer.subject("needs", "need"), ' ', them, ". Any device code in ", them,
                        " was not checked."),
      std::move(fixes));
}

Finding library_shadowed(const CauseWriter& writer) {
  const LibraryCopy& copy = writer.code.needs.shadowing_libraries.front();
  return writer.finding(
      FindingCode::library_shadowed,
      concat("an older ", copy.name, " hides the one that comes with ", writer.subject()),
      {{"loaded", concat(copy.path, ", ", how_found(copy.found_by))}, {"hidden", copy.better_path}},
      "No symbol is missing, but the code was built and tested with the newer one.",
      prefer_better_copy(copy));
}

Finding nvrtc_mismatch(const CauseWriter& writer) {
  const RuntimeCompiler& nvrtc = *writer.code.needs.nvrtc;
  const Fact version{"NVRTC",
                     concat(nvrtc.version, nvrtc.version_is_lower_bound ? " or newer" : "")};
  const bool is_too_new = writer.problem.cause == Cause::nvrtc_too_new;
  if (is_too_new && writer.assessment.driver_cuda.major < nvrtc.version.major) {
    return writer.finding(
        FindingCode::nvrtc_mismatch,
        concat("the NVRTC of ", writer.subject(), " is too new for the driver"), {version},
        "The driver can load neither PTX nor cubins from a newer major version of CUDA.",
        {{concat("use a build with the NVRTC of CUDA ", writer.assessment.driver_cuda)}});
  }
  if (is_too_new) {
    return writer.finding(
        FindingCode::nvrtc_mismatch,
        concat(writer.subject("asks", "ask"), " NVRTC for PTX that is newer than the driver"),
        {version},
        concat("Loading that PTX fails with error 222.",
               nvrtc.asked_for_cubin ? " Where it asks for a cubin instead, it works." : ""),
        {{concat("use the NVRTC of CUDA ", writer.assessment.driver_cuda)},
         {"in the program, ask NVRTC for a cubin: nvrtcGetCUBIN"}});
  }
  const auto toolkits = toolkits_supporting({writer.target.gpu->capability.number});
  return writer.finding(
      FindingCode::nvrtc_mismatch,
      concat("the NVRTC of ", writer.subject(), " has no target for ", writer.gpus()), {version},
      "Compiling a kernel for it at run time fails with \"invalid value for --gpu-architecture\".",
      toolkits.empty()
          ? std::vector<Fix>{}
          : std::vector<Fix>{{"use a build with the NVRTC of " + describe_toolkits(toolkits)}});
}

Finding too_large(const CauseWriter& writer) {
  std::map<Arch, std::uint64_t> by_target;
  for (const ImageTotal& each : writer.code.image_totals)
    by_target[each.image.arch] += each.image.size;
  std::vector<std::pair<Arch, std::uint64_t>> sizes(by_target.begin(), by_target.end());
  std::stable_sort(sizes.begin(), sizes.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::uint64_t total = 0;
  std::vector<std::string> shares;
  for (const auto& [arch, bytes] : sizes) {
    total += bytes;
    shares.push_back(concat(arch, ": ", describe_size(bytes)));
  }
  return writer.finding(
      FindingCode::code_too_large,
      concat(writer.subject("holds", "hold"), ' ', describe_size(total), " of device code"),
      {{"by target", writer.names(shares, 6)}},
      concat("A program or shared library that passes ", largest_link >> 30,
             " GiB fails to link, with \"relocation truncated to fit\"."),
      {{"drop the architectures that no user needs"},
       {"compress the code: -Xfatbin=-compress-all"},
       {"split it into several shared libraries"}});
}

std::string platform_name(Os os, const std::string& processor) {
  return concat(os == Os::windows ? "Windows" : "Linux",
                processor.empty() ? "" : " on " + processor);
}

Finding wrong_platform(const CauseWriter& writer) {
  const Machine& machine = *writer.target.machine;
  const std::string wanted = platform_name(
      system_for(writer.code, machine),
      writer.problem.names.empty() ? machine.processor : writer.problem.names.front());
  return writer.finding(FindingCode::wrong_platform,
                        concat(writer.subject("is", "are"), " for ",
                               platform_name(*writer.code.needs.os, writer.code.needs.processor)),
                        {{"machine", concat(wanted, ", with ", writer.gpus())}},
                        "Its host code cannot run there, whatever the GPU.",
                        {{"use the build for " + wanted}});
}

}  // namespace

std::optional<Finding> word_need_cause(const CauseWriter& writer) {
  switch (writer.problem.cause) {
    case Cause::driver_lacks_call:
      return writer.finding(
          FindingCode::call_too_new,
          concat(writer.subject("calls", "call"), " functions that the driver lacks"),
          {calls_fact(writer, writer.problem_names())},
          "The loader ends the program with \"undefined symbol\", at the start or at the first "
          "call.",
          {{"in the program, look such calls up at run time with cuGetProcAddress"}});
    case Cause::runtime_call_too_new:
      return writer.finding(FindingCode::call_too_new,
                            concat(writer.subject("calls", "call"),
                                   " runtime functions that are newer than the driver"),
                            {calls_fact(writer, writer.problem_names())},
                            "Each may fail with error 36, if it is reached.");
    case Cause::driver_not_linked:
      return writer.finding(
          FindingCode::symbol_missing,
          concat(writer.subject("calls", "call"), " the driver without linking libcuda"),
          {calls_fact(writer, writer.code.needs.driver_calls)},
          "Loading it fails with \"undefined symbol\", unless something else has loaded libcuda "
          "for all to use.",
          {{"link with -lcuda, or with CUDA::cuda_driver in CMake"}});
    case Cause::symbol_missing:
      return symbol_missing(writer);
    case Cause::library_missing:
      return library_missing(writer);
    case Cause::library_shadowed:
      return library_shadowed(writer);
    case Cause::two_runtimes:
      return writer.finding(
          FindingCode::toolkit_mixed,
          concat(writer.subject("loads", "load"), " two major versions of the CUDA runtime"),
          {{"runtimes", join(writer.code.needs.runtimes, ", ")}},
          "A call that is looked up by name can land in the wrong one, where its arguments differ.",
          {{"use builds of all its libraries for one major version of CUDA"}});
    case Cause::nvrtc_lacks_target:
    case Cause::nvrtc_too_new:
      return nvrtc_mismatch(writer);
    case Cause::too_large:
      return too_large(writer);
    case Cause::wrong_platform:
      return wrong_platform(writer);
    case Cause::needs_not_read:
      return writer.finding_without_subjects(
          FindingCode::not_judged, concat("only the images of ", writer.subject(), " were judged"),
          {},
          "The saved output has format 1, which holds no calls, symbols, kernels or code outside "
          "the usual sections.",
          {{"run cudacompat inspect --format json on the binaries again"}});
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
