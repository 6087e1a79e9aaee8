// Where each check's code must run, and how it is judged there.
#pragma once

#include <vector>

#include "matrix/findings/judgement_report.hpp"
#include "probe/cmake/plan.hpp"

namespace cudacompat {

class CheckMachines {
 public:
  // Reads the GPUs and machines that the checks name. Throws InputError.
  explicit CheckMachines(const Plan& plan);

  // Whether any check is about this machine, or the one that the launcher reaches.
  bool includes_local() const;
  bool includes_named() const;
  // `local` is null if it was not reached.
  std::vector<Machine> machines_of(size_t check, const Machine* local) const;

 private:
  std::vector<NamedMachines> named_;
};

Policy policy_of(const Check& check);

// Checks may share code and machines, and then a finding is told once.
void append_once(Report& report, Report more);

// Gives the units of Plan::codes_for() what the driver made of the probe with their flags.
void add_replies(std::vector<Code>& codes, const Plan& plan, size_t flag_set,
                 const std::vector<DriverReply>& replies);

}  // namespace cudacompat
