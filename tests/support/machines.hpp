// Made-up machines: snapshots from real `doctor --save` output, and imitations of /sys and /dev.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/surroundings.hpp"

namespace cudacompat::test {

inline const std::string v100 = "Tesla V100-SXM2-32GB";
inline const std::string t4 = "Tesla T4";
inline const std::string h100 = "NVIDIA H100 80GB HBM3";
inline const std::map<std::string, std::string> capability_of{{v100, "7.0"},
                                                              {t4, "7.5"},
                                                              {"NVIDIA A100-SXM4-80GB", "8.0"},
                                                              {"NVIDIA L40S", "8.9"},
                                                              {h100, "9.0"}};
inline const std::map<std::string, std::string> cuda_of_driver{
    {"535.183.01", "12.2"}, {"550.54.15", "12.4"}, {"570.124.06", "12.8"}, {"580.95.05", "13.0"}};

// A `before` for a machine with some GPUs of one of the models above.
std::string scripted_gpus(const std::string& model, int count = 1);
// Makes `folder` hold the scripted driver under the name of a release, such as "550.54.14".
void install_driver(const std::string& folder, const std::string& version);

// The snapshot of the machine that `before` makes.
std::string snapshot(const std::string& before);
// Saves it as FOLDER/HOST.json, with that host and, if one is given, that driver.
void save_node(const std::string& folder, const std::string& snapshot, const std::string& host,
               const std::string& driver = "");
// JSON text with a merge patch applied.
std::string patched(const std::string& json, const std::string& patch);

struct Node {
  std::string host, gpu, driver;
};
// Racks of 50 share a GPU model, and drivers are mixed at random, the same way each time.
std::vector<Node> cluster(int count);
void save_cluster(const std::string& folder, int count);

// A `before` that runs a command in a private mount namespace, after these `mount` commands.
std::string with_mounts(const std::string& mounts);
// A `before` under which the folders sys, driver and dev of the test stand for /sys, /proc/driver
// and /dev. They start with no GPU.
std::string imitated_machine();
// Each adds to those folders. A device node is an ordinary empty file.
void add_board(const std::string& address, const std::string& device_id, const std::string& name);
void add_kernel_module(const std::string& version);
void add_device_nodes(const Texts& names);

}  // namespace cudacompat::test
