#include <cstdlib>

#include "matrix/model/text.hpp"
#include "matrix/tables/pci_ids.hpp"
#include "probe/machine/device_nodes.hpp"
#include "probe/machine/library_search.hpp"
#include "probe/machine/surroundings.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

constexpr int display_class = 0x03;

int hexadecimal(const std::string& text) {
  return static_cast<int>(std::strtol(text.c_str(), nullptr, 16));
}

std::vector<Board> boards_on_bus(const FileTree& files) {
  std::vector<Board> boards;
  for (const std::string& address : files.names_in("/sys/bus/pci/devices")) {
    const std::string folder = "/sys/bus/pci/devices/" + address;
    if (hexadecimal(files.text(folder + "/vendor")) != nvidia_pci_vendor) continue;
    if (hexadecimal(files.text(folder + "/class")) >> 16 != display_class) continue;
    boards.push_back({address, hexadecimal(files.text(folder + "/device"))});
  }
  return boards;
}

std::string model_of(const FileTree& files, const Board& board) {
  const std::string file = concat("/proc/driver/nvidia/gpus/", board.address, "/information");
  for (const std::string& line : split(files.text(file), "\n")) {
    std::string_view value = line;
    if (strip_prefix(value, "Model:") && trim(value) != "Unknown") return std::string(trim(value));
  }
  return "";
}

// The first line has two forms, and the second line holds GCC's version.
std::optional<DriverVersion> kernel_module_version(const FileTree& files) {
  const std::string text = files.text("/proc/driver/nvidia/version");
  for (const std::string& word : split(text.substr(0, text.find('\n')), " \t")) {
    if (auto version = parse_driver_version(word); version && contains(word, ".")) return version;
  }
  return parse_driver_version(files.text("/sys/module/nvidia/version"));
}

Platform platform_of(const FileTree& files) {
  const std::string kernel = lowercase(files.text("/proc/sys/kernel/osrelease"));
  if (files.has("/dev/dxg") || contains(kernel, "microsoft")) return Platform::wsl;
  const bool is_jetson = files.has("/etc/nv_tegra_release") ||
                         starts_with(lowercase(files.text("/sys/devices/soc0/family")), "tegra");
  return is_jetson ? Platform::jetson : Platform::ordinary;
}

std::optional<Capability> jetson_gpu(const FileTree& files) {
  constexpr std::pair<const char*, int> chips[] = {{"tegra124", 32}, {"tegra210", 53},
                                                   {"tegra186", 62}, {"tegra194", 72},
                                                   {"tegra234", 87}, {"tegra264", 110}};
  const std::string compatible = files.text("/proc/device-tree/compatible");
  for (const auto& [chip, capability] : chips) {
    if (contains(compatible, chip)) return Capability{capability};
  }
  return std::nullopt;
}

// BuildKit, which runs `docker build`, leaves no marker but a root that is an overlay.
bool root_is_overlay(const FileTree& files) {
  const std::string mounts = '\n' + files.text("/proc/self/mounts");
  return contains(mounts, "\noverlay / overlay ") && !files.has("/run/systemd/system");
}

bool is_container(const FileTree& files) {
  for (const char* marker :
       {"/.dockerenv", "/run/.containerenv", "/.singularity.d", "/.flatpak-info",
        "/run/systemd/container", "/run/secrets/kubernetes.io"}) {
    // systemd counts WSL as a container.
    if (files.has(marker) && files.text(marker) != "wsl") return true;
  }
  const std::string groups = files.text("/proc/1/cgroup");
  for (const char* runtime : {"/docker", "/kubepods", "/lxc", "/buildkit"}) {
    if (contains(groups, runtime)) return true;
  }
  const bool is_sandbox = !files.has("/sys/bus");  // as that of a Nix build
  // Podman, LXC and systemd's containers set this, as some images do.
  const std::string kind = environment_variable("container").value_or("");
  return is_sandbox || root_is_overlay(files) || (!kind.empty() && kind != "wsl") ||
         environment_variable("KUBERNETES_SERVICE_HOST").has_value();
}

bool has_secure_boot(const FileTree& files) {
  return ends_with(
      files.text("/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"),
      "\1");
}

// Reading these can be slow or wake a GPU, and they matter only when CUDA has failed.
void look_for_causes(const FileTree& files, Evidence& evidence) {
  for (Board& board : evidence.boards) board.name = model_of(files, board);
  evidence.installed_libraries = find_installed_libraries(files);
  const std::string module = files.text("/proc/driver/nvidia/version");
  if (!module.empty()) evidence.open_kernel_module = contains(module, "Open Kernel Module");
  evidence.secure_boot = has_secure_boot(files);
  evidence.was_suspended =
      parse_number(files.text("/sys/power/suspend_stats/success")).value_or(0) > 0;
}

}  // namespace

Evidence Surroundings::survey() const {
  const FileTree files(root_);
  Evidence evidence;
  evidence.boards = boards_on_bus(files);
  evidence.platform = platform_of(files);
  evidence.in_container = is_container(files);
  if (evidence.platform == Platform::jetson) evidence.integrated_gpu = jetson_gpu(files);
  return evidence;
}

void Surroundings::follow_up(Evidence& evidence) const {
  const FileTree files(root_);
  const DriverAnswer& answer = evidence.answer;
  for (Board& board : evidence.boards) {
    board.kernel_driver =
        files.link_name(concat("/sys/bus/pci/devices/", board.address, "/driver"));
  }
  evidence.kernel_module = kernel_module_version(files);
  if (!answer.library.empty()) evidence.library = examine_loaded_library(files, answer.library);
  // A kernel module that has hung one process would hang this one too.
  const bool look_closer = !answer.started() && answer.failure.empty();
  evidence.nodes = find_device_nodes(files, look_closer);
  if (look_closer) look_for_causes(files, evidence);
}

}  // namespace cudacompat
