// Seeded random code, machines and policies.
#pragma once

#include <random>

#include "matrix/findings/phrases.hpp"
#include "matrix/rules/list_rules.hpp"
#include "matrix/tables/architectures.hpp"
#include "tests/matrix/support.hpp"

namespace cudacompat::test {

class Dice {
 public:
  bool one_in(unsigned count) { return engine_() % count == 0; }

  // Mostly from the newer half, where real builds are.
  template <typename Item>
  Item pick(const std::vector<Item>& items) {
    const size_t span = one_in(4) ? items.size() : (items.size() + 1) / 2;
    return items[items.size() - 1 - engine_() % span];
  }

  // One in twenty of the targets that the toolkit lacks gets in.
  ArchList list(Version toolkit) {
    ArchList list;
    while (list.entries.empty() || !one_in(3)) {
      const Arch arch{pick(architectures()).capability.number,
                      one_in(6) ? pick(variants_) : Variant::plain};
      if (!toolkit_supports(toolkit, arch).value_or(false) && !one_in(20)) continue;
      const bool cubin = !one_in(5);
      list.entries.push_back({arch, cubin, !cubin || one_in(2)});
    }
    if (toolkit >= Version{12, 8} && one_in(3)) list.packing.mode = CompressMode::size;
    return list;
  }

  // A list that is not built yet.
  Code code() {
    const Version toolkit = pick(released_toolkits());
    return code_of(list(toolkit), toolkit, "app");
  }

  // A built file whose units have lists of their own. Each is from the library "part<number>".
  Code file(const std::string& name, Version toolkit) {
    Code made{name, {}, Provenance::named, toolkit};
    while (made.units.empty() || (made.units.size() < 4 && !one_in(3))) {
      const Code part = code_of(list(toolkit), toolkit, "");
      if (!can_be_built(part)) continue;
      Unit unit = part.units.at(0);
      if (!made.units.empty() && one_in(2))
        unit.role = one_in(2) ? UnitRole::narrowed : UnitRole::dependency;
      unit.library = concat("part", made.units.size());
      unit.name = unit.library + ".cu";
      made.units.push_back(unit);
    }
    return made;
  }

  Machine machine() {
    const CudaRelease release = pick(cuda_releases());
    Machine made = described(pick(architectures()).capability.number,
                             one_in(4) ? "" : release.linux_driver.text,
                             one_in(4) ? Os::windows : Os::gnu_linux);
    if (one_in(10)) made.jit.forced_by = "CUDA_FORCE_PTX_JIT";
    if (one_in(10)) made.jit.disabled_by = "CUDA_DISABLE_PTX_JIT";
    return made;
  }

  // One with a driver that starts, as an application would find it.
  Machine real_machine() {
    Machine made = machine();
    while (!made.driver.is_known() ||
           driver_predates(with_cuda_version(made.driver), made.gpus[0]) ||
           driver_has_dropped(made.driver, made.gpus[0], made.os)) {
      made = machine();
    }
    made.described = false;
    made.is_local = true;
    if (one_in(8)) break_jit(made);
    return made;
  }

  Policy policy() {
    Policy made;
    for (const char* glob : {"part0", "part1", "part2", "*"}) {
      if (one_in(8)) made.allow_partial.emplace_back(glob);
    }
    return made;
  }

 private:
  // To try other draws, run the tests with --gtest_random_seed=N.
  std::mt19937 engine_{20270102U + static_cast<unsigned>(GTEST_FLAG_GET(random_seed))};
  std::vector<Variant> variants_{Variant::plain, Variant::plain, Variant::family,
                                 Variant::specific};
};

// For a failure's message.
inline std::string trace(const std::vector<Code>& codes, const std::vector<Machine>& machines,
                         const Policy& policy = {}) {
  std::string text = "allowed: " + join(policy.allow_partial, " ");
  for (const Code& code : codes) {
    text += concat('\n', code.subject, ", CUDA ", code.toolkit.value(), ':');
    for (const Unit& unit : code.units) {
      text += concat("\n  role ", static_cast<int>(unit.role), ':');
      for (const Image& image : unit.images) text += ' ' + encode_image(image);
    }
  }
  for (const Machine& machine : machines) {
    text += concat("\non ", describe(machine.gpus.at(0)), ", driver ", describe(machine.driver),
                   ' ', machine.os == Os::windows ? "Windows " : "", machine.jit.forced_by, ' ',
                   machine.jit.disabled_by, machine.evidence ? " broken JIT" : "");
  }
  return text;
}

}  // namespace cudacompat::test
