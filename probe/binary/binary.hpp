// All that is kept of one program, library, object, fatbin, cubin or PTX file once it has been
// read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "matrix/model/code.hpp"
#include "probe/binary/device_code.hpp"

namespace cudacompat {

struct Binary {
  Code code;  // with what the file alone shows; probe/place adds what its surroundings do
  Linkage linkage;
  bool is_linked = false;
  bool is_bare_image = false;  // a cubin or PTX file
};

// Both throw FormatError and std::system_error.
Binary read_binary(const FileContent& content, const ReadOptions& options = {});
Binary read_binary(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace cudacompat
