// A Linux machine in a temporary folder, read by the product's own evidence gathering.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "matrix/findings/machine_findings.hpp"

namespace cudacompat {

struct WordedDiagnosis {
  MachineState state;
  std::vector<Finding> findings;
};

WordedDiagnosis diagnosis_of(const Machine& machine, bool require_gpu = false);

class TemporaryFolder : public testing::Test {
 protected:
  TemporaryFolder();
  ~TemporaryFolder() override;

  std::filesystem::path root;
};

// Starts with no GPU and no driver.
class FakeSystem : public TemporaryFolder {
 protected:
  static constexpr int h100 = 0x2330;
  static constexpr int gtx1650 = 0x1f82;
  static constexpr int gtx780 = 0x1004;
  static constexpr const char* system_libraries = "/usr/lib/x86_64-linux-gnu";

  FakeSystem();
  ~FakeSystem() override;

  std::filesystem::path at(const std::string& path) const;
  void write(const std::string& path, const std::string& text = "") const;
  void add_board(int device_id, const std::string& driver,
                 const std::string& pci_class = "0x030200");
  void load_module(const std::string& version) const;
  void add_nodes() const;
  // Installs it, and makes it the one that the loader finds.
  void add_library(const std::string& folder, const std::string& version);
  // The board, the module, the nodes and the library.
  void install(int device_id, const std::string& version);
  void enter_container() const { write("/.dockerenv"); }
  void be_jetson(const std::string& chip) const;
  void be_wsl() const;
  void fail_with(int error);
  void start_with(std::vector<SeenGpu> gpus);

  // As a user other than root, whom no file's mode would stop.
  Evidence gather() const;
  Machine observe() const;
  WordedDiagnosis diagnosis(bool require_gpu = false) const {
    return diagnosis_of(observe(), require_gpu);
  }

  DriverAnswer answer;

 private:
  int boards_ = 0;
};

// "error no-driver: …", with the facts and the fixes.
std::string text_of(const Finding& finding);
// Checks the state, and that the one finding has the code, a severity to match, and the phrases.
void expect_cause(const WordedDiagnosis& diagnosis, MachineState state, FindingCode code,
                  const std::vector<std::string>& phrases = {});
// A machine whose nvcuda.dll has this file version; an empty one means that there is no such file.
Machine windows_machine(std::vector<Board> boards, const std::string& file_version,
                        DriverAnswer answer);

}  // namespace cudacompat
