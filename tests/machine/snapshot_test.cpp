#include "probe/snapshot/snapshot.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "matrix/model/input_error.hpp"
#include "probe/system/files.hpp"
#include "tests/machine/fake_system.hpp"

namespace cudacompat {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Snapshot : public FakeSystem {
 protected:
  Snapshot() {
    install(h100, "580.178.04");
    answer.cuda = {13, 0};
  }

  std::string healthy() {
    start_with({{"NVIDIA H100", {90}}});
    Machine machine = observe();
    machine.hosts = {"node17"};
    machine.jit.disabled_by = "CUDA_DISABLE_JIT";
    return write_snapshot(machine);
  }
};

std::string refusal_of(std::string_view text) {
  try {
    parse_snapshot(text, "n.json");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST_F(Snapshot, KeepsAHealthyMachine) {
  const Machine machine = parse_snapshot(healthy(), "n.json");
  EXPECT_THAT(machine.hosts, testing::ElementsAre("node17"));
  EXPECT_EQ(machine.gpus.at(0).capability.number, 90);
  EXPECT_EQ(machine.driver.version->text, "580.178.04");
  EXPECT_EQ(machine.jit.disabled_by, "CUDA_DISABLE_JIT");
  EXPECT_EQ(write_snapshot(machine), healthy());
}

TEST_F(Snapshot, KeepsTheDiagnosisOfABrokenOne) {
  add_library("/usr/local/cuda-12.9/compat", "575.57.08");
  setenv("LD_LIBRARY_PATH", "/usr/local/cuda-12.9/compat", 1);
  fail_with(803);
  const Machine stored = parse_snapshot(write_snapshot(observe()), "n.json");
  EXPECT_EQ(text_of(diagnosis_of(stored).findings.at(0)), text_of(diagnosis().findings.at(0)));
}

TEST_F(Snapshot, HoldsNoUserName) {
  add_library("/scratch/adalovelace-env/cuda-compat", "575.57.08");
  answer.load_error = "/home/adalovelace/libcuda.so.1: file too short";
  answer.printed = "cannot write to the cache of adalovelace";
  fail_with(803);
  Machine machine = observe();
  machine.evidence->nodes.at(0).group = "adalovelace";
  machine.evidence->installed_libraries.push_back({"C:\\Users\\AdaLovelace", "adalovelace"});
  EXPECT_THAT(lowercase(write_snapshot(machine)),
              AllOf(Not(HasSubstr("adalovelace")), HasSubstr("file too short"),
                    HasSubstr("<private>/cuda-compat/libcuda.so.575.57.08")));
}

TEST_F(Snapshot, CutShortAnywhere) {
  const std::string text = healthy();
  for (size_t size = 0; size + 1 < text.size(); ++size) {
    ASSERT_EQ(refusal_of(text.substr(0, size)), "n.json: the snapshot is cut short") << size;
  }
}

TEST_F(Snapshot, ErrorsNameTheFileAndTheCause) {
  const std::array<const char*, 3> edits[] = {
      {"_snapshot\":1", "_snapshot\":2", "newer format 2"},
      {"\"cudacompat_snapshot\"", "\"schema\"", "not a snapshot"},
      {"\"cc\":", "\"c\":", "'gpus.cc' is missing"},
      {"\"error\":", "\"x\":", "'evidence.answer.error' is missing"},
      {"\"9.0\"", "\"nine\"", "is not a compute capability"},
      {"\"linux\"", "\"beos\"", "'os' is none of linux, windows"},
      {"[\"node17\"]", "17", "'hosts' is not a list"},
      {"\"error\":0", "\"error\":1e999", "too large"},
      {"\"library\":{", "\"library\":null,\"x\":{", "'evidence.library' is null"},
      {"\"os\":", "os:", "not valid JSON"},
  };
  for (const auto& [from, to, cause] : edits) {
    EXPECT_THAT(refusal_of(replace_all(healthy(), from, to)),
                AllOf(StartsWith("n.json: "), HasSubstr(cause)));
  }
}

TEST_F(Snapshot, DeepNestingIsRefusedAndUnknownFieldsAreNot) {
  const std::string nested = std::string(100000, '[') + std::string(100000, ']');
  EXPECT_THAT(refusal_of(nested), HasSubstr("not a snapshot"));
  EXPECT_EQ(refusal_of("{\"later\":" + nested + ',' + healthy().substr(1)), "accepted");
}

std::string stored_file(const char* name) {
  return read_file(concat(SOURCE_FOLDER "/tests/data/stored/", name));
}

TEST(StoredSnapshot, OfFormat1OpensWhole) {
  for (const char* name : {"h200.json", "no-ptx-compiler.json"}) {
    const auto stored = nlohmann::json::parse(stored_file(name)).flatten();
    const auto kept =
        nlohmann::json::parse(write_snapshot(parse_snapshot(stored_file(name), name))).flatten();
    for (const auto& [path, value] : stored.items()) {
      if (value.is_string() && starts_with(value.get<std::string>(), "/c")) continue;  // private
      EXPECT_EQ(kept.at(path), value) << name << path;
    }
  }
  EXPECT_FALSE(lacks_ptx_compiler(parse_snapshot(stored_file("h200.json"), "")));
  EXPECT_TRUE(lacks_ptx_compiler(parse_snapshot(stored_file("no-ptx-compiler.json"), "")));
}

// What a verdict rests on, or "refused".
std::string outcome_of(const nlohmann::json& snapshot) {
  if (refusal_of(snapshot.dump()) != "accepted") return "refused";
  const Machine machine = parse_snapshot(snapshot.dump(), "n.json");
  std::string outcome = concat(static_cast<int>(machine.os), machine.jit.disabled_by,
                               machine.driver.cuda.value_or(Version{}), machine.gpus.size());
  for (const auto& problem : diagnose(machine, false).problems) outcome += concat(problem.severity);
  return outcome;
}

TEST_F(Snapshot, LackingAFieldIsRefusedOrJudgedTheSame) {
  std::vector<std::string> texts{stored_file("no-ptx-compiler.json"), healthy()};
  answer.gpus.clear();
  for (const int error : {34, 100, 803, 999}) {
    fail_with(error);
    texts.push_back(write_snapshot(observe()));
  }
  size_t opened = 0;
  for (const std::string& text : texts) {
    const auto whole = nlohmann::json::parse(text);
    const auto leaves = whole.flatten();
    for (const auto& leaf : leaves.items()) {
      for (nlohmann::json::json_pointer at(leaf.key()); !at.empty(); at.pop_back()) {
        auto lacking = whole;
        if (!lacking[at.parent_pointer()].is_object()) continue;
        lacking[at.parent_pointer()].erase(at.back());
        const std::string outcome = outcome_of(lacking);
        EXPECT_THAT(outcome, testing::AnyOf("refused", outcome_of(whole))) << at.to_string();
        if (outcome != "refused") ++opened;
      }
    }
  }
  EXPECT_GT(opened, 50U);
}

}  // namespace
}  // namespace cudacompat
