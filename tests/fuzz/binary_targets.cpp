// One function for each parser of probe/binary. CMake makes a program of each.
#include <algorithm>
#include <cstdlib>
#include <initializer_list>

#include "probe/binary/array_search.hpp"
#include "probe/binary/bare_image.hpp"
#include "probe/binary/binary.hpp"
#include "probe/binary/demangle.hpp"
#include "probe/binary/file_format.hpp"
#include "probe/binary/image_content.hpp"
#include "probe/binary/kernel_body.hpp"
#include "probe/binary/offload.hpp"
#include "tests/fuzz/judge_all.hpp"

namespace cudacompat {
namespace {

// The size picks the options, so that every seed stays a plain file.
void read_as(Bytes input, std::initializer_list<FileFormat> formats) {
  if (std::find(formats.begin(), formats.end(), format_of(input)) == formats.end()) return;
  ReadOptions options;
  options.arrays = input.size() % 2 == 0 ? ArraySearch::everywhere : ArraySearch::in_data;
  options.kernels = input.size() % 3 == 0 ? KernelReading::to_compare : KernelReading::to_judge;
  judge_all({{read_binary(FileContent{input, "input"}, options).code}, 1});
}

void read_entry(Entry entry) {
  Decompressor decompressor;
  read_content(entry, decompressor);
  restore_family_mark(entry, decompressor);
  find_device_synchronize(entry, decompressor);
}

void read_entries(const std::vector<Container>& containers) {
  for (const Container& container : containers) {
    std::for_each(container.entries.begin(), container.entries.end(), read_entry);
  }
}

}  // namespace

void fuzz_elf(Bytes input) { read_as(input, {FileFormat::elf}); }

// Without the device code and the judging, far more runs reach the symbols and their versions.
void fuzz_elf_symbols(Bytes input) {
  if (format_of(input) != FileFormat::elf) return;
  const Linkage linkage = read_binary(FileContent{input, "input"}, {ArraySearch::none}).linkage;
  for (const Import& symbol : linkage.imports) linkage.exports.provides(symbol);
}

void fuzz_pe(Bytes input) { read_as(input, {FileFormat::pe, FileFormat::coff}); }

void fuzz_ar(Bytes input) { read_as(input, {FileFormat::static_library}); }

void fuzz_fatbin(Bytes input) { read_as(input, {FileFormat::fatbin}); }

void fuzz_arrays(Bytes input) { read_entries(search_arrays(input, true, nullptr)); }

void fuzz_cubin(Bytes input) { read_entry(cubin_entry(Elf(input))); }

void fuzz_ptx(Bytes input) {
  may_hold_code(input);
  read_entry(ptx_entry(input));
}

void fuzz_kernel_bodies(Bytes input) {
  const std::vector<Kernel> kernels =
      input.has_at(0, elf_magic) ? cubin_kernels(Elf(input)) : ptx_kernels(input.text());
  for (const Kernel& kernel : kernels) demangle(kernel.symbol);
}

void fuzz_offload(Bytes input) { read_entries(read_offload_section(input)); }

void fuzz_demangle(Bytes input) {
  if (demangle(input.text()).size() > 3 * input.size()) std::abort();
}

}  // namespace cudacompat
