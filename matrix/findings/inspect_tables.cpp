#include "matrix/findings/inspect_tables.hpp"

#include <algorithm>
#include <map>

#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/release/where_it_runs.hpp"

namespace cudacompat {
namespace {

using Gpus = std::vector<const std::pair<const Architecture*, Assessment>*>;

// GPUs older than this are listed only where something runs on them.
constexpr Capability oldest_of_interest{50};
constexpr size_t most_files_in_full = 5;
constexpr size_t most_files_listed = 40;

std::string with_separators(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t at = digits.size(); at > 3;) digits.insert(at -= 3, ",");
  return digits;
}

std::string describe_driver(const Driver& oldest) {
  return oldest.cuda ? driver_or_newer(oldest) : "an unknown driver";
}

Table image_table(std::string title, const std::vector<ImageTotal>& totals) {
  Table table{std::move(title)};
  if (!totals.empty()) table.header = {"image", "containers", "bytes"};
  for (const ImageTotal& total : totals) {
    const std::string isa =
        total.image.ptx_isa != Version{} ? concat(" (PTX ", total.image.ptx_isa, ')') : "";
    table.rows.push_back({{concat(total.image, isa)},
                          {with_separators(total.count)},
                          {with_separators(total.image.size)}});
  }
  return table;
}

// "Ampere 8.0 8.6, Ada 8.9".
std::string by_generation(const Gpus& gpus) {
  std::vector<std::string> groups;
  for (const auto* gpu : gpus) {
    const std::string_view generation = gpu->first->generation;
    auto group = std::find_if(groups.begin(), groups.end(), [&](const std::string& text) {
      return starts_with(text, generation);
    });
    if (group == groups.end()) group = groups.emplace(groups.end(), generation);
    *group += concat(' ', gpu->first->capability);
  }
  return join(groups, ", ");
}

// JIT needs the driver of the PTX's own toolkit, which can be far newer than the file's oldest.
std::string jit_condition(const Gpus& gpus, const Driver& oldest) {
  const auto least = std::min_element(gpus.begin(), gpus.end(), [](const auto* a, const auto* b) {
    return is_older(a->second.oldest_driver, b->second.oldest_driver);
  });
  const Driver& driver = (*least)->second.oldest_driver;
  return !driver.cuda || driver.cuda == oldest.cuda ? ""
                                                    : concat("; needs ", driver_or_newer(driver));
}

void add_needs(const Needs& needs, Table& table) {
  const auto add = [&](const char* label, const std::vector<std::string>& names) {
    if (!names.empty()) table.rows.push_back({{label}, {join_first(names, 3)}});
  };
  add("calls the driver", needs.driver_calls);
  add("newer runtime calls", needs.runtime_calls);
  if (needs.nvrtc)
    add("compiles at run time", {concat("NVRTC ", needs.nvrtc->version,
                                        needs.nvrtc->version_is_lower_bound ? " or newer" : "")});
}

Table support_table(const Code& code, const WhereItRuns& where) {
  const std::pair<Support, const char*> labels[] = {
      {Support::native, "runs natively"},
      {Support::jit, "runs by JIT"},
      {Support::partial, code.is_nvidias() ? "picks its kernels" : "runs only in part"},
      {Support::unknown, "cannot be judged"},
      {Support::none, "does not run"}};
  Table table;
  if (code.units.empty()) table.rows.push_back({{"no device code of its own"}});
  for (const auto& [support, label] : labels) {
    const bool runs = support != Support::none && support != Support::unknown;
    Gpus gpus;
    for (const auto& gpu : where.gpus) {
      if (gpu.second.support == support && (runs || !(gpu.first->capability < oldest_of_interest)))
        gpus.push_back(&gpu);
    }
    if (gpus.empty()) continue;
    table.rows.push_back(
        {{label, support},
         {by_generation(gpus) +
          (support == Support::jit ? jit_condition(gpus, where.oldest_driver) : "")}});
  }
  add_needs(code.needs, table);
  return table;
}

Table row_for_each(std::string title, const char* noun, const std::vector<const Code*>& codes,
                   bool verbose) {
  Table table{std::move(title), {noun, "needs", "images"}};
  for (const Code* code : codes) {
    if (!verbose && (code->is_loose || table.rows.size() == most_files_listed)) continue;
    std::vector<Image> images;
    for (const ImageTotal& total : code->image_totals) images.push_back(total.image);
    table.rows.push_back({{verbose || code->package.id.empty() ? code->subject : brief_name(*code)},
                          {describe_driver(where_it_runs(*code).oldest_driver)},
                          {code->units.empty() ? "no device code" : describe(images)}});
  }
  if (const size_t left_out = codes.size() - table.rows.size(); left_out != 0) {
    table.rows.push_back({{concat(counted(left_out, "file"), " left out; --verbose lists them")}});
  }
  return table;
}

Table total_table(const std::vector<const Code*>& files) {
  std::map<std::pair<ImageKind, Arch>, ImageTotal> by_name;
  for (const Code* file : files) {
    for (const ImageTotal& each : file->image_totals) {
      ImageTotal& total = by_name
                              .try_emplace({each.image.kind, each.image.arch},
                                           ImageTotal{{each.image.kind, each.image.arch}})
                              .first->second;
      total.count += each.count;
      total.image.size += each.image.size;
    }
  }
  std::vector<ImageTotal> totals;
  for (const auto& [name, total] : by_name) totals.push_back(total);
  return image_table(concat("total of ", counted(files.size(), "file")), totals);
}

}  // namespace

std::vector<Table> inspect_tables(const std::vector<Code>& codes, size_t given_count,
                                  bool verbose) {
  std::vector<const Code*> files;
  std::vector<const Code*> dependencies;
  for (size_t index = 0; index < codes.size(); ++index) {
    const Code& code = codes[index];
    if (code.container_count != 0 || code.toolkit || code.needs.nvrtc ||
        !code.needs.driver_calls.empty()) {
      (index < given_count ? files : dependencies).push_back(&code);
    }
  }
  std::vector<Table> tables;
  const bool is_in_full = verbose || files.size() <= most_files_in_full;
  for (const Code* file : is_in_full ? files : std::vector<const Code*>{}) {
    const WhereItRuns where = where_it_runs(*file);
    const std::string toolkit =
        file->toolkit
            ? concat("CUDA ", *file->toolkit, file->toolkit_is_lower_bound ? " or newer" : "")
            : "unknown toolkit";
    tables.push_back(
        image_table(concat(file->subject, ": ", counted(file->container_count, "container"), ", ",
                           toolkit, ", needs ", describe_driver(where.oldest_driver)),
                    file->image_totals));
    tables.push_back(support_table(*file, where));
  }
  if (!is_in_full) tables.push_back(row_for_each("files", "file", files, false));
  if (files.size() > 1) tables.push_back(total_table(files));
  if (!dependencies.empty())
    tables.push_back(row_for_each("dependencies", "library", dependencies, verbose));
  return tables;
}

std::string describe_unused(const Judgement& judgement, const DeviceBytes& bytes) {
  std::vector<TargetGpu> gpus;
  for (const GpuAssessment& gpu : judgement.gpus) gpus.push_back(gpu.target);
  return concat(with_separators(bytes.unused), " of ", with_separators(bytes.all),
                " bytes of device code would be unused on ", gpu_names(gpus));
}

}  // namespace cudacompat
