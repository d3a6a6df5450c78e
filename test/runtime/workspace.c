// A workspace gives back the memory that calls have stopped needing, but not while sizes take turns.
// RUN: %cc -O1 -I%root/runtime %s %root/runtime/*.c -lm -lpthread -o %t && %t

#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "model.h"
#include "workspace.h"

enum { LARGE_BYTES = 32 << 20, SMALL_BYTES = 1000 };

static int64_t length;
static int fresh_calls;

static void body(SticklerCall *call) {
    char *data = stickler_buffer(call, 0, 1, 1, &length);
    fresh_calls += length == LARGE_BYTES && data[length - 1] == 0;
    memset(data, 1, length);
}

static void run(int64_t bytes, int times) {
    for (length = bytes; times > 0; times--)
        omTensorListDestroy(stickler_invoke(NULL, body, 0, 0, 1, ""));
}

static bool holds_much(void) {
    FILE *file = fopen("/proc/self/statm", "r");
    long pages = 0;
    assert(fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages * sysconf(_SC_PAGESIZE) > LARGE_BYTES / 2;
}

int main(void) {
    run(LARGE_BYTES, 1);
    run(SMALL_BYTES, 3);
    assert(holds_much());
    run(SMALL_BYTES, 1);
    assert(!holds_much());

    for (int gap = 1; gap <= 100; gap *= 10) {
        sticklerReleaseMemory();
        fresh_calls = 0;
        for (int cycle = 0; cycle < 5; cycle++) {
            run(LARGE_BYTES, 1);
            run(SMALL_BYTES, gap);
        }
        assert(fresh_calls == (gap == 1 ? 1 : 2));
    }
    run(SMALL_BYTES, 100);
    assert(!holds_much());

    run(LARGE_BYTES, 1);
    assert(holds_much());
    sticklerReleaseMemory();
    assert(!holds_much());

    /* Two calls overlap, and the larger ends first. Later ones only ever take the other's. */
    Workspace *large = stickler_workspace_acquire(1), *small = stickler_workspace_acquire(1);
    memset(stickler_workspace_slot(large, 0, LARGE_BYTES), 1, LARGE_BYTES);
    stickler_workspace_release(large);
    stickler_workspace_release(small);
    run(SMALL_BYTES, 200);
    assert(holds_much());
    run(SMALL_BYTES, 100);
    assert(!holds_much());
}
