// Writes and reads plain data as JSON. A struct takes part through a function
//   template <typename Each> void fields(T& value, Each&& each)
// that calls each("key", value.member) for every member. An enumeration is stored as a word if it
// has words_for(), and else as a number. Both are found by argument-dependent lookup.
//
// A member whose key is absent keeps its default, unless each() is given `required_field` too.
// Unknown keys are ignored.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "matrix/model/arch.hpp"
#include "matrix/model/text.hpp"
#include "matrix/model/version.hpp"

namespace cudacompat {

struct Required {};
constexpr Required required_field;

// What words_for() returns: one word for each value, in the order of the enumeration.
template <size_t count>
using Words = std::array<std::string_view, count>;

struct BadField : std::exception {
  explicit BadField(std::string problem_found, std::string at = "")
      : problem(std::move(problem_found)), path(std::move(at)) {}
  const char* what() const noexcept override { return problem.c_str(); }

  std::string problem;  // "is not a list"
  std::string path;     // "evidence.boards"
};

namespace json_detail {

// Not the ordered type: that copies values as an object grows, as deep as a bad file nests them.
using Json = nlohmann::json;

template <typename T, template <typename...> class Template>
constexpr bool is_a = false;
template <template <typename...> class Template, typename... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename T, typename = void>
constexpr bool has_words = false;
template <typename T>
constexpr bool has_words<T, std::void_t<decltype(words_for(std::declval<T>()))>> = true;

template <typename T, typename... Types>
constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);

inline void expect(bool holds, const char* what) {
  if (!holds) throw BadField(concat("is not ", what));
}

inline const std::string& text_in(const Json& json) {
  expect(json.is_string(), "text");
  return json.get_ref<const std::string&>();
}

template <typename T>
T parsed(const std::optional<T>& value, const char* what) {
  expect(value.has_value(), what);
  return *value;
}

inline void parse(const std::string& text, std::string& value) { value = text; }
inline void parse(const std::string& text, std::filesystem::path& path) {
  path = std::filesystem::u8path(text);
}
inline void parse(const std::string& text, Version& version) {
  version = parsed(parse_version(text), "a version such as 12.4");
}
inline void parse(const std::string& text, DriverVersion& version) {
  version = parsed(parse_driver_version(text), "a driver version such as 550.54.14");
}
inline void parse(const std::string& text, Capability& capability) {
  capability = parsed(parse_capability(text), "a compute capability such as 8.6");
}
inline void parse(const std::string& text, Arch& arch) {
  arch = parsed(parse_arch(text), "an architecture such as 90a");
}

template <typename Integer>
Integer integer_in(const Json& json) {
  expect(json.is_number_integer(), "a whole number");
  using Limits = std::numeric_limits<Integer>;
  const bool is_negative = !json.is_number_unsigned() && json.get<std::int64_t>() < 0;
  expect(is_negative ? json.get<std::int64_t>() >= static_cast<std::int64_t>(Limits::min())
                     : json.get<std::uint64_t>() <= static_cast<std::uint64_t>(Limits::max()),
         "a number in its range");
  return json.get<Integer>();
}

}  // namespace json_detail

template <typename T>
nlohmann::json to_json_value(const T& value) {
  using namespace json_detail;
  if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_same_v<T, std::filesystem::path>) {
    return value.u8string();
  } else if constexpr (is_one_of<T, Version, DriverVersion, Capability, Arch>) {
    return to_string(value);
  } else if constexpr (std::is_enum_v<T> && has_words<T>) {
    return words_for(value).at(static_cast<size_t>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<std::underlying_type_t<T>>(value);
  } else if constexpr (is_a<T, std::optional>) {
    return value ? to_json_value(*value) : Json();
  } else if constexpr (is_a<T, std::pair>) {
    return Json::array({to_json_value(value.first), to_json_value(value.second)});
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::set>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(to_json_value<typename T::value_type>(item));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Json object = Json::object();
    for (const auto& [key, item] : value) object[key] = to_json_value(item);
    return object;
  } else {
    Json object = Json::object();
    // fields() serves the reader too, so it cannot take a constant. Nothing is changed here.
    fields(const_cast<T&>(value), [&](const char* key, const auto& member, auto...) {
      object[key] = to_json_value(member);
    });
    return object;
  }
}

// Throws BadField.
template <typename T>
void from_json_value(const nlohmann::json& json, T& value) {
  using namespace json_detail;
  if constexpr (std::is_same_v<T, bool>) {
    expect(json.is_boolean(), "true or false");
    value = json.get<bool>();
  } else if constexpr (std::is_integral_v<T>) {
    value = integer_in<T>(json);
  } else if constexpr (is_one_of<T, std::string, std::filesystem::path, Version, DriverVersion,
                                 Capability, Arch>) {
    parse(text_in(json), value);
  } else if constexpr (std::is_enum_v<T> && has_words<T>) {
    const auto words = words_for(value);
    const auto word = std::find(words.begin(), words.end(), text_in(json));
    if (word == words.end()) throw BadField("is none of " + join(words, ", "));
    value = static_cast<T>(word - words.begin());
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(integer_in<std::underlying_type_t<T>>(json));
  } else if constexpr (is_a<T, std::optional>) {
    value.reset();
    if (!json.is_null()) from_json_value(json, value.emplace());
  } else if constexpr (is_a<T, std::pair>) {
    expect(json.is_array() && json.size() == 2, "a pair");
    from_json_value(json[0], value.first);
    from_json_value(json[1], value.second);
  } else if constexpr (is_a<T, std::vector> || is_a<T, std::set>) {
    expect(json.is_array(), "a list");
    value.clear();
    for (const Json& stored : json) {
      typename T::value_type item{};
      from_json_value(stored, item);
      value.insert(value.end(), std::move(item));
    }
  } else if constexpr (is_a<T, std::map>) {
    expect(json.is_object(), "an object");
    value.clear();
    for (const auto& item : json.items()) from_json_value(item.value(), value[item.key()]);
  } else {
    expect(json.is_object(), "an object");
    fields(value, [&](std::string_view key, auto& member, auto... is_required) {
      const auto found = json.find(key);
      try {
        if (found != json.end()) return from_json_value(*found, member);
        if (sizeof...(is_required) > 0) throw BadField("is missing");
      } catch (BadField& bad) {
        bad.path = concat(key, bad.path.empty() ? "" : ".", bad.path);
        throw;
      }
    });
  }
}

}  // namespace cudacompat
