#ifndef STICKLER_CALL_H
#define STICKLER_CALL_H

#include <setjmp.h>

#include "cache.h"
#include "guarded_outputs.h"
#include "model.h"
#include "random.h"
#include "tally.h"
#include "texts.h"
#include "workspace.h"

/* The latest partition that went to a handler. The call owns both lists. */
typedef struct {
    const char *device;
    int64_t partition;
    OMTensorList *inputs, *results;
} Offer;

void stickler_end_offer(Offer *offer);

/* What generated code says of its model. */
typedef struct {
    void (*body)(SticklerCall *);
    int64_t input_count, output_count, slot_count;
    const char *cpu_features;
} Model;

struct SticklerCall {
    const OMTensorList *inputs;
    struct InputCopy *input_copies; /* of the inputs that the model cannot read where they are */
    OMTensorList *outputs;
    size_t output_bytes;
    Workspace *workspace;
    Caches *caches; /* of the sequence, if there is one */
    GuardedOutput *guarded_outputs;
    Offer offer;
    const char *offered_nodes; /* of the next offer */
    const char *nnpa;          /* "emulated" or "hardware", once the model has asked for it */
    int64_t step_start;        /* in nanoseconds; kept only while profiling */
    bool is_tallied;
    Tally tally;
    Texts texts;
    Draws draws;
    int error;
    bool has_left_nnpa_range;
    jmp_buf on_failure;
};

void stickler_free_input_copies(SticklerCall *call);

/* As stickler_invoke. `caches` may be NULL. */
OMTensorList *stickler_run_model(const Model *model, OMTensorList *inputs, Caches *caches);

/* Sets errno and the last error, for a failure outside any call. */
void stickler_report(int error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* The innermost call that this thread is running, for functions that generated code does not give
 * it to. */
SticklerCall *stickler_running_call(void);

bool stickler_prints_errors(void);

/* Adds a warning to the call, which carries on. The text has no "warning: " and no newline at its
 * end. Repeats are dropped. Only the calling thread may warn. */
void stickler_warn(SticklerCall *call, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void stickler_forget_warnings(void);

void stickler_begin_step(SticklerCall *call);

/* Tells the profiler and the profile, if there are any, the time since a step last began or ended.
 * This one is for the CPU's steps. */
void stickler_end_step(SticklerCall *call, const char *name, const char *nodes);

/* The same for any device. The client's profiler gets `subject` in the place of the nodes. */
void stickler_end_device_step(SticklerCall *call, Step step, const char *subject);

#endif
