#include "probe/binary/host_file.hpp"

#include <algorithm>
#include <functional>

#include "matrix/tables/api_calls.hpp"
#include "matrix/tables/libraries.hpp"

namespace cudacompat {
namespace {

std::uint64_t hash_of(std::string_view name, std::string_view version) {
  const std::hash<std::string_view> hash;
  return version.empty() ? hash(name) : hash(name) * 31 + hash(version);
}

}  // namespace

void Exports::add(std::string_view name, std::string_view version) {
  hashes_.push_back(hash_of(name, version));
  // An import that names no version takes any, and one that does also takes a symbol with none.
  hashes_.push_back(hash_of(name, version.empty() ? "*" : ""));
  has_versions_ = has_versions_ || !version.empty();
}

void Exports::finish() {
  std::sort(hashes_.begin(), hashes_.end());
  were_read_ = true;
}

bool Exports::provides(const Import& symbol) const {
  const auto has = [&](std::string_view version) {
    return std::binary_search(hashes_.begin(), hashes_.end(), hash_of(symbol.name, version));
  };
  return has(symbol.version) || has("*");
}

bool Exports::is_less_than(const Exports& other) const {
  return hashes_.size() < other.hashes_.size() &&
         std::includes(other.hashes_.begin(), other.hashes_.end(), hashes_.begin(), hashes_.end());
}

bool looks_like_cuda_symbol(std::string_view name) {
  return is_driver_call(name) || library_with_symbol(name) != nullptr;
}

}  // namespace cudacompat
