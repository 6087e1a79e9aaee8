#include "probe/cmake/request/request.hpp"

#include <algorithm>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

// FindCUDA lists a source beside the object that its own command makes of it. CMake then leaves
// that source alone, and does not say so.
bool is_compiled_by_cmake(const Record& source, const DescribedTarget& target) {
  const std::string name = std::filesystem::u8path(source.text("path")).filename().u8string();
  const std::vector<std::string> objects = target.properties.list("object_sources");
  return !source.is_on("HEADER_FILE_ONLY") &&
         std::none_of(objects.begin(), objects.end(),
                      [&](const std::string& object) { return contains(object, name + ".o"); });
}

}  // namespace

const Record& Request::folder_of(const DescribedTarget& target) const {
  return folders.at(target.properties.text("SOURCE_DIR"));
}

const Record& Request::cuda_folder() const { return folders.at(project.text("folder")); }

const Record* Request::parent_of(const Record& folder) const {
  const auto parent = folders.find(folder.text("parent"));
  return parent == folders.end() || &parent->second == &folder ? nullptr : &parent->second;
}

const ListFile& Request::list_file_of(const Record& folder) const {
  return list_files.try_emplace(&folder, folder.text("path"), project.text("CMAKE_SOURCE_DIR"))
      .first->second;
}

Request parse_request(std::string_view text) {
  Request request;
  for (Record& record : parse_records(text)) {
    if (record.kind == "project") {
      request.project = std::move(record);
    } else if (record.kind == "check") {
      request.checks.push_back(std::move(record));
    } else if (record.kind == "cache") {
      request.cache = std::move(record);
    } else if (record.kind == "folder") {
      request.folders.emplace(record.text("path"), record);
    } else if (record.kind == "target") {
      request.targets.push_back({std::move(record)});
    } else if (record.kind == "cxx_source") {
      request.targets.at(request.targets.size() - 1).has_cxx_sources = true;
    } else if (record.kind == "generated_source") {
      request.targets.at(request.targets.size() - 1).has_generated_sources = true;
    } else {
      DescribedTarget& target = request.targets.at(request.targets.size() - 1);
      if (is_compiled_by_cmake(record, target)) target.cuda_sources.push_back(std::move(record));
    }
  }
  return request;
}

}  // namespace cudacompat
