#include "tensor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "packed.h"
#include "pages.h"
#include "recycling.h"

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
    [ONNX_TYPE_UINT4] = {"ui4", 1},
    [ONNX_TYPE_INT4] = {"i4", 1},
    [ONNX_TYPE_FLOAT8E5M2FNUZ] = {"f8e5m2fnuz", 1},
    [ONNX_TYPE_FLOAT4E2M1] = {"f4e2m1fn", 1},
    [ONNX_TYPE_FLOAT8E8M0] = {"f8e8m0fnu", 1},
    [ONNX_TYPE_UINT2] = {"ui2", 1},
    [ONNX_TYPE_INT2] = {"i2", 1},
    [ONNX_TYPE_FLOAT6E2M3] = {"f6e2m3fn", 1},
    [ONNX_TYPE_FLOAT6E3M2] = {"f6e3m2fn", 1},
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

OMTensor stickler_tensor_fields(const OMTensor *tensor) {
    const PackedTensor *packed = stickler_as_packed(tensor);
    if (!packed)
        return tensor ? *tensor : (OMTensor){0};
    return (OMTensor){packed->allocation, packed->data,    0,
                      packed->shape,      packed->strides, packed->rank,
                      packed->type,       packed->owning};
}

/* These two copy `fields` to the heap, with room for the shape and the strides. */
static OMTensor *allocate_separate(OMTensor fields) {
    size_t dims_bytes = (fields.rank ? fields.rank : 1) * sizeof(int64_t);
    OMTensor *tensor = malloc(sizeof *tensor);
    fields.shape = malloc(dims_bytes);
    fields.strides = malloc(dims_bytes);
    if (tensor && fields.shape && fields.strides) {
        *tensor = fields;
        return tensor;
    }
    free(fields.shape);
    free(fields.strides);
    free(tensor);
    return NULL;
}

static OMTensor *allocate_packed(OMTensor fields) {
    PackedTensor *tensor = malloc(sizeof *tensor + 2 * fields.rank * sizeof(int64_t));
    if (!tensor)
        return NULL;
    int64_t *dims = tensor->shape_and_strides;
    *tensor = (PackedTensor){fields.allocation, fields.data, dims,         dims + fields.rank,
                             fields.rank,       fields.type, fields.owning};
    return (OMTensor *)tensor;
}

/* A row-major tensor of `shape`, whose other fields are given. */
static OMTensor *create(OMTensor fields, const int64_t *shape, bool packed) {
    if (fields.rank < 0 || (fields.rank > 0 && !shape)) {
        errno = EINVAL;
        return NULL;
    }
    OMTensor *tensor = packed ? allocate_packed(fields) : allocate_separate(fields);
    fields = stickler_tensor_fields(tensor);
    uint64_t stride = 1;
    for (int64_t axis = fields.rank - 1; axis >= 0; axis--) {
        fields.shape[axis] = shape[axis];
        fields.strides[axis] = (int64_t)stride;
        stride *= (uint64_t)shape[axis];
    }
    return tensor;
}

OMTensor *stickler_tensor_allocate(int64_t type, int64_t rank, const int64_t *dims, bool packed) {
    return stickler_tensor_allocate_with_room(type, rank, dims, packed, 0);
}

OMTensor *stickler_tensor_allocate_with_room(int64_t type, int64_t rank, const int64_t *dims,
                                             bool packed, size_t room) {
    int64_t element_bytes = stickler_type_bytes(type);
    int64_t bytes = stickler_shape_bytes(element_bytes, rank, dims);
    if (element_bytes == 0 || bytes < 0) {
        errno = EINVAL;
        return NULL;
    }
    /* Aligned by hand, since repeated large posix_memalign calls fragment glibc's heap. The
     * data never starts the allocation, which tells it from data that a client has handed over. */
    char *allocation =
        stickler_recycled_malloc((size_t)bytes + room + DATA_ALIGNMENT + STICKLER_SPARE_BYTES);
    if (!allocation)
        return NULL;
    char *data = allocation + DATA_ALIGNMENT - (uintptr_t)allocation % DATA_ALIGNMENT;
    stickler_prefer_huge_pages(data, bytes);
    OMTensor fields = {allocation, data, .rank = rank, .type = (OM_DATA_TYPE)type, .owning = 1};
    OMTensor *tensor = create(fields, dims, packed);
    if (!tensor)
        free(allocation);
    return tensor;
}

OMTensor *stickler_tensor_over(void *data, int64_t type, int64_t rank, const int64_t *dims,
                               bool packed) {
    return create((OMTensor){data, data, .rank = rank, .type = (OM_DATA_TYPE)type}, dims, packed);
}

/* Copies runs of `run_bytes`, and returns the end of what it wrote. */
static char *gather_runs(char *to, const char *from, int64_t run_bytes, int64_t element_bytes,
                         int64_t rank, const int64_t *dims, const int64_t *strides) {
    if (rank == 0)
        return (char *)memmove(to, from, run_bytes) + run_bytes;
    for (int64_t index = 0; index < dims[0]; index++)
        to = gather_runs(to, from + index * strides[0] * element_bytes, run_bytes, element_bytes,
                         rank - 1, dims + 1, strides + 1);
    return to;
}

void stickler_gather(void *to, const void *from, int64_t element_bytes, int64_t rank,
                     const int64_t *dims, const int64_t *strides) {
    int64_t run = 1;
    while (rank > 0 && (dims[rank - 1] == 1 || strides[rank - 1] == run))
        run *= dims[--rank];
    gather_runs(to, from, run * element_bytes, element_bytes, rank, dims, strides);
}

void stickler_tensor_free(OMTensor *tensor) {
    OMTensor fields = stickler_tensor_fields(tensor);
    if (fields.owning && fields.data != fields.allocation)
        stickler_recycle(fields.allocation);
    else if (fields.owning)
        free(fields.allocation);
    if (!stickler_as_packed(tensor)) {
        free(fields.shape);
        free(fields.strides);
    }
    free(tensor);
}

static OMTensor *wrap(void *data, const int64_t *shape, int64_t rank, OM_DATA_TYPE type,
                      bool owning) {
    OMTensor fields = {data, data, .rank = rank, .type = type, .owning = owning};
    return create(fields, shape, stickler_creates_packed());
}

OMTensor *omTensorCreate(void *data, const int64_t *shape, int64_t rank, OM_DATA_TYPE type) {
    return wrap(data, shape, rank, type, false);
}

OMTensor *omTensorCreateWithOwnership(void *data, const int64_t *shape, int64_t rank,
                                      OM_DATA_TYPE type, int64_t owning) {
    return wrap(data, shape, rank, type, owning != 0);
}

OMTensor *omTensorCreateEmpty(const int64_t *shape, int64_t rank, OM_DATA_TYPE type) {
    return stickler_tensor_allocate(type, rank, shape, stickler_creates_packed());
}

void omTensorDestroy(OMTensor *tensor) {
    stickler_tensor_free(tensor);
}

void *omTensorGetDataPtr(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).data;
}

void *omTensorGetAllocatedPtr(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).allocation;
}

int64_t omTensorGetRank(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).rank;
}

int64_t *omTensorGetShape(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).shape;
}

int64_t *omTensorGetStrides(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).strides;
}

int64_t omTensorGetNumElems(const OMTensor *tensor) {
    OMTensor fields = stickler_tensor_fields(tensor);
    return tensor ? stickler_shape_bytes(1, fields.rank, fields.shape) : 0;
}

int64_t omTensorGetBufferSize(const OMTensor *tensor) {
    OMTensor fields = stickler_tensor_fields(tensor);
    return stickler_shape_bytes(stickler_type_bytes(fields.type), fields.rank, fields.shape);
}

OM_DATA_TYPE omTensorGetDataType(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).type;
}

int64_t omTensorGetOwning(const OMTensor *tensor) {
    return stickler_tensor_fields(tensor).owning != 0;
}

void omTensorSetShape(OMTensor *tensor, const int64_t *shape) {
    OMTensor fields = stickler_tensor_fields(tensor);
    if (tensor && shape)
        memmove(fields.shape, shape, fields.rank * sizeof *shape);
}

void omTensorSetStrides(OMTensor *tensor, const int64_t *strides) {
    OMTensor fields = stickler_tensor_fields(tensor);
    if (tensor && strides)
        memmove(fields.strides, strides, fields.rank * sizeof *strides);
}

void omTensorSetStridesWithPyArrayStrides(OMTensor *tensor, const int64_t *byte_strides) {
    OMTensor fields = stickler_tensor_fields(tensor);
    int64_t element_bytes = stickler_type_bytes(fields.type);
    if (element_bytes == 0 || !byte_strides)
        return;
    for (int64_t axis = 0; axis < fields.rank; axis++) {
        /* Rounding a stride that is not a whole number of elements could make it look dense. */
        bool whole = byte_strides[axis] % element_bytes == 0;
        fields.strides[axis] = whole ? byte_strides[axis] / element_bytes : -1;
    }
}

void omTensorSetDataType(OMTensor *tensor, OM_DATA_TYPE type) {
    PackedTensor *packed = stickler_as_packed(tensor);
    if (packed)
        packed->type = type;
    else if (tensor)
        tensor->type = type;
}

void omTensorSetOwning(OMTensor *tensor, int64_t owning) {
    PackedTensor *packed = stickler_as_packed(tensor);
    if (packed)
        packed->owning = owning != 0;
    else if (tensor)
        tensor->owning = owning != 0;
}
