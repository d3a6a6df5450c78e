/* Calls examples/perceptron.mlir, compiled and linked in as a shared library. */
#include <stdio.h>

#include <OnnxMlirRuntime.h>

int main(void) {
    printf("inputs: %s\n", omInputSignature("run_main_graph"));

    float x[2][4] = {{1, 2, 3, 4}, {0, 4, 0, 2}};
    int64_t shape[] = {2, 4};
    OMTensor *input = omTensorCreate(x, shape, 2, ONNX_TYPE_FLOAT);
    OMTensorList *inputs = omTensorListCreate(&input, 1);
    OMTensorList *outputs = run_main_graph(inputs);
    omTensorListDestroy(inputs);
    if (!outputs) {
        perror("run_main_graph");
        return 1;
    }

    OMTensor *output = omTensorListGetOmtByIndex(outputs, 0);
    const float *y = omTensorGetDataPtr(output);
    for (int64_t row = 0; row < omTensorGetShape(output)[0]; row++)
        printf("y[%d] = %g, %g\n", (int)row, y[2 * row], y[2 * row + 1]);
    omTensorListDestroy(outputs);
    return 0;
}
