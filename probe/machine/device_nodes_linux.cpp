#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "matrix/diagnosis/observed_machine.hpp"
#include "matrix/model/text.hpp"
#include "probe/machine/device_nodes.hpp"

namespace cudacompat {
namespace {

// Those of the nvidia module, of WSL and of Jetson.
constexpr const char* fixed_nodes[] = {
    "/dev/nvidiactl",       "/dev/nvidia-uvm",       "/dev/dxg", "/dev/nvmap", "/dev/nvhost-gpu",
    "/dev/nvhost-ctrl-gpu", "/dev/nvgpu/igpu0/ctrl",
};

// Not getgrgid(), which may wait for a directory server.
std::string group_name(const FileTree& files, gid_t group) {
  for (const std::string& line : split(files.text("/etc/group"), "\n")) {
    std::string name = line.substr(0, line.find(':'));
    if (starts_with(line, concat(name, ":x:", group, ':'))) return name;
  }
  return concat(group);
}

// A security module refuses with the same error as the file's mode does.
NodeAccess access_to(const std::filesystem::path& path, int mode) {
  const int file = open(path.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK);
  if (file >= 0) {
    close(file);
    return NodeAccess::allowed;
  }
  if (errno == EACCES && (mode & 0666) != 0666) return NodeAccess::denied;
  return errno == EACCES || errno == EPERM ? NodeAccess::blocked : NodeAccess::failed;
}

std::vector<std::string> candidate_nodes(const FileTree& files) {
  std::vector<std::string> paths(std::begin(fixed_nodes), std::end(fixed_nodes));
  for (const std::string& name : files.names_in("/dev")) {
    if (is_gpu_node({"/dev/" + name})) paths.push_back("/dev/" + name);
  }
  return paths;
}

}  // namespace

std::vector<DeviceNode> find_device_nodes(const FileTree& files, bool try_to_open) {
  std::vector<DeviceNode> nodes;
  for (const std::string& path : candidate_nodes(files)) {
    struct stat status {};
    if (stat(files.locate(path).c_str(), &status) != 0) continue;
    const int mode = static_cast<int>(status.st_mode & 0777);
    const NodeAccess access =
        try_to_open ? access_to(files.locate(path), mode) : NodeAccess::allowed;
    nodes.push_back({path, access, group_name(files, status.st_gid), mode});
  }
  return nodes;
}

}  // namespace cudacompat
