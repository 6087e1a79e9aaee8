#include "tests/support/archives.hpp"

#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

std::string from_list_of(const std::string& folder, const std::string& packer) {
  return concat("cd ", folder, " && export LC_ALL=C.UTF-8 && find . ! -type d -printf '%P\\n' | ",
                "sort | ", packer);
}

void zip(const std::string& path, const std::string& folder, const std::string& level) {
  const std::string output = quote(fs::absolute(path));
  must(from_list_of(folder, concat(program("zip", "zip"), " -qX@ ", level, ' ', output)));
}

void pack_conda(const std::string& path, const std::string& folder) {
  const std::string content = part("conda");
  write(content + "/metadata.json", "{}");
  pack(content + "/pkg-demo.tar.zst", folder);
  zip(path, content, "-0");
}

void pack_deb(const std::string& path, const std::string& folder) {
  const std::string control = fs::path(write(part("control"), "Package: demo\n")).parent_path();
  static_library(path,
                 {write(part("debian-binary"), "2.0\n"), pack(part("control.tar.gz"), control),
                  pack(part("data.tar.xz"), folder)},
                 "--format=gnu rcS");
}

std::string sha256(const std::string& path) { return must("sha256sum " + path).substr(0, 64); }

std::string json_strings(const Texts& texts) {
  return texts.empty() ? "[]" : concat("[\"", join(texts, "\",\""), "\"]");
}

std::string image_config(const Texts& environment, const Texts& layer_digests) {
  return concat(R"({"architecture":"amd64","os":"linux","config":{"Env":)",
                json_strings(environment), R"(},"rootfs":{"type":"layers","diff_ids":)",
                json_strings(layer_digests), "}}");
}

std::string docker_manifest(const std::string& config, const Texts& layers) {
  return concat(R"([{"Config":")", config, R"(","RepoTags":["demo:1"],"Layers":)",
                json_strings(layers), "}]");
}

struct Blob {
  std::string path;
  std::string descriptor;
};

Blob add_blob(const std::string& image, const std::string& file, const std::string& type) {
  const std::string digest = sha256(file);
  copy(file, concat(image, "/blobs/sha256/", digest));
  return {"blobs/sha256/" + digest,
          concat(R"({"mediaType":"application/vnd.oci.image.)", type, R"(","digest":"sha256:)",
                 digest, R"(","size":)", fs::file_size(file), "}")};
}

}  // namespace

std::string pack(const std::string& path, const std::string& folder) {
  fs::remove(prepare(path));
  if (ends_with(path, ".whl") || ends_with(path, ".zip")) {
    zip(path, folder, "-6");
  } else if (ends_with(path, ".conda")) {
    pack_conda(path, folder);
  } else if (ends_with(path, ".deb")) {
    pack_deb(path, folder);
  } else {
    must(from_list_of(folder, "tar --format=pax -T - -caf " + quote(fs::absolute(path))));
  }
  return path;
}

Texts pack_in_every_way(const std::string& folder) {
  program("zstd", "zstd");
  program("xz", "xz-utils");
  program("bzip2", "bzip2");
  Texts packages = split("whl conda deb tar tar.zst tar.gz tar.bz2 tar.xz", " ");
  for (std::string& package : packages) package = pack(concat("demo.", package), folder);
  return packages;
}

std::string container_image(const std::string& path, const Texts& environment,
                            const Texts& layers) {
  const std::string image = part("image");
  Texts digests, paths, descriptors;
  for (const std::string& layer : layers) {
    must(concat("tar -C ", layer, " -cf layer.tar . && gzip -1knf layer.tar"));
    digests.push_back("sha256:" + sha256("layer.tar"));
    const Blob blob = add_blob(image, "layer.tar.gz", "layer.v1.tar+gzip");
    paths.push_back(blob.path);
    descriptors.push_back(blob.descriptor);
  }
  write("config.json", image_config(environment, digests));
  const Blob config = add_blob(image, "config.json", "config.v1+json");
  write("manifest.json", concat(R"({"schemaVersion":2,"config":)", config.descriptor,
                                R"(,"layers":[)", join(descriptors, ","), "]}"));
  const Blob manifest = add_blob(image, "manifest.json", "manifest.v1+json");
  write(image + "/index.json", R"({"schemaVersion":2,"manifests":[)" + manifest.descriptor + "]}");
  write(image + "/oci-layout", R"({"imageLayoutVersion":"1.0.0"})");
  write(image + "/manifest.json", docker_manifest(config.path, paths));
  must(concat("tar -C ", image, " -cf ", path, " blobs index.json manifest.json oci-layout"));
  return path;
}

std::string legacy_container_image(const std::string& path, const Texts& environment,
                                   const std::string& layer) {
  const std::string image = part("image");
  const std::string digest = "sha256:" + sha256(pack(image + "/layer.tar", layer));
  write(image + "/config.json", image_config(environment, {digest}));
  write(image + "/manifest.json", docker_manifest("config.json", {"layer.tar"}));
  must(concat("tar -C ", image, " -cf ", path, " manifest.json config.json layer.tar"));
  return path;
}

}  // namespace cudacompat::test
