// Lists that cannot be built, and code that lacks what the project asked for.

#include <map>

#include "matrix/findings/cause_wording.hpp"
#include "matrix/findings/phrases.hpp"
#include "matrix/lists/spell_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

std::string where_to_find(Arch arch) {
  const auto toolkits = toolkits_supporting(arch);
  if (toolkits.empty()) return concat("No known toolkit has ", arch, '.');
  return concat(arch, " is in ", describe_toolkits(toolkits), '.',
                renamed_arch(arch) ? " Thor's 101 became 110 in CUDA 13.0." : "");
}

// A long list of dropped targets is told by the toolkits that end them, to stay readable.
std::string why_refused(const Code& code, const std::set<Arch>& refused) {
  constexpr size_t most_told_singly = 3;
  std::vector<std::string> sentences;
  std::map<Version, std::vector<Arch>> by_last_toolkit;
  for (const Arch arch : refused) {
    const Architecture* row = find_architecture(arch.capability());
    if (can_build(code, *code.toolkit, arch)) {
      sentences.push_back(
          concat("nvcc refuses sm_", arch, " beside sm_", arch, "f, which serves the same GPUs."));
    } else if (toolkit_supports(*code.toolkit, arch).value_or(false)) {
      sentences.push_back(concat("This compiler is older than its toolkit and lacks ", arch, '.'));
    } else if (refused.size() > most_told_singly && row && row->last_toolkit &&
               !renamed_arch(arch)) {
      by_last_toolkit[*row->last_toolkit].push_back(arch);
    } else {
      sentences.push_back(where_to_find(arch));
    }
  }
  for (const auto& [toolkit, archs] : by_last_toolkit) {
    sentences.push_back(concat("CUDA ", toolkit, " is the last with ", join(archs, ", "), '.'));
  }
  return join(sentences, " ");
}

Finding built_without(const CauseWriter& writer, FindingCode code, std::string explanation,
                      std::vector<Fix> fixes) {
  const bool is_part = writer.problem.units.size() < writer.code.units.size();
  const bool is_built = writer.code.needs.os || !writer.code.expected.requested.empty();
  std::vector<Fact> facts = writer.unit_facts("lacking in");
  facts.push_back(writer.built_for());
  if (const auto& intended = writer.code.expected.intended)
    facts.push_back({"intended", to_string(*intended)});
  return writer.finding(code,
                        concat(is_part ? "part of " : "",
                               is_built ? writer.subject("was", is_part ? "was" : "were")
                                        : writer.subject() + " would be",
                               " built without ", join(writer.problem.names, ", ")),
                        std::move(facts), std::move(explanation), std::move(fixes));
}

}  // namespace

std::optional<Finding> word_list_cause(const CauseWriter& writer) {
  const Code& code = writer.code;
  switch (writer.problem.cause) {
    case Cause::list_unusable:
      return writer.finding(FindingCode::arch_unsupported,
                            concat(writer.subject(), " cannot be built with this list"), {},
                            code.expected.unusable_because);
    case Cause::list_unbuildable: {
      const std::set<Arch> refused = refused_targets(code);
      return writer.finding(FindingCode::arch_unsupported,
                            concat("CUDA ", *code.toolkit, " cannot build ", writer.subject(),
                                   " for ", join(refused, ", ")),
                            {writer.built_for()}, why_refused(code, refused));
    }
    case Cause::list_left_at_default:
      return writer.finding(
          FindingCode::arch_list_ignored,
          concat("the architecture list of ", writer.subject(),
                 " stayed at the compiler's default"),
          {writer.built_for()},
          "Enabling CUDA fills in CMAKE_CUDA_ARCHITECTURES, so a later set(... CACHE) or "
          "if(NOT DEFINED) changes nothing, nor does a set() after the target is made. Set the "
          "list before project().");
    case Cause::list_overridden:
      return writer.finding(
          FindingCode::arch_list_ignored,
          concat("-DCMAKE_CUDA_ARCHITECTURES has no effect on ", writer.subject()),
          {writer.built_for(), {"given", to_string(*code.expected.overridden)}},
          "The project sets a list of its own, which hides the one in the cache.");
    case Cause::lacks_intended:
      return built_without(
          writer, FindingCode::arch_list_ignored,
          "ARCHITECTURES only says what is intended. A target takes CMAKE_CUDA_ARCHITECTURES as it "
          "is when the target is made, and a default given after project() is ignored.",
          {});
    case Cause::lacks_requested:
      return built_without(
          writer, FindingCode::prediction_mismatch,
          concat("Its flags ask for that, so an object is stale or something changed the "
                 "compiler's command line",
                 code.expected.requested_is_complete ? "."
                                                     : ", unless that code has flags of its own."),
          {{"rebuild it from clean, and check any compiler launcher or wrapper"}});
    case Cause::narrower_than_target:
      return built_without(
          writer, FindingCode::arch_list_ignored,
          "The target is meant for that, and this code has a narrower list of its own.",
          {{concat("build that code for ", join(writer.problem.names, ", "), " too")},
           {"if it is picked by architecture at run time, name it under ALLOW_PARTIAL"}});
    default:
      return std::nullopt;
  }
}

}  // namespace cudacompat
