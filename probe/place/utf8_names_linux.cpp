#include <clocale>

#include "probe/place/utf8_names.hpp"

namespace cudacompat {

Utf8Names::Utf8Names() {
  // If the system lacks it this is null, which leaves the locale as it is.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  restore_.reset(uselocale(utf8), [](locale_t previous) { uselocale(previous); });
}

}  // namespace cudacompat
