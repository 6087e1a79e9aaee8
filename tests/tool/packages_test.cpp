// Wheels, tarballs and the like, whole and damaged.
#include <gtest/gtest.h>

#include <random>

#include "tests/support/archives.hpp"
#include "tests/support/background.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Packages : testing::Test {
  void SetUp() override {
    if (!HAS_LIBARCHIVE) skip("the tool was built without libarchive");
  }

  static void expect_refused(const std::string& content, const std::string& reason,
                             Line line = Line()) {
    const Outcome result = tool("check --gpu H100 " + write("bad-package", content));
    result.refuses(concat("bad-package.*: .*(", reason, ")"), line)
        .expect(result.seconds < 20, "a quick refusal", line);
  }

  static std::string noise(size_t size) {
    std::mt19937 random(1);
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
  }
};

TEST_F(Packages, EveryKindIsReadAndItsGapsAreNamed) {
  write("files/demo/README", "words");
  shared_library("files/demo/café/libdemo.so", {device_code("90-real"), device_code("80-real")});
  for (const std::string& package : pack_in_every_way("files")) {
    SCOPED_TRACE(package);
    const Outcome result = check(copy(package, "package"), "LC_ALL=C");
    result.covers({"libdemo.so: partial"}).explains("partial-coverage", "step");
    EXPECT_TRUE(contains(result.value("coverage/0/subject"), ":demo/café/libdemo.so"));
  }
}

TEST_F(Packages, ATarThatBeginsLikeAZipIsRead) {
  write("files/PKG-INFO", "Name: demo\n");
  shared_library("files/libk.so", {device_code("80-real")});
  must("tar -C files -cf sdist.tar PKG-INFO libk.so");
  tool("check sdist.tar --gpu H100").fails().mentions("arch-not-covered");
}

TEST_F(Packages, ZstdWithALongWindowOrALeadingSkippableFrameIsRead) {
  shared_library("files/libk.so", {device_code("80-real")});
  const std::string compress = program("zstd", "zstd") + " -q <" + pack("plain.tar", "files");
  write("long.tar.zst", must(compress + " --long=31"));
  write("frames.tar.zst", std::string("\x50\x2a\x4d\x18\4\0\0\0\0\0\0\0", 12) + must(compress));
  tool("check long.tar.zst --gpu H100").fails().mentions("arch-not-covered");
  tool("check frames.tar.zst --gpu H100").fails().mentions("arch-not-covered");
}

TEST_F(Packages, OneInAFolderAndACompressedFile) {
  shared_library("files/libdemo.so", {device_code("90-real")});
  pack("dist/demo.whl", "files");
  copy("files/libdemo.so", "dist/libdemo.so");
  must("gzip dist/libdemo.so " + write("dist/changelog", "words") + ' ' + write("dist/empty", ""));
  check("dist").passes().covers({"libdemo.so.gz: native", "libdemo.so: native"});
}

TEST_F(Packages, OneWithoutDeviceCodeFails) {
  write("files/demo/__init__.py", "");
  check(pack("demo.whl", "files")).finds({"no-device-code"});
}

TEST_F(Packages, DependenciesComeFromThePackageAndNeverFromTheHost) {
  shared_library("host/libdep_cuda.so", {device_code("80-real")});
  shared_library("files/app/libapp.so", {device_code("90-real")},
                 {.needs = "host/libdep_cuda.so", .rpath = fs::absolute("host")});
  check(pack("alone.tar", "files"), "LD_LIBRARY_PATH=$PWD/host").finds({"dependency-not-found"});
  check("alone.tar --library-path host").fails();
  shared_library("files/lib/libreal.so", {device_code("90-real")});
  fs::create_symlink("libreal.so", "files/lib/libdep_cuda.so");
  check(pack("whole.tar", "files")).finds({});
}

TEST_F(Packages, OneThatWasCutShort) {
  shared_library("files/a.so", {device_code("90-real")});
  write("files/data", noise(200'000));
  for (const std::string& package : pack_in_every_way("files")) {
    SCOPED_TRACE(package);
    for (const size_t size : {size_t{300}, fs::file_size(package) / 2}) {
      expect_refused(read_file(package).substr(0, size), "truncated|corrupt");
    }
  }
}

TEST_F(Packages, ACompressedOneThatLacksOnlyItsEnd) {
  shared_library("files/a.so", {device_code("90-real")});
  for (const std::string& package : pack_in_every_way("files")) {
    if (package == "demo.tar") continue;
    SCOPED_TRACE(package);
    expect_refused(read_file(package).substr(0, fs::file_size(package) - 5), "truncated|corrupt");
  }
}

TEST_F(Packages, ATarCutBetweenTwoFiles) {
  shared_library("files/a.so", {device_code("90-real")});
  const std::string tar = read_file(pack("demo.tar", "files"));
  expect_refused(tar.substr(0, (tar.find_last_not_of('\0') / 512 + 1) * 512), "truncated");
}

TEST_F(Packages, AWrongChecksum) {
  shared_library("files/a.so", {device_code("90-real")});
  const std::string zip = read_file(pack("demo.zip", "files"));
  const std::string checksum = zip.substr(14, 4);
  expect_refused(replace_all(zip, checksum, "\1\2\3\4"), "corrupt");
}

TEST_F(Packages, ADamagedMemberDoesNotHideTheOthers) {
  write("files/a.so",
        read_file(shared_library("files/b.so", {device_code("90-real")})).substr(0, 999));
  check(pack("demo.whl", "files"))
      .exits(2)
      .covers({"b.so: native"})
      .has("unreadable/*/path", {"demo.whl:a.so"});
}

TEST_F(Packages, OneThatIsEmptiedWhileItIsReadEndsInNoSignal) {
  shared_library("files/libk.so", {device_code("90-real")});
  write("files/data", noise(40 << 20));
  must("tar -C files -cf - data libk.so | gzip -1 >p.tgz");
  Background reader("exec cudacompat check p.tgz --gpu H100");
  reader.wait_until_it_reads("p.tgz");
  fs::resize_file("p.tgz", 0);
  EXPECT_LT(reader.wait(), 128);
}

TEST_F(Packages, NestingPastTheLimit) {
  copy(device_code("90-real"), "files/inner");
  for (int depth = 0; depth < 8; ++depth) copy(pack("deep.zip", "files"), "files/inner");
  check("deep.zip").passes();
  expect_refused(read_file(pack("deeper.zip", "files")), "nested deeper than the limit");
}

TEST_F(Packages, ADeclaredSizePastTheLimit) {
  fs::resize_file(write("zeros", ""), size_t{1} << 40);
  expect_refused(must("tar --format=pax -cf - zeros | head -c 1M | gzip"),
                 "expands past the limit");
}

TEST_F(Packages, AnUndeclaredSizePastTheLimit) {
  const std::string compress = " | " + program("zstd", "zstd");
  const Texts zeros(4000, must("head -c 16M /dev/zero" + compress));
  expect_refused(must("printf '\\177ELF'" + compress) + join(zeros, ""), "expands past the limit");
}

#if !HAS_LIBARCHIVE
TEST(WithoutLibarchive, APackageIsRefusedWithTheReason) {
  write("files/a", "");
  tool("inspect " + pack("demo.whl", "files")).refuses("demo.whl: .*built without libarchive");
}
#endif

}  // namespace
}  // namespace cudacompat::test
