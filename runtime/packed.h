/* The structs of libraries that Stickler's first release compiled. Each is packed into one
 * allocation with its arrays, and the tensor's fields are not in onnx-mlir's order.
 *
 * A program that links such a library beside a newer one gets omTensorCreate and the like from
 * whichever comes first, and passes the same tensors to both. The old library cannot change, so
 * this runtime adapts: it reads either layout, answers a call in the layout of its inputs, and
 * creates packed tensors if an old library follows it in the link order. */
#ifndef STICKLER_PACKED_H
#define STICKLER_PACKED_H

#include "include/OnnxMlirRuntime.h"

typedef struct {
    void *allocation;
    void *data;
    int64_t *shape;
    int64_t *strides;
    int64_t rank;
    OM_DATA_TYPE type;
    bool owning;
    int64_t shape_and_strides[];
} PackedTensor;

typedef struct {
    OMTensor **tensors;
    int64_t count;
    OMTensor *storage[];
} PackedList;

/* NULL if the tensor is null, or has onnx-mlir's layout. */
PackedTensor *stickler_as_packed(const OMTensor *tensor);
bool stickler_is_packed_list(const OMTensorList *list);

/* Whether the exported constructors must make packed structs. */
bool stickler_creates_packed(void);

/* Whether the caller that gave these inputs, which may be NULL, expects packed outputs. */
bool stickler_answers_packed(const OMTensorList *inputs);

#endif
