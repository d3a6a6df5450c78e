/* The memory of one call. Workspaces are pooled, so a repeated call finds its pages ready. Memory
 * that calls have stopped needing goes back to the system. */
#ifndef STICKLER_WORKSPACE_H
#define STICKLER_WORKSPACE_H

#include <stdint.h>

#include "pages.h"

typedef struct {
    Pages pages;
    size_t needed; /* by the current call */
} Slot;

typedef struct Workspace {
    struct Workspace *next_idle;
    uint64_t idle_since; /* as a count of the calls of all workspaces */
    /* A call is small if it needs far less than `most_held`, which the last large one left. */
    size_t most_held;
    int64_t small_calls;     /* since that large one */
    int64_t oversized_calls; /* the latest of those, for which the slots held far too much */
    int64_t patience;        /* after this many of those, the memory is given back */
    bool has_shrunk;         /* since that large call */
    int64_t slot_count;
    Slot slots[];
} Workspace;

/* NULL if memory runs out. */
Workspace *stickler_workspace_acquire(int64_t slot_count);
void stickler_workspace_release(Workspace *workspace);

/* Grows the slot if need be. With guard pages, the room ends at one and is not aligned beyond what
 * `bytes` is a multiple of. NULL if memory runs out. */
void *stickler_workspace_slot(Workspace *workspace, int64_t slot, int64_t bytes);

#endif
