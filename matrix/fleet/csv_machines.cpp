#include "matrix/fleet/csv_machines.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "matrix/fleet/collected_output.hpp"
#include "matrix/fleet/csv_rows.hpp"
#include "matrix/fleet/host_names.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

constexpr size_t most_rows_of_unnamed_machine = 16;
constexpr size_t most_rows_named_by_line = 100'000;  // of one kind
constexpr size_t most_repeated_gpus = 64;            // a log has a host's rows again and again
constexpr size_t most_gpus_of_a_host = 1024;
constexpr size_t most_hosts = 1'000'000;
constexpr size_t most_kinds = 10'000;
constexpr size_t most_printed = 400;

// All rows with one GPU and driver.
struct RowKind {
  GpuRow row;
  size_t unnamed_count = 0;
  std::vector<size_t> unnamed_lines;
};

// The rows of a host, as indices of their kinds.
using Kinds = std::vector<size_t>;

struct Node {
  const std::string* hosts;
  bool is_file;
  Kinds kinds;
  std::string printed;  // if it failed
};

class MachineCollector : public RowSink {
 public:
  MachineCollector(const std::string& file_name, Os os) : file_name_(file_name), os_(os) {}

  void add_node(const RowSource& source) override { node_of(source); }

  void add_row(const RowSource& source, const GpuRow& row) override {
    const auto [place, added] = kind_places_.try_emplace(
        concat(row.gpu.capability.number, ' ', row.driver, ' ', row.gpu.name), kinds_.size());
    if (added) kinds_.push_back({row});
    require_limit(kinds_.size(), most_kinds, "pairs of a GPU and a driver", source);
    if (source.hosts.empty()) {
      RowKind& kind = kinds_[place->second];
      if (++kind.unnamed_count <= most_rows_named_by_line)
        kind.unnamed_lines.push_back(source.line);
      return;
    }
    Kinds& own = node_of(source).kinds;
    const bool is_repeat = std::find(own.begin(), own.end(), place->second) != own.end();
    if (own.size() < most_repeated_gpus || !is_repeat) own.push_back(place->second);
    require_limit(own.size(), most_gpus_of_a_host, "GPUs on one host", source);
  }

  void add_failure(const RowSource& source, std::string_view text) override {
    std::string& printed =
        node_of(source.hosts.empty() ? RowSource{source.line, name_of_line(source.line)} : source)
            .printed;
    if (printed.size() >= most_printed) return;
    printed += concat(printed.empty() ? "" : " ", text.substr(0, most_printed));
  }

  std::vector<Machine> finish() && {
    for (size_t kind = 0; kind < kinds_.size(); ++kind) add_unnamed_rows(kind);
    for (const Node& node : nodes_) {
      if (node.kinds.empty() || !node.printed.empty()) {
        add_hosts(failed_machine(node.printed), node);
      } else {
        for (const Kinds& kinds : machines_of(node)) add_hosts(machine_with(kinds), node);
      }
    }
    return std::move(machines_);
  }

 private:
  std::string name_of_line(size_t line) const { return concat(file_name_, ':', line); }

  void require_limit(size_t count, size_t limit, const char* what, const RowSource& source) const {
    if (count <= limit) return;
    throw InputError(
        concat(file_name_, ": line ", source.line, ": passes the limit of ", limit, ' ', what));
  }

  Node& node_of(const RowSource& source) {
    const auto [place, added] = node_places_.try_emplace(source.hosts, nodes_.size());
    if (added) nodes_.push_back({&place->first, source.is_file});
    require_limit(nodes_.size(), most_hosts, "hosts", source);
    return nodes_[place->second];
  }

  // Unlike rows are never joined on a guess: beside a GPU that works, an old one may be excused.
  void add_unnamed_rows(size_t index) {
    const RowKind& kind = kinds_[index];
    if (kind.unnamed_count == 0) return;
    if (kinds_.size() == 1 && kind.unnamed_count <= most_rows_of_unnamed_machine) {
      return machine_with(Kinds(kind.unnamed_count, index)).hosts.push_back(file_name_);
    }
    auto& hosts = machine_with({index}).hosts;
    for (const size_t line : kind.unnamed_lines) hosts.push_back(name_of_line(line));
    if (const size_t more = kind.unnamed_count - kind.unnamed_lines.size(); more > 0) {
      hosts.push_back(concat(file_name_, " (", counted(more, "more equal row"), ')'));
    }
  }

  // One machine has one driver.
  std::vector<Kinds> machines_of(const Node& node) const {
    std::vector<Kinds> machines;
    for (const size_t kind : node.kinds) {
      auto own = std::find_if(machines.begin(), machines.end(), [&](const Kinds& kinds) {
        return node.is_file ? kinds[0] == kind
                            : kinds_[kinds[0]].row.driver.text == kinds_[kind].row.driver.text;
      });
      (own == machines.end() ? machines.emplace_back() : *own).push_back(kind);
    }
    return machines;
  }

  Machine& machine_with(const Kinds& kinds) {
    const auto [place, added] = working_.try_emplace(kinds, machines_.size());
    if (!added) return machines_[place->second];
    Machine& machine = machines_.emplace_back();
    const DriverVersion& driver = kinds_[kinds[0]].row.driver;
    machine.os = driver.part_count == 3 ? Os::gnu_linux : os_;  // Windows drivers have two numbers
    machine.driver = with_cuda_version({driver, std::nullopt});
    for (const size_t kind : kinds) machine.gpus.push_back(kinds_[kind].row.gpu);
    return machine;
  }

  Machine& failed_machine(const std::string& printed) {
    const auto [place, added] = failed_.try_emplace(printed, machines_.size());
    if (!added) return machines_[place->second];
    Machine& machine = machines_.emplace_back();
    machine.os = os_;
    machine.evidence.emplace().failed_query = {
        failure_in(printed).value_or(FailedQuery::Cause::other), printed};
    return machine;
  }

  void add_hosts(Machine& machine, const Node& node) {
    auto hosts = expand_hosts(*node.hosts, node.is_file ? 0 : room_for_sets_);
    room_for_sets_ -= hosts.size() - 1;
    for (std::string& host : hosts) machine.hosts.push_back(std::move(host));
  }

  const std::string& file_name_;
  Os os_;
  std::vector<RowKind> kinds_;
  std::unordered_map<std::string, size_t> kind_places_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, size_t> node_places_;
  std::vector<Machine> machines_;
  std::map<Kinds, size_t> working_;
  std::map<std::string, size_t> failed_;
  size_t room_for_sets_ = most_hosts;
};

}  // namespace

std::vector<Machine> parse_machines_csv(std::string_view text, const std::string& file_name,
                                        Os os) {
  MachineCollector collector(file_name, os);
  read_gpu_rows(text, file_name, collector);
  return std::move(collector).finish();
}

}  // namespace cudacompat
