#include "matrix/fleet/csv_rows.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "matrix/fleet/collected_output.hpp"
#include "matrix/fleet/csv_columns.hpp"
#include "matrix/fleet/gpu_names.hpp"
#include "matrix/model/input_error.hpp"

namespace cudacompat {
namespace {

constexpr std::string_view how_to_make =
    "Make it with: nvidia-smi --query-gpu=name,compute_cap,driver_version --format=csv";
constexpr std::string_view keep_as_text =
    "If a spreadsheet changed it, import the column as text and save the file again";

// nvidia-smi writes such as [Unknown Error] for a value that it cannot get. In other columns, as of
// a fan or of memory, working GPUs have those too.
bool has_failed_value(const CsvRecord& record, const CsvColumns& columns) {
  for (size_t column = 0; column < record.fields.size(); ++column) {
    const std::string& cell = record.fields[column];
    if (cell == "[GPU requires reset]" || cell == "[GPU is lost]") return true;
    const bool is_needed =
        column == columns.name || column == columns.capability || column == columns.driver;
    if (is_needed && (cell == "ERR!" || starts_with(cell, "[")) && failure_in(cell)) return true;
  }
  return false;
}

// Ansible and clush colour their output where they are told to.
std::string without_colours(std::string_view text) {
  std::string plain;
  for (size_t at = 0; (at = text.find("\x1b[")) != std::string_view::npos;) {
    const size_t end = std::min(text.find_first_not_of("0123456789;", at + 2), text.size());
    const bool is_colour = text.substr(end, 1) == "m";
    plain += text.substr(0, is_colour ? at : end);
    text.remove_prefix(is_colour ? end + 1 : end);
  }
  return plain += text;
}

class RowReader {
 public:
  RowReader(const std::string& file_name, const CsvLayout& layout, RowSink& sink)
      : file_name_(file_name), layout_(layout), columns_(layout.columns), sink_(sink) {}

  void take(CsvRecord record) {
    if (record.open_quote) fail(record.line, "a quotation never ends; the file may be cut short");
    const std::string_view line = record.text;
    if (takes_banner(record) || line.empty()) return;
    const auto prefix = split_host_prefix(line, !columns_.prefixed);
    RowSource source{record.line, section_.hosts, section_.is_file};
    if (prefix) source = {record.line, std::string(prefix->hosts)};
    if (takes_row(record, source) || takes_header(record, source)) {
      failure_start_ = 0;
    } else {
      take_other_line(record, prefix ? prefix->text : line, source);
    }
  }

  void finish() const {
    if (found_something_) return;
    if (columns_.suffice())
      throw InputError(file_name_ + ": has a header and no GPU; the file may be cut short");
    refuse_columns();
  }

 private:
  template <typename... Parts>
  [[noreturn]] void fail(size_t line, const Parts&... parts) const {
    throw InputError(concat(file_name_, ": line ", line, ": ", parts...));
  }

  [[noreturn]] void refuse_columns() const {
    if (layout_.first_line == 0) {
      throw InputError(concat(file_name_,
                              ": is neither a snapshot nor a CSV file with a header line",
                              " or a row of a GPU's name and driver. ", how_to_make));
    }
    fail(layout_.first_line, "the column '", columns_.name ? "driver_version" : "name",
         "' is missing. ", how_to_make);
  }

  void add_failure(const RowSource& source, std::string_view printed) {
    found_something_ = true;
    sink_.add_failure(source, printed);
  }

  bool takes_banner(const CsvRecord& record) {
    auto banner = banners_.read(record.text);
    if (!banner) return false;
    section_ = std::move(*banner);
    const RowSource source{record.line, section_.hosts, section_.is_file};
    sink_.add_node(source);
    if (section_.has_failed) add_failure(source, trim(record.text.substr(record.text.find(' '))));
    return true;
  }

  // Files that were joined together repeat the header.
  bool takes_header(const CsvRecord& record, const RowSource& source) {
    const CsvColumns named = columns_named_by(record);
    if (!named.suffice()) return false;
    columns_ = named;
    if (!source.hosts.empty() && !named.host) sink_.add_node(source);
    return true;
  }

  bool has_all_cells(const CsvRecord& record) const {
    return columns_.suffice() && record.fields.size() > std::max({*columns_.name, *columns_.driver,
                                                                  columns_.capability.value_or(0),
                                                                  columns_.host.value_or(0)});
  }

  // What has a driver's number in its place is a row, even among titles and comments.
  bool takes_row(CsvRecord& record, RowSource source) {
    if (columns_.from_values && record.fields.size() != columns_.width)
      columns_ = columns_shown_by(record).value_or(columns_);
    if (!has_all_cells(record)) return false;
    std::string& first = record.fields.front();
    const size_t colon = columns_.prefixed ? first.find(':') : std::string::npos;
    // With no colon, npos + 1 is the start.
    std::string whole = std::exchange(first, std::string(trim(first.substr(colon + 1))));
    const auto driver = parse_driver_cell(record.fields[*columns_.driver]);
    const bool has_failed = has_failed_value(record, columns_);
    if (!driver && !has_failed) {
      first = std::move(whole);
      return false;
    }
    if (colon != std::string::npos) source = {record.line, whole.substr(0, colon)};
    if (columns_.host && !record.fields[*columns_.host].empty())
      source = {record.line, record.fields[*columns_.host]};
    if (has_failed) {
      add_failure(source, join(record.fields, ", "));
      return true;
    }
    require_width(record);
    const GpuRow row{gpu_in(record), *driver};
    if (!record.terminated) refuse_cut_value(record, *driver);
    drivers_.insert(driver->text);
    found_something_ = true;
    sink_.add_row(source, row);
    return true;
  }

  // An error is a failed node wherever it stands. So is any other text from a node that is named.
  void take_other_line(const CsvRecord& record, std::string_view text, RowSource source) {
    if (starts_with(text, "#") || starts_with(text, "```") || is_noise(text) ||
        is_noise(record.text)) {
      return;
    }
    const bool is_named = !source.hosts.empty();
    const bool is_error = failure_in(text).has_value();
    const bool could_be_row = has_all_cells(record) || !record.terminated;
    if (is_error || (is_named && (section_.has_failed || !could_be_row))) {
      if (!is_named && columns_.host == 0U && record.fields.size() > 1)
        source.hosts = record.fields.front();
      failure_start_ = source.hosts.empty() ? record.line : 0;
      failure_end_ = record.line;
      return add_failure(source, text);
    }
    // An error's further lines need not read like one.
    if (failure_start_ != 0 && record.line == failure_end_ + 1 && !has_all_cells(record)) {
      failure_end_ = record.line;
      return add_failure({failure_start_}, text);
    }
    const bool is_title = layout_.first_line == 0 || record.line < layout_.first_line;
    if (is_title && !is_named) return;
    if (!columns_.suffice()) refuse_columns();
    require_width(record);
    fail(record.line, "driver_version is '", record.fields[*columns_.driver],
         "', not one such as 550.54.14. ", advice_for(record));
  }

  static std::string_view advice_for(const CsvRecord& record) {
    return record.terminated ? keep_as_text : "The file may be cut short";
  }

  void require_width(const CsvRecord& record) const {
    const size_t found = record.fields.size();
    const bool surplus = found > columns_.width && !record.fields[columns_.width].empty();
    if (!surplus && (record.terminated ? has_all_cells(record) : found >= columns_.width)) return;
    fail(record.line, "'", join(record.fields, ", ").substr(0, 120), "' has ",
         counted(found, "field"), " and the ", columns_.from_values ? "first row" : "header",
         " has ", columns_.width, record.terminated || surplus ? "" : "; the file is cut short");
  }

  Gpu gpu_in(const CsvRecord& record) {
    const std::string& name = record.fields[*columns_.name];
    const std::string cell = columns_.capability ? record.fields[*columns_.capability] : "";
    if (!columns_.capability || (cell.empty() && record.terminated))
      return {name, capability_named(name, record.line)};
    const auto capability = parse_capability_cell(cell);
    if (!capability) {
      fail(record.line, "compute_cap is '", cell, "', not a number such as 8.6. ",
           advice_for(record));
    }
    return name.empty() ? gpu_of(*capability) : Gpu{name, *capability};
  }

  Capability capability_named(const std::string& name, size_t line) {
    if (const auto known = capabilities_.find(name); known != capabilities_.end())
      return known->second;
    std::string problem = concat("the GPU name '", name, "' is unknown");
    try {
      if (const auto gpu = find_gpu(name)) return capabilities_[name] = gpu->capability;
    } catch (const InputError&) {
      problem = concat("the GPU name '", name, "' fits several capabilities");
    }
    fail(line, problem, ", and the row has no compute_cap. Add that column, or use a snapshot");
  }

  // A file may end without a line break, but then its last value must look whole.
  void refuse_cut_value(const CsvRecord& record, const DriverVersion& driver) const {
    const size_t last = record.fields.size() - 1;
    const std::string& cell = record.fields[last];
    const size_t mark = cell.find_last_of(".,");
    const auto extends_cell = [&](const std::string& other) {
      return other != driver.text && starts_with(other, cell);
    };
    const bool cut_driver =
        last == columns_.driver && (mark == std::string::npos || cell.size() - mark < 3 ||
                                    std::any_of(drivers_.begin(), drivers_.end(), extends_cell));
    // A name that lacks its end can be another GPU's: A10 for A100.
    const bool cut_name = last == columns_.name && !columns_.capability;
    if (cut_driver || cut_name || (last == columns_.capability && mark == std::string::npos)) {
      fail(record.line, "the file ends in '", cell,
           "' with no line break and seems to be cut short.",
           " If that value is whole, end the line");
    }
  }

  const std::string& file_name_;
  const CsvLayout layout_;
  CsvColumns columns_;
  RowSink& sink_;
  BannerReader banners_;
  Banner section_;
  size_t failure_start_ = 0;  // the first and last line of the latest error with no host
  size_t failure_end_ = 0;
  bool found_something_ = false;
  std::set<std::string> drivers_;
  std::map<std::string, Capability> capabilities_;
};

}  // namespace

void read_gpu_rows(std::string_view text, const std::string& file_name, RowSink& sink) {
  std::string plain;
  if (contains(text, "\x1b[")) text = plain = without_colours(text);
  const CsvLayout layout = layout_of(text);
  RowReader rows(file_name, layout, sink);
  CsvReader reader(text, layout.delimiter);
  while (auto record = reader.next()) rows.take(std::move(*record));
  rows.finish();
}

}  // namespace cudacompat
