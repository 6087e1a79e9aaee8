// The verdict for one piece of code on one GPU, as data. Every command reads these; none decides
// anything again.
#pragma once

#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "matrix/model/report.hpp"

namespace cudacompat {

// Why code does not run, or may not. Each has one wording in matrix/findings.
enum class Cause {
  none,
  // The list, whatever the GPU.
  list_unusable,
  list_unbuildable,
  list_left_at_default,
  list_overridden,
  lacks_intended,
  lacks_requested,
  narrower_than_target,
  // The driver.
  driver_older_than_runtime,
  driver_older_than_gpu,
  driver_dropped_gpu,
  no_driver_will_do,
  driver_unknown,
  board_not_listed,
  // The image that the driver picks.
  no_image,
  unjudgeable,
  no_loose_image,
  jit_disabled,
  jit_broken,
  ptx_too_new,
  cubin_too_new,
  compression_too_new,
  device_synchronize,
  load_failed,
  loaded_against_rules,
  jit_only,
  unconfirmed_image,
  empty_image,
  body_in_newer_image,
  kernel_refuses,
  // Needs beyond images.
  wrong_platform,
  driver_lacks_call,
  driver_not_linked,
  runtime_call_too_new,
  symbol_missing,
  library_missing,
  library_shadowed,
  two_runtimes,
  nvrtc_lacks_target,
  nvrtc_too_new,
  too_large,
  needs_not_read,
  // A container image.
  image_requirement,
  compat_unsupported,
  compat_mismatch,
  stub_on_path,
};

// Why a problem is not an error.
enum class Intent { none, declared, specialised, variants, nvidia, display_board };

// The pointers lead into the Code that was assessed.
struct Problem {
  Cause cause = Cause::none;
  Severity severity = Severity::error;
  Intent intent = Intent::none;
  std::vector<const Unit*> units;  // that it lies in
  const Image* image = nullptr;    // that the driver picks from the first of them
  std::vector<std::string> names;  // the calls, kernels, images or libraries concerned
  int error = 0;                   // from the real driver
  Driver driver_needed;            // where the driver is at fault
};

struct Assessment {
  const Code* code = nullptr;
  // False for a variant that is passed over, and for a library that nothing in use loads.
  bool counts = true;
  Support support = Support::unknown;
  // For tables: excused gaps show as `partial`, and those that are only notes do not show.
  Support effect = Support::unknown;
  bool runs = false;     // at least one of its kernels does
  bool excused = false;  // no image fits, and that is deliberate, so it asks nothing of the driver
  const Image* image = nullptr;  // the least certain of those that the driver picks
  Driver oldest_driver;          // that has all that it calls; empty if no driver would do
  Driver starts_from;            // the same, leaving out needs that only warn
  Version driver_cuda;  // of the driver that it would get, which in a container may be the image's
  std::vector<Problem> problems;

  bool fails() const;
  const Problem* find(Cause cause) const;
};

struct Policy {
  bool require_gpu = false;                // a machine with no usable GPU fails
  std::vector<std::string> allow_partial;  // globs for what is picked by architecture at run time
  bool expects_device_code = false;        // input that has none fails
};

Support worse_of(Support a, Support b);
// An empty driver is older than any.
bool is_older(const Driver& a, const Driver& b);
Driver newer_of(const Driver& a, const Driver& b);

}  // namespace cudacompat
