#include "matrix/findings/machine_facts.hpp"

#include "matrix/findings/phrases.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/errors.hpp"
#include "matrix/tables/pci_ids.hpp"

namespace cudacompat {
namespace {

std::string why_it_won(const DriverLibrary& library) {
  switch (library.found_through) {
    case FoundThrough::preload:
      return "named by LD_PRELOAD";
    case FoundThrough::library_path:
      return "found first through LD_LIBRARY_PATH";
    case FoundThrough::loader_config:
      return concat("found through ", library.config_file);
    case FoundThrough::system_folder:
      break;
  }
  return "the system's copy";
}

void add(std::vector<Fact>& facts, const char* label, const std::string& value) {
  if (!value.empty()) facts.push_back({label, value});
}

std::string library_fact(const ObservedMachine& seen) {
  if (seen.library_loaded()) return describe_library(*seen.evidence.library);
  if (!seen.answer.load_error.empty()) return concat("cannot load ", seen.answer.load_error);
  if (!seen.answer.failure.empty()) return "";
  return seen.on_windows() ? "no nvcuda.dll in the system folder" : "no libcuda.so.1 was found";
}

std::string driver_fact(const ObservedMachine& seen) {
  const auto& library = seen.evidence.library;
  const Driver driver{library ? library->version : std::nullopt, seen.answer.cuda};
  return driver.is_known() ? describe(driver) : "";
}

std::string kernel_fact(const ObservedMachine& seen) {
  if (!seen.on_ordinary_linux()) return "";
  if (seen.evidence.kernel_module) return concat("nvidia module ", *seen.evidence.kernel_module);
  return seen.evidence.boards.empty() ? "" : "the nvidia module is not loaded";
}

void add_gpus(std::vector<Fact>& facts, const ObservedMachine& seen) {
  constexpr size_t most_shown = 2;
  std::vector<std::string> gpus;
  for (const Board& board : seen.evidence.boards) gpus.push_back(describe_board(board));
  if (gpus.empty()) {
    for (const Gpu& gpu : seen.machine.gpus) gpus.push_back(describe(gpu));
  }
  for (size_t i = 0; i < gpus.size() && i < most_shown; ++i) add(facts, "GPU", gpus[i]);
  if (gpus.size() > most_shown)
    add(facts, "GPU", concat("and ", gpus.size() - most_shown, " more"));
}

}  // namespace

std::vector<Fact> facts_of(const ObservedMachine& seen) {
  if (const auto& query = seen.evidence.failed_query) {
    return {{"it printed", query->printed.empty() ? "no row" : query->printed}};
  }
  std::vector<Fact> facts;
  add(facts, "error", describe_failed_call(seen.answer));
  add(facts, "it printed", seen.answer.printed);
  add_gpus(facts, seen);
  const auto split = seen.gpus_in_mig_mode();
  if (!split.empty()) {
    add(facts, "MIG mode",
        concat(split.size() == 1 ? "on for GPU " : "on for GPUs ", join(split, ", ")));
  }
  add(facts, "library", library_fact(seen));
  add(facts, "driver", driver_fact(seen));
  add(facts, "kernel", kernel_fact(seen));
  add(facts, "running in", describe_surroundings(seen.evidence));
  return facts;
}

std::string describe_failed_call(const DriverAnswer& answer) {
  if (answer.error == 0) return "";
  return concat(answer.failed_call, " returned ", describe_driver_error(answer.error));
}

std::string describe_library(const DriverLibrary& library) {
  const bool is_elsewhere = !contains(library.file, library.folder);  // /lib is in /usr/lib
  return concat(library.file, is_elsewhere ? concat(" by a link in ", library.folder) : "", ", ",
                why_it_won(library));
}

std::string describe_board(const Board& board) {
  const auto capability = capability_of_pci_device(board.device_id);
  std::string text = capability ? describe(Gpu{name_of(board), *capability}) : name_of(board);
  text += board.address.empty() ? " on the PCI bus" : concat(" at ", board.address);
  text += board.kernel_driver.empty() ? ", with no driver" : ", driven by " + board.kernel_driver;
  return board.problem == 0 ? text : concat(text, "; Device Manager shows code ", board.problem);
}

std::string describe_node(const DeviceNode& node) {
  return concat(node.path, ", mode ", node.mode >> 6 & 7, node.mode >> 3 & 7, node.mode & 7,
                ", group ", node.group);
}

std::string describe_surroundings(const Evidence& evidence) {
  if (evidence.platform == Platform::ordinary) return evidence.in_container ? "a container" : "";
  const std::string platform = evidence.platform == Platform::wsl ? "WSL" : "Jetson Linux";
  return evidence.in_container ? "a container on " + platform : platform;
}

}  // namespace cudacompat
