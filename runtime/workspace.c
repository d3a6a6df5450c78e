#define _GNU_SOURCE
#include "workspace.h"

#include <pthread.h>
#include <stdlib.h>

#include "model.h"
#include "recycling.h"

enum {
    /* A call is small if the workspace holds this many times what it needs, and this much more. */
    SMALL_CALL_FACTOR = 4,
    SMALL_CALL_MARGIN_BYTES = 1 << 20,
    FIRST_PATIENCE = 4,
    /* Large calls that are further apart than this can afford to map their memory anew. */
    LONGEST_CYCLE = 512,
    /* A workspace is left over from a burst of concurrent calls if this many have not needed it. */
    MOST_IDLE_CALLS = 256,
    PAGE_BYTES = 4096,
};

static pthread_mutex_t idle_mutex = PTHREAD_MUTEX_INITIALIZER;
static Workspace *idle; /* the one that was used last comes first */
static uint64_t ended_calls;

static void lock_idle(void) {
    pthread_mutex_lock(&idle_mutex);
}

static void unlock_idle(void) {
    pthread_mutex_unlock(&idle_mutex);
}

static Workspace *take_idle(void) {
    lock_idle();
    Workspace *workspace = idle;
    if (workspace)
        idle = workspace->next_idle;
    unlock_idle();
    return workspace;
}

static void unmap_slots(Workspace *workspace) {
    for (int64_t slot = 0; slot < workspace->slot_count; slot++)
        stickler_pages_unmap(&workspace->slots[slot].pages);
}

static void destroy(Workspace *workspace) {
    unmap_slots(workspace);
    free(workspace);
}

static void destroy_list(Workspace *first) {
    for (Workspace *next; first; first = next) {
        next = first->next_idle;
        destroy(first);
    }
}

static Workspace *create(int64_t slot_count) {
    Workspace *workspace = calloc(1, sizeof *workspace + slot_count * sizeof(Slot));
    if (workspace) {
        workspace->patience = FIRST_PATIENCE;
        workspace->slot_count = slot_count;
    }
    return workspace;
}

/* Gives the memory back after a run of small calls. If a large call then needs it again, the next
 * run must be twice as long as that one was, so sizes that take turns soon stop remapping. */
static void review_call(Workspace *workspace) {
    size_t held = 0, needed = 0;
    for (Slot *slot = workspace->slots; slot < workspace->slots + workspace->slot_count; slot++) {
        held += slot->pages.bytes;
        needed += slot->needed ? slot->needed + PAGE_BYTES : 0;
        slot->needed = 0;
    }
    size_t ample = SMALL_CALL_FACTOR * needed + SMALL_CALL_MARGIN_BYTES;
    if (workspace->most_held > ample) {
        workspace->small_calls++;
        workspace->oversized_calls = held > ample ? workspace->oversized_calls + 1 : 0;
        if (workspace->oversized_calls >= workspace->patience) {
            unmap_slots(workspace);
            workspace->has_shrunk = true;
        }
        return;
    }
    if (workspace->has_shrunk && workspace->small_calls <= LONGEST_CYCLE)
        workspace->patience = 2 * workspace->small_calls;
    workspace->most_held = held;
    workspace->small_calls = workspace->oversized_calls = 0;
    workspace->has_shrunk = false;
}

Workspace *stickler_workspace_acquire(int64_t slot_count) {
    Workspace *workspace = take_idle();
    if (workspace && workspace->slot_count >= slot_count)
        return workspace;
    if (workspace)
        destroy(workspace);
    return create(slot_count);
}

void stickler_workspace_release(Workspace *workspace) {
    review_call(workspace);
    lock_idle();
    workspace->idle_since = ++ended_calls;
    workspace->next_idle = idle;
    idle = workspace;
    Workspace **link = &idle;
    while (*link && ended_calls - (*link)->idle_since < MOST_IDLE_CALLS)
        link = &(*link)->next_idle;
    Workspace *left_over = *link;
    *link = NULL;
    unlock_idle();
    destroy_list(left_over);
}

void *stickler_workspace_slot(Workspace *workspace, int64_t slot, int64_t bytes) {
    Pages *pages = &workspace->slots[slot].pages;
    size_t needed = (size_t)bytes + STICKLER_SPARE_BYTES;
    if (workspace->slots[slot].needed < needed)
        workspace->slots[slot].needed = needed;
    if (stickler_guards_pages()) {
        stickler_pages_unmap(pages);
        *pages = stickler_pages_map_guarded(bytes);
        return pages->start ? stickler_pages_before_guard(*pages, bytes) : NULL;
    }
    if (pages->bytes < needed) {
        /* Growing by a factor keeps a sequence that lengthens at each call from remapping at each.
         */
        size_t grown = pages->bytes + pages->bytes / 4;
        stickler_pages_unmap(pages);
        *pages = stickler_pages_map(needed > grown ? needed : grown);
    }
    return pages->start;
}

__attribute__((constructor)) static void hold_idle_across_fork(void) {
    pthread_atfork(lock_idle, unlock_idle, unlock_idle);
}

void sticklerReleaseMemory(void) {
    lock_idle();
    Workspace *all = idle;
    idle = NULL;
    unlock_idle();
    destroy_list(all);
    stickler_reset_recycling(0);
}

__attribute__((destructor)) static void destroy_idle(void) {
    sticklerReleaseMemory();
}
