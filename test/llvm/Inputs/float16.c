/* Passes the floats of standard input through a model, to standard output. */
#include <stdio.h>

#include <OnnxMlirRuntime.h>

static float values[1 << 18];

int main(void) {
    int64_t count = fread(values, sizeof *values, sizeof values / sizeof *values, stdin);
    OMTensor *input = omTensorCreate(values, &count, 1, ONNX_TYPE_FLOAT);
    OMTensorList *outputs = run_main_graph(omTensorListCreate(&input, 1));
    fwrite(omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0)), sizeof *values, count, stdout);
}
