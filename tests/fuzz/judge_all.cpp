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
      {{}, Os::gnu_linux, read_driver("535.183.01"), {{"H100", {90}}}, {}, true},
      {{}, Os::gnu_linux, {{}, Version{12, 8}}, {{"GeForce RTX 3090", {86}}}, {}, true},
      {{}, Os::gnu_linux, {}, {{"", {70}}}, {}, true}};
  inspect_tables(audit.codes, audit.given_count, true);
  audit_as_json(audit);
  const std::vector<Code> codes = codes_to_judge(audit);
  const Judgement judgement(codes, machines, {false, {"other*"}, true});
  report_of(judgement);
  subject_table(judgement, {});
}

}  // namespace cudacompat
