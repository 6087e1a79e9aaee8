#pragma once

#include <memory>

namespace cudacompat {

// While one exists, this thread's locale is UTF-8. libarchive converts names to the locale's
// encoding, and in the C locale it loses every name with an accent.
class Utf8Names {
 public:
  Utf8Names();

 private:
  std::shared_ptr<void> restore_;
};

}  // namespace cudacompat
