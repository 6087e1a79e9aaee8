#include "tests/support/machines.hpp"

#include <random>

namespace cudacompat::test {

std::string scripted_gpus(const std::string& model, int count) {
  const Texts gpus(count, model + ':' + capability_of.at(model));
  return scripted("SCRIPTED_GPUS=" + quote(join(gpus, ";")));
}

void install_driver(const std::string& folder, const std::string& version) {
  copy(in_build("tests/driver/libcuda.so.1"), concat(folder, "/libcuda.so.", version));
  fs::create_symlink("libcuda.so." + version, folder + "/libcuda.so.1");
}

std::string snapshot(const std::string& before) {
  const std::string path = part("snapshot.json");
  tool("doctor --save " + path, before);
  return read_file(path);
}

void save_node(const std::string& folder, const std::string& snapshot, const std::string& host,
               const std::string& driver) {
  std::string patch = concat(R"({"hosts":[")", host, R"("])");
  if (!driver.empty()) {
    patch += concat(R"(,"driver":{"version":")", driver, R"(","cuda":")", cuda_of_driver.at(driver),
                    R"("})");
  }
  write(concat(folder, '/', host, ".json"), patched(snapshot, patch + '}'));
}

std::vector<Node> cluster(int count) {
  const Texts models{v100, t4, "NVIDIA A100-SXM4-80GB", "NVIDIA L40S", h100};
  std::mt19937 random(5);
  std::vector<Node> nodes;
  for (int number = 0; number < count; ++number) {
    const auto driver = std::next(cuda_of_driver.begin(), random() % cuda_of_driver.size());
    nodes.push_back({"node" + concat(1'000'000 + number).substr(1),
                     models[number / 50 % models.size()], driver->first});
  }
  return nodes;
}

void save_cluster(const std::string& folder, int count) {
  std::map<std::string, std::string> snapshots;
  for (const auto& [model, capability] : capability_of) {
    snapshots[model] = snapshot(scripted_gpus(model, 4));
  }
  for (const Node& node : cluster(count)) {
    save_node(folder, snapshots[node.gpu], node.host, node.driver);
  }
}

std::string with_mounts(const std::string& mounts) {
  if (run("unshare -rm true").status != 0) skip("this user cannot make a mount namespace");
  return concat("unshare -rm sh -c '", mounts, " && exec env \"$@\"' sh ");
}

std::string imitated_machine() {
  must("mkdir -p sys/bus/pci/devices sys/bus/pci/drivers/nvidia driver dev && touch dev/null");
  return with_mounts(
      "mount --bind /dev/null dev/null && mount --bind sys /sys && "
      "mount --bind driver /proc/driver && mount --rbind dev /dev");
}

void add_board(const std::string& address, const std::string& device_id, const std::string& name) {
  const std::string board = "sys/bus/pci/devices/" + address;
  write(board + "/vendor", "0x10de\n");
  write(board + "/device", device_id + '\n');
  write(board + "/class", "0x030000\n");
  fs::create_symlink("../../drivers/nvidia", board + "/driver");
  write(concat("driver/nvidia/gpus/", address, "/information"), concat("Model: \t\t ", name, '\n'));
}

void add_kernel_module(const std::string& version) {
  write("driver/nvidia/version", concat("NVRM version: NVIDIA UNIX x86_64 Kernel Module  ", version,
                                        "  Thu Jan  2 00:00:00 UTC 2025\n"));
}

void add_device_nodes(const Texts& names) {
  for (const std::string& name : names) must("chmod 666 " + write("dev/" + name, ""));
}

}  // namespace cudacompat::test
