#define _GNU_SOURCE
#include "workspace.h"

#include <pthread.h>
#include <stdlib.h>

#include "model.h"

static pthread_mutex_t idle_mutex = PTHREAD_MUTEX_INITIALIZER;
static Workspace *idle;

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

static void destroy(Workspace *workspace) {
    for (int64_t slot = 0; slot < workspace->slot_count; slot++)
        stickler_pages_unmap(&workspace->slots[slot]);
    free(workspace);
}

static Workspace *create(int64_t slot_count) {
    Workspace *workspace = calloc(1, sizeof *workspace + slot_count * sizeof(Pages));
    if (workspace)
        workspace->slot_count = slot_count;
    return workspace;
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
    lock_idle();
    workspace->next_idle = idle;
    idle = workspace;
    unlock_idle();
}

void *stickler_workspace_slot(Workspace *workspace, int64_t slot, int64_t bytes) {
    Pages *pages = &workspace->slots[slot];
    if (stickler_guards_pages()) {
        stickler_pages_unmap(pages);
        *pages = stickler_pages_map_guarded(bytes);
        return pages->start ? stickler_pages_before_guard(*pages, bytes) : NULL;
    }
    size_t needed = (size_t)bytes + STICKLER_SPARE_BYTES;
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

__attribute__((destructor)) static void destroy_idle(void) {
    for (Workspace *workspace; (workspace = take_idle());)
        destroy(workspace);
}
