// Helpers for vectors.
#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace cudacompat {

template <typename Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

template <typename Item>
void append(std::vector<Item>& items, std::vector<Item>&& more) {
  if (items.empty()) {
    items = std::move(more);
  } else {
    std::move(more.begin(), more.end(), std::back_inserter(items));
  }
}

template <typename Item, typename Wanted>
bool holds(const std::vector<Item>& items, const Wanted& wanted) {
  return std::find(items.begin(), items.end(), wanted) != items.end();
}

template <typename Item>
void add_once(std::vector<Item>& items, Item item) {
  if (!holds(items, item)) items.push_back(std::move(item));
}

template <typename Item, typename Test>
void remove_where(std::vector<Item>& items, const Test& test) {
  items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}

}  // namespace cudacompat
