#include "tally.h"

#include <stdlib.h>

#include "tensor.h"
#include "thread_pool.h"

enum { FIRST_CAPACITY = 64 };

/* The slot that holds the step, or the empty one where it belongs. */
static int64_t *slot_of(const Tally *tally, Step step) {
    uint64_t hash = ((uintptr_t)step.name * 31 + (uintptr_t)step.nodes) * 0x9e3779b97f4a7c15 >> 32;
    for (;; hash++) {
        int64_t *slot = &tally->slots[hash & (2 * tally->capacity - 1)];
        if (*slot == 0)
            return slot;
        Step held = tally->steps[*slot - 1].step;
        if (held.device == step.device && held.name == step.name && held.nodes == step.nodes)
            return slot;
    }
}

static bool grow(Tally *tally) {
    int64_t capacity = tally->capacity ? 2 * tally->capacity : FIRST_CAPACITY;
    StepTotal *steps = realloc(tally->steps, capacity * sizeof *steps);
    if (!steps)
        return false;
    tally->steps = steps;
    int64_t *slots = calloc(2 * capacity, sizeof *slots);
    if (!slots)
        return false;
    free(tally->slots);
    tally->slots = slots;
    tally->capacity = capacity;
    for (int64_t index = 0; index < tally->step_count; index++)
        *slot_of(tally, steps[index].step) = index + 1;
    return true;
}

void stickler_tally_step(Tally *tally, StepTotal more) {
    if (tally->step_count == tally->capacity && !grow(tally)) {
        tally->lacks_memory = true;
        return;
    }
    int64_t *slot = slot_of(tally, more.step);
    if (*slot == 0) {
        tally->steps[tally->step_count] = (StepTotal){.step = more.step};
        *slot = ++tally->step_count;
    }
    tally->steps[*slot - 1].calls += more.calls;
    tally->steps[*slot - 1].nanoseconds += more.nanoseconds;
}

/* The runs have succeeded, so all have the model's count of inputs, and its ranks. */
static bool add_inputs(Tally *tally, const OMTensorList *inputs) {
    if (!inputs || inputs->count == 0)
        return true;
    if (!tally->inputs && !(tally->inputs = calloc(inputs->count, sizeof *tally->inputs)))
        return false;
    tally->input_count = inputs->count;
    for (int64_t index = 0; index < inputs->count; index++) {
        OMTensor given = stickler_tensor_fields(inputs->tensors[index]);
        InputTotal *total = &tally->inputs[index];
        if (!total->dims && given.rank > 0) {
            if (!(total->dims = calloc(given.rank, sizeof *total->dims)))
                return false;
            total->rank = given.rank;
        }
        for (int64_t axis = 0; axis < total->rank && axis < given.rank; axis++)
            total->dims[axis] += (double)given.shape[axis];
    }
    return true;
}

void stickler_tally_run(Tally *tally, const Tally *run, const OMTensorList *inputs,
                        int64_t nanoseconds) {
    tally->runs++;
    tally->threads = stickler_chosen_threads();
    tally->nanoseconds += nanoseconds;
    if (!add_inputs(tally, inputs) || run->lacks_memory)
        tally->lacks_memory = true;
    for (int64_t index = 0; index < run->step_count; index++)
        stickler_tally_step(tally, run->steps[index]);
}

void stickler_tally_clear(Tally *tally) {
    for (int64_t index = 0; index < tally->input_count; index++)
        free(tally->inputs[index].dims);
    free(tally->inputs);
    free(tally->steps);
    free(tally->slots);
    *tally = (Tally){0};
}
