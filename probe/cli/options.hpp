// What the command line said. Each command validates and reads its own values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "probe/audit/audit.hpp"
#include "probe/fleet/targets.hpp"
#include "probe/report/output.hpp"

namespace cudacompat {

struct ToolkitOptions {
  std::optional<std::string> version;
  std::optional<std::string> compiler;
};

struct DoctorOptions {
  std::optional<std::string> save;
  bool require_gpu = false;
  bool opengl = false;
  ToolkitOptions toolkit;
  OutputOptions output;
};

struct CheckOptions {
  std::vector<std::string> paths;
  std::optional<std::string> archs;
  ToolkitOptions toolkit;
  TargetOptions targets;
  ScanOptions scan;
  bool require_gpu = false;
  bool load = false;
  std::vector<std::string> allow_partial;
  OutputOptions output;
};

struct InspectOptions {
  std::vector<std::string> paths;
  TargetOptions targets;
  ScanOptions scan;
  OutputOptions output;
};

struct SuggestOptions {
  TargetOptions targets;
  ToolkitOptions toolkit;
  std::string spelling = "cmake";  // or pytorch, nvcc
  OutputOptions output;
};

struct DiffOptions {
  std::string old_path;
  std::string new_path;
  TargetOptions targets;
  ScanOptions scan;
  std::vector<std::string> allow_partial;
  OutputOptions output;
};

struct ExplainOptions {
  std::string subject;
  std::optional<std::string> toolkit;
  OutputOptions output;
};

}  // namespace cudacompat
