#ifndef STICKLER_CALL_H
#define STICKLER_CALL_H

#include <setjmp.h>

#include "model.h"
#include "workspace.h"

struct SticklerCall {
    const OMTensorList *inputs;
    OMTensorList *outputs;
    Workspace *workspace;
    int64_t step_start; /* in nanoseconds; kept only while profiling */
    int error;
    jmp_buf on_failure;
};

bool stickler_prints_errors(void);

void stickler_begin_step(SticklerCall *call);

/* Tells the profiler, if there is one, the time since a step last began or ended. */
void stickler_end_step(SticklerCall *call, const char *name, const char *nodes);

#endif
