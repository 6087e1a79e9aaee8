#include <clocale>

#include "probe/place/utf8_names.hpp"

namespace cudacompat {

// The setting is this thread's alone, and the rest of the tool does not depend on it.
Utf8Names::Utf8Names() {
  _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
  std::setlocale(LC_CTYPE, ".UTF8");
}

}  // namespace cudacompat
