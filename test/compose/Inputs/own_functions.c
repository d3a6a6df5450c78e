/* Functions that the tests only declare, with MLIR's C interface for memrefs. */
#include <stdint.h>
#include <stdlib.h>

typedef struct {
    float *allocated, *aligned;
    int64_t offset, size, stride;
} Vector;

typedef struct {
    float *allocated, *aligned;
    int64_t offset, sizes[2], strides[2];
} Matrix;

/* Returns a view with other strides, of memory that the caller must free. */
void _mlir_ciface_doubled_transpose(Matrix *result, const Matrix *x) {
    int64_t rows = x->sizes[0], columns = x->sizes[1];
    float *data = malloc(rows * columns * sizeof *data);
    for (int64_t index = 0; index < rows * columns; index++)
        data[index] = 2 * x->aligned[index];
    *result = (Matrix){data, data, 0, {columns, rows}, {1, columns}};
}

static float recorded_sum;

void _mlir_ciface_record(const Vector *x) {
    for (int64_t index = 0; index < x->size; index++)
        recorded_sum += x->aligned[index];
}

float take_recorded_sum(void) {
    float sum = recorded_sum;
    recorded_sum = 0;
    return sum;
}
