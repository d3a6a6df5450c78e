/* The format of a profile, which docs/profiles.md describes. */
#ifndef STICKLER_PROFILE_JSON_H
#define STICKLER_PROFILE_JSON_H

#include <stdio.h>

#include "tally.h"

/* The tally must have a run. `nnpa` is "emulated", "hardware" or NULL. Returns false, with errno
 * set, if it fails. */
bool stickler_print_profile(FILE *file, const Tally *tally, const char *nnpa);

#endif
