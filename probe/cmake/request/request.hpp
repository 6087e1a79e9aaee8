// What CMake wrote down about a project, unevaluated and under CMake's own names.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "probe/cmake/request/list_file.hpp"
#include "probe/cmake/request/record.hpp"

namespace cudacompat {

struct DescribedTarget {
  Record properties;
  std::vector<Record> cuda_sources;
  bool has_cxx_sources = false;
  bool has_generated_sources = false;

  std::string name() const { return properties.text("name"); }
  // Whether this project compiles it.
  bool is_compiled() const { return properties.find("SOURCE_DIR").has_value(); }
  // Whether ExternalProject_Add() made it.
  bool is_external() const { return properties.find("_EP_BINARY_DIR").has_value(); }
};

struct Request {
  Record project;
  std::vector<Record> checks;             // the keywords of each call
  std::map<std::string, Record> folders;  // by path
  std::vector<DescribedTarget> targets;
  Record cache;  // the entries that a user may set, but for CMake's own

  const Record& folder_of(const DescribedTarget& target) const;
  // The folder in which CUDA is enabled or is about to be, and else the top one.
  const Record& cuda_folder() const;
  // Null for the top folder.
  const Record* parent_of(const Record& folder) const;
  // Reads it the first time.
  const ListFile& list_file_of(const Record& folder) const;

  mutable std::map<const Record*, ListFile> list_files;
};

Request parse_request(std::string_view text);

}  // namespace cudacompat
