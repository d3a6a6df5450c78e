/* usage: client SHAPE... where each is like 2x3. Reads the floats of each input from standard
 * input, and writes those of each output to standard output, in this machine's byte order. */
#include <stdio.h>
#include <stdlib.h>

#include <OnnxMlirRuntime.h>

enum { MAX_INPUTS = 8, MAX_RANK = 8 };

static OMTensor *read_tensor(char *shape) {
    int64_t dims[MAX_RANK], rank = 0;
    do
        dims[rank++] = strtol(shape, &shape, 10);
    while (*shape++ == 'x');
    OMTensor *tensor = omTensorCreateEmpty(dims, rank, ONNX_TYPE_FLOAT);
    if (fread(omTensorGetDataPtr(tensor), omTensorGetBufferSize(tensor), 1, stdin) != 1)
        exit(1);
    return tensor;
}

int main(int count, char **words) {
    OMTensor *inputs[MAX_INPUTS];
    for (int index = 1; index < count; index++)
        inputs[index - 1] = read_tensor(words[index]);
    OMTensorList *outputs = run_main_graph(omTensorListCreate(inputs, count - 1));
    for (int64_t index = 0; index < omTensorListGetSize(outputs); index++) {
        OMTensor *output = omTensorListGetOmtByIndex(outputs, index);
        fwrite(omTensorGetDataPtr(output), omTensorGetBufferSize(output), 1, stdout);
    }
    return outputs == NULL;
}
