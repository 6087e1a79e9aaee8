#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>

#include "probe/system/environment.hpp"
#include "probe/system/win32.hpp"

namespace cudacompat {

// Not getenv(): the C library takes an empty variable for an unset one.
std::optional<std::string> environment_variable(const std::string& name) {
  const std::wstring wide_name = widen(name);
  const DWORD size = GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0);
  if (size == 0) return std::nullopt;
  std::wstring value(size, L'\0');
  value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), size));
  return narrow(value);
}

void unset_environment_variable(const std::string& name) {
  _putenv_s(name.c_str(), "");  // the C library keeps its own copy
  SetEnvironmentVariableW(widen(name).c_str(), nullptr);
}

Os this_os() { return Os::windows; }

std::string host_name() {
  wchar_t name[256] = {};
  DWORD size = 256;
  GetComputerNameExW(ComputerNameDnsHostname, name, &size);
  return narrow(name);
}

bool is_terminal(Stream stream) {
  DWORD mode = 0;
  const DWORD which = stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE;
  return GetConsoleMode(GetStdHandle(which), &mode) != 0;
}

void use_binary_input() { _setmode(_fileno(stdin), _O_BINARY); }

}  // namespace cudacompat
