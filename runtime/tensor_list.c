#include <errno.h>
#include <stdlib.h>

#include "tensor.h"

OMTensorList *stickler_list_allocate(int64_t count) {
    OMTensorList *list = calloc(1, sizeof *list + count * sizeof(OMTensor *));
    if (list)
        *list = (OMTensorList){(OMTensor **)(list + 1), count};
    return list;
}

void stickler_list_free(OMTensorList *list) {
    for (int64_t index = 0; list && index < list->count; index++)
        stickler_tensor_free(list->tensors[index]);
    free(list);
}

OMTensorList *omTensorListCreate(OMTensor **tensors, int64_t count) {
    if (count < 0 || (count > 0 && !tensors)) {
        errno = EINVAL;
        return NULL;
    }
    OMTensorList *list = stickler_list_allocate(count);
    for (int64_t index = 0; list && index < count; index++)
        list->tensors[index] = tensors[index];
    return list;
}

void omTensorListDestroy(OMTensorList *list) {
    stickler_list_free(list);
}

void omTensorListDestroyShallow(OMTensorList *list) {
    free(list);
}

int64_t omTensorListGetSize(const OMTensorList *list) {
    return list ? list->count : 0;
}

OMTensor **omTensorListGetOmtArray(const OMTensorList *list) {
    return list ? list->tensors : NULL;
}

OMTensor *omTensorListGetOmtByIndex(const OMTensorList *list, int64_t index) {
    return list && index >= 0 && index < list->count ? list->tensors[index] : NULL;
}
