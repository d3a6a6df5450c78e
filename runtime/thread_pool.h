/* The model's worker threads. They start on first use and stop when the library is unloaded. */
#ifndef STICKLER_THREAD_POOL_H
#define STICKLER_THREAD_POOL_H

#include "model.h"

/* Runs tasks [0, tasks) and waits for them. The caller takes part, and works alone if the job is
 * small or the workers are busy. */
void stickler_run_tasks(SticklerKernel kernel, const int64_t *arguments, int64_t tasks,
                        int64_t task_cost);

#endif
