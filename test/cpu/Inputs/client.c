/* Reads a model's inputs from standard input, and writes its outputs to standard output. A tensor is its
 * ONNX type, its rank and its sizes, as 64-bit integers, and then its elements. */
#include <stdio.h>
#include <stdlib.h>

#include <OnnxMlirRuntime.h>

enum { MOST_INPUTS = 256, MOST_AXES = 8 };

static OMTensor *read_tensor(void) {
    int64_t header[2], shape[MOST_AXES];
    if (fread(header, sizeof header, 1, stdin) != 1)
        return NULL;
    if (fread(shape, sizeof *shape, header[1], stdin) != (size_t)header[1])
        exit(1);
    OMTensor *tensor = omTensorCreateEmpty(shape, header[1], (OM_DATA_TYPE)header[0]);
    size_t bytes = omTensorGetBufferSize(tensor);
    if (fread(omTensorGetDataPtr(tensor), 1, bytes, stdin) != bytes)
        exit(1);
    return tensor;
}

static void write_tensor(OMTensor *tensor) {
    int64_t header[2] = {omTensorGetDataType(tensor), omTensorGetRank(tensor)};
    fwrite(header, sizeof header, 1, stdout);
    fwrite(omTensorGetShape(tensor), sizeof(int64_t), header[1], stdout);
    fwrite(omTensorGetDataPtr(tensor), omTensorGetBufferSize(tensor), 1, stdout);
}

int main(void) {
    OMTensor *inputs[MOST_INPUTS];
    int count = 0;
    while (count < MOST_INPUTS && (inputs[count] = read_tensor()))
        count++;
    OMTensorList *outputs = run_main_graph(omTensorListCreate(inputs, count));
    for (int64_t index = 0; outputs && index < omTensorListGetSize(outputs); index++)
        write_tensor(omTensorListGetOmtByIndex(outputs, index));
    return outputs == NULL;
}
