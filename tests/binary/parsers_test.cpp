#include <gmock/gmock.h>

#include <random>

#include "matrix/tables/libraries.hpp"
#include "probe/binary/array_search.hpp"
#include "probe/binary/binary.hpp"
#include "probe/binary/decompress.hpp"
#include "probe/binary/demangle.hpp"
#include "probe/binary/fatbin.hpp"
#include "probe/binary/kernel_body.hpp"
#include "probe/binary/ptx.hpp"
#include "probe/place/loader_cache.hpp"
#include "tests/binary/fake_binaries.hpp"

namespace cudacompat {
namespace {

using fake::container;
using fake::put;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

std::vector<std::string> units_in(const std::string& file, const char* name = "file") {
  std::vector<std::string> units;
  for (const Unit& unit : read_binary(FileContent{Bytes(file), name}).code.units) {
    units.push_back(join(unit.images, " "));
  }
  return units;
}

TEST(Bytes, RefusesEveryReadOutsideItEvenIfTheSumOverflows) {
  const Bytes bytes("12345678");
  EXPECT_EQ(bytes.slice(8, 0, "x").size(), 0U);
  EXPECT_THROW(bytes.u32(5), FormatError);
  EXPECT_THROW(bytes.from(9), FormatError);
  EXPECT_THROW(bytes.slice(4, UINT64_MAX - 1, "x"), FormatError);
  EXPECT_THROW(bytes.table(0, std::uint64_t{1} << 61, 8, "x"), FormatError);
}

TEST(Fatbin, KeepsContainersApartAcrossPadding) {
  const std::string section =
      container("sm_80 compute_80") + std::string(13, '\0') + container("sm_90a");
  EXPECT_THAT(units_in(fake::object(section)), ElementsAre("sm_80 compute_80", "sm_90a"));
}

TEST(Fatbin, RubbishBetweenContainersIsCorruption) {
  EXPECT_THROW(units_in(fake::object(container("sm_90") + "rubbish")), FormatError);
}

TEST(Fatbin, AnEntryOfAnUnknownKindIsKept) {
  EXPECT_THAT(units_in(container("other_100")), ElementsAre("other_100"));
}

TEST(Fatbin, AnIndexIsNoImage) {
  std::string file = container("other_100 sm_80");
  put<std::uint16_t>(file, 16, 0x20);
  EXPECT_THAT(units_in(file), ElementsAre("sm_80"));
}

TEST(Fatbin, SearchPassesOverWhatOnlyStartsLikeAContainer) {
  const std::string real = container("sm_90");
  const std::string data = "\xed" + real.substr(0, 8) + "x" + real + real.substr(0, 90);
  const std::vector<Container> found = search_arrays(Bytes(data), false, nullptr);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].bytes.text(), real);
}

TEST(Fatbin, AnImageThatClaimsToBeHugeIsRefusedUnread) {
  Entry entry{{}, Bytes("tiny"), std::uint64_t{1} << 40};
  entry.image.compression = Compression::zstd;
  EXPECT_THAT([&] { Decompressor().plain_image(entry); },
              ThrowsMessage<FormatError>(HasSubstr("limit")));
}

TEST(Binary, SectionsOfOneNameAreAllReadUnlessTheyOverlap) {
  std::string file =
      fake::elf({{".nv_fatbin", container("sm_80")}, {".nv_fatbin", container("sm_90")}});
  EXPECT_THAT(units_in(file), ElementsAre("sm_80", "sm_90"));
  file.replace(file.size() - 64, 64, file.substr(file.size() - 128, 64));
  EXPECT_THAT([&] { units_in(file); }, ThrowsMessage<FormatError>(HasSubstr("overlap")));
}

TEST(Binary, NoPrefixOfAFileIsAccepted) {
  for (const std::string& file :
       {fake::object(container("sm_80 compute_80")), container("sm_90")}) {
    for (size_t size = fatbin_magic.size(); size < file.size(); ++size) {
      EXPECT_THROW(units_in(file.substr(0, size)), FormatError) << size;
    }
  }
}

TEST(Binary, RandomDamageIsEitherReadOrRefused) {
  const std::string file = fake::object(container("sm_80 compute_80") + container("sm_90"));
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string damaged = file;
    for (int count = 0; count < 3; ++count)
      damaged[random() % file.size()] = static_cast<char>(random());
    try {
      units_in(damaged);
    } catch (const FormatError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(Emptiness, InNvidiasLibrariesASetStaysIfAnyOfItsContainersHasCode) {
  const std::string file = fake::object(container("sm_75", "") + container("sm_90", "") +
                                        container("sm_75", "") + container("sm_90"));
  EXPECT_THAT(units_in(file, "libcublas_static.a"), ElementsAre("sm_90"));
  EXPECT_THAT(units_in(file), ElementsAre("sm_90"));
}

std::string offload_record(const std::string& triple, const std::string& image) {
  std::string record("\x10\xff\x10\xad\x01");
  put<std::uint64_t>(record, 16, 32);
  put<std::uint64_t>(record, 40, 72);
  put<std::uint64_t>(record, 48, 2);
  record.resize(104);
  size_t slot = 72;
  for (const std::string& text : std::vector<std::string>{"triple", triple, "arch", "sm_86"}) {
    put<std::uint64_t>(record, std::exchange(slot, slot + 8), record.size());
    record += text + '\0';
  }
  put<std::uint64_t>(record, 56, record.size());
  put<std::uint64_t>(record, 64, image.size());
  put<std::uint64_t>(record, 8, record.size() + image.size());
  return record + image;
}

TEST(Offload, TheNvidiaRecordsOfAnObjectAreOneContainer) {
  const std::string nvidia = "nvptx64-nvidia-cuda";
  const std::string section =
      offload_record(nvidia, fake::cubin(80, "step")) + offload_record("amdgcn-amd-amdhsa", "x") +
      offload_record(nvidia, fake::ptx(80, "step")) + offload_record(nvidia, "BC\xc0\xde");
  EXPECT_THAT(units_in(fake::elf({{".llvm.offloading", section}})),
              ElementsAre("sm_80 compute_80 lto_86"));
}

TEST(Ptx, OnlyDefinitionsAreCode) {
  EXPECT_FALSE(ptx_has_code("// .entry a\n/* .func b */ .file 1 \".global\" .extern .func c();"));
  EXPECT_TRUE(ptx_has_code(".extern .func c();\n.global .u32 counter;"));
  EXPECT_THAT(ptx_kernels(".func f(){}\n.visible .entry _Z1av(\n){}.entry b{}"),
              ElementsAre(Field(&Kernel::symbol, "_Z1av"), Field(&Kernel::symbol, "b")));
}

TEST(Ptx, AnAssemblersVersionDirectiveIsNotPtx) {
  EXPECT_FALSE(is_ptx(".version \"01.01\"\n"));
  EXPECT_TRUE(is_ptx("//\r\n.version 8.0\r\n"));
}

TEST(Demangle, GivesTheQualifiedName) {
  EXPECT_EQ(demangle("_Z4stepPi"), "step");
  EXPECT_EQ(demangle("_ZL4stepPi"), "step");
  EXPECT_EQ(demangle("_Z4step5Shape"), "step");
  EXPECT_EQ(demangle("_ZN2at6native6reduceILi512EEEvT_"), "at::native::reduce");
  EXPECT_EQ(
      demangle("__nv_static_22__4e8a2ff9_4_s_cu__Z1fv__ZN33_GLOBAL__N__4e8a2ff9_4_s_cu__Z1fv2akEv"),
      "(anonymous namespace)::ak");
  EXPECT_EQ(demangle("plain_c_name"), "plain_c_name");
  EXPECT_EQ(demangle("_Z99short"), "_Z99short");
}

TEST(LibraryNames, NvidiasAreKnownByTheirWholeStem) {
  for (const char* name : {"libcublasLt.so.13", "cublas64_12.dll", "libcufft_static_nocallback.a",
                           "libcudnn_engines_precompiled.so.9", "libcusparse-1a2b3c4d.so.12"}) {
    EXPECT_TRUE(find_nvidia_library(name)) << name;
  }
  for (const char* name : {"libcublas_helpers.so", "libtorch_cuda.so", "libcudnn_mine.so", ""}) {
    EXPECT_FALSE(find_nvidia_library(name)) << name;
  }
}

TEST(LibraryNames, TheRuntimesNameGivesItsToolkit) {
  for (const auto& [name, toolkit] :
       std::vector<std::pair<std::string, std::string>>{{"libcudart.so.13", "13.0"},
                                                        {"libcudart.so.10.2", "10.2"},
                                                        {"libcudart-9335f6a2.so.12", "12.0"},
                                                        {"libcudart-45da57e3.so.12.1.105", "12.1"},
                                                        {"cudart64_12.dll", "12.0"},
                                                        {"cudart64_110.dll", "11.0"},
                                                        {"CUDART32_92.DLL", "9.2"},
                                                        {"libcudart.so", "0.0"},
                                                        {"libcublas.so.12", "0.0"}}) {
    EXPECT_EQ(to_string(toolkit_of_runtime(name).value_or(Version{})), toolkit) << name;
  }
}

TEST(LoaderCache, IsReadWithOrWithoutAnOldTableAndIgnoredIfDamaged) {
  std::string cache = "glibc-ld.so.cache1.1";
  put<std::uint32_t>(cache, 20, 1);
  put<std::uint32_t>(cache, 52, 77);
  put<std::uint32_t>(cache, 56, 72);
  cache.resize(72);
  cache += "/opt/liba.so";
  const std::string with_old = std::string("ld.so-1.7.0\0\0\0\0\0", 16) + cache;
  EXPECT_THAT(look_up_in_loader_cache(Bytes(cache), "liba.so"), ElementsAre("/opt/liba.so"));
  EXPECT_THAT(look_up_in_loader_cache(Bytes(with_old), "liba.so"), ElementsAre("/opt/liba.so"));
  EXPECT_THAT(look_up_in_loader_cache(Bytes(cache), "libb.so"), IsEmpty());
  EXPECT_THAT(look_up_in_loader_cache(Bytes(cache.substr(0, 60)), "liba.so"), IsEmpty());
}

}  // namespace
}  // namespace cudacompat
