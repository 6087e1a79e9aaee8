#include "matrix/rules/assessor.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "matrix/rules/list_rules.hpp"
#include "matrix/rules/needs.hpp"

namespace cudacompat {
namespace {

bool has_code(const Code& code) { return !code.units.empty() || code.needs.nvrtc; }

std::vector<std::vector<size_t>> group_variants(const std::vector<Code>& codes) {
  std::map<std::pair<std::string_view, std::string>, std::vector<size_t>> by_key;
  for (size_t index = 0; index < codes.size(); ++index) {
    const Code& code = codes[index];
    if (code.package.id.empty() || code.is_loose) continue;
    by_key[{code.package.id, variant_key(code)}].push_back(index);
  }
  std::vector<std::vector<size_t>> groups;
  for (auto& [key, group] : by_key) {
    if (group.size() > 1) groups.push_back(std::move(group));
  }
  return groups;
}

int rank_of(Support support) {
  constexpr Support best_first[] = {Support::native, Support::jit, Support::unknown,
                                    Support::partial, Support::none};
  return static_cast<int>(std::find(std::begin(best_first), std::end(best_first), support) -
                          best_first);
}

}  // namespace

// The work for one GPU.
class Assessor::Round {
 public:
  Round(const Assessor& input, const TargetGpu& target)
      : input_(input), codes_(input.codes_), result_{target} {
    for (const Code& code : codes_) {
      const bool in_container = code.image && target.gpu != nullptr;
      const std::string& name = in_container ? code.image->name : no_image_;
      auto start = starts_.find(name);
      if (start == starts_.end()) {
        start = starts_
                    .emplace(name, in_container ? start_container(*code.image, target)
                                                : ContainerStart{target})
                    .first;
      }
      start_of_.push_back(&start->second);
      choices_.push_back(target.gpu ? choose_images(code, start->second.inside)
                                    : std::vector<Choice>{});
    }
    if (input.has_specific_targets_ && target.gpu != nullptr) gather_specialisation();
  }

  GpuAssessment run() {
    assess_all(true);
    // Nothing excuses a GPU on which no code runs.
    if (!anything_may_run_ && !result_.fails()) assess_all(false);
    return std::move(result_);
  }

 private:
  // A package shows what its files do. Outside one, a library is seen with all that its users load.
  void gather_specialisation() {
    std::vector<Specialisation> own(codes_.size());
    for (size_t index = 0; index < codes_.size(); ++index) {
      const std::vector<Unit>& units = codes_[index].units;
      for (size_t unit = 0; unit < units.size(); ++unit) {
        const bool repeats = unit > 0 && units[unit].role == units[unit - 1].role &&
                             units[unit].images == units[unit - 1].images;
        if (!repeats)
          own[index].add(codes_[index], units[unit], choices_[index][unit].image != nullptr);
      }
    }
    specialisation_.resize(codes_.size());
    for (size_t index = 0; index < codes_.size(); ++index) {
      specialisation_[input_.packages_[index]].add(own[index]);
      Specialisation process = own[index];
      for (const size_t loaded : codes_[index].loads) process.add(own[loaded]);
      for (const size_t loaded : codes_[index].loads) {
        if (codes_[loaded].package.id.empty()) specialisation_[loaded].add(process);
      }
    }
  }

  template <typename Test>
  bool any_in_package_of(size_t index, const Test& test) const {
    for (size_t other = input_.packages_[index]; other < codes_.size(); ++other) {
      if (other != index && input_.packages_[other] == input_.packages_[index] && test(other))
        return true;
    }
    return false;
  }

  Assessment assess_one(size_t index, bool may_excuse, bool other_variant_runs) const {
    const Code& code = codes_[index];
    if (!input_.buildable_[index]) return {&code, false};
    GapContext context{input_.policy_.allow_partial, {}, may_excuse, other_variant_runs};
    if (!specialisation_.empty()) context.specialisation = specialisation_[input_.packages_[index]];
    context.package_has_other_code = !code.is_loose || any_in_package_of(index, [&](size_t other) {
      return !codes_[other].units.empty() && !codes_[other].is_nvidias();
    });
    return assess_code(code, *start_of_[index], choices_[index], context, input_.policy_,
                       input_.kind_ == DeviceCodeKind::compiled_at_run_time);
  }

  // A package for several systems has files for each.
  bool is_for_other_system(size_t index) const {
    const auto is_foreign = [&](size_t code) {
      return result_.codes[code].find(Cause::wrong_platform);
    };
    return is_foreign(index) && any_in_package_of(index, [&](size_t other) {
             return codes_[other].needs.os && has_code(codes_[other]) && !is_foreign(other) &&
                    !result_.codes[other].excused;
           });
  }

  // Less is better. A variant is as good as the worst of what it loads.
  auto rank(size_t index, bool oldest_first) const {
    const Assessment& own = result_.codes[index];
    bool fails = own.fails();
    Driver floor = own.oldest_driver;
    for (const size_t loaded : codes_[index].loads) {
      fails = fails || result_.codes[loaded].fails();
      floor = newer_of(floor, result_.codes[loaded].oldest_driver);
    }
    const bool lacks_library = own.find(Cause::library_missing) != nullptr;
    const int support = own.excused || !has_code(codes_[index]) ? 5 : rank_of(own.effect);
    return std::make_tuple(!floor.cuda || own.excused, fails, oldest_first ? 0 : support,
                           !oldest_first && lacks_library, floor.cuda.value_or(Version{}));
  }

  std::vector<size_t> choose_variants(bool oldest_first) const {
    std::vector<size_t> stand_ins(codes_.size());
    for (size_t index = 0; index < codes_.size(); ++index) stand_ins[index] = index;
    for (const std::vector<size_t>& group : input_.variant_groups_) {
      const size_t best = *std::min_element(group.begin(), group.end(), [&](size_t a, size_t b) {
        return rank(a, oldest_first) < rank(b, oldest_first);
      });
      for (const size_t member : group) stand_ins[member] = best;
    }
    return stand_ins;
  }

  std::vector<bool> codes_in_use(const std::vector<size_t>& stand_ins) const {
    std::vector<bool> in_use(codes_.size());
    for (size_t index = 0; index < codes_.size(); ++index) {
      if (!input_.is_root_[index] || stand_ins[index] != index || is_for_other_system(index))
        continue;
      in_use[index] = true;
      if (result_.codes[index].excused) continue;
      for (const size_t loaded : codes_[index].loads) in_use[loaded] = true;
    }
    return in_use;
  }

  void assess_all(bool may_excuse) {
    result_.codes.clear();
    for (size_t index = 0; index < codes_.size(); ++index) {
      result_.codes.push_back(assess_one(index, may_excuse, false));
    }
    result_.stand_ins = choose_variants(false);
    const std::vector<bool> in_use = codes_in_use(result_.stand_ins);
    // Another variant may need an older driver than the best one does.
    const std::vector<bool> in_oldest_use =
        input_.variant_groups_.empty() ? in_use : codes_in_use(choose_variants(true));
    result_ = {result_.target, std::move(result_.codes), std::move(result_.stand_ins)};
    anything_may_run_ = result_.target.gpu == nullptr;
    for (size_t index = 0; index < codes_.size(); ++index) {
      Assessment& assessment = result_.codes[index];
      const size_t stand_in = result_.stand_ins[index];
      if (in_use[index] && stand_in != index) {
        assessment = assess_one(index, may_excuse, result_.codes[stand_in].runs);
      }
      if (in_use[index]) add_evidence(assessment);
      assessment.counts = assessment.counts && in_use[index] && !codes_[index].is_background;
      if (in_oldest_use[index] && !codes_[index].is_background) {
        result_.oldest_driver = newer_of(result_.oldest_driver, assessment.oldest_driver);
      }
    }
    conclude();
  }

  // NVIDIA's libraries run almost anywhere, so they speak only for an input that has nothing else.
  bool speaks_for_input(const Code& code) const {
    if (code.provenance == Provenance::nvidia_optional) return false;
    if (input_.kind_ == DeviceCodeKind::own) return !code.is_nvidias() && !code.units.empty();
    return has_code(code) || input_.kind_ == DeviceCodeKind::none;
  }

  void add_evidence(const Assessment& assessment) {
    const Code& code = *assessment.code;
    if (!speaks_for_input(code) || code.stands_alone) return;
    anything_may_run_ = anything_may_run_ || assessment.runs || assessment.find(Cause::unjudgeable);
  }

  void conclude() {
    std::optional<Support> worst;
    for (const Assessment& assessment : result_.codes) {
      if (!assessment.counts) continue;
      worst = worse_of(worst.value_or(Support::native), assessment.effect);
      const bool speaks = speaks_for_input(*assessment.code);
      result_.runs = result_.runs || (speaks && assessment.runs);
      result_.judged = result_.judged || assessment.fails() ||
                       (speaks && assessment.support != Support::unknown);
    }
    result_.support = result_.judged ? *worst : Support::unknown;
    if (result_.support == Support::native &&
        input_.kind_ == DeviceCodeKind::compiled_at_run_time) {
      result_.support = Support::jit;
    }
  }

  const Assessor& input_;
  const std::vector<Code>& codes_;
  GpuAssessment result_;
  const std::string no_image_;
  std::map<std::string, ContainerStart> starts_;
  std::vector<const ContainerStart*> start_of_;
  std::vector<std::vector<Choice>> choices_;
  std::vector<Specialisation> specialisation_;
  bool anything_may_run_ = false;
};

bool GpuAssessment::fails() const {
  return std::any_of(codes.begin(), codes.end(),
                     [](const Assessment& code) { return code.counts && code.fails(); });
}

DeviceCodeKind device_code_in(const std::vector<Code>& codes) {
  DeviceCodeKind kind = DeviceCodeKind::none;
  bool has_nvrtc = false;
  for (const Code& code : codes) {
    if (code.is_background) continue;
    has_nvrtc = has_nvrtc || code.needs.nvrtc;
    if (loads_modules(code)) kind = std::max(kind, DeviceCodeKind::unseen);
    if (code.units.empty()) continue;
    kind = std::max(kind, code.provenance == Provenance::nvidia_optional ? DeviceCodeKind::unseen
                          : code.is_nvidias()                            ? DeviceCodeKind::nvidias
                                                                         : DeviceCodeKind::own);
  }
  return has_nvrtc && kind != DeviceCodeKind::own ? DeviceCodeKind::compiled_at_run_time : kind;
}

Assessor::Assessor(const std::vector<Code>& codes, Policy policy)
    : codes_(codes),
      policy_(std::move(policy)),
      kind_(device_code_in(codes)),
      is_root_(codes.size(), true),
      variant_groups_(group_variants(codes)) {
  std::map<std::string_view, size_t> first_of_package;
  for (size_t index = 0; index < codes.size(); ++index) {
    const Code& code = codes[index];
    buildable_.push_back(can_be_built(code));
    packages_.push_back(code.package.id.empty()
                            ? index
                            : first_of_package.emplace(code.package.id, index).first->second);
    has_specific_targets_ = has_specific_targets_ ||
                            (!code.is_nvidias() && std::any_of(code.units.begin(), code.units.end(),
                                                               has_specific_target));
    if (code.provenance != Provenance::named || code.is_background) continue;
    for (const size_t loaded : code.loads)
      is_root_[loaded] = codes[loaded].provenance == Provenance::named;
  }
}

GpuAssessment Assessor::assess(const TargetGpu& target) const { return Round(*this, target).run(); }

}  // namespace cudacompat
