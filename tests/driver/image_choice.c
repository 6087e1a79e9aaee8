/* Shares no code with the product's rules, so that the tests can compare the two. */
#include "image_choice.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PTX = 1, CUBIN = 2, ZSTD = 0x8000, SPECIFIC = 0x100000, FAMILY = 0x200000 };

typedef struct {
  uint16_t kind, version;
  uint32_t header_size;
  uint64_t payload_size;
  uint32_t compressed_size, options;
  uint16_t code_minor, code_major;
  uint32_t arch, name, name_size;
  uint64_t flags;
} Entry;

static int is_on(const char* variable) {
  const char* value = getenv(variable);
  return value != NULL && strcmp(value, "1") == 0;
}

static int is_tegra(int arch) {
  return arch == 53 || arch == 62 || arch == 72 || arch == 87 || arch == 88 || arch == 101;
}

static int fits(const Entry* entry, int gpu) {
  const int arch = (int)entry->arch;
  if (entry->kind != PTX && entry->kind != CUBIN) return 0;
  if (is_on("SCRIPTED_ANY_IMAGE_FITS")) return 1;
  if (entry->kind == CUBIN && is_on("CUDA_FORCE_PTX_JIT")) return 0;
  if (arch >= gpu || (entry->flags & SPECIFIC)) return arch == gpu;
  if (entry->kind == PTX && !(entry->flags & FAMILY)) return 1;
  return arch / 10 == gpu / 10 && !is_tegra(gpu) && !is_tegra(arch);
}

static int rank(const Entry* entry) {
  return (entry->kind == CUBIN) * 10000 + (int)entry->arch * 2 + ((entry->flags & SPECIFIC) != 0);
}

/* As major * 10 + minor. */
static int newest_ptx(int cuda_version) {
  const int major = cuda_version / 1000, minor = cuda_version % 1000 / 10;
  return (major - 4) * 10 + minor - (major == 12 && minor >= 6);
}

static int load(const Entry* entry, int cuda_version) {
  if (entry->kind == 0) return 209;
  if ((entry->flags & ZSTD) && cuda_version < 12040) return 200;
  if (entry->kind == CUBIN) return 0;
  if (is_on("CUDA_DISABLE_PTX_JIT")) return 223;
  return entry->code_major * 10 + entry->code_minor > newest_ptx(cuda_version) ? 222 : 0;
}

int load_image(const void* fatbin, int gpu, int cuda_version, int* arch) {
  const unsigned char* bytes = fatbin;
  // Of relocatable code, the first input stands for them all.
  if (memcmp(bytes, "\xB1\x43\x62\x46", 4) == 0)
    bytes = ((const unsigned char* const* const*)fatbin)[2][0];
  if (memcmp(bytes, "\x50\xED\x55\xBA", 4) != 0) return 200;
  uint64_t size = 0;
  memcpy(&size, bytes + 8, sizeof size);
  Entry entry, best = {0};
  for (uint64_t at = 0; at < size; at += entry.header_size + entry.payload_size) {
    memcpy(&entry, bytes + 16 + at, sizeof entry);
    if (entry.header_size == 0) return 200;
    if (fits(&entry, gpu) && rank(&entry) > rank(&best)) best = entry;
  }
  *arch = (int)best.arch;
  return load(&best, cuda_version);
}
