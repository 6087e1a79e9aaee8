#include "probe/place/loader_cache.hpp"

namespace cudacompat {
namespace {

constexpr std::uint64_t header_size = 48;
constexpr std::uint64_t row_size = 24;

// Before glibc 2.32, a table in an older format comes first.
Bytes skip_old_table(Bytes cache) {
  if (!cache.has_at(0, "ld.so-1.7.0")) return cache;
  const std::uint64_t end = 16 + std::uint64_t{cache.u32(12)} * 12;
  return cache.from(cache.has_at(end, "glibc") ? end : (end + 7) / 8 * 8);
}

}  // namespace

std::vector<std::string> look_up_in_loader_cache(Bytes cache, std::string_view name) try {
  cache = skip_old_table(cache);
  if (!cache.has_at(0, "glibc-ld.so.cache1.1")) return {};
  const Bytes table = cache.table(header_size, cache.u32(20), row_size, "the table");
  std::vector<std::string> paths;
  for (std::uint64_t at = 0; at < table.size(); at += row_size) {
    if (cache.name_at(table.u32(at + 4)) == name)
      paths.emplace_back(cache.name_at(table.u32(at + 8)));
  }
  return paths;
} catch (const FormatError&) {
  return {};
}

}  // namespace cudacompat
