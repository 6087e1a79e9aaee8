// Which columns of a CSV file hold what, and the numbers in them as nvidia-smi writes them and as a
// spreadsheet writes them back.
#pragma once

#include <optional>
#include <string_view>

#include "matrix/fleet/csv.hpp"
#include "matrix/model/arch.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

// Also 8,6 and 8.60; 12 is 12.0.
std::optional<Capability> parse_capability_cell(std::string_view cell);
// Also 576,02; 572.6 is 572.60.
std::optional<DriverVersion> parse_driver_cell(std::string_view cell);

struct CsvColumns {
  std::optional<size_t> name;
  std::optional<size_t> capability;
  std::optional<size_t> driver;
  std::optional<size_t> host;
  size_t width = 0;
  bool prefixed = false;     // each line starts "host: ", as pdsh, clush and srun --label write it
  bool from_values = false;  // no header named them

  // The capability can be had from the name.
  bool suffice() const { return name && driver; }
};

// The columns that a header line names.
CsvColumns columns_named_by(const CsvRecord& record);
// The columns of a GPU's row, if its values leave no doubt.
std::optional<CsvColumns> columns_shown_by(const CsvRecord& record);

struct CsvLayout {
  char delimiter = ',';
  size_t first_line = 0;  // of the header, or else of the first row; 0 if there is neither
  CsvColumns columns;
};

// The header is the line that names the most columns, under any delimiter.
CsvLayout layout_of(std::string_view text);

}  // namespace cudacompat
