// The lines that stand between the rows when nvidia-smi's output is collected from many nodes: the
// banners of the collecting tools, and what a node printed when it failed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "matrix/model/evidence.hpp"

namespace cudacompat {

// Says whose output follows.
struct Banner {
  std::string hosts;     // a name, or a set such as n[1-3]
  bool is_file = false;  // which may hold several machines
  bool has_failed = false;
};

// Knows those of clush -b, dshbak, pssh, Ansible, head and tail. Give it every line, in order.
class BannerReader {
 public:
  std::optional<Banner> read(std::string_view line);

 private:
  enum class Place { outside, after_top_rule, after_hosts };
  Place place_ = Place::outside;
};

struct HostLine {
  std::string_view hosts;
  std::string_view text;
};

// Splits "n3: text", also where pdsh, clush or srun has put its own name in front. With
// `only_from_tool`, any other line is split only if it is an error from ssh.
std::optional<HostLine> split_host_prefix(std::string_view line, bool only_from_tool);

// A ruled line, a warning or a scheduler's remark, none of which says that a node failed.
bool is_noise(std::string_view line);

// Nothing if the text does not read like an error from nvidia-smi, a shell or ssh.
std::optional<FailedQuery::Cause> failure_in(std::string_view text);

}  // namespace cudacompat
