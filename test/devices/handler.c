// What only a handler in C can do. The sanitizer finds leaks and double frees.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: stickler %root/examples/perceptron.mlir --devices=tpu --config-file %root/examples/device/tpu.json -o net
// RUN: %cc -fsanitize=address -I%root/runtime/include %s ./net.so && ./a.out | FileCheck %s
#include <stdio.h>

#include <OnnxMlirRuntime.h>

int64_t sticklerSetHandler_net(const char *device, SticklerHandler handler, void *user);

enum Manner { SAME_LIST, SAME_TENSOR, STRIDED, DECLINES_WITH_RESULTS, FAILS, NO_LIST, NO_DATA, MANNERS };

static SticklerAnswer handle(void *user, int64_t partition, const OMTensorList *inputs,
                             OMTensorList **results) {
    static float spaced[] = {1, 9, 2, 9, 4};
    enum Manner manner = *(enum Manner *)user;
    OMTensor *result = omTensorListGetOmtByIndex(inputs, partition);
    if (manner == SAME_LIST || manner == NO_LIST) {
        *results = manner == SAME_LIST ? (OMTensorList *)inputs : NULL;
        return STICKLER_HANDLED;
    }
    if (manner != SAME_TENSOR) {
        result = omTensorCreate(manner == NO_DATA ? NULL : spaced, (int64_t[]){1, 3}, 2, ONNX_TYPE_FLOAT);
        omTensorSetStrides(result, (int64_t[]){6, 2});
    }
    *results = omTensorListCreate(&result, 1);
    return manner == FAILS                   ? STICKLER_FAILED
           : manner == DECLINES_WITH_RESULTS ? STICKLER_DECLINED
                                             : STICKLER_HANDLED;
}

int main(void) {
    enum Manner manner;
    printf("%d %d\n", (int)sticklerSetHandler_net("tpu", handle, &manner),
           (int)sticklerSetHandler("nvdla", handle, NULL));
    for (manner = 0; manner < MANNERS; manner++) {
        OMTensor *x = omTensorCreate((float[]){1, 2, 3, 4}, (int64_t[]){1, 4}, 2, ONNX_TYPE_FLOAT);
        OMTensorList *inputs = omTensorListCreate(&x, 1), *outputs = run_main_graph(inputs);
        const float *y = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
        if (y)
            printf("%g %g\n", y[0], y[1]);
        else
            puts(sticklerLastError());
        omTensorListDestroy(inputs);
        omTensorListDestroy(outputs);
    }
}

// The hidden layer is (10, -1, 4) before its Relu.
// CHECK: 1 0
// CHECK-NEXT: 10 -6.5
// CHECK-NEXT: 10 -6.5
// CHECK-NEXT: 7 4
// CHECK-NEXT: 12 -6
// CHECK-NEXT: the handler for tpu, on partition 0, failed with status -1
// CHECK-NEXT: the handler for tpu, on partition 0, gave 0 results, expected 1
// CHECK-NEXT: the handler for tpu, on partition 0, gave result 0 no data
