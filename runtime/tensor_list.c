#include <errno.h>
#include <stdlib.h>

#include "packed.h"
#include "tensor.h"

OMTensorList *stickler_list_allocate(int64_t count, bool packed) {
    size_t array_bytes = (size_t)count * sizeof(OMTensor *);
    OMTensorList *list = calloc(1, sizeof *list + (packed ? array_bytes : 0));
    if (!list)
        return NULL;
    list->count = count;
    list->tensors = packed ? ((PackedList *)list)->storage : calloc(1, array_bytes);
    if (list->tensors || count == 0)
        return list;
    free(list);
    return NULL;
}

static void free_list_alone(OMTensorList *list) {
    if (list && !stickler_is_packed_list(list))
        free(list->tensors);
    free(list);
}

void stickler_list_free(OMTensorList *list) {
    for (int64_t index = 0; list && index < list->count; index++)
        stickler_tensor_free(list->tensors[index]);
    free_list_alone(list);
}

OMTensorList *omTensorListCreate(OMTensor **tensors, int64_t count) {
    if (count < 0 || (count > 0 && !tensors)) {
        errno = EINVAL;
        return NULL;
    }
    OMTensorList *list = stickler_list_allocate(count, stickler_creates_packed());
    for (int64_t index = 0; list && index < count; index++)
        list->tensors[index] = tensors[index];
    return list;
}

void omTensorListDestroy(OMTensorList *list) {
    stickler_list_free(list);
}

void omTensorListDestroyShallow(OMTensorList *list) {
    free_list_alone(list);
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
