// make_input KIND COUNT PATH: makes a large input for the benchmarks, and litters the current
// folder.
#include <cstdio>
#include <functional>

#include "tests/support/archives.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/samples.hpp"

namespace cudacompat::test {
namespace {

// Sources, text and data; one in a hundred is a library, and one in a thousand has CUDA.
void folder_of_files(const std::string& path, int count) {
  static const std::string plain = read_file(shared_library(part("libplain.so"), {}));
  static const std::string cuda = read_file(shared_library(part("libk.so"), {device_code("90")}));
  static const Texts others{
      join(Texts(20, "// A licence.\n"), "") + join(Texts(200, "int f();\n"), ""),
      join(Texts(400, "words "), ""), must("head -c 3000 /dev/urandom")};
  for (int number = 0; number < count; ++number) {
    const std::string& library = number % 1000 == 0 ? cuda : plain;
    write(concat(path, '/', number / 100, "/file", number),
          number % 100 == 0 ? library : others[number % others.size()]);
  }
}

// Each differs in its kernel's name, so that nothing can be read only once.
void library_of_containers(const std::string& path, int count) {
  const std::string fatbin = read_file(device_code("80-real;90", {.source = kernel("k1000000")}));
  std::string section;
  for (int number = 0; number < count; ++number) {
    section += replace_all(fatbin, "k1000000", concat('k', 1'000'000 + number));
  }
  shared_library(path, {write("section", section)});
}

void wheel_of_libraries(const std::string& path, int count) {
  const std::string folder = part("wheel");
  fs::remove_all(folder);  // an earlier run may have left more
  library_of_containers("libmany.so", 100);
  for (int number = 0; number < count; ++number) {
    copy("libmany.so", concat(folder, "/lib", number, ".so"));
  }
  pack(path, folder);
}

// Each layer has a thousand files of its own, and deletes one of the layer below.
void image_of_layers(const std::string& path, int count) {
  Texts layers;
  for (int number = 0; number < count; ++number) {
    layers.push_back(part("layer"));
    folder_of_files(concat(layers.back(), "/opt/", number), 1000);
    if (number > 0) write(concat(layers.back(), "/opt/", number - 1, "/0/.wh.file1"), "");
  }
  container_image(path, {}, layers);
}

const std::map<std::string, std::function<void(const std::string&, int)>> makers{
    {"files", folder_of_files},
    {"containers", library_of_containers},
    {"libraries", wheel_of_libraries},
    {"layers", image_of_layers},
    {"snapshots", save_cluster}};

}  // namespace
}  // namespace cudacompat::test

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  cudacompat::test::makers.at(argv[1])(argv[3], std::stoi(argv[2]));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s%s\n", cudacompat::test::take_transcript().c_str(), error.what());
  return 1;
}
