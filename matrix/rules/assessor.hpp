// Assesses a whole input on one GPU. Here the pieces of code bear on each other: one shows that
// another's gaps are deliberate, stands in for its variants, or loads it.
#pragma once

#include <vector>

#include "matrix/rules/code_rules.hpp"

namespace cudacompat {

struct GpuAssessment {
  TargetGpu target;
  std::vector<Assessment> codes;  // in the order of the input
  // For each code, the variant that is loaded in its place, or its own index.
  std::vector<size_t> stand_ins;
  Support support = Support::unknown;  // the worst effect of any code that counts
  bool runs = false;                   // some of the input's own code does
  bool judged = false;
  Driver oldest_driver;  // empty if nothing would run under any

  bool fails() const;
};

// What kind of device code an input has.
enum class DeviceCodeKind {
  none,
  unseen,  // it loads code that it finds or makes at run time, or has only optional libraries
  compiled_at_run_time,
  nvidias,
  own,
};

DeviceCodeKind device_code_in(const std::vector<Code>& codes);

class Assessor {
 public:
  // The codes must outlive this and its results.
  Assessor(const std::vector<Code>& codes, Policy policy);

  const std::vector<Code>& codes() const { return codes_; }
  const Policy& policy() const { return policy_; }

  GpuAssessment assess(const TargetGpu& target) const;

 private:
  class Round;

  const std::vector<Code>& codes_;
  Policy policy_;
  DeviceCodeKind kind_;
  std::vector<bool> buildable_;
  std::vector<bool> is_root_;     // in use even if nothing loads it
  std::vector<size_t> packages_;  // for each code, the first one of its package
  std::vector<std::vector<size_t>> variant_groups_;
  bool has_specific_targets_ = false;
};

}  // namespace cudacompat
