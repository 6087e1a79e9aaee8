#include "probe/report/json_view.hpp"

#include "probe/report/json_values.hpp"

namespace cudacompat {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema_version = 1;

Json as_json(const Finding& finding) {
  Json fixes = Json::array();
  for (const Fix& fix : finding.fixes) fixes.push_back(fix.text);
  return {{"code", to_string(finding.code)}, {"severity", to_string(finding.severity)},
          {"message", message_of(finding)},  {"fixes", fixes},
          {"subjects", finding.subjects},    {"gpus", finding.gpus}};
}

Json as_json(const UnreadableInput& input) {
  return {{"path", input.path}, {"reason", input.reason}};
}

template <typename Item>
Json as_json(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(as_json(item));
  return array;
}

}  // namespace

std::string report_as_json(const Report& report, Verdict verdict, const Json* extra) {
  Json json{{"schema", schema_version},  {"verdict", to_string(verdict)},
            {"summary", report.summary}, {"findings", as_json(report.findings)},
            {"coverage", Json::array()}, {"unreadable", as_json(report.unreadable)}};
  if (extra != nullptr) json.update(*extra);
  return json.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace cudacompat
