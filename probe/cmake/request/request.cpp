#include "probe/cmake/request/request.hpp"

namespace cudacompat {

const Record& Request::folder_of(const DescribedTarget& target) const {
  return folders.at(target.properties.text("SOURCE_DIR"));
}

const Record& Request::cuda_folder() const { return folders.at(project.text("folder")); }

const Record* Request::parent_of(const Record& folder) const {
  const auto parent = folders.find(folder.text("parent"));
  return parent == folders.end() || &parent->second == &folder ? nullptr : &parent->second;
}

const ListFile& Request::list_file_of(const Record& folder) const {
  return list_files.try_emplace(&folder, folder.text("path"), project.text("CMAKE_SOURCE_DIR")).first->second;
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
    } else if (!record.is_on("HEADER_FILE_ONLY")) {
      request.targets.at(request.targets.size() - 1).cuda_sources.push_back(std::move(record));
    }
  }
  return request;
}

}  // namespace cudacompat
