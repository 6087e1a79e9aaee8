#include "probe/place/image_layout.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "matrix/model/vectors.hpp"
#include "probe/binary/limits.hpp"
#include "probe/place/load_order.hpp"
#include "probe/system/environment.hpp"

namespace cudacompat {
namespace {

using Json = nlohmann::json;

constexpr int deepest_index = 4;

Json json_at(const Place& place, const std::string& path) {
  Json json = Json::parse(place.text_of(path), nullptr, false);
  if (json.is_discarded())
    throw FormatError("the image's ", file_name_of(path), " is missing or is not JSON");
  return json;
}

std::string blob_path(const std::string& folder, const Json& descriptor) {
  return joined(folder, "blobs/" + replace_all(descriptor.at("digest"), ":", "/"));
}

class LayoutReader {
 public:
  LayoutReader(const Place& place, std::string folder)
      : place_(place), folder_(std::move(folder)) {}

  void read_docker_manifest(const Json& manifest) {
    for (const Json& image : manifest) {
      std::vector<std::string> layers;
      for (const Json& layer : image.at("Layers"))
        layers.push_back(joined(folder_, layer.get<std::string>()));
      const auto tags = image.find("RepoTags");
      add(tags != image.end() && !tags->empty() ? tags->at(0).get<std::string>() : "",
          std::move(layers),
          json_at(place_, joined(folder_, image.at("Config").get<std::string>())));
    }
  }

  // An index may list platforms whose blobs were not saved, and attestations that are no images.
  void read_index(const Json& index, int depth) {
    for (const Json& descriptor : index.at("manifests")) {
      const std::string path = blob_path(folder_, descriptor);
      if (depth > deepest_index || !seen_.insert(path).second || !place_.real_path(path)) continue;
      const Json manifest = json_at(place_, path);
      if (manifest.contains("manifests")) {
        read_index(manifest, depth + 1);
        continue;
      }
      std::vector<std::string> layers;
      for (const Json& layer : manifest.at("layers")) layers.push_back(blob_path(folder_, layer));
      add(descriptor.value(Json::json_pointer("/annotations/org.opencontainers.image.ref.name"),
                           ""),
          std::move(layers), json_at(place_, blob_path(folder_, manifest.at("config"))));
    }
  }

  std::vector<StoredImage> finish() {
    if (native_.empty() && foreign_.empty())
      throw FormatError("the image's index names no image that was saved with it");
    return native_.empty() ? foreign_ : native_;
  }

 private:
  void add(std::string tag, std::vector<std::string> layers, const Json& config) {
    const std::string architecture = config.value("architecture", "");
    if (architecture == "unknown") return;
    if (layers.size() > most_layers)
      throw FormatError("the image has more layers than the limit of ", most_layers);
    StoredImage image{std::move(tag), std::move(layers)};
    const Json::json_pointer variables("/config/Env");
    if (config.contains(variables)) {
      for (const Json& item : config.at(variables)) {
        const auto& setting = item.get_ref<const std::string&>();
        const size_t equals = setting.find('=');
        if (equals != setting.npos)
          image.environment[setting.substr(0, equals)] = setting.substr(equals + 1);
      }
    }
    (architecture == (this_processor() == "aarch64" ? "arm64" : "amd64") ? native_ : foreign_)
        .push_back(std::move(image));
  }

  const Place& place_;
  std::string folder_;
  std::set<std::string> seen_;
  std::vector<StoredImage> native_;
  std::vector<StoredImage> foreign_;
};

std::string value_of(const Variables& environment, const char* name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

std::vector<ImageRequirement> requirements_in(const Variables& environment) {
  std::vector<ImageRequirement> requirements;
  if (holds(split("1 t T true TRUE True", " "), value_of(environment, "NVIDIA_DISABLE_REQUIRE")))
    return requirements;
  for (const auto& [name, condition] : environment) {
    if (starts_with(name, "NVIDIA_REQUIRE_") && !starts_with(name, "NVIDIA_REQUIRE_JETPACK"))
      requirements.push_back({name, condition});
  }
  // An image from before those variables is held to its CUDA version.
  const auto version = split(value_of(environment, "CUDA_VERSION"), ".");
  if (!version.empty() && parse_number(version[0]) &&
      value_of(environment, "NVIDIA_REQUIRE_CUDA").empty()) {
    requirements.push_back(
        {"CUDA_VERSION", concat("cuda>=", version[0], '.', version.size() > 1 ? version[1] : "0")});
  }
  return requirements;
}

std::optional<CompatDriver> compat_driver_in(const Place& root, const std::string& folder,
                                             const ReadRequest& request) {
  for (const std::string& name : root.names_in(folder)) {
    std::string_view number = name;
    const auto version =
        strip_prefix(number, "libcuda.so.") ? parse_driver_version(number) : std::nullopt;
    const auto real = version ? root.real_path(joined(folder, name)) : std::nullopt;
    const SharedReading reading =
        real && root.kind_of(*real) == EntryKind::file ? root.read(*real, request) : nullptr;
    if (!reading || !reading->binary) continue;
    const std::string& note = reading->binary->linkage.compat_note;
    if (note.empty() && !contains(folder, "compat")) continue;
    CompatDriver compat{folder, *version};
    const size_t start = std::min(note.find('{'), note.size());
    const Json header =
        Json::parse(note.substr(start, note.rfind('}') + 1 - start), nullptr, false);
    if (header.contains("driver")) {
      for (const Json& branch : header["driver"]) {
        if (branch.is_number_integer()) compat.host_branches.push_back(branch);
      }
    }
    return compat;
  }
  return std::nullopt;
}

}  // namespace

std::vector<StoredImage> images_in(const Place& place, const std::string& folder) try {
  LayoutReader reader(place, folder);
  const Json manifest = Json::parse(place.text_of(joined(folder, "manifest.json")), nullptr, false);
  if (manifest.is_array() && !manifest.empty() && manifest[0].contains("Layers")) {
    reader.read_docker_manifest(manifest);
  } else if (place.real_path(joined(folder, "oci-layout"))) {
    reader.read_index(json_at(place, joined(folder, "index.json")), 0);
  } else {
    return {};
  }
  return reader.finish();
} catch (const Json::exception&) {
  throw FormatError(
      "the image's manifest or configuration is not in the form that container tools write");
}

ContainerImage describe_container(const Place& root, const Variables& environment,
                                  const ReadRequest& request) {
  ContainerImage image{root.name_of("/"), requirements_in(environment)};
  const std::vector<std::string> library_path =
      split(value_of(environment, "LD_LIBRARY_PATH"), ":;");
  std::vector<std::string> folders = library_path;
  append(folders, configured_folders(root));
  for (const std::string& folder : folders) {
    if (!root.real_path(joined(folder, "libcuda.so.1"))) continue;
    if (file_name_of(root.real_path(folder).value()) == "stubs" && holds(library_path, folder))
      image.stub_folder = folder;
    image.compat = compat_driver_in(root, folder, request);
    if (image.compat) image.compat->always_loaded = true;
    if (image.compat || !image.stub_folder.empty()) return image;
  }
  image.compat = compat_driver_in(root, "/usr/local/cuda/compat", request);
  return image;
}

}  // namespace cudacompat
