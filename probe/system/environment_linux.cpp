#include <sys/utsname.h>
#include <unistd.h>

#include <cstdlib>

#include "probe/system/environment.hpp"

namespace cudacompat {

std::optional<std::string> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

void unset_environment_variable(const std::string& name) { unsetenv(name.c_str()); }

Os this_os() { return Os::gnu_linux; }

std::string host_name() {
  utsname names{};
  uname(&names);
  return names.nodename;
}

bool is_terminal(Stream stream) {
  return isatty(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO) != 0;
}

void use_binary_input() {}

}  // namespace cudacompat
