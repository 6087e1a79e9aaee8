#include "probe/snapshot/snapshot.hpp"

#include "matrix/model/input_error.hpp"
#include "probe/snapshot/fields.hpp"
#include "probe/snapshot/privacy.hpp"

namespace cudacompat {
namespace {

using Json = nlohmann::json;

constexpr const char* format_key = "cudacompat_snapshot";

Json parse_json(std::string_view text, const std::string& file_name) {
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw InputError(file_name + ": the snapshot is cut short");
    throw InputError(concat(file_name, ": the snapshot is not valid JSON at byte ", error.byte));
  } catch (const Json::out_of_range&) {
    throw InputError(file_name + ": the snapshot holds a number that is too large");
  }
}

void check_format(const Json& json, const std::string& file_name) {
  const auto format = json.find(format_key);
  if (format == json.end() || !format->is_number_integer() || format->get<long long>() < 1) {
    throw InputError(concat(file_name, ": not a snapshot from `cudacompat doctor --save`: it has ",
                            "no format number in '", format_key, '\''));
  }
  if (format->get<long long>() > snapshot_format) {
    throw InputError(concat(file_name, ": the snapshot has the newer format ", format->dump(),
                            ", and this cudacompat reads format ", snapshot_format, "; update it"));
  }
}

// diagnose() relies on these.
void check_consistency(const Machine& machine) {
  if (!machine.evidence) return;
  const Evidence& evidence = *machine.evidence;
  if (!evidence.library && (evidence.answer.error != 0 || evidence.answer.started())) {
    throw BadField("is null, although the driver answered", "evidence.library");
  }
  if (evidence.answer.started() && machine.gpus.empty()) {
    throw BadField("is empty, although the driver found GPUs", "gpus");
  }
}

}  // namespace

std::string write_snapshot(const Machine& machine) {
  Json json = to_json_value(without_private_names(machine));
  json[format_key] = snapshot_format;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Machine parse_snapshot(std::string_view text, const std::string& file_name) {
  const Json json = parse_json(text, file_name);
  check_format(json, file_name);
  try {
    Machine machine;
    from_json_value(json, machine);
    check_consistency(machine);
    return machine;
  } catch (const BadField& bad) {
    throw InputError(concat(file_name, ": the snapshot's field '", bad.path, "' ", bad.problem));
  }
}

}  // namespace cudacompat
