// The plan as JSON. Only the release that wrote one reads it: a new tool means a new configure.
#include "matrix/model/input_error.hpp"
#include "matrix/model/report.hpp"
#include "probe/audit/code_fields.hpp"
#include "probe/cmake/plan.hpp"
#include "probe/launch/json_text.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {

// This serves the writer too, which must leave the image as it is.
template <typename Each>
void fields(Image& image, Each&& each) {
  std::string word = encode_image(image);
  each("word", word);
  if (word == encode_image(image)) return;
  const auto read = decode_image(word);
  if (!read) throw BadField("is not an image");
  image = *read;
}

template <typename Each>
void fields(ArchEntry& entry, Each&& each) {
  each("arch", entry.arch);
  each("cubin", entry.cubin);
  each("ptx", entry.ptx);
  each("source", entry.source);
}

template <typename Each>
void fields(ArchList& list, Each&& each) {
  each("entries", list.entries);
  each("shorthand", list.shorthand);
  each("spelling", list.spelling);
  each("packing_mode", list.packing.mode);
  each("packing_compress_cubins", list.packing.compress_cubins);
}

template <typename Each>
void fields(ListOrigin& origin, Each&& each) {
  each("kind", origin.kind);
  each("place", origin.place);
  each("value", origin.value);
  each("switches", origin.switches);
  each("spelling", origin.spelling);
}

template <typename Each>
void fields(FlagSet& set, Each&& each) {
  each("list", set.list);
  each("images", set.images);
  each("flags", set.flags);
  each("folder_flags", set.folder_flags);
  each("unusable_because", set.unusable_because);
  each("guess", set.guess);
}

template <typename Each>
void fields(CompilerSetup& setup, Each&& each) {
  each("cuda_path", setup.cuda.path);
  each("cuda_toolkit", setup.cuda.toolkit);
  each("cuda_is_clang", setup.cuda.is_clang);
  each("targets", setup.targets);
  each("host", setup.host);
  each("toolkit_root", setup.toolkit_root);
  each("kernels", setup.kernels);
  each("library_folders", setup.library_folders);
  each("shared_runtime", setup.shared_runtime);
  each("os", setup.os);
  each("own_bits", setup.own_bits);
  each("environment", setup.environment);
}

template <typename Each>
void fields(Check& check, Each&& each) {
  each("where_gpus", check.where.gpus);
  each("where_drivers", check.where.drivers);
  each("where_os", check.where.os);
  each("where_machines", check.where.machines);
  each("intended", check.intended);
  each("requires_gpu", check.requires_gpu);
  each("is_strict", check.is_strict);
  each("tries_opengl", check.tries_opengl);
  each("bits", check.bits);
  each("allow_partial", check.allow_partial);
  each("exclude", check.exclude);
  each("files", check.files);
  each("file_folders", check.file_folders);
  each("arch_variable", check.arch_variable);
  each("targets", check.targets);
}

template <typename Each>
void fields(SourceGroup& group, Each&& each) {
  each("flag_set", group.flag_set);
  each("narrowed", group.narrowed);
  each("first_source", group.first_source);
}

template <typename Each>
void fields(PlannedTarget& target, Each&& each) {
  each("name", target.name);
  each("kind", target.kind);
  each("has_cuda_sources", target.has_cuda_sources);
  each("has_unseen_code", target.has_unseen_code);
  each("is_named", target.is_named);
  each("excluded_from_all", target.excluded_from_all);
  each("groups", target.groups);
  each("origin", target.origin);
  each("left_at_default", target.left_at_default);
  each("overridden", target.overridden);
  each("links", target.links);
  each("libraries", target.libraries);
  each("shared_links", target.shared_links);
  each("external_folder", target.external_folder);
}

template <typename Each>
void fields(PrebuiltLibrary& library, Each&& each) {
  each("path", library.path);
  each("imported_as", library.imported_as);
}

template <typename Each>
void fields(ProjectOption& option, Each&& each) {
  each("name", option.name);
  each("value", option.value);
}

template <typename Each>
void fields(Plan& plan, Each&& each) {
  each("compiler", plan.compiler);
  each("launcher_prefix", plan.launcher.prefix);
  each("launcher_time_limit_seconds", plan.launcher.time_limit_seconds);
  each("is_cross_build", plan.is_cross_build);
  each("override_fails", plan.override_fails);
  each("has_all_its_targets", plan.has_all_its_targets);
  each("configurations", plan.configurations);
  each("checks", plan.checks);
  each("flag_sets", plan.flag_sets);
  each("probed", plan.probed);
  each("targets", plan.targets);
  each("libraries", plan.libraries);
  each("options", plan.options);
}

std::string write_plan(const Plan& plan) { return to_json_text(plan); }

Plan read_plan(const std::filesystem::path& work) {
  auto plan = from_json_text<Plan>(read_file(work / "plan"));
  if (!plan)
    throw InputError(concat((work / "plan").u8string(), " is damaged; run the configure again"));
  return std::move(*plan);
}

}  // namespace cudacompat
