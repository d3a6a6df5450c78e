#include "tensor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "pages.h"

enum { DATA_ALIGNMENT = 64 };

static const struct {
    const char *name;
    int64_t bytes;
} TYPES[] = {
    [ONNX_TYPE_UNDEFINED] = {"undefined", 0},
    [ONNX_TYPE_FLOAT] = {"f32", 4},
    [ONNX_TYPE_UINT8] = {"ui8", 1},
    [ONNX_TYPE_INT8] = {"i8", 1},
    [ONNX_TYPE_UINT16] = {"ui16", 2},
    [ONNX_TYPE_INT16] = {"i16", 2},
    [ONNX_TYPE_INT32] = {"i32", 4},
    [ONNX_TYPE_INT64] = {"i64", 8},
    [ONNX_TYPE_STRING] = {"string", sizeof(char *)},
    [ONNX_TYPE_BOOL] = {"i1", 1},
    [ONNX_TYPE_FLOAT16] = {"f16", 2},
    [ONNX_TYPE_DOUBLE] = {"f64", 8},
    [ONNX_TYPE_UINT32] = {"ui32", 4},
    [ONNX_TYPE_UINT64] = {"ui64", 8},
    [ONNX_TYPE_COMPLEX64] = {"complex64", 8},
    [ONNX_TYPE_COMPLEX128] = {"complex128", 16},
    [ONNX_TYPE_BFLOAT16] = {"bf16", 2},
    [ONNX_TYPE_FLOAT8E4M3FN] = {"f8e4m3fn", 1},
    [ONNX_TYPE_FLOAT8E4M3FNUZ] = {"f8e4m3fnuz", 1},
    [ONNX_TYPE_FLOAT8E5M2] = {"f8e5m2", 1},
    [ONNX_TYPE_UINT4] = {"ui4", 0},
    [ONNX_TYPE_INT4] = {"i4", 0},
};

static bool is_known(int64_t type) {
    return (uint64_t)type < sizeof TYPES / sizeof *TYPES;
}

int64_t stickler_type_bytes(int64_t type) {
    return is_known(type) ? TYPES[type].bytes : 0;
}

const char *stickler_type_name(int64_t type) {
    return is_known(type) ? TYPES[type].name : "unknown";
}

int64_t stickler_shape_bytes(int64_t element_bytes, int64_t rank, const int64_t *dims) {
    int64_t bytes = element_bytes;
    bool empty = false, overflows = false;
    if (element_bytes < 0 || rank < 0 || (rank > 0 && !dims))
        return -1;
    for (int64_t axis = 0; axis < rank; axis++) {
        if (dims[axis] < 0)
            return -1;
        empty |= dims[axis] == 0;
        overflows |= __builtin_mul_overflow(bytes, dims[axis], &bytes);
    }
    return empty ? 0 : overflows ? -1 : bytes;
}

static OMTensor *wrap(void *data, const int64_t *shape, int64_t rank, int64_t type, bool owning) {
    if (rank < 0 || (rank > 0 && !shape)) {
        errno = EINVAL;
        return NULL;
    }
    OMTensor *tensor = malloc(sizeof *tensor + 2 * rank * sizeof *shape);
    if (!tensor)
        return NULL;
    int64_t *dims = (int64_t *)(tensor + 1);
    *tensor = (OMTensor){data, data, dims, dims + rank, rank, (OM_DATA_TYPE)type, owning};
    uint64_t stride = 1;
    for (int64_t axis = rank - 1; axis >= 0; axis--) {
        tensor->shape[axis] = shape[axis];
        tensor->strides[axis] = (int64_t)stride;
        stride *= (uint64_t)shape[axis];
    }
    return tensor;
}

OMTensor *stickler_tensor_allocate(int64_t type, int64_t rank, const int64_t *dims) {
    int64_t element_bytes = stickler_type_bytes(type);
    int64_t bytes = stickler_shape_bytes(element_bytes, rank, dims);
    if (element_bytes == 0 || bytes < 0) {
        errno = EINVAL;
        return NULL;
    }
    /* Aligned by hand, since repeated large posix_memalign calls fragment glibc's heap. */
    char *allocation = malloc((size_t)bytes + DATA_ALIGNMENT + STICKLER_SPARE_BYTES);
    OMTensor *tensor = allocation ? wrap(allocation, dims, rank, type, true) : NULL;
    if (!tensor) {
        free(allocation);
        errno = ENOMEM;
        return NULL;
    }
    tensor->data = allocation + (-(uintptr_t)allocation % DATA_ALIGNMENT);
    stickler_prefer_huge_pages(tensor->data, bytes);
    return tensor;
}

void stickler_tensor_free(OMTensor *tensor) {
    if (tensor && tensor->owning)
        free(tensor->allocation);
    free(tensor);
}

OMTensor *omTensorCreate(void *data, const int64_t *shape, int64_t rank, OM_DATA_TYPE type) {
    return wrap(data, shape, rank, type, false);
}

OMTensor *omTensorCreateWithOwnership(void *data, const int64_t *shape, int64_t rank,
                                      OM_DATA_TYPE type, int64_t owning) {
    return wrap(data, shape, rank, type, owning != 0);
}

OMTensor *omTensorCreateEmpty(const int64_t *shape, int64_t rank, OM_DATA_TYPE type) {
    return stickler_tensor_allocate(type, rank, shape);
}

void omTensorDestroy(OMTensor *tensor) {
    stickler_tensor_free(tensor);
}

void *omTensorGetDataPtr(const OMTensor *tensor) {
    return tensor ? tensor->data : NULL;
}

void *omTensorGetAllocatedPtr(const OMTensor *tensor) {
    return tensor ? tensor->allocation : NULL;
}

int64_t omTensorGetRank(const OMTensor *tensor) {
    return tensor ? tensor->rank : 0;
}

int64_t *omTensorGetShape(const OMTensor *tensor) {
    return tensor ? tensor->shape : NULL;
}

int64_t *omTensorGetStrides(const OMTensor *tensor) {
    return tensor ? tensor->strides : NULL;
}

int64_t omTensorGetNumElems(const OMTensor *tensor) {
    return tensor ? stickler_shape_bytes(1, tensor->rank, tensor->shape) : 0;
}

int64_t omTensorGetBufferSize(const OMTensor *tensor) {
    if (!tensor)
        return 0;
    return stickler_shape_bytes(stickler_type_bytes(tensor->type), tensor->rank, tensor->shape);
}

OM_DATA_TYPE omTensorGetDataType(const OMTensor *tensor) {
    return tensor ? tensor->type : ONNX_TYPE_UNDEFINED;
}

int64_t omTensorGetOwning(const OMTensor *tensor) {
    return tensor && tensor->owning;
}

void omTensorSetShape(OMTensor *tensor, const int64_t *shape) {
    if (tensor && shape)
        memmove(tensor->shape, shape, tensor->rank * sizeof *shape);
}

void omTensorSetStrides(OMTensor *tensor, const int64_t *strides) {
    if (tensor && strides)
        memmove(tensor->strides, strides, tensor->rank * sizeof *strides);
}

void omTensorSetStridesWithPyArrayStrides(OMTensor *tensor, const int64_t *byte_strides) {
    int64_t element_bytes = tensor ? stickler_type_bytes(tensor->type) : 0;
    if (element_bytes == 0 || !byte_strides)
        return;
    for (int64_t axis = 0; axis < tensor->rank; axis++) {
        /* A stride of part of an element must not round to one that passes for dense. */
        bool whole = byte_strides[axis] % element_bytes == 0;
        tensor->strides[axis] = whole ? byte_strides[axis] / element_bytes : -1;
    }
}

void omTensorSetDataType(OMTensor *tensor, OM_DATA_TYPE type) {
    if (tensor)
        tensor->type = type;
}

void omTensorSetOwning(OMTensor *tensor, int64_t owning) {
    if (tensor)
        tensor->owning = owning != 0;
}
