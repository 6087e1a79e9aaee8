// The plan as records. Only the release that wrote one reads it: a new tool means a new configure.
#include "matrix/model/input_error.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

template <typename Enum>
std::string stored(Enum value) {
  return concat(static_cast<int>(value));
}

Record record_of_compiler(const Plan& plan) {
  return {"compiler",
          {{"path", plan.compiler.path.u8string()},
           {"toolkit", to_string(plan.compiler.toolkit)},
           {"is_clang", stored(plan.compiler.is_clang)},
           {"targets", join(plan.compiler_targets, ";")},
           {"host", plan.host_compiler}}};
}

void read_compiler(Plan& plan, const Record& record) {
  plan.compiler = {std::filesystem::u8path(record.text("path")),
                   parse_version(record.text("toolkit")).value(), record.is_on("is_clang")};
  for (const std::string& arch : record.list("targets")) {
    plan.compiler_targets.push_back(parse_arch(arch).value());
  }
  plan.host_compiler = record.text("host");
}

Record record_of(const FlagSet& set) {
  Record record{"flag_set",
                {{"spelling", stored(set.list.spelling)},
                 {"compress_mode", stored(set.list.packing.mode)},
                 {"compress_cubins", stored(set.list.packing.compress_cubins)}}};
  for (const ArchEntry& entry : set.list.entries) {
    record.add("entry", concat(entry.arch, ' ', stored(entry.cubin), ' ', stored(entry.ptx), ' ',
                               entry.source));
  }
  for (const Image& image : set.images) {
    record.add("image", concat(image, ' ', image.ptx_isa, ' ', image.source_arch, ' ',
                               stored(image.compression)));
  }
  return record.add_all("flag", set.flags).add_all("folder_flag", set.folder_flags);
}

ArchEntry read_entry(const std::vector<std::string>& words) {
  return {parse_arch(words.at(0)).value(), words.at(1) == "1", words.at(2) == "1",
          parse_arch(words.at(3)).value()};
}

Image read_image(const std::vector<std::string>& words) {
  Image image = parse_image(words.at(0)).value();
  image.ptx_isa = parse_version(words.at(1)).value();
  image.source_arch = parse_number(words.at(2)).value();
  image.compression = static_cast<Compression>(parse_number(words.at(3)).value());
  image.content = Content::code;
  return image;
}

FlagSet read_flag_set(const Record& record) {
  FlagSet set{{}, {}, record.all("flag"), record.all("folder_flag")};
  set.list.spelling = static_cast<Spelling>(record.number("spelling"));
  set.list.packing = {static_cast<CompressMode>(record.number("compress_mode")),
                      record.is_on("compress_cubins")};
  for (const auto& entry : record.all("entry"))
    set.list.entries.push_back(read_entry(split(entry, " ")));
  for (const auto& image : record.all("image")) set.images.push_back(read_image(split(image, " ")));
  return set;
}

std::string write_target(const PlannedTarget& target) {
  std::string text = to_string(Record{"target",
                                      {{"name", target.name},
                                       {"origin", stored(target.origin.kind)},
                                       {"place", target.origin.place},
                                       {"is_library", stored(target.is_library)},
                                       {"excluded", stored(target.excluded_from_all)},
                                       {"has_cuda", stored(target.has_cuda)},
                                       {"is_real", stored(target.is_real)}}});
  for (const SourceGroup& group : target.groups) {
    text += to_string(Record{"group",
                             {{"flag_set", concat(group.flag_set)},
                              {"narrowed", stored(group.narrowed)},
                              {"source", group.first_source}}});
  }
  return text;
}

PlannedTarget read_target(const Record& record) {
  return {record.text("name"),
          {},
          {static_cast<ListOrigin::Kind>(record.number("origin")), record.text("place")},
          record.is_on("is_library"),
          record.is_on("excluded"),
          record.is_on("has_cuda"),
          record.is_on("is_real")};
}

void read_record(Plan& plan, const Record& record) {
  if (record.kind == "project") plan.project = {record};
  if (record.kind == "compiler") read_compiler(plan, record);
  if (record.kind == "environment") plan.environment = record.fields;
  if (record.kind == "check") {
    const auto covered = record.list("covers");
    plan.checks.push_back({record, {covered.begin(), covered.end()}});
  }
  if (record.kind == "probed") {
    for (const auto& index : record.list("flag_sets"))
      plan.probed.push_back(parse_number(index).value());
  }
  if (record.kind == "flag_set") plan.flag_sets.push_back(read_flag_set(record));
  if (record.kind == "target") plan.targets.push_back(read_target(record));
  if (record.kind == "group" && !plan.targets.empty()) {
    plan.targets.back().groups.push_back({static_cast<size_t>(record.number("flag_set")),
                                          record.is_on("narrowed"), record.text("source")});
  }
}

}  // namespace

std::string write_plan(const Plan& plan) {
  std::string text = concat(plan.project.settings, record_of_compiler(plan),
                            Record{"environment", plan.environment},
                            Record{"probed", {{"flag_sets", join(plan.probed, ";")}}});
  for (const Check& check : plan.checks) {
    text += to_string(Record(check.keywords).add("covers", join(check.targets, ";")));
  }
  for (const FlagSet& set : plan.flag_sets) text += to_string(record_of(set));
  for (const PlannedTarget& target : plan.targets) text += write_target(target);
  return text + to_string(Record{"end"});
}

Plan read_plan(const std::filesystem::path& work) {
  const auto records = parse_records(read_file(work / "plan"));
  if (records.empty() || records.back().kind != "end") {
    throw InputError(concat((work / "plan").u8string(), " is damaged; run the configure again"));
  }
  Plan plan;
  for (const Record& record : records) read_record(plan, record);
  return plan;
}

}  // namespace cudacompat
