#include "probe/cmake/request/request.hpp"

#include "probe/system/files.hpp"

namespace cudacompat {

const Record& Request::folder_of(const DescribedTarget& target) const {
  return folders.at(target.properties.text("SOURCE_DIR"));
}

const Record& Request::cuda_folder() const {
  const auto path = project.settings.find("cuda_folder");
  return path ? folders.at(*path) : folders.begin()->second;
}

const Record* Request::parent_of(const Record& folder) const {
  const auto parent = folders.find(folder.text("parent"));
  return parent == folders.end() || &parent->second == &folder ? nullptr : &parent->second;
}

Request read_request(const std::filesystem::path& work) {
  Request request;
  for (Record& record : parse_records(read_file(work / "request"))) {
    if (record.kind == "project") {
      request.project = {std::move(record)};
    } else if (record.kind == "check") {
      request.checks.push_back({std::move(record)});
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
