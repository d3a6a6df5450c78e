/* How many threads a model should use. */
#ifndef STICKLER_THREAD_COUNT_H
#define STICKLER_THREAD_COUNT_H

enum { STICKLER_MAX_THREADS = 1024 };

/* OMP_NUM_THREADS if it starts with a positive number, else the CPUs that the process may use. */
int stickler_thread_count(void);

/* `wanted`, or the model's limit if that is lower. */
int stickler_allowed_threads(long wanted);

/* The tightest CPU quota, rounded up, on the cgroups that the file `membership` lists and on their
 * ancestors under `mount`. STICKLER_MAX_THREADS if there is none. */
int stickler_cgroup_cpus(const char *membership, const char *mount);

#endif
