#include_next <features.h>
#undef __GLIBC_MINOR__
#define __GLIBC_MINOR__ 41
#define __GLIBC_USE_ISOC23 1
