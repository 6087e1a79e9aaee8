#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "matrix/findings/judgement_report.hpp"
#include "matrix/lists/list_images.hpp"
#include "matrix/lists/parse_list.hpp"
#include "matrix/model/text.hpp"
#include "matrix/tables/toolkits.hpp"

namespace cudacompat::test {

inline Code build(const std::string& list, const std::string& toolkit) {
  const Version version = read_toolkit_version(toolkit);
  return code_of(expand_list(list.empty() ? ArchList{} : parse_arch_list(list), version), version,
                 "app");
}

// `images` is such as "sm_80 compute_80-v8.4".
inline Unit unit(const std::string& images, UnitRole role = UnitRole::own) {
  Unit made{{}, role};
  for (const std::string& name : split(images, " "))
    made.images.push_back(decode_image(name).value());
  return made;
}

// An empty driver is any that will do.
inline Machine described(int capability, const std::string& driver = "", Os os = Os::gnu_linux,
                         const std::string& name = "Board") {
  return {{}, os,  driver.empty() ? Driver{} : read_driver(driver), {{name, {capability}}},
          {}, true};
}

inline Machine real_machine(const std::vector<int>& capabilities, const std::string& driver) {
  Machine machine{{}, Os::gnu_linux, read_driver(driver)};
  for (const int capability : capabilities) machine.gpus.push_back({"Board", {capability}});
  return machine;
}

// On the machine's first GPU. The result points into the code.
inline Assessment assess_on(const Code& code, const Machine& machine) {
  return assess(code, target_gpu(machine, machine.gpus.at(0)));
}

// A forward-compatibility library that lacks its PTX compiler.
inline void break_jit(Machine& machine) {
  Evidence& evidence = machine.evidence.emplace();
  for (const Gpu& gpu : machine.gpus) evidence.answer.gpus.push_back({gpu.name, gpu.capability});
  evidence.answer.library = "/compat/libcuda.so.1";
  evidence.kernel_module = parse_driver_version("470.00.01");
  evidence.library = {"/compat", "/compat/libcuda.so.595.45.04", machine.driver.version};
  evidence.library->lacks_ptx_compiler = true;
}

inline std::vector<std::string> codes_of(const Report& report,
                                         Severity severity = Severity::error) {
  std::vector<std::string> codes;
  for (const Finding& finding : report.findings) {
    if (finding.severity == severity) codes.push_back(to_string(finding.code));
  }
  return codes;
}

inline std::vector<std::string> fixes_of(const Report& report) {
  std::vector<std::string> fixes;
  for (const Fix& fix : report.findings.at(0).fixes) fixes.push_back(fix.text);
  return fixes;
}

}  // namespace cudacompat::test
