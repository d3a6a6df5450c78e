// A sequence refuses a second use while it runs.
// RUN: %cc -O0 -I%root/runtime %s %root/runtime/*.c -lm -lpthread -o %t
// RUN: %t 2>&1 | FileCheck %s

#include <assert.h>
#include <errno.h>

#include "model.h"

static SticklerSequence *sequence;

static void body(SticklerCall *call) {
    // CHECK-COUNT-2: error: the sequence is in use by another call
    assert(!sticklerSequenceRun(sequence, NULL) && errno == EBUSY);
    assert(!sticklerSequenceTruncate(sequence, 0) && errno == EBUSY);

    SticklerCacheUse *use = malloc(sizeof *use + sizeof(int64_t));
    *use = (SticklerCacheUse){.name = "bytes", .element_bytes = 1, .rank = 1};
    use->dims[0] = 3;
    stickler_cache_write(call, use, "abc", 3, NULL, 0);
    free(use);
}

int main(void) {
    sequence = stickler_sequence_create(body, 0, 0, 0, "", 1);
    assert(sticklerSequenceRun(sequence, NULL) && sticklerSequenceGetLength(sequence) == 3);
    sticklerSequenceDestroy(sequence);
}
