// Turns the paths that the user gave into places, each with the binaries that were found in it and
// the settings of its loader.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "probe/audit/audit.hpp"
#include "probe/place/load_order.hpp"

namespace cudacompat {

struct GivenFile {
  std::string path;  // in the place
  const Binary* binary;
  Package package;
  bool is_named = false;      // by the user, as against found
  bool is_installed = false;  // it lies in an environment
};

// Files that find their libraries in the same way.
struct Site {
  Place* place;
  SearchedPlace kind;
  SearchSettings search;
  std::optional<ContainerImage> image;
  std::vector<GivenFile> files;
};

struct Sites {
  std::vector<std::unique_ptr<Place>> places;  // the first is this machine
  std::vector<SharedReading> archives;         // which the places point into
  std::deque<Site> sites;
  std::vector<UnreadableInput> unreadable;
  std::vector<UnreadableInput> passed_over;
};

Sites find_sites(const std::vector<std::string>& paths, const ScanOptions& scan,
                 const ReadRequest& request);

}  // namespace cudacompat
