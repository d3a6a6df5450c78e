/* The model's worker threads, which start on first use. Calls share one pool, which stops when the
 * library is unloaded, unless their thread has chosen another. */
#ifndef STICKLER_THREAD_POOL_H
#define STICKLER_THREAD_POOL_H

#include "model.h"

/* Runs tasks [0, tasks) and waits for them. The caller takes part, and works alone if the job is
 * small or the workers are busy. */
void stickler_run_tasks(SticklerKernel kernel, const int64_t *arguments, int64_t tasks,
                        int64_t task_cost);

typedef struct Pool Pool;

/* `threads` is positive, and counts the caller. NULL if there is no memory. */
Pool *stickler_create_pool(int64_t threads);

/* Call it when no thread has chosen the pool, and before the library is unloaded. */
void stickler_destroy_pool(Pool *pool);

/* Sends this thread's tasks to `pool`, or with NULL to the shared one. Returns the earlier choice. */
Pool *stickler_choose_pool(Pool *pool);

/* The size of this thread's pool, or 0 for the shared one. */
int stickler_chosen_threads(void);

#endif
