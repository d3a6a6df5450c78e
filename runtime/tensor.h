/* The tensor structs. The runtime uses these, not the exported functions, which another library in
 * the process may override.
 *
 * onnx-mlir's ExecutionSession and PyRuntime make, read and free the structs with their own code.
 * So the layout is theirs, and each struct and each array is one call of malloc. */
#ifndef STICKLER_TENSOR_H
#define STICKLER_TENSOR_H

#include <stddef.h>

#include "include/OnnxMlirRuntime.h"

struct OMTensor {
    void *allocation;
    void *data;
    int64_t offset; /* always 0 */
    int64_t *shape;
    int64_t *strides;
    int64_t rank;
    OM_DATA_TYPE type;
    int64_t owning;
};

struct OMTensorList {
    OMTensor **tensors;
    int64_t count;
    bool shallow; /* for onnx-mlir's C++ destructor alone */
};

/* A client's tensor may be packed (see packed.h), so read it through this. NULL gives zeros. The
 * fields of a list are in the same places in both layouts. */
OMTensor stickler_tensor_fields(const OMTensor *tensor);

/* 0 for a type that is unknown. */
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
OMTensor *stickler_tensor_allocate(int64_t type, int64_t rank, const int64_t *dims, bool packed);
/* The same, with `room` more bytes after the data. */
OMTensor *stickler_tensor_allocate_with_room(int64_t type, int64_t rank, const int64_t *dims,
                                             bool packed, size_t room);
/* A tensor that does not own its data, or NULL. */
OMTensor *stickler_tensor_over(void *data, int64_t type, int64_t rank, const int64_t *dims,
                               bool packed);
void stickler_tensor_free(OMTensor *tensor);

/* Copies a tensor with any strides to dense memory. */
void stickler_gather(void *to, const void *from, int64_t element_bytes, int64_t rank,
                     const int64_t *dims, const int64_t *strides);

/* A list of `count` null tensors, or NULL with errno set. */
OMTensorList *stickler_list_allocate(int64_t count, bool packed);
/* Frees the tensors too. */
void stickler_list_free(OMTensorList *list);

#endif
