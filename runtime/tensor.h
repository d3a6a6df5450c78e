/* The tensor structs. The runtime uses these, not the exported functions, which another library in
 * the process may override. */
#ifndef STICKLER_TENSOR_H
#define STICKLER_TENSOR_H

#include <stddef.h>

#include "include/OnnxMlirRuntime.h"

struct OMTensor {
    void *allocation;
    void *data;
    int64_t *shape;
    int64_t *strides;
    int64_t rank;
    OM_DATA_TYPE type;
    bool owning;
};

struct OMTensorList {
    OMTensor **tensors;
    int64_t count;
};

/* 0 for a type that is unknown or does not fill whole bytes. */
int64_t stickler_type_bytes(int64_t type);
const char *stickler_type_name(int64_t type);

/* -1 if a dim is negative or the size overflows. */
int64_t stickler_shape_bytes(int64_t element_bytes, int64_t rank, const int64_t *dims);

typedef struct {
    char text[256];
} DimsText;

/* Such as "[1, 3]"; cut short if it does not fit. */
DimsText stickler_dims_text(int64_t rank, const int64_t *dims);

/* A tensor that owns uninitialised data, or NULL with errno set. */
OMTensor *stickler_tensor_allocate(int64_t type, int64_t rank, const int64_t *dims);
void stickler_tensor_free(OMTensor *tensor);

/* A list of `count` null tensors, or NULL with errno set. */
OMTensorList *stickler_list_allocate(int64_t count);
/* Frees the tensors too. */
void stickler_list_free(OMTensorList *list);

#endif
