// Sequences from C, of two models in one program, behind one that has none.
// RUN: rm -rf %t && mkdir %t && cd %t && %python %S/Inputs/write_case.py
// RUN: stickler compile %root/examples/perceptron.mlir -o plain
// RUN: stickler compile model.onnx --kv-cache -o cpu
// RUN: stickler compile model.onnx --kv-cache --maccel=NNPA -o accelerated --tag=nnpa
// RUN: %cc -I. -I%root/runtime/include %s ./plain.so ./cpu.so ./accelerated.so -lm -o client
// RUN: ./client 2>&1 | FileCheck %s --implicit-check-not=error
#include <OnnxMlirRuntime.h>
#include <assert.h>
#include <errno.h>
#include <math.h>

#include "expected.h"

SticklerSequence *sticklerSequenceCreate_nnpa(void);
OMTensorList *run_main_graph_cpu(OMTensorList *inputs);

/* Appends the next `count` tokens. Returns the largest error in their logits, or -1 on failure. */
static float append(SticklerSequence *sequence, int64_t count, int64_t shift) {
    int64_t start = sticklerSequenceGetLength(sequence);
    OMTensor *tensors[] = {
        omTensorCreate(TOKENS + start, (int64_t[]){1, count}, 2, ONNX_TYPE_INT64),
        omTensorCreate(&shift, (int64_t[]){1}, 1, ONNX_TYPE_INT64)};
    OMTensorList *inputs = omTensorListCreate(tensors, 2);
    OMTensorList *outputs = sticklerSequenceRun(sequence, inputs);
    omTensorListDestroy(inputs);
    assert(sticklerSequenceGetLength(sequence) == (outputs ? start + count : start));
    if (!outputs)
        return -1;
    const float *logits = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
    float error = 0;
    for (int64_t index = 0; index < count * VOCABULARY; index++) {
        assert(isfinite(logits[index]));
        error = fmaxf(error, fabsf(logits[index] - LOGITS[start * VOCABULARY + index]));
    }
    omTensorListDestroy(outputs);
    return error;
}

static bool is_within(float error, float tolerance) {
    return error >= 0 && error < tolerance;
}

static void decode(SticklerSequence *sequence, float tolerance) {
    assert(is_within(append(sequence, 5, 0), tolerance));
    assert(append(sequence, 40, 9) < 0 && errno == EINVAL);
    while (sticklerSequenceGetLength(sequence) < TOKEN_COUNT)
        assert(is_within(append(sequence, 1, 0), tolerance));
    assert(!sticklerSequenceTruncate(sequence, TOKEN_COUNT + 1) && errno == EINVAL);
    assert(sticklerSequenceTruncate(sequence, 10));
    assert(is_within(append(sequence, 3, 0), tolerance));
    sticklerSequenceDestroy(sequence);
}

int main(void) {
    // CHECK: error: onnx.Gather
    // CHECK: error: the length is 51, expected 0 to 50
    decode(sticklerSequenceCreate(), 1e-4f);
    // CHECK: error: onnx.Gather
    // CHECK: error: the length is 51, expected 0 to 50
    decode(sticklerSequenceCreate_nnpa(), 0.1f);

    // CHECK: error: the model is compiled with --kv-cache, so it runs only on a sequence
    assert(!run_main_graph_cpu(NULL) && errno == EINVAL);
    // CHECK: error: the sequence is null
    assert(append(NULL, 1, 0) < 0);
    sticklerSequenceDestroy(NULL);
}
