// Finds the containers in a file of any format but a package.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "matrix/tables/libraries.hpp"
#include "probe/binary/host_file.hpp"
#include "probe/binary/kernels.hpp"
#include "probe/system/mapped_file.hpp"

namespace cudacompat {

struct FileContent {
  Bytes bytes;
  std::string name;
  const MappedFile* source = nullptr;  // the map that the bytes lie in, if any
  std::filesystem::path path;          // empty unless the bytes are a whole file on disk
};

enum class ArraySearch {
  none,
  in_data,     // but in NVIDIA's libraries only if their sections hold no code
  if_no_code,  // also outside the data sections, if the usual ones hold no code
  everywhere,
};

struct ReadOptions {
  ArraySearch arrays = ArraySearch::in_data;
  KernelReading kernels = KernelReading::none;
  bool every_container = false;  // also in NVIDIA's libraries, where one stands for its like
  // Lets the caller set a container's role and name.
  std::function<void(Container&)> label;
};

struct DeviceCode {
  HostFile file;  // with the emptiness of its containers settled
  const NvidiaLibrary* nvidia_library = nullptr;
  std::vector<std::shared_ptr<MappedFile>> thin_members;  // what the containers point into
};

// Throws FormatError and std::system_error.
DeviceCode find_device_code(const FileContent& content, const ReadOptions& options);

}  // namespace cudacompat
