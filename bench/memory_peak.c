/* Prints the GB/s at which some threads read memory that no cache holds. Build with -march=native.
 * usage: memory_peak THREADS */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A core reads several streams faster than one. Their length is no multiple of a page, so that they do
 * not compete for the same sets of the cache. */
enum { STREAMS = 4, STREAM_VECTORS = (4 << 20) + 13, TRIALS = 10, MOST_THREADS = 64 };

typedef long Vector __attribute__((vector_size(32)));

static Vector *memory;
static long threads;
static volatile long sink;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void *read_share(void *number) {
    long length = STREAM_VECTORS / threads, start = (long)number * length;
    Vector sum = {0};
    for (long step = start; step < start + length; step++)
#pragma GCC unroll 4
        for (long stream = 0; stream < STREAMS; stream++)
            sum += memory[stream * STREAM_VECTORS + step];
    sink = sum[0] + sum[1] + sum[2] + sum[3];
    return NULL;
}

static double seconds_for_trial(void) {
    pthread_t readers[MOST_THREADS];
    double start = now();
    for (long number = 0; number < threads; number++)
        if (pthread_create(&readers[number], NULL, read_share, (void *)number) != 0)
            exit(1);
    for (long number = 0; number < threads; number++)
        pthread_join(readers[number], NULL);
    return now() - start;
}

int main(int count, char **arguments) {
    size_t bytes = sizeof(Vector) * STREAMS * STREAM_VECTORS;
    threads = count == 2 ? atol(arguments[1]) : 0;
    memory = aligned_alloc(sizeof(Vector), bytes);
    if (threads < 1 || threads > MOST_THREADS || !memory)
        return 1;
    memset(memory, 1, bytes);
    double best = seconds_for_trial();
    for (int trial = 1; trial < TRIALS; trial++) {
        double seconds = seconds_for_trial();
        best = seconds < best ? seconds : best;
    }
    printf("%f\n", 1e-9 * (double)bytes / best);
}
