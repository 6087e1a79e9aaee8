#include "matrix/fleet/described_machines.hpp"

#include "matrix/fleet/gpu_selection.hpp"
#include "matrix/model/input_error.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat {
namespace {

// With no GPU yet. An empty driver stands for any.
Machine machine_with(const std::string& driver, const Description& description) {
  const bool windows_number = parse_windows_file_version(driver).has_value();
  if (windows_number && description.os == Os::gnu_linux) {
    throw InputError("'", driver,
                     "' is a Windows driver version, but the system is given as linux");
  }
  Machine machine;
  machine.os = description.os.value_or(windows_number ? Os::windows : description.default_os);
  if (!driver.empty()) machine.driver = with_cuda_version(read_driver(driver));
  machine.jit = description.jit;
  machine.described = true;
  machine.os_is_open = !description.os && !windows_number;
  return machine;
}

}  // namespace

Os read_os(std::string_view text) {
  const std::string name = lowercase(trim(text));
  if (name == "linux") return Os::gnu_linux;
  if (name == "windows") return Os::windows;
  throw InputError("unknown system '", text, "': give linux or windows");
}

std::vector<Machine> described_machines(const Description& description) {
  std::vector<Machine> bare;
  for (const std::string& text : description.drivers)
    bare.push_back(machine_with(text, description));
  if (bare.empty()) bare.push_back(machine_with("", description));
  std::vector<Machine> machines;
  for (const std::string& text : description.gpus) {
    for (const Gpu& gpu : select_gpus(text)) {
      for (const Machine& machine : bare) machines.emplace_back(machine).gpus = {gpu};
    }
  }
  return machines;
}

}  // namespace cudacompat
