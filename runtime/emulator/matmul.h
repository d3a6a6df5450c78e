#ifndef STICKLER_MATMUL_H
#define STICKLER_MATMUL_H

#include "product.h"

typedef struct {
    Sticks a, b, c, out;
    bool transpose_a, transpose_b;
    zdnn_matmul_ops op;
} Matmul;

/* Requires one of the three forms: stacked, b and c broadcast, or a broadcast. */
void stickler_check_matmul(Operation *operation, const Matmul *matmul);

void stickler_run_matmul(Operation *operation, const Matmul *matmul);

/* The index along d4 of an operand that may be broadcast. */
static inline int64_t batch_in(const Sticks *sticks, int64_t batch) {
    return sticks->d4 == 1 ? 0 : batch;
}

#endif
