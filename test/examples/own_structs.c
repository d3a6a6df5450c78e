// onnx-mlir's ExecutionSession and PyRuntime call a model with their own structs, and free its
// outputs with their own code. So does this program, which uses nothing of our runtime's.
// RUN: stickler compile %root/examples/perceptron.mlir -o %t
// RUN: %cc -fsanitize=address %s %t.so -o %t.client && %t.client 2>&1 | FileCheck %s

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *allocated, *aligned;
    int64_t offset, *shape, *strides, rank;
    enum { FLOAT = 1 } type;
    int64_t owning;
} Tensor;

typedef struct {
    Tensor **tensors;
    int64_t size;
    bool shallow;
} List;

List *run_main_graph(List *inputs);
Tensor *omTensorCreateEmpty(const int64_t *shape, int64_t rank, int type);
List *omTensorListCreate(Tensor **tensors, int64_t size);
void omTensorListDestroy(List *list);

#define ON_HEAP(...) memcpy(malloc(sizeof(__VA_ARGS__)), &(__VA_ARGS__), sizeof(__VA_ARGS__))

static List *make_inputs(int64_t row_stride, int64_t column_stride) {
    float *x = ON_HEAP((float[]){1, 2, 3, 4, 0, 4, 0, 2});
    int64_t *shape = ON_HEAP((int64_t[]){2, 4});
    int64_t *strides = ON_HEAP((int64_t[]){row_stride, column_stride});
    Tensor *tensor = ON_HEAP((Tensor){x, x, 0, shape, strides, 2, FLOAT, 1});
    Tensor **tensors = ON_HEAP(tensor);
    return ON_HEAP((List){tensors, 1, false});
}

static void destroy(List *list) {
    for (int64_t index = 0; index < list->size; index++) {
        Tensor *tensor = list->tensors[index];
        if (tensor->owning)
            free(tensor->allocated);
        free(tensor->shape);
        free(tensor->strides);
        free(tensor);
    }
    free(list->tensors);
    free(list);
}

int main(void) {
    List *inputs = make_inputs(4, 1), *outputs = run_main_graph(inputs);
    assert(outputs && outputs->size == 1 && !outputs->shallow);
    const Tensor *y = outputs->tensors[0];
    assert(y->offset == 0 && y->rank == 2 && y->type == FLOAT && y->owning == 1);
    assert(y->shape[0] == 2 && y->shape[1] == 2 && y->strides[0] == 2 && y->strides[1] == 1);
    assert(memcmp(y->aligned, (float[]){12, -6, 10, 3.5}, 4 * sizeof(float)) == 0);
    destroy(outputs);
    destroy(inputs);

    // Either side can free what the other made.
    Tensor *scalar = omTensorCreateEmpty(NULL, 0, FLOAT);
    destroy(omTensorListCreate(&scalar, 1));
    destroy(omTensorListCreate(NULL, 0));

    // CHECK: input 0 'x' has strides [1, 2] for shape [2, 4], {{.*}} numpy.ascontiguousarray(x)
    inputs = make_inputs(1, 2);
    assert(!run_main_graph(inputs));
    omTensorListDestroy(inputs);
}
