/* Stands in for a library that Stickler's first release compiled, with that release's structs and
 * allocations. Its model negates a matrix. */
#include <assert.h>
#include <string.h>

#include <OnnxMlirRuntime.h>

struct OMTensor {
    void *allocation, *data;
    int64_t *shape, *strides, rank;
    OM_DATA_TYPE type;
    bool owning;
};

struct OMTensorList {
    OMTensor **tensors;
    int64_t count;
};

OMTensor *omTensorCreate(void *data, const int64_t *shape, int64_t rank, OM_DATA_TYPE type) {
    assert(rank == 2);
    OMTensor *tensor = malloc(sizeof *tensor + 4 * sizeof *shape);
    int64_t *dims = (int64_t *)(tensor + 1);
    memcpy(dims, (int64_t[]){shape[0], shape[1], shape[1], 1}, 4 * sizeof *shape);
    *tensor = (OMTensor){data, data, dims, dims + rank, rank, type, false};
    return tensor;
}

void *omTensorGetDataPtr(const OMTensor *tensor) {
    assert(tensor->rank == 2 && tensor->type == ONNX_TYPE_FLOAT);
    return tensor->data;
}

OMTensorList *omTensorListCreate(OMTensor **tensors, int64_t count) {
    OMTensorList *list = malloc(sizeof *list + count * sizeof *tensors);
    *list = (OMTensorList){(OMTensor **)(list + 1), count};
    for (int64_t index = 0; index < count; index++)
        list->tensors[index] = tensors[index];
    return list;
}

void omTensorListDestroy(OMTensorList *list) {
    for (int64_t index = 0; index < list->count; index++) {
        if (list->tensors[index]->owning)
            free(list->tensors[index]->allocation);
        free(list->tensors[index]);
    }
    free(list);
}

OMTensorList *run_main_graph_second(OMTensorList *inputs) {
    const OMTensor *input = inputs->tensors[0];
    const float *x = omTensorGetDataPtr(input);
    int64_t count = input->shape[0] * input->shape[1];
    float *y = malloc(count * sizeof *y);
    for (int64_t index = 0; index < count; index++)
        y[index] = -x[index];
    OMTensor *output = omTensorCreate(y, input->shape, 2, ONNX_TYPE_FLOAT);
    output->owning = true;
    return omTensorListCreate(&output, 1);
}
