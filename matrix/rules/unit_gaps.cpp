#include "matrix/rules/unit_gaps.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "matrix/rules/kernel_stubs.hpp"
#include "matrix/tables/architectures.hpp"

namespace cudacompat {
namespace {

constexpr int no_image_error = 209;

// An object's LTO IR is yet to become a cubin, for targets that only the link will choose.
bool depends_on_link(const Unit& unit, const Choice& choice, Capability gpu) {
  if (choice.image != nullptr && choice.image->kind == ImageKind::cubin) return false;
  return std::any_of(unit.images.begin(), unit.images.end(), [&](const Image& image) {
    const Capability own = image.arch.capability();
    return image.kind == ImageKind::lto && !(gpu < own) &&
           (choice.image == nullptr || own.major_number() == gpu.major_number());
  });
}

const DriverReply* reply_for(const Unit& unit, const TargetGpu& target) {
  if (!target.driver_is_installed || !target.machine->is_local) return nullptr;
  for (const DriverReply& reply : unit.replies) {
    if (reply.gpu == target.gpu->capability) return &reply;
  }
  return nullptr;
}

Choice choose_for(const Code& code, const Unit& unit, const TargetGpu& target) {
  Choice choice = choose_image(unit.images, code.toolkit, target);
  if (depends_on_link(unit, choice, target.gpu->capability)) choice = {nullptr, Cause::unjudgeable};
  const DriverReply* reply = reply_for(unit, target);
  if (reply == nullptr) return choice;
  const bool was_open = choice.obstacle == Cause::none || choice.obstacle == Cause::unjudgeable;
  if (reply->error == 0) {
    choice.obstacle = was_open ? Cause::none : Cause::loaded_against_rules;
    choice.unconfirmed = false;
  } else if (was_open) {
    const bool settles_doubt = choice.unconfirmed || choice.image == nullptr;
    choice = settles_doubt && reply->error == no_image_error
                 ? Choice{}
                 : Choice{choice.image, Cause::load_failed};
  }
  return choice;
}

bool loads(const Choice& choice) {
  return choice.obstacle == Cause::none || choice.obstacle == Cause::loaded_against_rules;
}

// Less is better: machine code, then PTX, then a pair that no launch has confirmed.
int doubt_of(const Choice& choice) {
  if (!loads(choice))
    return choice.image != nullptr ? 4 : choice.obstacle == Cause::unjudgeable ? 5 : 6;
  if (choice.image == nullptr || choice.image->content == Content::empty) return 0;
  return choice.unconfirmed ? 3 : choice.image->kind == ImageKind::ptx ? 2 : 1;
}

bool is_better(const Choice& a, const Choice& b) {
  return doubt_of(a) != doubt_of(b) ? doubt_of(a) < doubt_of(b) : a.cuda_needed < b.cuda_needed;
}

Severity severity_under(Intent intent) {
  if (intent == Intent::none) return Severity::error;
  return intent == Intent::declared || intent == Intent::nvidia ? Severity::note
                                                                : Severity::warning;
}

class UnitTally {
 public:
  UnitTally(const TargetGpu& target, const GapContext& context, Assessment& result)
      : target_(target), context_(context), result_(result), code_(*result.code) {}

  Version weigh(const std::vector<Choice>& choices) {
    for (const size_t index : units_that_count(choices)) add(code_.units[index], choices[index]);
    // Where all that runs is picked at run time, the best of it is all that is needed.
    if (needed_ == nullptr && best_optional_.second != nullptr) {
      require(*best_optional_.first, *best_optional_.second);
    }
    const bool only_strays_run = is_dropped_by(code_.toolkit, target_.gpu->capability) &&
                                 !gaps_.empty() && (code_.is_nvidias() || covered_ < gaps_.size());
    result_.runs = needed_ != nullptr && !only_strays_run && (covered_ != 0 || gaps_.empty());
    for (const auto& [unit, choice] : gaps_) add_gap(*unit, *choice);
    conclude();
    return cuda_needed_;
  }

 private:
  // The device runtime follows the program's own code, and of bare images the best one is loaded.
  std::vector<size_t> units_that_count(const std::vector<Choice>& choices) const {
    std::vector<size_t> counted;
    std::optional<size_t> best_bare;
    for (size_t index = 0; index < choices.size(); ++index) {
      const UnitRole role = code_.units[index].role;
      if (role == UnitRole::bare) {
        if (!best_bare || is_better(choices[index], choices[*best_bare])) best_bare = index;
      } else if (role != UnitRole::device_runtime) {
        counted.push_back(index);
      }
    }
    if (best_bare) counted.push_back(*best_bare);
    if (counted.empty() && !choices.empty()) counted.push_back(0);
    return counted;
  }

  // Such a unit may fail for any reason, and so asks nothing of the driver.
  Intent intent_for_any_failure(const Unit& unit) const {
    if (code_.is_nvidias() || unit.role == UnitRole::nvidia) return Intent::nvidia;
    return is_declared(code_, unit, context_.allow_partial) ? Intent::declared : Intent::none;
  }

  Intent intent_for(const Unit& unit, const Choice& choice) const {
    if (code_.is_nvidias()) return result_.runs || has_unjudged_ ? Intent::nvidia : Intent::none;
    if (!context_.may_excuse) return Intent::none;
    if (const Intent intent = intent_for_any_failure(unit); intent != Intent::none) return intent;
    if (choice.obstacle != Cause::no_image) return Intent::none;
    if (unit.role == UnitRole::bare || context_.other_variant_runs) return Intent::variants;
    const bool is_specialised =
        (unit.role == UnitRole::narrowed && fitting_ != 0) || context_.specialisation.excuses(unit);
    return is_specialised ? Intent::specialised : Intent::none;
  }

  void add(const Unit& unit, const Choice& choice) {
    const bool is_optional = intent_for_any_failure(unit) != Intent::none;
    if (choice.obstacle == Cause::unjudgeable) {
      has_unjudged_ = true;
      return note(Cause::unjudgeable, code_.is_nvidias() ? Severity::note : Severity::warning,
                  unit);
    }
    if (choice.image != nullptr) ++fitting_;
    if (!loads(choice)) return gaps_.push_back({&unit, &choice});
    if (choice.obstacle != Cause::none)
      note(choice.obstacle, Severity::warning, unit, choice.image);
    const bool is_empty = choice.image != nullptr && choice.image->content == Content::empty;
    if (!is_empty) ++covered_;
    if (!is_optional) {
      require(unit, choice);
      if (is_empty) note(Cause::empty_image, Severity::warning, unit, choice.image);
      add_kernel_stubs(unit, choice.image, target_.gpu->capability, context_.allow_partial,
                       result_);
    } else if (!is_empty && (!best_optional_.second || is_better(choice, *best_optional_.second))) {
      best_optional_ = {&unit, &choice};
    }
  }

  // Of the units that run, the least certain one speaks for them all.
  void require(const Unit& unit, const Choice& choice) {
    cuda_needed_ = std::max(cuda_needed_, choice.cuda_needed);
    if (needed_ == nullptr || doubt_of(choice) > doubt_of(*needed_)) needed_ = &choice;
    const Severity severity = code_.is_nvidias() ? Severity::note : Severity::warning;
    if (doubt_of(choice) == 2) note(Cause::jit_only, severity, unit, choice.image);
    if (doubt_of(choice) == 3)
      note(Cause::unconfirmed_image, Severity::warning, unit, choice.image);
  }

  void add_gap(const Unit& unit, const Choice& choice) {
    if (code_.is_loose && !context_.package_has_other_code && choice.obstacle == Cause::no_image) {
      has_unjudged_ = true;
      return note(Cause::no_loose_image, Severity::warning, unit);
    }
    const Intent intent = intent_for(unit, choice);
    Severity severity = severity_under(intent);
    const DriverReply* reply = reply_for(unit, target_);
    // An array may be a piece that the program links with others before it loads it.
    const bool is_array = unit.role == UnitRole::bare || unit.role == UnitRole::searched;
    if (choice.obstacle == Cause::load_failed && is_array) {
      severity = std::min(severity, Severity::warning);
    }
    if (severity == Severity::error) cuda_needed_ = std::max(cuda_needed_, choice.cuda_needed);
    worst_gap_ = std::max(worst_gap_.value_or(severity), severity);
    note(choice.obstacle, severity, unit, choice.image, intent, reply ? reply->error : 0);
  }

  void note(Cause cause, Severity severity, const Unit& unit, const Image* image = nullptr,
            Intent intent = Intent::none, int error = 0) {
    for (Problem& problem : result_.problems) {
      if (problem.cause != cause || problem.severity != severity || problem.intent != intent)
        continue;
      return problem.units.push_back(&unit);
    }
    result_.problems.push_back({cause, severity, intent, {&unit}, image, {}, error});
  }

  void conclude() {
    if (result_.runs) result_.image = needed_->image;
    const bool by_jit = result_.image != nullptr && result_.image->kind == ImageKind::ptx;
    const bool is_known = result_.runs && (covered_ != 0 || !has_unjudged_);
    const Support running = !is_known ? Support::unknown : by_jit ? Support::jit : Support::native;
    result_.support = result_.effect = running;
    if (!worst_gap_) return;
    result_.support = result_.runs || has_unjudged_ ? Support::partial : Support::none;
    result_.excused = result_.support == Support::none && worst_gap_ != Severity::error;
    if (worst_gap_ == Severity::error) result_.effect = result_.support;
    if (worst_gap_ == Severity::warning) result_.effect = Support::partial;
    if (worst_gap_ == Severity::note && result_.excused) result_.effect = Support::native;
  }

  using UnitChoice = std::pair<const Unit*, const Choice*>;

  const TargetGpu& target_;
  const GapContext& context_;
  Assessment& result_;
  const Code& code_;
  std::vector<UnitChoice> gaps_;
  UnitChoice best_optional_{};
  const Choice* needed_ = nullptr;
  std::optional<Severity> worst_gap_;
  Version cuda_needed_;
  size_t fitting_ = 0;
  size_t covered_ = 0;
  bool has_unjudged_ = false;
};

}  // namespace

std::vector<Choice> choose_images(const Code& code, const TargetGpu& target) {
  std::vector<Choice> choices;
  choices.reserve(code.units.size());
  for (const Unit& unit : code.units) choices.push_back(choose_for(code, unit, target));
  return choices;
}

Version weigh_units(const std::vector<Choice>& choices, const TargetGpu& target,
                    const GapContext& context, Assessment& assessment) {
  return UnitTally(target, context, assessment).weigh(choices);
}

std::vector<std::vector<const Unit*>> group_alike(const std::vector<Unit>& units) {
  std::vector<std::vector<const Unit*>> groups;
  std::map<std::pair<UnitRole, std::string>, size_t> places;
  for (const Unit& unit : units) {
    std::string images;
    for (const Image& image : unit.images) images += encode_image(image) + ' ';
    const size_t place = places.try_emplace({unit.role, images}, groups.size()).first->second;
    groups.resize(places.size());
    groups[place].push_back(&unit);
  }
  return groups;
}

}  // namespace cudacompat
