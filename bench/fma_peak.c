/* Prints the f32 GFLOP/s that one core reaches on independent multiply-adds. Build with -march=native. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

/* Enough chains to hide the latency, and few enough for 16 registers. */
enum { CHAINS = 12, STEPS = 2000000, TRIALS = 40, LANES = VECTOR_BYTES / sizeof(float) };

typedef float Vector __attribute__((vector_size(VECTOR_BYTES)));

static volatile float unknown = 0.5f;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds_for_trial(void) {
    Vector zero = {0}, factor = zero + unknown, term = zero + unknown, sums[CHAINS];
    for (int chain = 0; chain < CHAINS; chain++)
        sums[chain] = zero + unknown;
    double start = now();
    for (int step = 0; step < STEPS; step++)
#pragma GCC unroll 12
        for (int chain = 0; chain < CHAINS; chain++)
            sums[chain] = sums[chain] * factor + term;
    for (int chain = 0; chain < CHAINS; chain++)
        zero += sums[chain];
    for (int lane = 0; lane < LANES; lane++)
        unknown = zero[lane] / (2 * CHAINS);
    return now() - start;
}

int main(void) {
    double best = seconds_for_trial();
    for (int trial = 1; trial < TRIALS; trial++) {
        double seconds = seconds_for_trial();
        best = seconds < best ? seconds : best;
    }
    printf("%f\n", 2e-9 * LANES * CHAINS * STEPS / best);
}
