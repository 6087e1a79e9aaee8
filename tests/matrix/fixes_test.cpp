// Seeded random builds and machines: each fix is carried out as its reader would, and judged again.
#include <algorithm>

#include "matrix/findings/fix_wording.hpp"
#include "matrix/model/vectors.hpp"
#include "tests/matrix/dice.hpp"

namespace cudacompat::test {
namespace {

Machine machine_after(const Solution& solution, Machine machine) {
  Driver newest;
  for (const Step& step : solution.steps) {
    if (step.remedy.kind == Remedy::Kind::environment) machine.jit = {};
    newest = newer_of(newest, step.remedy.driver.value_or(Driver{}));
  }
  if (newest.is_known()) machine.driver = std::move(newest);
  return machine;
}

// Another toolkit compiles every unit again, and takes Thor under its own number.
Code code_after(const Remedy& remedy, const RootCause& cause, const Code& code) {
  const Version toolkit = remedy.toolkit.value();
  if (code.list) return code_of(*remedy.list, toolkit, code.subject);
  Code rebuilt = code;
  rebuilt.toolkit = toolkit;
  for (size_t index = 0; index < code.units.size(); ++index) {
    const bool is_at_fault = std::any_of(
        cause.occurrences.begin(), cause.occurrences.end(), [&](const Occurrence& found) {
          return &found.code() == &code &&
                 (found.problem->units.empty() || holds(found.problem->units, &code.units[index]));
        });
    ArchList list = remedy.only_adds ? list_of(code.units[index].images) : *remedy.list;
    if (remedy.only_adds && is_at_fault) append(list.entries, remedy.list->entries);
    if (remedy.changes_packing) list.packing = remedy.list->packing;
    rebuilt.units[index].images = images_of(buildable_part(code, list, toolkit), toolkit);
  }
  return rebuilt;
}

std::vector<Code> codes_after(const Solution& solution, const RootCause& cause,
                              const std::vector<Code>& codes) {
  std::vector<Code> changed = codes;
  for (const Step& step : solution.steps) {
    for (const Code* code : step.codes) {
      changed.at(static_cast<size_t>(code - codes.data())) = code_after(step.remedy, cause, *code);
    }
  }
  return changed;
}

bool is_separate_build(const Solution& solution) {
  return std::any_of(solution.steps.begin(), solution.steps.end(),
                     [](const Step& step) { return step.remedy.separate_build; });
}

// Calls `check` with each solution that the judgement offers, and returns how many there were.
template <typename Check>
size_t for_each_fix(const std::vector<Code>& codes, const std::vector<Machine>& machines,
                    const Check& check) {
  const Judgement judgement(codes, machines);
  size_t count = 0;
  for (const RootCause& cause : root_causes(judgement)) {
    for (const Solution& solution : solutions_for(cause, judgement)) {
      const std::string text = fixes_for({solution}, cause).at(0).text;
      SCOPED_TRACE(trace(codes, machines) + "\nfix: " + text);
      EXPECT_EQ(contains(text, "separate build"), is_separate_build(solution));
      check(cause, solution, codes_after(solution, cause, codes));
      ++count;
    }
  }
  return count;
}

Verdict verdict_on(const std::vector<Code>& codes, const Machine& machine) {
  const std::vector<Machine> machines{machine};
  const Judgement judgement(codes, machines);
  return judgement.anywhere.fails() || judgement.gpus.at(0).fails() ? Verdict::fail : Verdict::pass;
}

TEST(Fixes, EveryFixPassesAndEveryFailureThatCanBeFixedHasOne) {
  Dice dice;
  size_t tried = 0;
  for (int round = 0; round < 3000 && !HasFailure(); ++round) {
    const std::vector<Code> codes{dice.code()};
    const std::vector<Machine> machines{dice.machine()};
    const bool plain_case =
        machines[0].jit.forced_by.empty() && machines[0].jit.disabled_by.empty();
    const size_t count =
        for_each_fix(codes, machines, [&](auto&, const Solution& solution, const auto& rebuilt) {
          EXPECT_EQ(verdict_on(rebuilt, machine_after(solution, machines[0])), Verdict::pass);
        });
    EXPECT_FALSE(count == 0 && plain_case && verdict_on(codes, machines[0]) == Verdict::fail)
        << trace(codes, machines);
    tried += count;
  }
  EXPECT_GT(tried, 2000U);
}

TEST(Fixes, ARebuildBreaksNoOtherMachineUnlessItSaysSo) {
  Dice dice;
  size_t tried = 0;
  for (int round = 0; round < 6000 && !HasFailure(); ++round) {
    const std::vector<Code> codes{
        round % 2 == 0 ? dice.code() : dice.file("app", dice.pick(released_toolkits()))};
    const Machine working = dice.machine();
    if (verdict_on(codes, working) != Verdict::pass) continue;
    tried += for_each_fix(
        codes, {working, dice.machine()},
        [&](auto&, const Solution& solution, const auto& rebuilt) {
          EXPECT_TRUE(is_separate_build(solution) || verdict_on(rebuilt, working) == Verdict::pass);
        });
  }
  EXPECT_GT(tried, 500U);
}

std::vector<Code> several_files(Dice& dice) {
  std::vector<Code> files{dice.file("app", dice.pick(released_toolkits()))};
  if (dice.one_in(3)) files.push_back(dice.file("libmesh.so", files[0].toolkit.value()));
  return files;
}

// Where there are several causes, a fix need only cure its own.
TEST(Fixes, InCodeOfSeveralUnitsEachCuresItsCause) {
  Dice dice;
  size_t tried = 0;
  for (int round = 0; round < 1500 && !HasFailure(); ++round) {
    const std::vector<Code> codes = several_files(dice);
    const std::vector<Machine> machines{dice.machine()};
    const Judgement before(codes, machines);
    const auto causes = root_causes(before);
    const auto errors = std::count_if(causes.begin(), causes.end(), [](const RootCause& cause) {
      return cause.problem().severity == Severity::error;
    });
    tried += for_each_fix(
        codes, machines,
        [&](const RootCause& cause, const Solution& solution, const auto& rebuilt) {
          const std::vector<Machine> changed{machine_after(solution, machines[0])};
          const Judgement after(rebuilt, changed);
          for (const Occurrence& found : cause.occurrences) {
            const Assessment& result = after.gpus.at(0).codes[found.index];
            if (errors == 1 && cause.problem().severity == Severity::error) {
              EXPECT_FALSE(result.fails());
            }
            for (const Problem& problem : result.problems) {
              if (problem.cause != cause.problem().cause || problem.intent != Intent::none)
                continue;
              EXPECT_FALSE(problem.units.empty());
              for (const Unit* unit : problem.units) {
                EXPECT_FALSE(holds(found.problem->units, &found.code().units.at(static_cast<size_t>(
                                                             unit - result.code->units.data()))));
              }
            }
          }
        });
  }
  EXPECT_GT(tried, 1000U);
}

TEST(Fixes, ThorsTargetsDoNotClashUnderTheirOtherNumber) {
  const ArchList list = buildable_part({}, parse_arch_list("110f;110"), {12, 9});
  EXPECT_TRUE(can_be_built(code_of(list, {12, 9}, "app")));
  EXPECT_EQ(list.entries.size(), 2U);
}

// Also for GPUs that the user did not name.
TEST(Fixes, NoneDropsATargetThatWorks) {
  Dice dice;
  size_t tried = 0;
  for (int round = 0; round < 500 && !HasFailure(); ++round) {
    const std::vector<Code> codes = round % 2 == 0 ? several_files(dice) : std::vector{dice.code()};
    if (!can_be_built(codes[0])) continue;
    tried += for_each_fix(
        codes, {dice.machine()}, [&](auto&, const Solution& solution, const auto& rebuilt) {
          for (size_t file = 0; file < codes.size() && !is_separate_build(solution); ++file) {
            for (size_t index = 0; index < codes[file].units.size(); ++index) {
              for (const Image& image : codes[file].units[index].images) {
                const Capability gpu =
                    renamed_arch(image.arch) ? Capability{110} : image.arch.capability();
                EXPECT_NE(
                    choose_image(rebuilt[file].units[index].images, rebuilt[file].toolkit, gpu)
                        .image,
                    nullptr)
                    << to_string(image);
              }
            }
          }
        });
  }
  EXPECT_GT(tried, 300U);
}

TEST(Fixes, ADriverIsOfferedOnlyWhereItIsNeededAndDrivesTheGpu) {
  Dice dice;
  size_t offered = 0;
  for (int round = 0; round < 2000 && !HasFailure(); ++round) {
    const std::vector<Machine> machines{dice.machine()};
    const Machine& machine = machines[0];
    for_each_fix(several_files(dice), machines,
                 [&](const RootCause& cause, const Solution& solution, const auto& rebuilt) {
                   if (!solution.steps.front().remedy.driver) return;
                   ++offered;
                   const std::vector<Machine> updated{machine_after(solution, machine)};
                   const Judgement after(rebuilt, updated);
                   EXPECT_FALSE(driver_has_dropped(updated[0].driver, machine.gpus[0], machine.os));
                   bool was_needed = false;
                   for (const Occurrence& found : cause.occurrences) {
                     was_needed = was_needed || assess_on(rebuilt[found.index], machine).fails();
                     for (const Problem& problem : after.gpus.at(0).codes[found.index].problems) {
                       EXPECT_TRUE(problem.severity != Severity::error || !problem.units.empty())
                           << "the driver is still at fault";
                     }
                   }
                   EXPECT_TRUE(was_needed);
                 });
  }
  EXPECT_GT(offered, 100U);
}

}  // namespace
}  // namespace cudacompat::test
