#include "tests/support/samples.hpp"

#include <functional>

namespace cudacompat::test {
namespace {

std::string all_quoted(const Texts& paths) {
  std::string words;
  for (const std::string& path : paths) words += ' ' + quote(path);
  return words;
}

// Changes with the compiler, the arguments, and the name and content of each file among them.
std::string cache_key(const fs::path& compiler, const std::string& arguments) {
  std::string inputs = concat(compiler.string(), fs::file_size(compiler));
  for (const fs::path word : split(arguments, " '")) {
    std::error_code ignored;
    const bool is_file = fs::is_regular_file(word, ignored);
    inputs += '\n' + (is_file ? word.filename().string() + read_file(word) : word.string());
  }
  return concat(std::hash<std::string>()(inputs));
}

std::string assemble(const Texts& fatbins, const std::string& name, const Host& options,
                     const std::string& code) {
  const bool windows = ends_with(options.target, "msvc");
  const std::string section = windows ? options.section.substr(0, 8) : options.section;
  std::string text;
  for (const std::string& fatbin : fatbins) {
    text += concat(".section ", section, windows ? ",\"dr\"" : ",\"a\"", "\n.balign 8\n.incbin \"",
                   fatbin, "\"\n");
  }
  std::string output = part(name);
  must(concat(program("clang", "clang"), " -c --target=", options.target, ' ',
              write(part("host.s"), text + ".text\n" + code), " -o ", quote(output)));
  return output;
}

}  // namespace

std::string gencode(const std::string& archs) {
  std::string flags;
  for (const std::string& entry : split(archs, ";")) {
    const std::string arch = split(entry, "-")[0];
    Texts targets;
    if (!ends_with(entry, "-real")) targets.push_back("compute_" + arch);
    if (!ends_with(entry, "-virtual")) targets.push_back("sm_" + arch);
    flags += concat(" '-gencode=arch=compute_", arch, ",code=[", join(targets, ","), "]'");
  }
  return flags + ' ';
}

std::string nvcc(const std::string& output, const std::string& arguments,
                 const std::string& toolkit) {
  const fs::path compiler = toolkit_root(toolkit) / "bin/nvcc";
  const std::string saved = in_build("tests/samples/" + cache_key(compiler, arguments));
  if (fs::exists(saved)) return copy(saved, output);
  must(concat(quote(compiler), ' ', arguments, " -o ", quote(prepare(output))));
  // What a search path supplies is not in the key.
  if (!contains(arguments, "-L")) write_file_atomically(prepare(saved), read_file(output));
  return output;
}

std::string launching_source(const std::string& kernel, const std::string& caller) {
  return concat("__global__ void ", kernel, "(float* p) { p[threadIdx.x] *= 2; }\n",
                "extern \"C\" void ", caller, "(float* p) { ", kernel, "<<<1, 32>>>(p); }\n");
}

std::string cuda_object(const std::string& name, const std::string& archs) {
  write(name + ".cu", launching_source(name + "_kernel", name + "_go"));
  return nvcc(name + ".o", concat("-c -Xcompiler -fPIC ", name, ".cu", gencode(archs)));
}

std::string cuda_library(const std::string& path, const std::string& arguments,
                         const std::string& toolkit) {
  if (!fs::exists("k.cu")) write("k.cu", launching_source());
  return nvcc(path, "-shared -Xcompiler -fPIC k.cu " + arguments, toolkit);
}

std::string stand_in(const std::string& path, const std::string& soname, const std::string& source,
                     const std::string& flags) {
  must(concat("gcc -w -shared -fPIC ", write(part("stand_in.c"), source), " -o ", prepare(path),
              " -Wl,-soname,", soname, ",--version-script=",
              write(part("versions"), soname + " { global: *; };"), ' ', flags));
  const fs::path name = fs::path(path).filename();
  if (name != soname) fs::create_symlink(name, fs::path(path).replace_filename(soname));
  return path;
}

std::string object_calling(const Texts& functions) {
  const std::string calls = join(functions, "(); ") + "();";
  write("caller.c",
        concat("void ", join(functions, "(), "), "();\nvoid use(void) { ", calls, " }"));
  must("gcc -fPIC -c caller.c");
  return "caller.o";
}

void copy_runtime(const std::string& toolkit, const std::string& folder) {
  fs::create_directories(folder);
  must(concat("cp -P ", quote(toolkit_root(toolkit)), "/targets/*/lib/libcudart.so.* ", folder));
}

std::string array_object(const std::string& file) {
  write("array.s", concat(".section .rodata\n.balign 8\n.globl blob\nblob: .incbin \"", file,
                          "\"\n.byte 0\n.section .note.GNU-stack,\"\"\n"));
  must("gcc -c array.s");
  return "array.o";
}

std::string kernel(const std::string& name) {
  return "__attribute__((global)) void " + name + "(int* out) { *out = 1; }\n";
}

std::string device_code(const std::string& archs, const DeviceCode& options) {
  return nvcc(part("kernel." + options.kind),
              concat('-', options.kind, " -D__CUDA_RUNTIME_H__", gencode(archs), options.flags, ' ',
                     write(part("kernel.cu"), options.source)),
              options.toolkit);
}

std::string host_object(const Texts& fatbins, const std::string& name, const Host& options) {
  return assemble(fatbins, name, options, "");
}

std::string shared_library(const std::string& path, const Texts& fatbins, const Host& options) {
  must(concat(program("ld.lld", "lld"), " -shared -soname ", quote(fs::path(path).filename()), ' ',
              options.flags, options.rpath.empty() ? " " : " -rpath " + quote(options.rpath), ' ',
              host_object(fatbins, "kernel.o", options), ' ', options.needs, " -o ",
              quote(prepare(path))));
  return path;
}

std::string dll(const std::string& path, const Texts& fatbins, const Host& options) {
  const std::string name = fs::path(path).stem();
  const std::string prefix = options.target == windows_32 ? "_" : "";
  fs::path needed = options.needs;
  const std::string code =
      concat(".globl ", prefix, name, '\n', prefix, name, ":\n",
             needed.empty() ? "ret" : "jmp " + prefix + needed.stem().string());
  must(concat(program("lld-link", "lld"), " /dll /noentry /safeseh:no /export:", name,
              " /out:", prepare(path), ' ', assemble(fatbins, "kernel.o", options, code + '\n'),
              ' ', needed.empty() ? "" : needed.replace_extension(".lib").string()));
  return path;
}

std::string static_library(const std::string& path, const Texts& members,
                           const std::string& flags) {
  must(concat(program("llvm-ar", "llvm"), ' ', flags, ' ', quote(prepare(path)),
              all_quoted(members)));
  return path;
}

std::map<std::string, std::string> every_host_format() {
  const Texts code{device_code("80;90-real")};
  std::map<std::string, std::string> files;
  for (const std::string& target : Texts{linux_64, "i686-linux-gnu", "aarch64-linux-gnu"}) {
    files["elf-object-" + target] = host_object(code, "kernel.o", {.target = target});
    files["elf-library-" + target] = shared_library(part("libdemo.so"), code, {.target = target});
  }
  for (const std::string& target : {windows_64, windows_32}) {
    files["coff-" + target] = host_object(code, "kernel.obj", {.target = target});
    files["pe-" + target] = dll(part("demo.dll"), code, {.target = target});
  }
  const Texts member{host_object(code, "a_name_longer_than_sixteen.cu.o")};
  files["ar-gnu"] = static_library(part("libdemo.a"), member);
  files["ar-bsd"] = static_library(part("libdemo.a"), member, "--format=bsd rcs");
  files["ar-thin"] = static_library(part("libdemo.a"), member, "--format=gnu rcsT");
  files["ar-windows"] = part("demo.lib");
  must(concat(program("llvm-lib", "llvm"), " /out:", files["ar-windows"], ' ',
              files["coff-" + windows_64]));
  return files;
}

}  // namespace cudacompat::test
