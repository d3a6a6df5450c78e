/* An output's memory is from malloc, since the caller frees it. So under STICKLER_GUARD_PAGES the
 * model writes each output before a guard page, and it is copied over when the call ends. */
#ifndef STICKLER_GUARDED_OUTPUTS_H
#define STICKLER_GUARDED_OUTPUTS_H

#include <stdint.h>

#include "pages.h"

typedef struct GuardedOutput {
    struct GuardedOutput *next;
    Pages pages;
    void *destination;
    size_t bytes;
} GuardedOutput;

/* Adds to `list`, and returns where to write in place of `destination`. NULL if memory runs out. */
void *stickler_guard_output(GuardedOutput **list, void *destination, size_t bytes);

/* Frees the list, after copying each output to its destination. */
void stickler_deliver_outputs(GuardedOutput *list);

#endif
