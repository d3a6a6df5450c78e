/* The blocked matrix product behind matmul, convolution and the RNNs. The op supplies the operands
 * as blocks of floats, 64 wide like a stick, and takes the sums back in the same form. */
#ifndef STICKLER_PRODUCT_H
#define STICKLER_PRODUCT_H

#include "operation.h"

typedef float Lanes[STICK_LANES];

typedef struct {
    int64_t batch, first, count;
} Rows;

/* The sum over k goes in `steps`, each of at most 64 terms. */
typedef struct {
    const void *op;
    int64_t batches, rows, steps, groups;
    /* Fills left[row][k], and returns the number of terms in the step. */
    int64_t (*load_left)(const void *op, Rows rows, int64_t step, Lanes *left);
    /* Fills right[k][column], for the 64 columns of `group`. */
    void (*load_right)(const void *op, int64_t batch, int64_t step, int64_t group, Lanes *right);
    /* Writes the result, and returns whether any of it is out of range. */
    bool (*store)(const void *op, Rows rows, int64_t group, Lanes *sums);
} Product;

void stickler_multiply(Operation *operation, const Product *product);

#endif
