/* Sums of times and sizes, over one call or many. */
#ifndef STICKLER_TALLY_H
#define STICKLER_TALLY_H

#include <stdbool.h>
#include <stdint.h>

#include "include/OnnxMlirRuntime.h"

/* A kernel, or a call of zDNN or a handler. The texts are the model's constants, so their addresses
 * tell steps apart. `nodes` is a list as model.h describes. */
typedef struct {
    const char *device, *name, *nodes;
} Step;

typedef struct {
    Step step;
    int64_t calls, nanoseconds;
} StepTotal;

typedef struct {
    int64_t rank;
    double *dims;
} InputTotal;

/* All zeros is an empty one. */
typedef struct {
    int64_t runs, nanoseconds;
    int threads; /* of the latest run, or 0 if it had the default count */
    int64_t input_count;
    InputTotal *inputs;
    int64_t step_count, capacity;
    StepTotal *steps; /* in the order in which they first ran */
    int64_t *slots;   /* a hash table of 2 * capacity positions in `steps`, from 1 */
    bool lacks_memory;
} Tally;

void stickler_tally_step(Tally *tally, StepTotal more);

/* Counts a run on `inputs`, with the steps of `run`. */
void stickler_tally_run(Tally *tally, const Tally *run, const OMTensorList *inputs,
                        int64_t nanoseconds);

void stickler_tally_clear(Tally *tally);

#endif
