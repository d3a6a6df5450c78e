// The thread pool and the pool of workspaces.
// RUN: %cc -O0 %s %runtime_sources -lm -lpthread -o %t
// RUN: rm -rf %t.cgroup && mkdir -p %t.cgroup/a/b %t.cgroup/cpu/c
// RUN: %t %t.cgroup

#include "Inputs/expect.h"

#include "../../runtime/thread_count.h"
#include "../../runtime/thread_pool.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 3, COSTLY = 1000000 };

static void count_visits(const int64_t *arguments, int64_t begin, int64_t end) {
    EXPECT(begin < end);
    for (int64_t task = begin; task < end; task++)
        ((int *)arguments[0])[task]++;
}

static void each_task_runs_once(SticklerCall *call) {
    for (int round = 0; round < 3000; round++) {
        int64_t tasks = round % 67, cost = DIMS(1, 700, COSTLY, INT64_MAX)[round % 4];
        int *visits = stickler_buffer(call, 0, sizeof(int), 1, &tasks);
        memset(visits, 0, (tasks + 1) * sizeof(int));
        stickler_launch(call, count_visits, DIMS((int64_t)visits), tasks, cost, "", "");
        for (int64_t task = 0; task <= tasks; task++)
            EXPECT(visits[task] == (task < tasks));
    }
}

typedef struct {
    atomic_int arrived;
    pthread_t threads[THREADS];
} Meeting;

/* Finishes only if every task has a thread of its own. */
static void meet(const int64_t *arguments, int64_t begin, int64_t end) {
    Meeting *meeting = (Meeting *)arguments[0];
    volatile char deep_stack[6 << 20];
    deep_stack[0] = 1;
    meeting->threads[begin] = pthread_self();
    EXPECT(end == begin + 1 && deep_stack[0] == 1);
    for (meeting->arrived++; meeting->arrived < THREADS;)
        sched_yield();
}

static void all_threads_take_part(SticklerCall *call) {
    Meeting meeting = {0};
    stickler_launch(call, meet, DIMS((int64_t)&meeting), THREADS, COSTLY, "", "");
    for (int index = 0; index < THREADS; index++)
        EXPECT(!pthread_equal(meeting.threads[index], meeting.threads[(index + 1) % THREADS]));
}

static void expect_all_tasks(const int64_t *arguments, int64_t begin, int64_t end) {
    EXPECT(begin == 0 && end == arguments[0]);
}

static void small_jobs_run_whole(SticklerCall *call) {
    stickler_launch(call, expect_all_tasks, DIMS(100), 100, 100, "", "");
}

/* Stalls the thread with the first task until the rest, its own share included, are done. */
static void stall_first(const int64_t *arguments, int64_t begin, int64_t end) {
    atomic_long *left = (atomic_long *)arguments[0];
    for (*left -= end - begin; begin == 0 && *left > 0;)
        sched_yield();
}

static void idle_threads_steal(SticklerCall *call) {
    atomic_long left = 120;
    stickler_launch(call, stall_first, DIMS((int64_t)&left), left, COSTLY, "", "");
}

static void *call_concurrently(void *unused) {
    run(each_task_runs_once);
    return unused;
}

static void touch_buffers(SticklerCall *call) {
    for (int slot = 0; slot < 16; slot++)
        memset(stickler_buffer(call, slot, 1, 1, DIMS(400000)), 1, 400000);
}

static long faults_in_call(void) {
    struct rusage before, after;
    getrusage(RUSAGE_THREAD, &before);
    run(touch_buffers);
    getrusage(RUSAGE_THREAD, &after);
    return after.ru_minflt - before.ru_minflt;
}

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    EXPECT(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void quotas_limit_the_count(const char *folder) {
    EXPECT(chdir(folder) == 0);
    write_file("v2", "0::/a/b\n");
    write_file("a/b/cpu.max", "max 100000\n");
    EXPECT(stickler_cgroup_cpus("v2", ".") == STICKLER_MAX_THREADS);
    write_file("a/cpu.max", "250000 100000\n");
    EXPECT(stickler_cgroup_cpus("v2", ".") == 3);
    write_file("v1", "5:cpuset:/a\n4:cpuacct,cpu:/c\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    write_file("cpu/c/cpu.cfs_quota_us", "400000\n");
    write_file("cpu/c/cpu.cfs_period_us", "100000\n");
    EXPECT(stickler_cgroup_cpus("v1", ".") == 4);
    EXPECT(stickler_cgroup_cpus("absent", ".") == STICKLER_MAX_THREADS);
}

static void affinity_is_the_default_count(void) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    EXPECT(sched_setaffinity(0, sizeof one, &one) == 0);
    setenv("OMP_NUM_THREADS", "many", 1);
    EXPECT(stickler_thread_count() == 1);
    setenv("OMP_NUM_THREADS", "5,2", 1);
    EXPECT(stickler_thread_count() == 5);
}

static void a_child_starts_its_own_workers(void) {
    int status;
    pid_t child = fork();
    if (child == 0) {
        alarm(120);
        run(all_threads_take_part);
        exit(0);
    }
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

static void meet_on_pool(const int64_t *arguments, int64_t begin, int64_t end) {
    (void)end;
    if (begin > 0)
        return;
    Pool *previous = stickler_choose_pool((Pool *)arguments[0]);
    run(all_threads_take_part);
    stickler_choose_pool(previous);
}

static void run_whole(SticklerCall *call) {
    stickler_launch(call, expect_all_tasks, DIMS(100), 100, COSTLY, "", "");
}

static void own_pools_are_apart_from_the_shared_one(void) {
    Pool *single = stickler_create_pool(1), *full = stickler_create_pool(THREADS);
    /* The shared pool is busy with this job while the other one meets. */
    stickler_run_tasks(meet_on_pool, DIMS((int64_t)full), THREADS, COSTLY);
    stickler_choose_pool(single);
    run(run_whole);
    stickler_choose_pool(full);
    stickler_destroy_pool(single);
    a_child_starts_its_own_workers();
    stickler_choose_pool(NULL);
    stickler_destroy_pool(full);
}

int main(int argument_count, char **arguments) {
    EXPECT(argument_count == 2);
    alarm(120); /* a lost wake-up would otherwise hang the suite */
    setenv("OMP_NUM_THREADS", "3", 1);
    run(each_task_runs_once);
    run(small_jobs_run_whole);
    run(idle_threads_steal);
    usleep(20000); /* the workers fall asleep */
    run(all_threads_take_part);

    pthread_t callers[4];
    for (int index = 0; index < 4; index++)
        EXPECT(pthread_create(&callers[index], NULL, call_concurrently, NULL) == 0);
    for (int index = 0; index < 4; index++)
        pthread_join(callers[index], NULL);

    long first_faults = faults_in_call();
    EXPECT(faults_in_call() * 20 <= first_faults);
    a_child_starts_its_own_workers();
    own_pools_are_apart_from_the_shared_one();
    quotas_limit_the_count(arguments[1]);
    affinity_is_the_default_count();
}
