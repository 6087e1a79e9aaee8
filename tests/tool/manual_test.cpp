// Runs the commands and examples that the manual shows, and follows its links. The recipes are run
// in tests/packaging.
#include <gtest/gtest.h>

#include "tests/support/archives.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

struct Manual : testing::Test {
  void SetUp() override {
    copy(in_source("tests/package/project"), ".");
    pages = lines_of(
        must(concat("ls ", quote(in_source("README.md")), ' ', quote(in_source("docs")), "/*.md")));
    for (const std::string& page : pages) whole += read_file(page);
  }

  Texts blocks(const std::string& language) const { return blocks_in(whole, language); }

  static Texts blocks_in(const std::string& text, const std::string& language) {
    Texts found;
    const std::string fence = "\n```" + language + '\n';
    for (size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
      at += fence.size();
      found.push_back(text.substr(at, text.find("\n```", at) + 1 - at));
    }
    return found;
  }

  // The shell lines for these programs, whether indented, fenced, in YAML or in a Dockerfile.
  static Texts commands(const std::string& text, const std::string& programs) {
    Texts found;
    const std::string opening = "^( {4}|RUN | +- (run: )?| +script: |)";
    for (const std::string& line : lines_of(replace_all(text, "\\\n", ""))) {
      for (const std::string& program : split(programs, " ")) {
        for (const std::string& command : find_all(line, concat(opening, '(', program, " .*)")))
          found.push_back(command);
      }
    }
    return found;
  }

  // On an H100, with CUDA 12.9 and the installed package.
  static Outcome shell(const std::string& line) {
    return run(concat("export PATH=", quote(in_build("tests/prefix/bin")),
                      ":\"$PATH\" CUDACXX=", toolkit_program("nvcc", "12.9"),
                      " CMAKE_GENERATOR=Ninja GITHUB_STEP_SUMMARY=summary.md ",
                      "LD_LIBRARY_PATH=\"$DRIVER\" SCRIPTED_GPUS=H100:9.0; ", line));
  }

  Texts pages;
  std::string whole;
};

TEST_F(Manual, EachCommandPrintsTheLinesThatAreShown) {
  copy(in_source("examples"), "examples");
  int count = 0;
  Outcome latest;
  for (const std::string& line : lines_of(join(blocks("console"), ""))) {
    if (starts_with(line, "$ ")) {
      latest = shell(line.substr(2));
      ++count;
    } else if (trim(line) != "...") {
      latest.says(std::string(trim(line)));
    }
  }
  EXPECT_GT(count, 6);
}

TEST_F(Manual, EachCommandWithoutItsOutputSucceeds) {
  // The files that the manual's commands name.
  copy(cuda_library("wheel/libsolver.so", "-arch=all-major", "12.9"), "libsolver.so");
  copy("libsolver.so", "build/app");
  pack("dist/solver.whl", "wheel");
  shell("cudacompat inspect dist --format json | tee release-1.4.json >last-release.json").passes();
  shell("cudacompat doctor --save nodes/").passes();

  copy("libsolver.so", ".venv/libsolver.so");
  write(".venv/pyvenv.cfg", "");
  write("cudacompat.toml", blocks_in(read_file(in_source("docs/command-line.md")), "toml").at(0));
  write("node17.csv", "name, compute_cap, driver_version\nTesla T4, 7.5, 550.54.15\n");

  const Texts shown = commands(whole, "cudacompat");
  EXPECT_GT(shown.size(), 14U);
  for (const std::string& command : shown) shell(command).passes();
}

TEST_F(Manual, TheMatrixFile) {
  const Outcome cells =
      shell("cudacompat-matrix --list " +
            write("matrix.toml",
                  join(blocks_in(read_file(in_source("docs/ctest-driver.md")), "toml"), "\n")));
  EXPECT_EQ(find_all(cells.passes().output, "^toolkit=12\\.[49] ").size(), 8U);
}

TEST_F(Manual, ThePreflightExampleCompiles) {
  const Texts examples = blocks("cpp");
  ASSERT_EQ(examples.size(), 1U);
  const size_t end_of_include = examples[0].find('\n');
  write("start.cu",
        concat(examples[0].substr(0, end_of_include), "\n#include <cstdio>\nint main() {",
               examples[0].substr(end_of_include), "}"));
  shell(R"("$CUDACXX" -c start.cu -arch=sm_90 '-DCUDACOMPAT_BUILD="12.9/sm_90"' -I)" +
        quote(in_build("tests/prefix/share/cudacompat/probe/preflight/include")))
      .passes()
      .is_quiet();
}

TEST_F(Manual, EachCallOfTheCommandConfigures) {
  const std::string project = read_file("CMakeLists.txt");
  const std::string start = "find_package(CudaCompat REQUIRED)\ncudacompat_check";
  ASSERT_TRUE(contains(project, start + "()\n"));
  write("kernels.cu", launching_source());
  int count = 0;
  for (const std::string& block : blocks("cmake")) {
    if (!starts_with(block, start)) continue;
    write("CMakeLists.txt", replace_all(project, start + "()\n", block));
    shell("CUDA_VISIBLE_DEVICES= cmake -B build -DCMAKE_CUDA_ARCHITECTURES='75;80;90;100;120'")
        .passes();
    ++count;
  }
  EXPECT_GT(count, 1);
}

TEST_F(Manual, TheExampleProject) {
  shell(concat("CUDA_VISIBLE_DEVICES= cmake -B build -S ", quote(in_source("examples/saxpy")),
               " -DCMAKE_CUDA_COMPILER=", toolkit_program("nvcc")))
      .says("CudaCompat: saxpy: 75-real;80-real;90-real");
}

TEST_F(Manual, LinksLeadSomewhere) {
  for (const std::string& page : pages) {
    for (const std::string& link : find_all(read_file(page), R"(\]\(([^)#]+))")) {
      if (matches_glob(link, "http*:*")) continue;
      EXPECT_TRUE(fs::exists(fs::path(page).parent_path() / link)) << page << ": " << link;
    }
  }
}

}  // namespace
}  // namespace cudacompat::test
