/* Calls two models in one process. Each has an entry point with its tag, which by default is its
 * library's name: here first.so and second.so. Both take rows of four numbers. */
#include <stdio.h>

#include <OnnxMlirRuntime.h>

OMTensorList *run_main_graph_first(OMTensorList *inputs);
OMTensorList *run_main_graph_second(OMTensorList *inputs);

static int show(const char *name, OMTensorList *outputs) {
    if (!outputs) {
        perror(name);
        return 1;
    }
    const float *y = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
    printf("%s: %g, %g\n", name, y[0], y[1]);
    omTensorListDestroy(outputs);
    return 0;
}

int main(void) {
    float x[] = {1, 2, 3, 4};
    int64_t shape[] = {1, 4};
    OMTensor *input = omTensorCreate(x, shape, 2, ONNX_TYPE_FLOAT);
    OMTensorList *inputs = omTensorListCreate(&input, 1);
    int failures = show("first", run_main_graph_first(inputs));
    failures += show("second", run_main_graph_second(inputs));
    omTensorListDestroy(inputs);
    return failures;
}
