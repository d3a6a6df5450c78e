/* Models must run on glibc 2.28. From 2.38 on, _GNU_SOURCE turns the strtol and scanf families into
 * new symbols. A file that calls them includes this first, which keeps the old ones. */
#ifndef STICKLER_OLD_GLIBC_H
#define STICKLER_OLD_GLIBC_H

#include <features.h>

#undef __GLIBC_USE_C2X_STRTOL
#define __GLIBC_USE_C2X_STRTOL 0
#undef __GLIBC_USE_C23_STRTOL
#define __GLIBC_USE_C23_STRTOL 0

#endif
