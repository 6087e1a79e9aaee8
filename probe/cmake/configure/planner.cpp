#include "probe/cmake/configure/planner.hpp"

#include <algorithm>
#include <map>

#include "matrix/model/input_error.hpp"
#include "matrix/rules/intent.hpp"
#include "probe/cmake/configure/list_planner.hpp"
#include "probe/cmake/configure/prebuilt_libraries.hpp"

namespace cudacompat {
namespace {

using Kind = PlannedTarget::Kind;

bool is_excluded_from_all(const Request& request, const DescribedTarget& target) {
  if (target.properties.find("EXCLUDE_FROM_ALL"))
    return target.properties.is_on("EXCLUDE_FROM_ALL");
  const Record* folder = target.is_compiled() ? &request.folder_of(target) : nullptr;
  while (folder != nullptr && !folder->is_on("EXCLUDE_FROM_ALL"))
    folder = request.parent_of(*folder);
  return folder != nullptr;
}

Kind kind_of(const DescribedTarget& target, const TargetFlags& flags) {
  const std::string type = target.properties.text("TYPE");
  if (target.is_external()) return Kind::external;
  if (flags.makes_bare_images) return Kind::images;
  return type == "OBJECT_LIBRARY"   ? Kind::objects
         : type == "STATIC_LIBRARY" ? Kind::archive
                                    : Kind::linked;
}

class Planner {
 public:
  Planner(const Request& request, const TargetGraph& graph, Plan& plan)
      : request_(request), graph_(graph), plan_(plan), planned_as_(request.targets.size()) {}

  PlanNotes run(const ListCompiler* compiler) {
    read_targets();
    for (size_t index = 0; index < plan_.targets.size(); ++index) read_links(index);
    for (Check& check : plan_.checks) cover(check);
    plan_lists(request_, described_, compiler, plan_);
    return std::move(notes_);
  }

 private:
  void read_targets() {
    const FlagReader reader(request_, graph_);
    for (size_t index = 0; index < request_.targets.size(); ++index) {
      const DescribedTarget& target = request_.targets[index];
      if (!target.is_compiled() && !target.is_external()) continue;
      TargetFlags flags = reader.read(index);
      planned_as_[index] = plan_.targets.size();
      PlannedTarget& planned = plan_.targets.emplace_back(PlannedTarget{
          target.name(), kind_of(target, flags), flags.has_cuda_sources, flags.has_unseen_code});
      planned.excluded_from_all = is_excluded_from_all(request_, target);
      planned.external_folder = target.properties.text("_EP_BINARY_DIR");
      notes_.has_generated_sources = notes_.has_generated_sources || target.has_generated_sources;
      notes_.described_as.push_back(index);
      described_.push_back({&target, std::move(flags)});
    }
  }

  void read_links(size_t index) {
    PlannedTarget& target = plan_.targets[index];
    const TargetGraph::Closure linked = graph_.linked_by(notes_.described_as[index]);
    for (const size_t other : linked.targets) {
      const DescribedTarget& described = request_.targets[other];
      if (const auto planned = planned_as_[other]) {
        if (*planned == index) continue;
        if (plan_.targets[*planned].may_have_code()) target.links.push_back(*planned);
        if (plan_.targets[*planned].kind == Kind::linked) target.shared_links.push_back(*planned);
      } else if (const std::string file = described.properties.text("IMPORTED_LOCATION");
                 !file.empty()) {
        add_library(target, file, described.name());
      } else if (described.properties.text("TYPE") != "INTERFACE_LIBRARY") {
        notes_.has_unseen_links = true;
      }
    }
    for (const std::string* item : linked.others) {
      const std::string file = file_of_link(request_, *item);
      if (!file.empty()) add_library(target, file, file == *item ? "" : *item);
      notes_.has_unseen_links = notes_.has_unseen_links || may_be_unseen_library(*item);
    }
    notes_.has_unseen_links = notes_.has_unseen_links || !linked.possible.empty();
  }

  void add_library(PlannedTarget& target, const std::string& file, const std::string& name) {
    const auto [place, is_new] = library_indices_.try_emplace(file);
    if (is_new && is_prebuilt(request_, file)) {
      place->second = plan_.libraries.size();
      plan_.libraries.push_back({file, name});
    }
    if (place->second) add_once(target.libraries, *place->second);
    notes_.has_unseen_links = notes_.has_unseen_links || !place->second;
  }

  size_t find_named(const std::string& name) const {
    const auto index = graph_.find(name);
    if (index && planned_as_[*index]) return *planned_as_[*index];
    std::vector<std::string> names;
    for (const PlannedTarget& target : plan_.targets) names.push_back(target.name);
    const auto near = nearest(name, names);
    throw InputError("'", name, "' in TARGETS is not a program or library that this project builds",
                     near ? concat("; did you mean ", *near, '?') : "");
  }

  // A named target without CUDA sources stands for the CUDA targets that it links.
  void cover(Check& check) {
    const auto add = [&](size_t index) {
      if (!name_matches(plan_.targets[index].name, check.exclude)) check.targets.insert(index);
    };
    for (size_t index = 0; check.named_targets.empty() && index < plan_.targets.size(); ++index)
      add(index);
    for (const std::string& name : check.named_targets) {
      const size_t index = find_named(name);
      PlannedTarget& target = plan_.targets[index];
      target.is_named = true;
      add(index);
      if (!target.has_cuda_sources) std::for_each(target.links.begin(), target.links.end(), add);
    }
  }

  const Request& request_;
  const TargetGraph& graph_;
  Plan& plan_;
  std::vector<std::optional<size_t>> planned_as_;
  std::vector<TargetWithFlags> described_;
  std::map<std::string, std::optional<size_t>> library_indices_;
  PlanNotes notes_;
};

}  // namespace

PlanNotes plan_targets(const Request& request, const TargetGraph& graph,
                       const ListCompiler* compiler, Plan& plan) {
  return Planner(request, graph, plan).run(compiler);
}

}  // namespace cudacompat
