// What the wordings of all root causes share. Each file named *_causes.cpp words one family.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix/rules/root_causes.hpp"

namespace cudacompat {

struct Wording {
  bool verbose = false;       // every name, in place of a count and the first few
  std::string noun = "file";  // for a piece of code
  bool gpu_numbers = true;
};

// A root cause, with the phrases that its finding is built from.
class CauseWriter {
 public:
  CauseWriter(const RootCause& cause, const Wording& wording);

  const RootCause& root;
  const Problem& problem = root.problem();
  // Those of the first occurrence, which the explanation is about.
  const Code& code = root.first().code();
  const Assessment& assessment = root.first().assessment();
  const TargetGpu& target = root.first().target();

  // "app", "torch 2.8.0" or "30 files".
  std::string subject() const;
  // The subject and the verb that agrees with it.
  std::string subject(const char* singular, const char* plural) const;
  // "GPU 0, NVIDIA H100 (compute capability 9.0)", or a list of GPUs.
  std::string gpus() const;
  std::string this_gpu() const;
  std::string names(const std::vector<std::string>& items, size_t shown = 3) const;
  // The `names` of every occurrence, each once.
  std::vector<std::string> problem_names() const;

  // How many of the code's units are at fault, then the sources and kernels of the first few.
  std::vector<Fact> unit_facts(const std::string& label) const;
  Fact built_for() const;

  // Adds the subjects before the facts, and the drivers and hosts after them.
  Finding finding(FindingCode finding_code, std::string headline, std::vector<Fact> facts,
                  std::string explanation, std::vector<Fix> fixes = {}) const;

  // The same where the cause lies outside the code, which is then not listed.
  Finding finding_without_subjects(FindingCode finding_code, std::string headline,
                                   std::vector<Fact> facts, std::string explanation,
                                   std::vector<Fix> fixes = {}) const;
  bool is_verbose() const { return wording_.verbose; }

 private:
  const Wording& wording_;
  std::vector<TargetGpu> gpus_;
  std::vector<std::string> owners_;
  std::vector<std::string> files_;
  size_t packages_ = 0;
};

// Each gives nothing for a cause of another family. Its fixes come after those that were tried.
std::optional<Finding> word_list_cause(const CauseWriter& writer);
std::optional<Finding> word_driver_cause(const CauseWriter& writer);
std::optional<Finding> word_image_cause(const CauseWriter& writer);
std::optional<Finding> word_need_cause(const CauseWriter& writer);

// " CUDA 13.0 has no sm_70; it is in …", or nothing.
std::string toolkit_limit(const CauseWriter& writer);

Finding finding_for(const RootCause& cause, const std::vector<Solution>& solutions,
                    const Wording& wording);

}  // namespace cudacompat
