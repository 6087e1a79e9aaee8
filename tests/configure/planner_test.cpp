// The planner, with a compiler that makes what its flags say.
#include "probe/cmake/configure/planner.hpp"

#include <gmock/gmock.h>

#include <atomic>

#include "matrix/lists/compiler_flags.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/model/input_error.hpp"
#include "probe/cmake/configure/settings.hpp"
#include "probe/system/files.hpp"

namespace cudacompat {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FakeCompiler : public ListCompiler {
 public:
  FakeCompiler() { setup.cuda = {"nvcc", {13, 0}}; }

  DryRun dry_run(const Flags& flags) const override {
    ++dry_runs;
    return {"", images_of(expand_list(sort_compiler_flags(flags).list, setup.cuda.toolkit),
                          setup.cuda.toolkit)};
  }
  std::vector<Gpu> native_gpus() const override { return {{"L4", {89}}}; }

  mutable std::atomic<int> dry_runs{0};
};

class Planning : public testing::Test {
 protected:
  using Fields = std::vector<std::pair<std::string, std::string>>;

  Planning() {
    request.project.fields = {{"folder", "/nowhere"}, {"CMAKE_CUDA_COMPILER", "nvcc"}};
    request.folders["/nowhere"].fields = {{"path", "/nowhere"}, {"CMAKE_CUDA_ARCHITECTURES", "90"}};
    request.checks.emplace_back();
  }

  // Later fields replace these.
  DescribedTarget& add_target(const std::string& name, const Fields& more = {},
                              bool has_cuda = true) {
    Fields fields{{"name", name},
                  {"SOURCE_DIR", "/nowhere"},
                  {"TYPE", "STATIC_LIBRARY"},
                  {"CUDA_ARCHITECTURES", "90"}};
    append(fields, more);
    return request.targets.emplace_back(
        DescribedTarget{{"target", fields}, std::vector<Record>(has_cuda ? 1 : 0)});
  }

  Plan plan() {
    Plan made = read_settings(request);
    plan_targets(request, TargetGraph(request), &compiler, made);
    return made;
  }

  std::string images_of_first_target() {
    const Plan made = plan();
    return join(made.code_of(made.targets.at(0)).units.at(0).images, " ");
  }

  Request request;
  FakeCompiler compiler;
};

TEST_F(Planning, TargetsWithTheSameFlagsShareADryRun) {
  add_target("odd", {{"CUDA_ARCHITECTURES", "80"}});
  add_target("a");
  add_target("b");
  EXPECT_THAT(plan().probed, ElementsAre(1, 0));
  EXPECT_EQ(compiler.dry_runs, 2);
}

TEST_F(Planning, ARepeatedOptionCountsWhereItFirstStands) {
  add_target("app", {{"CUDA_ARCHITECTURES", "OFF"},
                     {"COMPILE_OPTIONS", "-arch=sm_80;-arch=sm_100;-arch=sm_80"}});
  EXPECT_EQ(images_of_first_target(), "sm_100 compute_100");
}

TEST_F(Planning, NativeIsResolvedOnceForTheTestsToo) {
  add_target("app", {{"CUDA_ARCHITECTURES", "native"}});
  request.checks[0].fields = {{"ARCHITECTURES", "native"}};
  EXPECT_EQ(images_of_first_target(), "sm_89");
  EXPECT_EQ(plan().checks[0].intended.value().entries.at(0).arch, Arch{89});
}

TEST_F(Planning, CodeThatCMakeDoesNotCompileAsCudaIsLeftToTheBuild) {
  add_target("objects", {{"object_sources", "k.o"}}, false);
  add_target("wrapped", {{"COMPILE_OPTIONS", "$<$<COMPILE_LANGUAGE:CXX>:-arch=sm_90>"}}, false)
      .has_cxx_sources = true;
  add_target("plain", {{"COMPILE_OPTIONS", "-march=native"}}, false).has_cxx_sources = true;
  std::vector<bool> unseen;
  for (const PlannedTarget& target : plan().targets) unseen.push_back(target.has_unseen_code);
  EXPECT_THAT(unseen, ElementsAre(true, true, false));
}

TEST_F(Planning, ANamedHostTargetStandsForWhatItLinksUnlessThatIsExcluded) {
  add_target("host", {{"LINK_LIBRARIES", "a;$<LINK_LIBRARY:WHOLE_ARCHIVE,b,c>"}}, false);
  for (const char* name : {"a", "b", "c", "unlinked"}) add_target(name);
  request.checks[0].fields = {{"TARGETS", "host"}, {"EXCLUDE", "c"}};
  EXPECT_THAT(plan().checks[0].targets, ElementsAre(0, 1, 2));
  request.checks[0].fields = {{"TARGETS", "hots"}};
  EXPECT_THROW(plan(), InputError);
}

TEST_F(Planning, ARequiredListMustBeSomeTargets) {
  add_target("special", {{"CUDA_ARCHITECTURES", "100a"}});
  add_target("app");
  request.project.fields.emplace_back("CUDACOMPAT_REQUIRED_LIST", "90-real");
  EXPECT_FALSE(plan().override_fails);
  request.project.fields.emplace_back("CUDACOMPAT_REQUIRED_LIST", "80;90");
  EXPECT_TRUE(plan().override_fails);
}

TEST_F(Planning, APlanIsReadAsItWasWritten) {
  add_target("bytes \xff\n\"", {{"CUDA_ARCHITECTURES", "80;90a-real"}});
  add_target("unusable", {{"CUDA_ARCHITECTURES", "8.6"}});
  const Plan written = plan();
  const auto folder = std::filesystem::u8path(testing::TempDir()) / "cudacompat-plan";
  std::filesystem::create_directories(folder);
  write_file_atomically(folder / "plan", write_plan(written));
  const Plan read = read_plan(folder);
  std::filesystem::remove_all(folder);
  EXPECT_EQ(write_plan(read), write_plan(written));
  EXPECT_EQ(read.targets[0].name, written.targets[0].name);
  EXPECT_EQ(read.flag_sets[0].images, written.flag_sets[0].images);
  EXPECT_THAT(read.flag_sets[1].unusable_because, HasSubstr("8.6"));
}

TEST(ProjectOptions, AnOptionMustHoldTheListThatWasBuilt) {
  const std::vector<ProjectOption> options{
      {"K_ARCH_ARMV80", "ON"}, {"OTHER_ARCH", "x86_64"}, {"MY_ARCHS", "8.0 9.0+PTX"}};
  EXPECT_EQ(origin_among(options, {80, 90}).value().place, "MY_ARCHS");
  EXPECT_FALSE(origin_among(options, {80}));
  EXPECT_FALSE(origin_among(options, {86}));
}

}  // namespace
}  // namespace cudacompat
