/* A job is cut into one contiguous share per thread, and each share into a few chunks. A thread
 * takes its own chunks from the front, then steals others' from the back. The caller waits for the
 * chunks, not for the workers, so a worker that is asleep or descheduled delays nobody. */
#define _GNU_SOURCE
#include "thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "thread_count.h"

enum {
    MIN_PARALLEL_CYCLES = 20000,
    MIN_CHUNK_CYCLES = 10000,
    MAX_CHUNKS_PER_SHARE = 4,
    STACK_BYTES = 8 << 20,
    CACHE_LINE_BYTES = 256, /* the longest among the targets */
    /* Tens of microseconds: on a busy machine, a yield can cost a whole time slice. */
    SPINS_PER_YIELD = 2048,
    /* Long enough to bridge the serial stretches of one inference. */
    SPIN_NANOSECONDS = 500000,
};

/* Chunks [front, back) of a share are unclaimed. */
typedef struct {
    _Alignas(4) uint16_t front;
    uint16_t back;
} Unclaimed;

/* Member 0 stands for the calling thread, and has no thread of its own. */
typedef struct {
    _Alignas(CACHE_LINE_BYTES) _Atomic Unclaimed unclaimed;
    pthread_t thread;
    Pool *pool;
} Member;

/* Read only by a thread that holds a chunk, since that keeps the job from being replaced. */
typedef struct {
    SticklerKernel kernel;
    const int64_t *arguments;
    int64_t tasks, shares, chunks_per_share;
} Job;

struct Pool {
    _Alignas(CACHE_LINE_BYTES) atomic_uint epoch; /* changes when there is news for workers */
    atomic_bool stopping;
    Job job;
    _Alignas(CACHE_LINE_BYTES) atomic_long unfinished_chunks;
    _Alignas(CACHE_LINE_BYTES) atomic_bool busy; /* its holder may post a job, start or stop */
    _Alignas(CACHE_LINE_BYTES) Member *members;
    atomic_int member_count;
    atomic_int sleepers;
    pthread_mutex_t sleep_mutex;
    pthread_cond_t news;
    int wanted; /* 0 for stickler_thread_count() */
    Pool *next;
};

/* It heads the list of all pools, which a fork must reset. */
static Pool shared_pool = {.sleep_mutex = PTHREAD_MUTEX_INITIALIZER,
                           .news = PTHREAD_COND_INITIALIZER};
static pthread_mutex_t list_mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local Pool *chosen_pool;

static void lock_list(void) {
    pthread_mutex_lock(&list_mutex);
}

static void unlock_list(void) {
    pthread_mutex_unlock(&list_mutex);
}

static int64_t min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Where part `index` starts when `total` is cut into `parts` that differ by at most one. */
static int64_t cut(int64_t total, int64_t parts, int64_t index) {
    return total / parts * index + min(index, total % parts);
}

/* Returns whether it gave up the CPU, which lets threads progress when they outnumber CPUs. */
static bool spin_once(unsigned spins) {
    if (spins % SPINS_PER_YIELD == 0) {
        sched_yield();
        return true;
    }
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
    return false;
}

/* The index of a chunk that is now the caller's, or -1. */
static int claim_chunk(Member *member, bool steal) {
    Unclaimed seen = atomic_load_explicit(&member->unclaimed, memory_order_relaxed);
    while (seen.front < seen.back) {
        Unclaimed left = {seen.front + !steal, seen.back - steal};
        if (atomic_compare_exchange_weak(&member->unclaimed, &seen, left))
            return steal ? left.back : seen.front;
    }
    return -1;
}

static void run_chunk(const Job *job, int share, int chunk) {
    int64_t start = cut(job->tasks, job->shares, share);
    int64_t size = cut(job->tasks, job->shares, share + 1) - start;
    job->kernel(job->arguments, start + cut(size, job->chunks_per_share, chunk),
                start + cut(size, job->chunks_per_share, chunk + 1));
}

static void work(Pool *pool, int self) {
    int count = pool->member_count;
    long finished = 0;
    for (int step = 0; step < count; step++) {
        int share = (self + step) % count;
        for (int chunk; (chunk = claim_chunk(&pool->members[share], step > 0)) >= 0; finished++)
            run_chunk(&pool->job, share, chunk);
    }
    if (finished > 0)
        pool->unfinished_chunks -= finished;
}

static void await_news(Pool *pool, unsigned seen_epoch) {
    int64_t deadline = monotonic_nanoseconds() + SPIN_NANOSECONDS;
    for (unsigned spins = 1; pool->epoch == seen_epoch; spins++) {
        if (!spin_once(spins) || monotonic_nanoseconds() < deadline)
            continue;
        pthread_mutex_lock(&pool->sleep_mutex);
        pool->sleepers++;
        while (pool->epoch == seen_epoch)
            pthread_cond_wait(&pool->news, &pool->sleep_mutex);
        pool->sleepers--;
        pthread_mutex_unlock(&pool->sleep_mutex);
    }
}

static void announce(Pool *pool) {
    pool->epoch++;
    if (pool->sleepers > 0) {
        /* A worker that has counted itself asleep holds the mutex until it really waits. */
        pthread_mutex_lock(&pool->sleep_mutex);
        pthread_mutex_unlock(&pool->sleep_mutex);
        pthread_cond_broadcast(&pool->news);
    }
}

static void *run_worker(void *argument) {
    Member *member = argument;
    Pool *pool = member->pool;
    pthread_setname_np(pthread_self(), "stickler");
    for (;;) {
        unsigned epoch = pool->epoch;
        if (pool->stopping)
            return NULL;
        work(pool, (int)(member - pool->members));
        await_news(pool, epoch);
    }
}

static bool start_worker(Pool *pool, Member *member) {
    member->pool = pool;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool started = pthread_create(&member->thread, &attributes, run_worker, member) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

/* If the system refuses memory or threads, the pool makes do with fewer. */
static void start_pool(Pool *pool) {
    int wanted = pool->wanted ? pool->wanted : stickler_thread_count();
    Member *members = aligned_alloc(CACHE_LINE_BYTES, wanted * sizeof *members);
    if (!members)
        return;
    memset(members, 0, wanted * sizeof *members);
    pool->members = members;
    pool->member_count = 1;

    /* The application's signals belong to its own threads; only faults stay with workers. */
    sigset_t blocked, previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGILL);
    sigdelset(&blocked, SIGFPE);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    while (pool->member_count < wanted && start_worker(pool, &members[pool->member_count]))
        pool->member_count++;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

static void free_members(Pool *pool) {
    free(pool->members);
    pool->members = NULL;
    pool->member_count = 0;
}

static void run_job(Pool *pool, Job job) {
    pool->job = job;
    atomic_store_explicit(&pool->unfinished_chunks, job.shares * job.chunks_per_share,
                          memory_order_relaxed);
    Unclaimed all = {0, (uint16_t)job.chunks_per_share};
    for (int share = 0; share < job.shares; share++)
        atomic_store_explicit(&pool->members[share].unclaimed, all, memory_order_release);
    announce(pool);
    work(pool, 0);
    for (unsigned spins = 1; pool->unfinished_chunks > 0; spins++)
        spin_once(spins);
}

static bool run_on_pool(SticklerKernel kernel, const int64_t *arguments, int64_t tasks,
                        int64_t cycles) {
    Pool *pool = chosen_pool ? chosen_pool : &shared_pool;
    if (atomic_exchange(&pool->busy, true))
        return false;
    if (!pool->members)
        start_pool(pool);
    int64_t shares = min(pool->member_count, tasks);
    if (shares > 1) {
        int64_t worthwhile = min(cycles / shares / MIN_CHUNK_CYCLES, MAX_CHUNKS_PER_SHARE);
        int64_t chunks = min(tasks / shares, worthwhile > 0 ? worthwhile : 1);
        run_job(pool, (Job){kernel, arguments, tasks, shares, chunks});
    }
    atomic_store_explicit(&pool->busy, false, memory_order_release);
    return shares > 1;
}

void stickler_run_tasks(SticklerKernel kernel, const int64_t *arguments, int64_t tasks,
                        int64_t task_cost) {
    int64_t cycles;
    if (tasks <= 0)
        return;
    if (__builtin_mul_overflow(tasks, task_cost, &cycles))
        cycles = INT64_MAX;
    if (tasks == 1 || cycles < MIN_PARALLEL_CYCLES ||
        !run_on_pool(kernel, arguments, tasks, cycles))
        kernel(arguments, 0, tasks);
}

/* Leaves the pool marked busy, so that any later job runs on its caller. It is busy already only if
 * the process exits during a call; its threads then end with it. */
static void stop_pool(Pool *pool) {
    if (atomic_exchange(&pool->busy, true))
        return;
    pool->stopping = true;
    announce(pool);
    for (int index = 1; index < pool->member_count; index++)
        pthread_join(pool->members[index].thread, NULL);
    free_members(pool);
}

Pool *stickler_create_pool(int64_t threads) {
    Pool *pool = aligned_alloc(CACHE_LINE_BYTES, sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (Pool){.wanted = stickler_allowed_threads(threads),
                   .sleep_mutex = PTHREAD_MUTEX_INITIALIZER,
                   .news = PTHREAD_COND_INITIALIZER};
    lock_list();
    pool->next = shared_pool.next;
    shared_pool.next = pool;
    unlock_list();
    return pool;
}

void stickler_destroy_pool(Pool *pool) {
    lock_list();
    Pool *previous = &shared_pool;
    while (previous->next != pool)
        previous = previous->next;
    previous->next = pool->next;
    unlock_list();
    stop_pool(pool);
    free(pool);
}

Pool *stickler_choose_pool(Pool *pool) {
    Pool *previous = chosen_pool;
    chosen_pool = pool;
    return previous;
}

int stickler_chosen_threads(void) {
    return chosen_pool ? chosen_pool->wanted : 0;
}

/* Only the forking thread exists in the child, which starts its own workers when it needs them. */
static void forget_workers(void) {
    for (Pool *pool = &shared_pool; pool; pool = pool->next) {
        free_members(pool);
        pool->sleep_mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
        pool->news = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
        pool->sleepers = 0;
        pool->busy = false;
    }
    unlock_list();
}

__attribute__((constructor)) static void watch_for_fork(void) {
    pthread_atfork(lock_list, unlock_list, forget_workers);
}

__attribute__((destructor)) static void stop_shared_pool(void) {
    stop_pool(&shared_pool);
}
