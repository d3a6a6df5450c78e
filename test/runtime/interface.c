// The public C interface, and the ways in which a call can fail.
// RUN: %cc -O0 %s %runtime_sources -lm -lpthread -o %t
// RUN: %t 2>&1 | FileCheck %s --implicit-check-not=error

#include "Inputs/expect.h"

#include "Inputs/double_model.h"
#include <malloc.h>

static float data[39] = {1, 2, 3, 4, 5, 6};

static void tensors_describe_their_data(void) {
    OMTensor *tensor = omTensorCreate(data, DIMS(2, 3), 2, ONNX_TYPE_FLOAT);
    EXPECT(omTensorGetDataPtr(tensor) == data && omTensorGetAllocatedPtr(tensor) == data);
    EXPECT(omTensorGetRank(tensor) == 2 && omTensorGetShape(tensor)[1] == 3);
    EXPECT(omTensorGetStrides(tensor)[0] == 3 && omTensorGetStrides(tensor)[1] == 1);
    EXPECT(omTensorGetNumElems(tensor) == 6 && omTensorGetBufferSize(tensor) == 24);
    EXPECT(!omTensorGetOwning(tensor));
    // CHECK: 100%s: f32[2, 3] {{\[\[}}1, 2, 3], [4, 5, 6]]
    omTensorPrint("100%s: ", tensor);
    omTensorSetShape(tensor, DIMS(3, 2));
    omTensorSetStridesWithPyArrayStrides(tensor, DIMS(4, 12));
    // CHECK: f32[3, 2] {{\[\[}}1, 4], [2, 5], [3, 6]]
    omTensorPrint(NULL, tensor);
    fflush(stdout);
    omTensorSetDataType(tensor, ONNX_TYPE_INT16);
    EXPECT(omTensorGetDataType(tensor) == ONNX_TYPE_INT16 && omTensorGetBufferSize(tensor) == 12);

    OMTensorList *list = omTensorListCreate(&tensor, 1);
    EXPECT(omTensorListGetSize(list) == 1 && omTensorListGetOmtArray(list)[0] == tensor);
    EXPECT(!omTensorListGetOmtByIndex(list, 1) && !omTensorListGetOmtByIndex(list, -1));
    omTensorListDestroyShallow(list);
    omTensorDestroy(tensor);
}

static void ownership_can_move(void) {
    omTensorDestroy(omTensorCreateWithOwnership(malloc(8), NULL, 0, ONNX_TYPE_INT64, 1));
    OMTensor *scalar = omTensorCreateEmpty(NULL, 0, ONNX_TYPE_DOUBLE);
    EXPECT(omTensorGetOwning(scalar) && omTensorGetBufferSize(scalar) == 8);
    void *allocation = omTensorGetAllocatedPtr(scalar);
    omTensorSetOwning(scalar, 0);
    omTensorDestroy(scalar);
    free(allocation);
}

static void bad_arguments_give_null(void) {
    EXPECT(!omTensorCreateEmpty(DIMS(2), 1, (OM_DATA_TYPE)99));
    EXPECT(!omTensorCreateEmpty(DIMS(-2), 1, ONNX_TYPE_FLOAT));
    EXPECT(!omTensorCreateEmpty(DIMS(INT64_MAX, 2), 2, ONNX_TYPE_FLOAT));
    EXPECT(!omTensorCreate(data, NULL, 1, ONNX_TYPE_FLOAT) && !omTensorListCreate(NULL, 1));
    EXPECT(!omTensorGetShape(NULL) && !omTensorGetNumElems(NULL) && !omTensorListGetSize(NULL));
    omTensorDestroy(NULL);
    omTensorListDestroy(NULL);
}

static void entry_points_are_listed(void) {
    int64_t count = -1;
    EXPECT(omQueryEntryPoints(&count) == omQueryEntryPoints(NULL) && count == 2);
    EXPECT(strcmp(omInputSignature("run_main_graph_double"), "[x]") == 0);
    EXPECT(!omInputSignature("run") && !omInputSignature(NULL));
}

static OMTensorList *run_on(OMTensor *x) {
    OMTensorList *inputs = omTensorListCreate(&x, 1), *outputs = run_main_graph(inputs);
    int error = errno;
    omTensorListDestroy(inputs);
    errno = error;
    return outputs;
}

static OMTensor *floats(void *start, int64_t rows, int64_t columns) {
    return omTensorCreate(start, DIMS(rows, columns), 2, ONNX_TYPE_FLOAT);
}

static void bad_inputs_are_named(void) {
    // CHECK: error: the number of inputs is 0, expected 1
    EXPECT_FAILURE(run_main_graph(NULL), EINVAL, "number of inputs");
    sticklerPrintErrors(0);
    EXPECT_FAILURE(run_on(NULL), EINVAL, "input 0 is null");
    EXPECT_FAILURE(run_on(omTensorCreate(data, DIMS(1, 3), 2, ONNX_TYPE_INT64)), EINVAL,
                   "input 0 'x' has type i64, expected f32");
    EXPECT_FAILURE(run_on(omTensorCreate(data, DIMS(3), 1, ONNX_TYPE_FLOAT)), EINVAL,
                   "has shape [3], expected [-1, 3]");
    EXPECT_FAILURE(run_on(floats(data, 3, 2)), EINVAL, "has shape [3, 2], expected [-1, 3]");
    EXPECT_FAILURE(run_on(floats(data, -2, 3)), EINVAL, "negative or too large");
    EXPECT_FAILURE(run_on(floats(data, INT64_MAX, 3)), EINVAL, "negative or too large");
    EXPECT_FAILURE(run_on(floats(NULL, 2, 3)), EINVAL, "null data");
    OMTensor *transposed = floats(data, 2, 3);
    omTensorSetStrides(transposed, DIMS(1, 2));
    EXPECT_FAILURE(run_on(transposed), EINVAL, "has strides [1, 2] for shape [2, 3]");
}

static void record(void *user, const char *kernel, const char *nodes, double seconds) {
    EXPECT(strcmp(kernel, "scale") == 0 && strcmp(nodes, "double") == 0 && seconds >= 0);
    ++*(int *)user;
}

static void good_inputs_run(void) {
    int reports = 0;
    sticklerSetProfiler(record, &reports);
    OMTensorList *outputs = run_on(floats(data, 2, 3));
    float *y = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
    EXPECT(y[0] == 2 && y[5] == 12 && (uintptr_t)y % 64 == 0 && !*sticklerLastError());
    omTensorListDestroy(outputs);
    sticklerSetProfiler(NULL, NULL);

    OMTensor *one_row = floats(data, 1, 3);
    omTensorSetStrides(one_row, DIMS(0, 1));
    EXPECT((outputs = run_on(one_row)));
    omTensorListDestroy(outputs);
    EXPECT((outputs = run_on(floats(NULL, 0, 3))));
    EXPECT(omTensorGetShape(omTensorListGetOmtByIndex(outputs, 0))[0] == 0 && reports == 1);
    omTensorListDestroy(outputs);
}

static void late_failures_leak_nothing(void) {
    size_t in_use = 0;
    for (int round = 0; round < 100; round++) {
        EXPECT_FAILURE(run_on(floats(data, 13, 3)), EINVAL, "13 rows are refused");
        if (round == 50)
            in_use = mallinfo2().uordblks;
    }
    EXPECT(mallinfo2().uordblks == in_use);
}

static void negative_buffer(SticklerCall *call) {
    stickler_buffer(call, 0, 4, 2, DIMS(-1, -1));
}

static void overflowing_buffer(SticklerCall *call) {
    stickler_buffer(call, 0, 4, 2, DIMS(INT64_C(1) << 32, INT64_C(1) << 32));
}

static void enormous_buffer(SticklerCall *call) {
    stickler_buffer(call, 0, 1, 1, DIMS(INT64_MAX));
}

static void growing_buffer(SticklerCall *call) {
    for (int64_t bytes = 0; bytes < 10000000; bytes = 8 * bytes + 4096) {
        char *buffer = stickler_buffer(call, 0, 1, 1, &bytes);
        EXPECT((uintptr_t)buffer % 4096 == 0);
        memset(buffer, 1, bytes + 256);
    }
}

static void missing_features_are_refused(void) {

#if defined(__x86_64__) /* XOP was withdrawn before AVX-512 came, so no CPU has both. */
    EXPECT_FAILURE(stickler_invoke(NULL, growing_buffer, 0, 0, 1, "+sse2,+xop,avx512f"), EPERM,
                   "this CPU lacks");
#endif
    OMTensorList *outputs = stickler_invoke(NULL, growing_buffer, 0, 0, 1, "-xop,fast-gather,");
    EXPECT(outputs);
    omTensorListDestroy(outputs);
}

int main(void) {
    tensors_describe_their_data();
    ownership_can_move();
    bad_arguments_give_null();
    entry_points_are_listed();
    bad_inputs_are_named();
    good_inputs_run();
    late_failures_leak_nothing();
    EXPECT_FAILURE(invoke(negative_buffer), EINVAL, "shape [-1, -1]");
    EXPECT_FAILURE(invoke(overflowing_buffer), EINVAL, "shape [4294967296, 4294967296]");
    EXPECT_FAILURE(invoke(enormous_buffer), ENOMEM, "out of memory");
    run(growing_buffer);
    missing_features_are_refused();
}
