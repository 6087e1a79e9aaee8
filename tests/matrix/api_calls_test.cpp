// The table of calls against the headers and libraries of the toolkits that are installed.
#include "matrix/tables/api_calls.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <set>

#include "probe/binary/elf.hpp"
#include "probe/system/files.hpp"
#include "probe/system/process.hpp"
#include "tests/matrix/support.hpp"

namespace cudacompat::test {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

// The table leaves older driver calls out.
constexpr Version first_dated{10, 0};

std::optional<Version> version_of(const fs::path& toolkit) {
  if (!fs::exists(toolkit / "include/cudaTypedefs.h")) return std::nullopt;
  const std::vector<std::string> words = split(read_file(toolkit / "include/cuda.h"), " \t\r\n");
  for (size_t index = 2; index < words.size(); ++index) {
    if (words[index - 2] != "#define" || words[index - 1] != "CUDA_VERSION") continue;
    return Version::from_number(parse_number(words[index]).value());
  }
  return std::nullopt;
}

std::map<Version, fs::path> installed_toolkits() {
  std::vector<fs::path> roots;
  const char* named = std::getenv("CUDACOMPAT_TEST_TOOLKITS");
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(named != nullptr ? named : BUILD_FOLDER "/toolkits", absent)) {
    roots.push_back(entry.path());
    roots.push_back(entry.path() / "targets/x86_64-linux");  // where conda puts it
  }
  if (const auto nvcc = find_on_path("nvcc"))
    roots.push_back(fs::canonical(*nvcc).parent_path().parent_path());
  std::map<Version, fs::path> toolkits;
  for (const fs::path& root : roots) {
    if (const auto version = version_of(root)) toolkits.emplace(*version, root);
  }
  return toolkits;
}

// Empty if the toolkit lacks the library. It is read, and never loaded.
Names calls_in(const fs::path& toolkit, const std::string& library,
               bool (*is_call)(std::string_view)) {
  constexpr std::uint32_t dynamic_symbols = 11;
  Names names;
  for (const char* folder : {"lib", "lib64"}) {
    if (!fs::exists(toolkit / folder / library)) continue;
    const std::string file = read_file(toolkit / folder / library);
    const Elf elf{Bytes(file)};
    for (const ElfSection& section : elf.sections()) {
      if (section.type != dynamic_symbols) continue;
      const ElfSymbols symbols{section.bytes, elf.linked_bytes(section)};
      for (std::uint64_t index = 0; index < symbols.count(); ++index) {
        const std::string_view name = symbols.names.name_at(symbols.at(index).name);
        if (symbols.at(index).section != 0 && is_call(name)) names.emplace(name);
      }
    }
  }
  return names;
}

// The toolkit that each of these names does not have it yet.
const std::map<std::string, Version> released_late{
    {"PFN_cuGreenCtxGetId_v12090", {13, 0}},
    {"PFN_cuLaunchHostFunc_v13010", {13, 2}},
    {"PFN_cuStreamBeginCaptureToCig_v13010", {13, 2}},
    {"PFN_cuStreamEndCaptureToCig_v13010", {13, 2}}};

// PFN_cuCtxCreate_v11040 says that a form of cuCtxCreate came with CUDA 11.4.
std::map<std::string, std::set<Version>> forms_in_header(const fs::path& toolkit) {
  std::map<std::string, std::set<Version>> forms;
  const std::string header = read_file(toolkit / "include/cudaTypedefs.h");
  for (const std::string& word : split(header, " \t\r\n(),")) {
    const std::vector<std::string> parts = split(word, "_");
    if (parts.size() != 3 || parts[0] != "*PFN") continue;
    const auto late = released_late.find(word.substr(1));
    const Version cuda = late != released_late.end()
                             ? late->second
                             : Version::from_number(parse_number(parts[2].substr(1)).value());
    if (cuda >= first_dated) forms[parts[1]].insert(cuda);
  }
  return forms;
}

std::set<Version> forms_in_table(const std::string& call, Version toolkit) {
  std::set<Version> forms;
  for (const char* suffix : {"", "_v2", "_v3", "_v4", "_v5"}) {
    const Version cuda = first_cuda_with(call + suffix);
    if (cuda >= first_dated && cuda <= toolkit) forms.insert(cuda);
  }
  return forms;
}

class ApiCalls : public testing::Test {
 protected:
  void SetUp() override {
    if (!toolkits.empty()) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << "CI must install a CUDA toolkit";
    GTEST_SKIP() << "missing package: a CUDA toolkit";
  }

  const std::map<Version, fs::path> toolkits = installed_toolkits();
};

TEST_F(ApiCalls, EachDriverCallHasTheDatesOfItsTypedefs) {
  for (const auto& [toolkit, root] : toolkits) {
    const auto forms = forms_in_header(root);
    EXPECT_GT(forms.size(), 100U) << root;
    for (const auto& [call, dates] : forms) {
      EXPECT_EQ(join(forms_in_table(call, toolkit), " "), join(dates, " "))
          << call << " in " << root;
    }
  }
}

TEST_F(ApiCalls, NoCallIsDatedAfterAToolkitThatHasIt) {
  for (const auto& [toolkit, root] : toolkits) {
    Names calls = calls_in(root, concat("libcudart.so.", toolkit.major), is_runtime_call);
    EXPECT_GT(calls.size(), 300U) << root;
    calls.merge(calls_in(root, "stubs/libcuda.so", is_driver_call));
    for (const std::string& call : calls)
      EXPECT_LE(first_cuda_with(call), toolkit) << call << " in " << root;
  }
}

TEST_F(ApiCalls, ARuntimeCallIsDatedAfterTheLastToolkitThatLacksIt) {
  if (toolkits.size() < 2) GTEST_SKIP() << "needs two toolkits; scripts/test installs more";
  Names seen;
  Version previous;
  for (const auto& [toolkit, root] : toolkits) {
    for (const std::string& call :
         calls_in(root, concat("libcudart.so.", toolkit.major), is_runtime_call)) {
      if (!seen.insert(call).second || previous == Version{}) continue;
      EXPECT_GT(first_cuda_with(call), previous) << call << " is new in " << root;
    }
    previous = toolkit;
  }
}

TEST(ApiCallNames, AFormForThePerThreadStreamCameWithItsCall) {
  EXPECT_EQ(first_cuda_with("cuMemAllocAsync_ptsz"), (Version{11, 2}));
  EXPECT_EQ(first_cuda_with("cuInit"), Version{});
  EXPECT_FALSE(is_driver_call("cublasCreate"));
  EXPECT_FALSE(is_runtime_call("cudart_helper"));
}

}  // namespace
}  // namespace cudacompat::test
