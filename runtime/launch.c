/* Kernel launches and their timing. */
#define _GNU_SOURCE
#include "call.h"
#include "clock.h"
#include "thread_pool.h"

static struct {
    void (*report)(void *user, const char *kernel, const char *nodes, double seconds);
    void *user;
} profiler;

void sticklerSetProfiler(void (*report)(void *user, const char *kernel, const char *nodes,
                                        double seconds),
                         void *user) {
    profiler.report = report;
    profiler.user = user;
}

void stickler_begin_step(SticklerCall *call) {
    if (profiler.report)
        call->step_start = monotonic_nanoseconds();
}

void stickler_end_step(SticklerCall *call, const char *name, const char *nodes) {
    if (!profiler.report)
        return;
    double seconds = 1e-9 * (double)(monotonic_nanoseconds() - call->step_start);
    profiler.report(profiler.user, name ? name : "", nodes ? nodes : "", seconds);
    stickler_begin_step(call);
}

void stickler_launch(SticklerCall *call, SticklerKernel kernel, const int64_t *arguments,
                     int64_t tasks, int64_t task_cost, const char *name, const char *nodes) {
    if (tasks == 0)
        return;
    stickler_begin_step(call);
    stickler_run_tasks(kernel, arguments, tasks, task_cost);
    stickler_end_step(call, name, nodes);
}
