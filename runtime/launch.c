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
    if (profiler.report || call->is_tallied)
        call->step_start = monotonic_nanoseconds();
}

void stickler_end_device_step(SticklerCall *call, Step step, const char *subject) {
    if (!profiler.report && !call->is_tallied)
        return;
    int64_t nanoseconds = monotonic_nanoseconds() - call->step_start;
    step = (Step){step.device, step.name ? step.name : "", step.nodes ? step.nodes : ""};
    if (call->is_tallied)
        stickler_tally_step(&call->tally, (StepTotal){step, 1, nanoseconds});
    if (profiler.report)
        profiler.report(profiler.user, step.name, subject ? subject : "",
                        1e-9 * (double)nanoseconds);
    stickler_begin_step(call);
}

void stickler_end_step(SticklerCall *call, const char *name, const char *nodes) {
    stickler_end_device_step(call, (Step){"cpu", name, nodes}, nodes);
}

void stickler_launch(SticklerCall *call, SticklerKernel kernel, const int64_t *arguments,
                     int64_t tasks, int64_t task_cost, const char *name, const char *nodes) {
    if (tasks == 0)
        return;
    stickler_begin_step(call);
    stickler_run_tasks(kernel, arguments, tasks, task_cost);
    stickler_end_step(call, name, nodes);
}
