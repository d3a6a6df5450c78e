/* The handles of a model that is compiled with --kv-cache. */
#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>

#include "cache.h"
#include "call.h"

/* A program that links several models gets each public function from the first. So a sequence
 * begins with the functions of its own library. Releases may only add to this table. */
typedef struct {
    OMTensorList *(*run)(SticklerSequence *, OMTensorList *);
    int64_t (*length)(const SticklerSequence *);
    int64_t (*truncate)(SticklerSequence *, int64_t);
    void (*destroy)(SticklerSequence *);
} Methods;

struct SticklerSequence {
    const Methods *methods;
    Model model;
    Caches caches;
    atomic_bool is_busy;
    _Atomic int64_t settled_length; /* which other threads may read during a call */
    Cache storage[];
};

static bool claim(SticklerSequence *sequence) {
    bool was_busy = atomic_exchange(&sequence->is_busy, true);
    if (was_busy)
        stickler_report(EBUSY, "the sequence is in use by another call");
    return !was_busy;
}

static void release(SticklerSequence *sequence) {
    sequence->settled_length = sequence->caches.length;
    sequence->is_busy = false;
}

static OMTensorList *run(SticklerSequence *sequence, OMTensorList *inputs) {
    stickler_forget_warnings();
    if (!claim(sequence))
        return NULL;
    OMTensorList *outputs = stickler_run_model(&sequence->model, inputs, &sequence->caches);
    release(sequence);
    return outputs;
}

static int64_t length_of(const SticklerSequence *sequence) {
    return sequence->settled_length;
}

static int64_t shorten(SticklerSequence *sequence, int64_t length) {
    if (!claim(sequence))
        return 0;
    bool is_in_range = length >= 0 && length <= sequence->caches.length;
    if (is_in_range)
        sequence->caches.length = length;
    else
        stickler_report(EINVAL, "the length is %" PRId64 ", expected 0 to %" PRId64, length,
                        sequence->caches.length);
    release(sequence);
    return is_in_range;
}

static void destroy(SticklerSequence *sequence) {
    for (int64_t index = 0; index < sequence->caches.count; index++)
        stickler_pages_unmap(&sequence->storage[index].pages);
    free(sequence);
}

SticklerSequence *stickler_sequence_create(void (*body)(SticklerCall *), int64_t input_count,
                                           int64_t output_count, int64_t slot_count,
                                           const char *cpu_features, int64_t cache_count) {
    static const Methods methods = {run, length_of, shorten, destroy};
    SticklerSequence *sequence = calloc(1, sizeof *sequence + cache_count * sizeof(Cache));
    if (!sequence) {
        stickler_report(ENOMEM, "out of memory for a sequence");
        return NULL;
    }
    sequence->methods = &methods;
    sequence->model = (Model){body, input_count, output_count, slot_count, cpu_features};
    sequence->caches = (Caches){.count = cache_count, .each = sequence->storage};
    return sequence;
}

OMTensorList *stickler_require_sequence(OMTensorList *inputs) {
    (void)inputs;
    stickler_forget_warnings();
    stickler_report(EINVAL, "the model is compiled with --kv-cache, so it runs only on a sequence; "
                            "use sticklerSequenceRun, or new_sequence() in Python");
    return NULL;
}

static bool exists(const SticklerSequence *sequence) {
    if (!sequence)
        stickler_report(EINVAL, "the sequence is null");
    return sequence != NULL;
}

OMTensorList *sticklerSequenceRun(SticklerSequence *sequence, OMTensorList *inputs) {
    return exists(sequence) ? sequence->methods->run(sequence, inputs) : NULL;
}

int64_t sticklerSequenceGetLength(const SticklerSequence *sequence) {
    return sequence ? sequence->methods->length(sequence) : 0;
}

int64_t sticklerSequenceTruncate(SticklerSequence *sequence, int64_t length) {
    return exists(sequence) ? sequence->methods->truncate(sequence, length) : 0;
}

void sticklerSequenceDestroy(SticklerSequence *sequence) {
    if (sequence)
        sequence->methods->destroy(sequence);
}
