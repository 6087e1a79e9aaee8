#include "matrix/rules/container_rules.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"
#include "matrix/model/vectors.hpp"
#include "matrix/tables/architectures.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// In this order, the least of several is their "and" and the greatest their "or".
enum class Truth { no, maybe, yes };

Truth truth(bool holds) { return holds ? Truth::yes : Truth::no; }

// The brands that NVML may report for a board, going by its name. Empty if it names no board.
std::vector<std::string> brands_of(const Gpu& gpu) {
  const std::string name = lowercase(gpu.name);
  const Architecture* row = find_architecture(gpu.capability);
  if (name.empty() || starts_with(name, "sm_") ||
      (row && starts_with(gpu.name, row->generation) &&
       name.find_first_of("0123456789") == name.npos)) {
    return {};
  }
  if (contains(name, "titan")) return {"titan", "titanrtx"};
  if (contains(name, "geforce")) return {"geforce", "geforcertx"};
  if (contains(name, "quadro")) return {"quadro", "quadrortx"};
  if (contains(name, "rtx")) return {"nvidiartx", "nvidia"};
  // Data-centre boards from Turing on said "tesla" only under their first drivers.
  if (gpu.capability < Capability{75}) return {"tesla"};
  return {"nvidia", "tesla"};
}

// Missing parts count as 0. Nothing if either is not a version.
std::optional<int> compare_versions(const std::string& a, const std::string& b) {
  const auto first = split(a, ".");
  const auto second = split(b, ".");
  for (size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
    const auto x = i < first.size() ? parse_number(first[i]) : 0;
    const auto y = i < second.size() ? parse_number(second[i]) : 0;
    if (!x || !y) return std::nullopt;
    if (*x != *y) return *x < *y ? -1 : 1;
  }
  return 0;
}

// One comparison, such as "driver>=535". The toolkit refuses a malformed one.
Truth evaluate_term(const std::string& term, const TargetGpu& host, const std::string& brand) {
  const size_t start = std::min(term.find_first_of("<>=!"), term.size());
  const size_t end = std::min(term.find_first_not_of("<>=!", start), term.size());
  const std::string name = lowercase(term.substr(0, start));
  const std::string sign = term.substr(start, end - start);
  const std::string value = lowercase(term.substr(end));
  if (value.empty() || !holds(split("= != < <= > >=", " "), sign)) return Truth::no;
  if (name == "brand") {
    return brand.empty() ? Truth::maybe : truth(sign == (brand == value ? "=" : "!="));
  }
  const Driver& driver = host.driver;
  const auto number =
      driver.version ? driver.version : first_driver_for(*driver.cuda, Os::gnu_linux);
  if ((name == "cuda" && !driver.cuda) || (name == "driver" && !number)) return Truth::maybe;
  const std::string own = name == "cuda"     ? to_string(*driver.cuda)
                          : name == "driver" ? number->text
                          : name == "arch"   ? to_string(host.gpu->capability)
                                             : "unknown";
  // A bare branch stands for its newest driver.
  const bool is_branch = name == "driver" && number->part_count == 1 && contains(value, ".");
  const auto order = compare_versions(is_branch ? own + ".999" : own, value);
  if (!order) return Truth::no;
  return truth(*order == 0 ? sign != "!=" && contains(sign, "=")
                           : sign == "!=" || sign[0] == (*order < 0 ? '<' : '>'));
}

// Spaces mean "or", and commas "and".
Truth evaluate(const std::string& condition, const TargetGpu& host, const std::string& brand) {
  Truth any = truth(trim(condition).empty());
  for (const std::string& alternative : split(condition, " ")) {
    Truth all = Truth::yes;
    for (const std::string& term : split(alternative, ",")) {
      all = std::min(all, evaluate_term(term, host, brand));
    }
    any = std::max(any, all);
  }
  return any;
}

// The first brand is the likely one, so the others can only cast doubt on a refusal.
Truth evaluate(const std::string& condition, const TargetGpu& host) {
  const std::vector<std::string> brands = brands_of(*host.gpu);
  Truth result = evaluate(condition, host, brands.empty() ? "" : brands.front());
  if (brands.size() > 1)
    result = std::max(result, std::min(evaluate(condition, host, brands[1]), Truth::maybe));
  return result;
}

Version cuda_meeting(const std::string& condition, const TargetGpu& host) {
  Version oldest;
  for (auto release = cuda_releases().rbegin(); release != cuda_releases().rend(); ++release) {
    const Truth met = evaluate(condition, host.with_driver({release->linux_driver, release->cuda}));
    if (met != Truth::yes && oldest != Version{}) break;
    if (met == Truth::yes) oldest = release->cuda;
  }
  return oldest;
}

// An older library does not say which branches it serves. Those were the data-centre ones.
bool serves_branch(const CompatDriver& compat, int branch) {
  if (!compat.host_branches.empty()) return holds(compat.host_branches, branch);
  return branch == compat.version.branch() ||
         holds<int>({418, 440, 450, 460, 470, 510, 515, 520, 525, 535, 550, 560, 565, 570, 575, 580,
                     590, 595},
                    branch);
}

void use_compat_driver(const CompatDriver& compat, ContainerStart& start) {
  const TargetGpu host = start.inside;
  const auto own = host.driver.version ? host.driver.version
                                       : first_driver_for(*host.driver.cuda, Os::gnu_linux);
  if (own && own->parts == compat.version.parts) return;
  const bool fits_host =
      own && !is_older(compat.version, *own) && serves_branch(compat, own->branch());
  if (!compat.always_loaded && (!fits_host || !is_older(*own, compat.version))) return;
  const std::vector<std::string> brands = brands_of(*host.gpu);
  if (!fits_host) {
    start.problems.push_back({Cause::compat_mismatch});
  } else if (holds(brands, "geforce") || holds(brands, "titan")) {
    start.problems.push_back({Cause::compat_unsupported});
  } else {
    // Only some workstation boards support it, and a bare capability may be a GeForce.
    const bool is_certain = holds(brands, "tesla");
    if (!is_certain) start.problems.push_back({Cause::compat_unsupported, Severity::warning});
    start.inside.driver = with_cuda_version({compat.version, {}});
  }
}

}  // namespace

ContainerStart start_container(const ContainerImage& image, const TargetGpu& host) {
  ContainerStart start{host};
  for (const ImageRequirement& requirement : image.requirements) {
    start.cuda_needed = std::max(start.cuda_needed, cuda_meeting(requirement.condition, host));
    const Truth met = host.driver.is_known() ? evaluate(requirement.condition, host) : Truth::yes;
    if (met == Truth::yes) continue;
    start.problems.push_back({Cause::image_requirement,
                              met == Truth::no ? Severity::error : Severity::warning,
                              Intent::none,
                              {},
                              nullptr,
                              {requirement.variable, requirement.condition}});
  }
  if (!image.stub_folder.empty()) start.problems.push_back({Cause::stub_on_path});
  const bool starts =
      std::none_of(start.problems.begin(), start.problems.end(),
                   [](const Problem& problem) { return problem.severity == Severity::error; });
  if (starts && image.compat && host.driver.is_known()) use_compat_driver(*image.compat, start);
  return start;
}

}  // namespace cudacompat
