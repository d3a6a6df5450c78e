/* The file that STICKLER_PROFILE names. */
#ifndef STICKLER_PROFILE_H
#define STICKLER_PROFILE_H

#include "model.h"

bool stickler_writes_profile(void);

/* Adds a call that has succeeded, and writes the file if that is due. Keeps errno. */
void stickler_add_to_profile(SticklerCall *call, int64_t nanoseconds);

#endif
