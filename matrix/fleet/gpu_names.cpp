#include "matrix/fleet/gpu_names.hpp"

#include <algorithm>

#include "matrix/fleet/name_words.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/gpus.hpp"

namespace cudacompat {
namespace {

using Words = std::vector<std::string>;
using Models = std::vector<const GpuModel*>;

constexpr Capability first_with_laptop_namesakes{61};
constexpr size_t choices_shown = 8;

bool has_word(const Words& words, std::string_view word) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

Words without(Words words, std::string_view word) {
  words.erase(std::remove(words.begin(), words.end(), word), words.end());
  return words;
}

// Leaving one of these out does not make a name less exact. "Pascal" is only in the TITAN X that
// is often called just that, like the Maxwell one.
bool is_optional(const std::string& word) {
  constexpr std::string_view optional[] = {"geforce", "rtx", "gtx", "gts", "gt", "pascal"};
  return std::find(std::begin(optional), std::end(optional), word) != std::end(optional);
}

bool contains_any_case(std::string_view name, std::string_view lower_word) {
  const auto same = [](char letter, char lower) { return (letter | 0x20) == lower; };
  return std::search(name.begin(), name.end(), lower_word.begin(), lower_word.end(), same) !=
         name.end();
}

// Of the models whose names hold all the words: those with no other word, or else those with only
// optional ones, or else all.
Models models_with(const Words& words) {
  const auto all_words = [&](auto test) { return std::all_of(words.begin(), words.end(), test); };
  Models exact;
  Models close;
  Models partial;
  for (const GpuModel& model : gpu_models()) {
    // Splitting every name in the table would double the cost of a whole check.
    if (!all_words([&](const auto& word) { return contains_any_case(model.name, word); })) continue;
    const Words own = name_words(model.name);
    if (!all_words([&](const auto& word) { return has_word(own, word); })) continue;
    const auto said = [&](const auto& word) { return is_optional(word) || has_word(words, word); };
    const bool is_close = std::all_of(own.begin(), own.end(), said);
    (!is_close ? partial : own.size() == words.size() ? exact : close).push_back(&model);
  }
  return !exact.empty() ? exact : !close.empty() ? close : partial;
}

Models models_named(const Words& words) {
  if (words.empty()) return {};
  Models models = models_with(words);
  if (!models.empty()) return models;
  if (!has_word(words, "laptop")) {
    // People keep saying Quadro for boards that came after the brand.
    return has_word(words, "quadro") ? models_named(without(words, "quadro")) : models;
  }
  for (const GpuModel* model : models_named(without(words, "laptop"))) {
    if (!(model->capability < first_with_laptop_namesakes)) models.push_back(model);
  }
  return models;
}

// An H200 NVL shares the H200's row, but came with a later driver.
bool tells_another_board(const Gpu& as_given, const Gpu& model) {
  const auto branch = first_branch_listing(as_given);
  return branch != first_branch_listing(model) &&
         (branch || has_word(name_words(as_given.name), "laptop"));
}

[[noreturn]] void refuse_ambiguous(std::string_view name, const Models& models) {
  std::vector<std::string> choices;
  for (const GpuModel* model : models) {
    choices.push_back(concat(model->name, " (", model->capability, ")"));
  }
  throw InputError(
      "the GPU name '", name, "' is ambiguous: it could be ", join_first(choices, choices_shown),
      ". Give the full name, or the compute capability, such as ", models.back()->capability);
}

}  // namespace

std::optional<Gpu> find_gpu(std::string_view name) {
  const Models models = models_named(name_words(name));
  if (models.empty()) return std::nullopt;
  if (models.front()->capability != models.back()->capability) refuse_ambiguous(name, models);
  const Gpu model{std::string(models.front()->name), models.front()->capability};
  const Gpu as_given{std::string(trim(name)), model.capability};
  return models.size() > 1 || tells_another_board(as_given, model) ? as_given : model;
}

bool is_gpu_name(std::string_view name) { return !models_named(name_words(name)).empty(); }

std::optional<std::string> nearest_gpu_name(std::string_view name) {
  std::vector<std::string> keys;
  std::vector<std::string_view> names;
  // Newest first, since the first wins a tie.
  for (const GpuModel* model = gpu_models().end(); model != gpu_models().begin();) {
    --model;
    Words words = without(name_words(model->name), "geforce");
    keys.push_back(join(words, ""));
    remove_where(words, is_optional);
    keys.push_back(join(without(without(words, "quadro"), "jetson"), ""));
    names.insert(names.end(), 2, model->name);
  }
  const auto key = nearest(join(without(without(name_words(name), "laptop"), "geforce"), ""), keys);
  if (!key) return std::nullopt;
  return std::string(names[std::find(keys.begin(), keys.end(), *key) - keys.begin()]);
}

Gpu gpu_of(Capability capability) {
  const Architecture* const architecture = find_architecture(capability);
  if (architecture == nullptr) return {concat("sm_", capability.number), capability};
  return {concat(architecture->generation, architecture->tegra ? " Tegra" : ""), capability};
}

std::string well_known_gpus(Capability capability) {
  std::vector<std::string_view> names;
  for (const GpuModel& model : gpu_models()) {
    if (model.capability != capability || !model.well_known) continue;
    std::string_view name = model.name;
    if (!strip_prefix(name, "GeForce ")) strip_prefix(name, "Tesla ");
    names.push_back(name);
  }
  return join(names, ", ");
}

}  // namespace cudacompat
