#include "tests/fuzz/judge_all.hpp"

#include <nlohmann/json.hpp>

#include "matrix/findings/inspect_tables.hpp"
#include "matrix/findings/judgement_report.hpp"
#include "matrix/findings/support_tables.hpp"
#include "matrix/tables/toolkits.hpp"
#include "probe/audit/saved_audit.hpp"

namespace cudacompat {

void judge_all(Audit audit) {
  static const std::vector<Machine> machines{
      {{}, Os::gnu_linux, read_driver("535.183.01"), {{"H100", {90}}}, {}, true}};
  // This judges every GPU, and would take most of the time if it were done in each run.
  static unsigned runs = 0;
  if (runs++ % 16 == 0) inspect_tables(audit.codes, audit.given_count, true);
  audit_as_json(audit);
  const std::vector<Code> codes = codes_to_judge(audit);
  const Judgement judgement(codes, machines, {false, {"other*"}, true});
  report_of(judgement);
  subject_table(judgement, {});
}

}  // namespace cudacompat
