// Damaged, unreadable and oddly named files, alone and in folders.
#include <gtest/gtest.h>

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

void expect_unreadable(const std::string& path, const std::string& reason, Line line = Line()) {
  for (const char* command : {"inspect ", "check --gpu H100 "}) {
    tool(command + path)
        .refuses(concat(split(path, "/").back(), ": .*(", reason, ")"), line)
        .never("verdict: pass", line);
  }
}

TEST(DamagedFiles, EveryFormatCutShort) {
  auto files = every_host_format();
  for (const char* kind : {"fatbin", "cubin"}) files[kind] = device_code("90-real", {.kind = kind});
  for (const auto& [kind, path] : files) {
    const std::string content = read_file(path);
    for (const size_t size : {size_t{70}, content.size() / 2, content.size() - 3}) {
      SCOPED_TRACE(concat(kind, " cut to ", size));
      expect_unreadable(write(path, content.substr(0, size)), "truncated");
    }
    write(path, content);
  }
}

TEST(DamagedFiles, PtxCutShort) {
  const std::string ptx = read_file(device_code("90-virtual", {.kind = "ptx"}));
  for (const char* end : {".target", "ret;"}) {
    expect_unreadable(write("cut.ptx", ptx.substr(0, ptx.find(end))), "truncated");
  }
}

TEST(DamagedFiles, ADamagedContainerOrImage) {
  const std::string packed = device_code("90-real", {.flags = "-Xfatbin=-compress-all"});
  const std::string whole = read_file(shared_library("libdemo.so", {packed}));
  for (const auto& [what, offset] :
       {std::pair{"magic", 0}, {"size", 12}, {"entry", 20}, {"image", 80}, {"body", 90}}) {
    SCOPED_TRACE(what);
    std::string content = whole;
    content.replace(whole.find(read_file(packed)) + offset, 4, 4, '\xff');
    expect_unreadable(write("libdemo.so", content), "corrupt");
  }
}

TEST(DamagedFiles, WhatIsNoBinary) {
  must("mkfifo pipe && ln -s loop loop");
  expect_unreadable("absent", "No such file");
  expect_unreadable("pipe", "not a regular file");
  expect_unreadable("loop", "symbolic links");
  expect_unreadable(write("empty", ""), "empty");
  expect_unreadable(write("notes.so", join(Texts(9, "MZ is not enough. "), "")), "not a program");
}

TEST(DamagedFiles, AThinLibraryWithoutItsMember) {
  const std::string member = host_object({device_code("90-real")});
  static_library("libthin.a", {member}, "rcsT");
  fs::remove(member);
  expect_unreadable("libthin.a", "kernel.o: No such file");
}

TEST(DamagedFiles, AFileOrFolderThatMayNotBeRead) {
  shared_library("dist/libdemo.so", {device_code("90-real")});
  must("mkdir dist/closed && chmod 0 dist/*");
  // Root reads everything, until it gives that right up.
  const std::string as_user =
      must("id -u") == "0\n" ? "setpriv --bounding-set=-all --inh-caps=-all" : "";
  tool("inspect dist", as_user)
      .refuses("closed: Permission denied\n.*libdemo.so: Permission denied");
}

TEST(DamagedFiles, ALibraryPathThatIsNoFolder) {
  tool("inspect --library-path absent " + device_code("90-real")).refuses("absent is not a folder");
}

TEST(Folders, ADamagedFileDoesNotHideTheOthers) {
  const std::string good = shared_library("dist/sub/libgood.so", {device_code("90-real")});
  write("dist/libbad.so", read_file(good).substr(0, 500));
  write("dist/README", "words");
  must("mkfifo dist/pipe");
  check("dist")
      .exits(2)
      .covers({"libgood.so: native"})
      .has("unreadable/*/path", {"dist/libbad.so"})
      .never(R"("verdict": "pass")");
}

TEST(Folders, ADeadFileIsNamed) {
  shared_library("dist/libgood.so", {device_code("90-real")});
  const char* lfs_pointer =
      "version https://git-lfs.github.com/spec/v1\noid sha256:abc\nsize 123\n";
  for (const auto& [name, content] :
       {std::pair{"libk.so", ""}, {"k.whl", ""}, {"libk.so", lfs_pointer}}) {
    const std::string path = write(concat("dist/", name), content);
    tool("check dist --gpu H100").mentions(name);
    fs::remove(path);
  }
  fs::create_symlink("libk.so.1", "dist/libk.so");
  tool("check dist --gpu H100").mentions("libk.so");
}

TEST(Folders, LinksAreFollowedOnceAndLoopsEnd) {
  shared_library("tree/lib/libdemo.so.1", {device_code("90-real")});
  shared_library("linked/liblinked.so", {device_code("90-real")});
  shared_library("libunrelated.so", {device_code("80-real")});
  for (const auto& [link, target] : std::map<std::string, std::string>{
           {"tree/lib/libdemo.so", "libdemo.so.1"},
           {"tree/alias", "lib"},
           {"tree/lib/up", ".."},
           {"tree/above", ".."},
           {"tree/self", "self"},
           {"tree/dangling", "absent"},
           {"tree/out", "../linked"},
           {"linked/back", "../tree"},
       }) {
    fs::create_symlink(target, link);
  }
  check("tree").passes().has("coverage/*/subject",
                             {"tree/lib/libdemo.so.1", "tree/out/liblinked.so"});
}

TEST(Folders, NoNameFromAFileReachesTheTerminalRaw) {
  const std::string codes = "\x1b[2J\xc2\x9b\x07";
  const std::string old = read_file(device_code("80-real", {.source = kernel("ABCDEFG")}));
  const std::string member =
      host_object({write("old", replace_all(old, "ABCDEFG", codes))}, codes + ".o");
  static_library("dist/" + codes + ".a", {member, host_object({device_code("90")})});
  shared_library("dist/libapp.so", {}, {.needs = quote(shared_library("lib" + codes + ".so", {}))});
  write("dist/" + codes + ".so", "\177ELF");
  for (const char* command : {"inspect", "check --gpu H100"}) {
    for (const char* format : {"text", "json", "markdown", "html"}) {
      tool(concat(command, " dist --format ", format)).says("2J").never("\x1b|\x9b|\x07");
    }
  }
}

}  // namespace
}  // namespace cudacompat::test
