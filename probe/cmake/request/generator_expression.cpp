#include "probe/cmake/request/generator_expression.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "matrix/model/text.hpp"

namespace cudacompat {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr int deepest_nesting = 64;

using Value = std::optional<std::string>;

// The first `wanted` character that is not inside a nested expression.
size_t find_outside(std::string_view text, char wanted) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && text[i] == wanted) return i;
    if (text.substr(i, 2) == "$<") ++depth;
    if (text[i] == '>' && depth > 0) --depth;
  }
  return npos;
}

Value truth(bool value) { return value ? "1" : "0"; }

class Evaluator {
 public:
  explicit Evaluator(const ExpressionContext& context) : context_(context) {}

  // Leaves out, and lists, what it cannot decide.
  std::string expand(std::string_view text, std::vector<std::string>& undecided, int depth) {
    std::string result;
    for (size_t start; (start = text.find("$<")) != npos;) {
      result += text.substr(0, start);
      text.remove_prefix(start + 2);
      const size_t end = find_outside(text, '>');
      const std::string_view body = text.substr(0, end);
      const Value value = depth < deepest_nesting ? value_of(body, undecided, depth + 1) : Value{};
      if (!value) undecided.push_back(concat("$<", body, '>'));
      result += value.value_or("");
      text = end == npos ? "" : text.substr(end + 1);
    }
    return result.append(text);
  }

 private:
  Value decide(std::string_view text, int depth) {
    std::vector<std::string> undecided;
    std::string value = expand(text, undecided, depth);
    return undecided.empty() ? Value(std::move(value)) : std::nullopt;
  }

  Value value_of(std::string_view body, std::vector<std::string>& undecided, int depth) {
    const size_t colon = find_outside(body, ':');
    const Value name = decide(body.substr(0, colon), depth);
    if (!name || colon == npos) return std::nullopt;
    const std::string_view rest = body.substr(colon + 1);
    if (name == "0" || name == "INSTALL_INTERFACE") return "";
    if (name == "LINK_ONLY" && !context_.linking) return "";
    for (const char* passing :
         {"1", "BUILD_INTERFACE", "BUILD_LOCAL_INTERFACE", "LINK_ONLY", "TARGET_NAME_IF_EXISTS"}) {
      if (name == passing) return expand(rest, undecided, depth);
    }
    if (name == "LINK_LIBRARY" || name == "LINK_GROUP") {
      return replace_all(expand(rest.substr(rest.find(',') + 1), undecided, depth), ",", ";");
    }
    const std::vector<Value> arguments = arguments_of(rest, depth);
    return name == "TARGET_PROPERTY" ? property(arguments, undecided, depth)
                                     : condition(*name, arguments);
  }

  // CMake passes an interface on once, which also ends a cycle.
  Value property(const std::vector<Value>& arguments, std::vector<std::string>& undecided,
                 int depth) {
    if (!context_.property || arguments.size() != 2 || !arguments[0] || !arguments[1])
      return std::nullopt;
    const Value text = context_.property(*arguments[0], *arguments[1]);
    if (!text) return std::nullopt;
    return passed_on_.insert(arguments).second ? expand(*text, undecided, depth) : "";
  }

  std::vector<Value> arguments_of(std::string_view text, int depth) {
    std::vector<Value> arguments;
    while (true) {
      const size_t comma = find_outside(text, ',');
      arguments.push_back(decide(text.substr(0, comma), depth));
      if (comma == npos) return arguments;
      text.remove_prefix(comma + 1);
    }
  }

  Value condition(const std::string& name, const std::vector<Value>& arguments) const {
    const auto has = [&](const Value& value) {
      return std::find(arguments.begin(), arguments.end(), value) != arguments.end();
    };
    if (name == "AND" && has("0")) return "0";
    if (name == "OR" && has("1")) return "1";
    if (has(std::nullopt)) return std::nullopt;
    if (name == "AND" || name == "OR") return truth(name == "AND");
    if (name == "NOT") return truth(has("0"));
    if (name == "COMPILE_LANGUAGE") return truth(has(context_.language));
    if (name == "CUDA_COMPILER_ID") return truth(has(context_.compiler_id));
    if (name == "COMPILE_LANG_AND_ID")
      return truth(arguments[0] == context_.language && has(context_.compiler_id));
    return std::nullopt;
  }

  const ExpressionContext& context_;
  std::set<std::vector<Value>> passed_on_;
};

}  // namespace

Evaluated evaluate(std::string_view text, const ExpressionContext& context) {
  Evaluated result;
  result.items = split(Evaluator(context).expand(text, result.undecided, 0), ";");
  return result;
}

}  // namespace cudacompat
