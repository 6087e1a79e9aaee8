#include "probe/snapshot/json_fields.hpp"

#include <gtest/gtest.h>

namespace cudacompat::json_test {

enum class Shade { light, dark };
constexpr Words<2> words_for(Shade) { return {"light", "dark"}; }
enum class Level { low, high };

struct Sample {
  std::string name;
  std::uint8_t small = 7;
  std::int64_t large = 0;
  std::vector<bool> flags;
  std::set<Arch> archs;
  std::map<std::string, std::pair<std::string, Capability>> named;
  std::optional<Version> cuda;
  std::optional<DriverVersion> driver;
  std::filesystem::path file;
  Shade shade = Shade::light;
  Level level = Level::low;
  std::vector<Sample> parts;
};

template <typename Each>
void fields(Sample& sample, Each&& each) {
  each("name", sample.name, required_field);
  each("small", sample.small);
  each("large", sample.large);
  each("flags", sample.flags);
  each("archs", sample.archs);
  each("named", sample.named);
  each("cuda", sample.cuda);
  each("driver", sample.driver);
  each("file", sample.file);
  each("shade", sample.shade);
  each("level", sample.level);
  each("parts", sample.parts);
}

namespace {

Sample sample_in(const char* text) {
  Sample sample;
  from_json_value(nlohmann::json::parse(text), sample);
  return sample;
}

std::string refusal_of(const char* text) {
  try {
    sample_in(text);
  } catch (const BadField& bad) {
    return bad.path + ' ' + bad.problem;
  }
  return "accepted";
}

TEST(JsonFields, EveryKindOfValueComesBack) {
  const char* text = R"({"name": "a", "small": 255, "large": -5000000000, "flags": [true, false],
      "archs": ["80", "90a"], "named": {"k": ["x", "8.6"]}, "cuda": null, "driver": "550.54.14",
      "file": "/é/f", "shade": "dark", "level": 1, "parts": []})";
  const Sample sample = sample_in(text);
  EXPECT_EQ(sample.archs.count({90, Variant::specific}), 1U);
  EXPECT_EQ(sample.shade, Shade::dark);
  EXPECT_EQ(to_json_value(sample), nlohmann::json::parse(text));
}

TEST(JsonFields, AnAbsentFieldKeepsItsDefaultUnlessItIsRequired) {
  EXPECT_EQ(sample_in(R"({"name": "a", "later": 1})").small, 7);
  EXPECT_EQ(refusal_of(R"({"name": "a", "parts": [{}]})"), "parts.name is missing");
}

TEST(JsonFields, ABadValueIsNamed) {
  EXPECT_EQ(refusal_of(R"({"name": "a", "small": 256})"), "small is not a number in its range");
  EXPECT_EQ(refusal_of(R"({"name": "a", "small": -1})"), "small is not a number in its range");
  EXPECT_EQ(refusal_of(R"({"name": "a", "named": {"k": ["x"]}})"), "named is not a pair");
  EXPECT_EQ(refusal_of(R"({"name": "a", "shade": "red"})"), "shade is none of light, dark");
}

}  // namespace
}  // namespace cudacompat::json_test
