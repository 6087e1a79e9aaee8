#include "matrix/findings/support_tables.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "matrix/findings/phrases.hpp"
#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/release/driver_ranges.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

using Results = std::vector<const GpuAssessment*>;

constexpr size_t images_shown = 2;
constexpr size_t most_rows_apart = 12;
constexpr size_t most_columns = 6;
constexpr size_t most_named_models = 12;

// Jetson's drivers have numbers of their own.
std::string oldest_driver_of(const GpuAssessment& result) {
  const Driver& driver = result.oldest_driver;
  if (result.support == Support::none || !driver.version) return "-";
  return is_tegra(result.target.gpu->capability) ? concat("for CUDA ", *driver.cuda)
                                                 : driver.version->text;
}

// Those of NVIDIA's libraries are shown only where there is nothing else.
std::string images_of(const GpuAssessment& result) {
  std::set<std::string> own;
  std::set<std::string> nvidias;
  for (const Assessment& each : result.codes) {
    if (!each.counts || each.image == nullptr || result.support == Support::none) continue;
    (each.code->is_nvidias() ? nvidias : own).insert(to_string(*each.image));
  }
  const std::set<std::string>& images = own.empty() ? nvidias : own;
  return images.empty() ? "-" : join_first({images.begin(), images.end()}, images_shown);
}

Table branch_table(const Assessor& assessor, const Results& results) {
  std::vector<std::map<int, Support>> changes;
  std::set<int> branches;
  for (const GpuAssessment* result : results) {
    changes.push_back(result->support == Support::none ? std::map<int, Support>{}
                                                       : support_by_branch(assessor, *result));
    for (const auto& [branch, support] : changes.back()) branches.insert(branch);
  }
  Table table{"Support by GPU and driver branch", {"GPU", "CC", "Image", "Oldest driver"}, {}};
  for (const int branch : branches) table.header.push_back(concat('R', branch, '+'));
  if (branches.empty()) table.header.emplace_back("Result");
  for (size_t index = 0; index < results.size(); ++index) {
    const GpuAssessment& result = *results[index];
    const Gpu& gpu = *result.target.gpu;
    auto& row = table.rows.emplace_back(std::vector<TableCell>{{label_of(gpu)},
                                                               {to_string(gpu.capability)},
                                                               {images_of(result)},
                                                               {oldest_driver_of(result)}});
    Support support = changes[index].empty() && result.support != Support::none ? Support::unknown
                                                                                : Support::none;
    for (const int branch : branches) {
      if (changes[index].count(branch) != 0) support = changes[index].at(branch);
      row.push_back(cell_of(support));
    }
    if (branches.empty()) row.push_back(cell_of(result.support));
  }
  return table;
}

// Sorts by age. A driver that is given as a CUDA version stands at that version's first driver.
using DriverKey = std::pair<std::array<int, 3>, std::string>;

DriverKey key_of(const Machine& machine, bool by_branch) {
  const Driver& driver = machine.driver;
  const auto number = driver.version ? driver.version : first_driver_for(*driver.cuda, machine.os);
  if (!number) return {{10000, driver.cuda->major, driver.cuda->minor}, short_name(driver)};
  if (by_branch) return {{number->branch(), 0, 0}, concat('R', number->branch())};
  return {number->parts, short_name(driver)};
}

std::map<DriverKey, size_t> drivers_in(const Results& results, bool by_branch) {
  std::map<DriverKey, size_t> drivers;
  for (const GpuAssessment* result : results) drivers[key_of(*result->target.machine, by_branch)];
  return drivers;
}

TableCell counted_cell(const std::map<Support, size_t>& hosts_by_support) {
  if (hosts_by_support.empty()) return {"-"};
  std::vector<std::string> parts;
  Support worst = Support::native;
  for (const auto& [support, hosts] : hosts_by_support) {
    worst = worse_of(worst, support);
    parts.push_back(concat(hosts == 0 ? "" : concat(hosts, ' '), cell_of(support).text));
  }
  return {join(parts, ", "), worst};
}

// A cell counts its hosts. To fit a screen, a large fleet's drivers are taken together by branch
// and its GPUs by capability. The drivers that a user listed are all shown.
Table driver_table(const Results& results) {
  bool has_hosts = false;
  std::set<std::string_view> models;
  for (const GpuAssessment* result : results) {
    has_hosts = has_hosts || !result->target.machine->hosts.empty();
    models.insert(result->target.gpu->name);
  }
  const bool by_capability = has_hosts && models.size() > most_named_models;
  const bool by_branch = has_hosts && drivers_in(results, false).size() > most_columns;
  std::map<DriverKey, size_t> columns = drivers_in(results, by_branch);
  const size_t per_column = by_branch ? (columns.size() + most_columns - 1) / most_columns : 1;
  std::vector<std::string> titles;
  size_t seen = 0;
  std::string first;
  for (auto& [key, column] : columns) {
    if (seen++ % per_column == 0) {
      first = titles.emplace_back(key.second);
    } else {
      titles.back() = concat(first, '-', key.second);
    }
    column = titles.size() - 1;
  }
  std::map<std::pair<Capability, std::string>, std::vector<std::map<Support, size_t>>> rows;
  for (const GpuAssessment* result : results) {
    const Machine& machine = *result->target.machine;
    const Gpu& gpu = *result->target.gpu;
    auto& row = rows[{gpu.capability, by_capability ? gpu_of(gpu.capability).name : label_of(gpu)}];
    row.resize(titles.size());
    row[columns.at(key_of(machine, by_branch))][result->support] += machine.hosts.size();
  }
  Table table{
      has_hosts ? "Machines by GPU and driver" : "Support by GPU and driver", {"GPU", "CC"}, {}};
  append(table.header, titles);
  for (const auto& [gpu, cells] : rows) {
    table.rows.push_back({{gpu.second}, {to_string(gpu.first)}});
    for (const auto& counts : cells) table.rows.back().push_back(counted_cell(counts));
  }
  return table;
}

Results by_rising_capability(const Judgement& judgement) {
  Results results;
  for (const GpuAssessment& gpu : judgement.gpus) results.push_back(&gpu);
  std::stable_sort(results.begin(), results.end(),
                   [](const GpuAssessment* a, const GpuAssessment* b) {
                     return std::tie(a->target.gpu->capability, a->target.gpu->name) <
                            std::tie(b->target.gpu->capability, b->target.gpu->name);
                   });
  return results;
}

// Nothing where the subject is not used on that GPU.
using Cells = std::vector<std::optional<Support>>;

// Many GPUs would be too wide, so neighbours that fare alike share a column.
void join_like_columns(std::vector<std::vector<const Gpu*>>& columns, std::vector<Cells>& rows) {
  for (size_t column = columns.size(); column-- > 1;) {
    if (std::any_of(rows.begin(), rows.end(),
                    [&](const Cells& row) { return row[column] != row[column - 1]; }))
      continue;
    append(columns[column - 1], columns[column]);
    columns.erase(columns.begin() + static_cast<long>(column));
    for (Cells& row : rows) row.erase(row.begin() + static_cast<long>(column));
  }
}

std::string title_of(const std::vector<const Gpu*>& gpus) {
  const Gpu& first = *gpus.front();
  if (first.capability != gpus.back()->capability)
    return concat(first.capability, '-', gpus.back()->capability);
  const bool is_one_model = gpus.size() == 1 && first.name != gpu_of(first.capability).name;
  return is_one_model ? first.name : to_string(first.capability);
}

}  // namespace

std::vector<Table> support_tables(const Judgement& judgement) {
  Results with_driver;
  Results without_driver;
  for (const GpuAssessment* result : by_rising_capability(judgement)) {
    const auto counts = [](const Assessment& code) { return code.counts; };
    if (std::none_of(result->codes.begin(), result->codes.end(), counts)) continue;
    (result->target.driver.is_known() ? with_driver : without_driver).push_back(result);
  }
  std::vector<Table> tables;
  if (!with_driver.empty()) tables.push_back(driver_table(with_driver));
  if (!without_driver.empty()) tables.push_back(branch_table(judgement.assessor, without_driver));
  return tables;
}

std::optional<Table> subject_table(const Judgement& judgement, const Wording& wording) {
  const std::vector<Code>& codes = judgement.assessor.codes();
  const bool by_package =
      !wording.verbose && std::any_of(codes.begin(), codes.end(), [&](const Code& code) {
        return code.package.name != codes.front().package.name;
      });
  std::vector<std::vector<const Gpu*>> columns;
  std::vector<std::string> subjects;
  std::map<std::string, size_t> row_of;
  std::vector<Cells> rows;
  for (const GpuAssessment* result : by_rising_capability(judgement)) {
    if (columns.empty() || !same_model(*columns.back().front(), *result->target.gpu))
      columns.push_back({result->target.gpu});
    for (const Assessment& each : result->codes) {
      const Code& code = *each.code;
      if (!each.counts || (code.units.empty() && !each.fails())) continue;
      if (code.provenance == Provenance::nvidia_optional) continue;
      const std::string name = by_package ? owner_of(code)
                               : wording.verbose
                                   ? code.subject
                                   : code.subject.substr(code.subject.find_last_of("/\\:") + 1);
      const auto [place, is_new] =
          row_of.try_emplace(by_package ? name : code.subject, rows.size());
      if (is_new) subjects.push_back(name);
      rows.resize(row_of.size());
      rows[place->second].resize(columns.size());
      auto& cell = rows[place->second].back();
      if (each.excused && each.effect == Support::native) continue;
      cell = worse_of(cell.value_or(Support::native), each.effect);
    }
  }
  if (rows.size() < 2) return std::nullopt;
  for (Cells& row : rows) row.resize(columns.size());
  if (columns.size() > most_columns + 2) join_like_columns(columns, rows);
  Table table{concat("Support by ", by_package ? "package" : wording.noun),
              {by_package ? "Package" : "Name"},
              {}};
  for (const auto& gpus : columns) table.header.push_back(title_of(gpus));
  std::vector<std::pair<Cells, std::vector<std::string>>> alike;
  for (size_t index = 0; index < rows.size(); ++index) {
    auto same = std::find_if(alike.begin(), alike.end(),
                             [&](const auto& other) { return other.first == rows[index]; });
    if (same == alike.end() || wording.verbose || rows.size() <= most_rows_apart)
      same = alike.insert(alike.end(), {rows[index], {}});
    same->second.push_back(subjects[index]);
  }
  for (const auto& [cells, names] : alike) {
    table.rows.push_back({{join_first(names, 1)}});
    for (const auto& cell : cells)
      table.rows.back().push_back(cell ? cell_of(*cell) : TableCell{"-"});
  }
  return table;
}

TableCell cell_of(Support support) {
  if (support == Support::none) return {"NO", support};
  return {support == Support::jit ? "JIT" : to_string(support), support};
}

std::string label_of(const Gpu& gpu) {
  const std::string examples =
      gpu.name == gpu_of(gpu.capability).name ? well_known_gpus(gpu.capability) : "";
  return examples.empty() ? gpu.name : concat(gpu.name, ": ", examples);
}

}  // namespace cudacompat
