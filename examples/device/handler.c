/* Runs examples/perceptron.mlir, with a handler for the Relu that tpu.json sends to the device. */
#include <stdio.h>

#include <OnnxMlirRuntime.h>

static SticklerAnswer run_on_tpu(void *user, int64_t partition, const OMTensorList *inputs,
                                 OMTensorList **results) {
    if (partition != 0)
        return STICKLER_DECLINED;
    const OMTensor *input = omTensorListGetOmtByIndex(inputs, 0);
    OMTensor *result =
        omTensorCreateEmpty(omTensorGetShape(input), omTensorGetRank(input), ONNX_TYPE_FLOAT);
    if (!result)
        return STICKLER_FAILED;
    const float *x = omTensorGetDataPtr(input);
    float *y = omTensorGetDataPtr(result);
    for (int64_t index = 0; index < omTensorGetNumElems(input); index++)
        y[index] = x[index] < 0 ? 0 : x[index];
    *results = omTensorListCreate(&result, 1);
    ++*(int *)user;
    return STICKLER_HANDLED;
}

int main(void) {
    int calls = 0;
    if (!sticklerSetHandler("tpu", run_on_tpu, &calls)) {
        fputs("the model has no partition for tpu\n", stderr);
        return 1;
    }
    float x[] = {1, 2, 3, 4};
    OMTensor *input = omTensorCreate(x, (int64_t[]){1, 4}, 2, ONNX_TYPE_FLOAT);
    OMTensorList *inputs = omTensorListCreate(&input, 1);
    OMTensorList *outputs = run_main_graph(inputs);
    omTensorListDestroy(inputs);
    if (!outputs)
        return 1;
    const float *y = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
    printf("y = %g, %g, with %d call of the handler\n", y[0], y[1], calls);
    omTensorListDestroy(outputs);
    return 0;
}
