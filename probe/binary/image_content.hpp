// What takes decompressing an image to learn.
#pragma once

#include <string>
#include <vector>

#include "probe/binary/container.hpp"
#include "probe/binary/decompress.hpp"

namespace cudacompat {

// Sets the entry's content, source architecture and toolkit. An entry that we cannot look into
// stays unread, which counts as code.
void read_content(Entry& entry, Decompressor& decompressor);

// Called as Clang calls it, fatbinary 12.9 records compute_100f as compute_100, which would seem to
// serve later families too. The PTX itself names the target.
void restore_family_mark(Entry& entry, Decompressor& decompressor);

// Notes whether PTX calls cudaDeviceSynchronize, as dynamic parallelism did before CUDA 12.
void find_device_synchronize(Entry& entry, Decompressor& decompressor);

bool can_read_content(const Entry& entry);

}  // namespace cudacompat
