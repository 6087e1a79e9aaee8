// All that needs the JSON library, which is slow to compile and to lint.
#include <nlohmann/json.hpp>
#include <set>

#include "tests/support/machines.hpp"
#include "tests/support/surroundings.hpp"

namespace cudacompat::test {
namespace {

using Json = nlohmann::ordered_json;

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::vector<const Json*> take_step(const std::vector<const Json*>& from, const std::string& step) {
  const Texts filter = split(step, "=");
  std::vector<const Json*> to;
  for (const Json* value : from) {
    if (step == "*" || filter.size() == 2) {
      for (const Json& element : *value) {
        if (step == "*" || text_of(element.at(filter[0])) == filter[1]) to.push_back(&element);
      }
    } else {
      to.push_back(value->is_array() ? &value->at(std::stoul(step)) : &value->at(step));
    }
  }
  return to;
}

const Outcome& expect_same(const Outcome& run, const std::string& what, const Texts& found,
                           const Texts& expected, Line line) {
  const std::string expectation =
      concat(what, " to be {", join(expected, ", "), "}, not {", join(found, ", "), "}");
  return run.expect(found == expected, expectation, line);
}

}  // namespace

Texts Outcome::values(const std::string& path) const try {
  const Json whole = Json::parse(output);
  std::vector<const Json*> reached{&whole};
  for (const std::string& step : split(path, "/")) reached = take_step(reached, step);
  Texts texts;
  for (const Json* value : reached) {
    if (value->is_null()) texts.emplace_back("null");
    for (const auto& item : value->items()) {
      texts.push_back((value->is_object() ? item.key() + '=' : "") + text_of(item.value()));
    }
  }
  return texts;
} catch (const Json::exception& error) {
  expect(false, concat("JSON with ", path, ": ", error.what()));
  stop("The test cannot go on.");
}

std::string Outcome::value(const std::string& path) const {
  const Texts found = values(path);
  expect(found.size() == 1, concat("one value at ", path, ", not ", found.size()));
  return found.empty() ? "" : found[0];
}

const Outcome& Outcome::has(const std::string& path, const Texts& expected, Line line) const {
  return expect_same(*this, path, values(path), expected, line);
}

const Outcome& Outcome::finds(const Texts& codes, Line line) const {
  return has("findings/*/code", codes, line);
}

const Outcome& Outcome::finds(const std::string& severity, const Texts& codes, Line line) const {
  return has("findings/severity=" + severity + "/code", codes, line);
}

const Outcome& Outcome::explains(const std::string& code, const std::string& text,
                                 Line line) const {
  const std::string finding = "findings/code=" + code;
  const std::string words =
      value(finding + "/message") + '\n' + join(values(finding + "/fixes"), "\n");
  return expect(contains(words, text), concat(code, " to say: ", text), line);
}

const Outcome& Outcome::diagnoses(int expected, const std::string& code, const Texts& texts,
                                  Line line) const {
  exits(expected, line).finds({code}, line);
  for (const std::string& text : texts) explains(code, text, line);
  return *this;
}

const Outcome& Outcome::covers(const Texts& expected, Line line) const {
  const Texts subjects = values("coverage/*/subject");
  const Texts results = values("coverage/*/result");
  std::set<std::string> rows;
  for (size_t row = 0; row < subjects.size(); ++row) {
    rows.insert(split(subjects[row], "/:").back() + ": " + results[row]);
  }
  return expect_same(*this, "the coverage", {rows.begin(), rows.end()}, expected, line);
}

std::string patched(const std::string& json, const std::string& patch) {
  Json whole = Json::parse(json);
  whole.merge_patch(Json::parse(patch));
  return whole.dump();
}

}  // namespace cudacompat::test
