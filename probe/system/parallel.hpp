#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <utility>
#include <vector>

namespace cudacompat {

// Set while a thread works for a loop that has several, so that loops inside it add none.
inline thread_local bool is_in_parallel_loop = false;

// Calls the task for each index below `count`, on several threads, and passes on its exceptions.
template <typename Task>
void for_each_index(size_t count, const Task& task) {
  // Each thread may hold a compiler, or a package's file and a large image, in memory.
  constexpr unsigned most_threads = 4;
  const size_t threads = count < 2 || is_in_parallel_loop
                             ? 1
                             : std::min(std::thread::hardware_concurrency(), most_threads);
  std::atomic<size_t> next{0};
  const auto work = [&] {
    const bool was_in_loop = std::exchange(is_in_parallel_loop, is_in_parallel_loop || threads > 1);
    try {
      for (size_t index; (index = next++) < count;) task(index);
    } catch (...) {
      next = count;
      is_in_parallel_loop = was_in_loop;
      throw;
    }
    is_in_parallel_loop = was_in_loop;
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min(threads, count)) {
    helpers.push_back(std::async(std::launch::async, work));
  }
  work();
  for (auto& helper : helpers) helper.get();
}

}  // namespace cudacompat
