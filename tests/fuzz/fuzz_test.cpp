// Runs each fuzz target from seeds that are built here.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <functional>

#include "tests/support/archives.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// Each field is a little-endian number and its size in bytes.
std::string record(const std::vector<std::pair<std::uint64_t, int>>& fields) {
  std::string bytes;
  for (auto [value, size] : fields) {
    for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value);
  }
  return bytes;
}

std::string offload_record(const std::string& image_file) {
  using namespace std::string_literals;
  const std::string image = read_file(image_file);
  const std::string strings = "triple\0nvptx64-nvidia-cuda\0arch\0sm_80\0"s;
  const size_t start = 104 + strings.size();
  const std::string header =
      record({{0xad10ff10, 4}, {1, 4}, {start + image.size(), 8}, {32, 8}, {40, 8}});
  const std::string entry =
      record({{3, 2}, {2, 2}, {0, 4}, {72, 8}, {2, 8}, {start, 8}, {image.size(), 8}});
  const std::string offsets = record({{104, 8}, {111, 8}, {131, 8}, {136, 8}});
  return write(part("offload"), header + entry + offsets + strings + image);
}

std::string loader_cache() {
  const std::string header = "glibc-ld.so.cache1.1" + record({{1, 4}, {0, 24}});
  const std::string entry = record({{0x303, 4}, {72, 4}, {77, 4}, {0, 12}});
  return write(part("cache"), header + entry + "/lib/libdemo.so" + '\0');
}

Texts mixed_code() {
  return {device_code("80-real"), device_code("90;100f", {.flags = "-lineinfo"})};
}
std::string cubin() { return device_code("90a-real", {.kind = "cubin"}); }
std::string ptx() { return device_code("80-virtual", {.kind = "ptx"}); }

// Built by nvcc itself, so with wrappers, module ids and symbols.
std::string relocatable_object() {
  return nvcc("step.o", "-dc -arch=sm_80 -Xcompiler=-fPIC " + write("step.cu", launching_source()));
}

Texts elf_files() {
  return {shared_library("libmixed.so", mixed_code()), relocatable_object(),
          nvcc("libstep.so", "-shared -cudart=none -arch=sm_80 -Xcompiler=-fPIC step.o"),
          shared_library("libcublas.so.13", mixed_code(),
                         {.needs = "libmixed.so", .rpath = "$ORIGIN", .section = ".rodata"})};
}

Texts with_host_formats(const std::string& kinds, Texts files) {
  for (const auto& [kind, path] : every_host_format()) {
    if (!find_all(kind, "^(" + kinds + ")").empty()) files.push_back(path);
  }
  return files;
}

// With versioned symbols on both sides.
Texts linked_libraries() {
  const std::string old =
      stand_in("libnvJitLink.so.12", "libnvJitLink.so.12", "void nvJitLinkCreate() {}");
  return {old,
          stand_in("libuser.so", "libuser.so", "void go() { nvJitLinkCreate(); cuInit(); }", old)};
}

// One kernel with a body, and one for each way to lack it.
Texts kernels_with_and_without_body() {
  const std::string source = kernel("step") + R"(
    __attribute__((global)) void nothing() {}
    __attribute__((global)) void traps() { asm("trap;"); })";
  return {device_code("80-real", {.source = source, .kind = "cubin"}),
          device_code("100f-real", {.source = source, .kind = "cubin"}),
          device_code("80-virtual", {.source = source, .kind = "ptx"})};
}

std::string among_other_data(const std::string& file) {
  return write(part("data"),
               "some text" + std::string(7, '\0') + read_file(file) + std::string(8, '\0'));
}

// In the form that fuzz_image_layout reads.
std::string text_files(const std::map<std::string, std::string>& files) {
  std::string bytes;
  for (const auto& [name, text] : files) bytes += concat(name, '\n', text, '\0');
  return write(part("files"), bytes);
}

const std::string requirement =
    "cuda>=12.4 brand=tesla,driver>=470,driver<471 arch!=7.0,driver=535.183";

Texts image_layouts() {
  const std::string config = R"({"architecture":"amd64","config":{"Env":["NVIDIA_REQUIRE_CUDA=)" +
                             requirement + R"(","CUDA_VERSION=12.4.1","LD_LIBRARY_PATH=/lib"]}})";
  return {
      text_files({{"manifest.json", R"([{"Config":"c.json","RepoTags":["a:1"],"Layers":["l"]}])"},
                  {"c.json", config},
                  {"lib>stubs", ""},
                  {"stubs/libcuda.so.1", ""}}),
      text_files({{"oci-layout", "{}"},
                  {"index.json", R"({"manifests":[{"digest":"s:i"}]})"},
                  {"blobs/s/i", R"({"manifests":[{"digest":"s:m"}]})"},
                  {"blobs/s/m", R"({"config":{"digest":"s:c"},"layers":[{"digest":"s:l"}]})"},
                  {"blobs/s/c", config}}),
      text_files({{"etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf"},
                  {"etc/ld.so.conf.d/a.conf", "/lib # here"},
                  {"etc/.wh.gone", ""},
                  {"site-packages/a-1.dist-info/METADATA", "Name: a\nVersion: 1\n"},
                  {"site-packages/a-1.dist-info/RECORD", "a/liba.so,sha256=0,1\n"},
                  {"conda-meta/b-1-0.json", R"({"files":["lib/libb.so"]})"}})};
}

// What builds the seeds' files, by the name of the target. A target with no entry starts from all.
const std::map<std::string, std::function<Texts()>> seeds{
    {"elf", [] { return with_host_formats("elf", elf_files()); }},
    {"elf_symbols", linked_libraries},
    {"arrays",
     [] {
       return Texts{among_other_data(mixed_code()[1]), among_other_data(cubin()),
                    among_other_data(ptx())};
     }},
    {"kernel_bodies", kernels_with_and_without_body},
    {"zip",
     [] {
       copy(ptx(), "files/lib/kernel.ptx");
       write("files/short", "a");
       return Texts{pack("files.zip", "files")};
     }},
    {"image_layout", image_layouts},
    {"image_requirement", [] { return Texts{write("requirement", requirement)}; }},
    {"pe",
     [] {
       const Host user{.needs = dll("cudart64_13.dll", {}), .target = windows_64};
       return with_host_formats("pe|coff", {user.needs, dll("user.dll", mixed_code(), user)});
     }},
    {"ar",
     [] { return with_host_formats("ar", {static_library("lib.a", {relocatable_object()})}); }},
    {"fatbin",
     [] {
       Texts files = mixed_code();
       for (const std::string& mode : Texts{"speed", "size"}) {
         files.push_back(
             device_code("80", {.flags = "-Xfatbin=-compress-all --compress-mode=" + mode}));
       }
       return files;
     }},
    {"cubin",
     [] {
       return Texts{cubin(), device_code("100f-real", {.kind = "cubin"})};
     }},
    {"ptx", [] { return Texts{ptx()}; }},
    {"offload",
     [] {
       return Texts{offload_record(cubin()), offload_record(ptx()),
                    offload_record(mixed_code()[0])};
     }},
    {"package",
     [] {
       copy(ptx(), "files/lib/kernel.ptx");
       return pack_in_every_way("files");
     }},
    {"loader_cache", [] { return Texts{loader_cache()}; }},
    {"saved",
     [] {
       Texts files = elf_files();
       for (std::string& file : files)
         file = write(part("saved"), report(concat("inspect ", file)).output);
       files.push_back(in_source("tests/data/stored/release.json"));
       return files;
     }},
    {"demangle",
     [] {
       return Texts{write("nested", "_ZN4demo12_GLOBAL__N_14stepILi2EEEvPf"),
                    write("static", "__nv_static_3_a_b__ZL2skv")};
     }},
};

struct Fuzz : testing::TestWithParam<std::string> {};

// A short, seeded run, or one of CUDACOMPAT_FUZZ_SECONDS. An input that fails is left in
// <build>/fuzz/findings.
TEST_P(Fuzz, HasNoFinding) {
  const std::string fuzzer = in_build("fuzz/tests/fuzz/fuzz_" + GetParam());
  if (!fs::exists(fuzzer)) skip_for_missing("clang");
  int count = 0;
  for (const auto& [target, build_seeds] : seeds) {
    if (target != GetParam() && seeds.contains(GetParam())) continue;
    for (const std::string& seed : build_seeds()) copy(seed, concat("corpus/", ++count));
  }
  const char* seconds = std::getenv("CUDACOMPAT_FUZZ_SECONDS");
  run(concat(quote(fuzzer), " corpus -timeout=120 -rss_limit_mb=4096 -artifact_prefix=",
             quote(prepare(in_build(concat("fuzz/findings/", GetParam(), '-')))),
             seconds != nullptr ? concat(" -max_total_time=", seconds) : " -seed=1 -runs=5000"),
      900 + (seconds != nullptr ? std::stoi(seconds) : 0))
      .passes()
      .mentions("Done [0-9]+ runs");
}

std::string target(const testing::TestParamInfo<std::string>& test) { return test.param; }

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(split(FUZZ_TARGETS, " ")), target);

TEST(FuzzSeeds, EachSetHasItsTarget) {
  for (const auto& entry : seeds)
    EXPECT_TRUE(contains(" " FUZZ_TARGETS " ", ' ' + entry.first + ' ')) << entry.first;
}

}  // namespace
}  // namespace cudacompat::test
