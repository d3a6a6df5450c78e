/* The memory of one call. Workspaces are pooled, so a repeated call finds its pages ready. */
#ifndef STICKLER_WORKSPACE_H
#define STICKLER_WORKSPACE_H

#include <stdint.h>

#include "pages.h"

typedef struct Workspace {
    struct Workspace *next_idle;
    int64_t slot_count;
    Pages slots[];
} Workspace;

/* NULL if memory runs out. */
Workspace *stickler_workspace_acquire(int64_t slot_count);
void stickler_workspace_release(Workspace *workspace);

/* Grows the slot if need be. With guard pages, the room ends at one and is not aligned beyond what
 * `bytes` is a multiple of. NULL if memory runs out. */
void *stickler_workspace_slot(Workspace *workspace, int64_t slot, int64_t bytes);

#endif
