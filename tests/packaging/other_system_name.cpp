// Under LD_PRELOAD, makes uname() report the system that OTHER_SYSTEM names.
#include <dlfcn.h>
#include <sys/utsname.h>

#include <cstdio>
#include <cstdlib>

extern "C" int uname(utsname* name) noexcept {
  const int status = reinterpret_cast<int (*)(utsname*)>(dlsym(RTLD_NEXT, "uname"))(name);
  if (const char* other = std::getenv("OTHER_SYSTEM")) {
    std::snprintf(name->sysname, sizeof name->sysname, "%s", other);
  }
  return status;
}
