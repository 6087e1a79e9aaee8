// Reads the output of `nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv`, from
// one node or many, and hands on each line as it is read.
#pragma once

#include <string>
#include <string_view>

#include "matrix/model/machine.hpp"

namespace cudacompat {

struct GpuRow {
  Gpu gpu;
  DriverVersion driver;
};

// Whose output a line is.
struct RowSource {
  size_t line = 0;
  std::string hosts;     // a name, or a set such as n[1-3]; empty if the file names none
  bool is_file = false;  // `hosts` is the name of a file, which may hold several machines
};

class RowSink {
 public:
  virtual ~RowSink() = default;
  // A node that has a banner or a header. It has failed unless a row follows.
  virtual void add_node(const RowSource& source) = 0;
  virtual void add_row(const RowSource& source, const GpuRow& row) = 0;
  // One line of what a node printed in place of a row.
  virtual void add_failure(const RowSource& source, std::string_view printed) = 0;
};

// Gives the sink at least one row or failure. Throws InputError with the file, line and cause.
void read_gpu_rows(std::string_view text, const std::string& file_name, RowSink& sink);

}  // namespace cudacompat
