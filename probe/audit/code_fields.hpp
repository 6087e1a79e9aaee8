// The layout of the facts in saved inspect output, stated once for the writer and the reader. A
// field that a file lacks keeps its default.
#pragma once

#include "matrix/model/code.hpp"
#include "probe/snapshot/fields.hpp"

namespace cudacompat {

template <typename Each>
void fields(Needs& needs, Each&& each) {
  each("os", needs.os);
  each("processor", needs.processor);
  each("is_program", needs.is_program);
  each("were_read", needs.were_read);
  each("driver_calls", needs.driver_calls);
  each("links_driver", needs.links_driver);
  each("runtime_calls", needs.runtime_calls);
  each("nvrtc", needs.nvrtc);
  each("place", needs.place);
  each("missing_libraries", needs.missing_libraries);
  each("missing_symbols", needs.missing_symbols);
  each("shadowing_libraries", needs.shadowing_libraries);
  each("runtimes", needs.runtimes);
}

template <typename Each>
void fields(RuntimeCompiler& nvrtc, Each&& each) {
  each("version", nvrtc.version, required_field);
  each("version_is_lower_bound", nvrtc.version_is_lower_bound);
  each("asked_for_ptx", nvrtc.asked_for_ptx);
  each("asked_for_cubin", nvrtc.asked_for_cubin);
}

template <typename Each>
void fields(MissingLibrary& library, Each&& each) {
  each("library", library.name, required_field);
  each("needed_by", library.needed_by, required_field);
  each("other_version", library.other_version);
  each("off_the_path", library.off_the_path);
}

template <typename Each>
void fields(LibraryCopy& copy, Each&& each) {
  each("name", copy.name);
  each("path", copy.path);
  each("found_by", copy.found_by);
  each("better_path", copy.better_path);
}

template <typename Each>
void fields(MissingSymbols& missing, Each&& each) {
  each("library", missing.library);
  each("needed_by", missing.needed_by);
  each("symbols", missing.symbols);
}

template <typename Each>
void fields(Package& package, Each&& each) {
  each("id", package.id);
  each("installer", package.installer);
  each("name", package.name);
  each("version", package.version);
}

template <typename Each>
void fields(ContainerImage& image, Each&& each) {
  each("name", image.name);
  each("requirements", image.requirements);
  each("compat", image.compat);
  each("stub_folder", image.stub_folder);
}

template <typename Each>
void fields(ImageRequirement& requirement, Each&& each) {
  each("variable", requirement.variable);
  each("condition", requirement.condition);
}

template <typename Each>
void fields(CompatDriver& compat, Each&& each) {
  each("folder", compat.folder);
  each("version", compat.version, required_field);
  each("host_branches", compat.host_branches);
  each("always_loaded", compat.always_loaded);
}

template <typename Each>
void fields(KernelStub& stub, Each&& each) {
  each("id", stub.id);
  each("kernel", stub.kernel);
  each("without_body", stub.without_body);
  each("with_body", stub.with_body);
  each("always_refuses", stub.always_refuses);
  each("named_archs", stub.named_archs);
}

template <typename Each>
void fields(UnreadableInput& input, Each&& each) {
  each("path", input.path, required_field);
  each("reason", input.reason, required_field);
}

constexpr Words<4> words_for(Compression) { return {"none", "lz4", "zstd", "other"}; }
constexpr Words<7> words_for(UnitRole) {
  return {"own", "dependency", "narrowed", "device-runtime", "searched", "bare", "nvidia"};
}
constexpr Words<4> words_for(Provenance) {
  return {"named", "dependency", "nvidia-library", "nvidia-optional"};
}
constexpr Words<3> words_for(Package::Installer) { return {"none", "pip", "conda"}; }
constexpr Words<3> words_for(SearchedPlace) { return {"this-machine", "package", "root"}; }
constexpr Words<3> words_for(Spelling) { return {"cmake", "pytorch", "nvcc"}; }
constexpr Words<7> words_for(FoundBy) {
  return {"preload", "rpath", "library-path", "environment", "runpath", "name", "system"};
}

}  // namespace cudacompat
