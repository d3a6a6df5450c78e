/* Checks of the caller's tensors against the model's signature. */
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "call.h"
#include "tensor.h"

typedef struct {
    SticklerCall *call;
    int64_t index;
    const char *name;
} Input;

struct InputCopy {
    struct InputCopy *next;
    int64_t words[];
};

__attribute__((format(printf, 2, 3))) static _Noreturn void refuse(Input input, const char *format,
                                                                   ...) {
    char fault[768];
    va_list values;
    va_start(values, format);
    vsnprintf(fault, sizeof fault, format, values);
    va_end(values);
    stickler_fail(input.call, EINVAL, "input %" PRId64 " '%s' %s", input.index, input.name, fault);
}

static OMTensor input_tensor(SticklerCall *call, int64_t index) {
    if (!call->inputs || index < 0 || index >= call->inputs->count)
        stickler_fail(call, EFAULT, "compiler bug: no input %" PRId64, index);
    return stickler_tensor_fields(call->inputs->tensors[index]);
}

static bool has_shape(const OMTensor *tensor, int64_t rank, const int64_t *dims) {
    if (tensor->rank != rank)
        return false;
    for (int64_t axis = 0; axis < rank; axis++)
        if (dims[axis] >= 0 && dims[axis] != tensor->shape[axis])
            return false;
    return true;
}

/* Other strides are refused rather than followed: omTensorSetShape leaves stale ones behind, and
 * onnx-mlir's PyRuntime passes dense data with the strides of the array that it copied. Following
 * those would read the wrong memory. */
static bool is_dense(const OMTensor *tensor) {
    int64_t stride = 1;
    for (int64_t axis = tensor->rank - 1; axis >= 0; stride *= tensor->shape[axis--])
        if (tensor->shape[axis] > 1 && tensor->strides[axis] != stride)
            return false;
    return true;
}

static void check_data(Input input, const OMTensor *tensor) {
    int64_t element_bytes = stickler_type_bytes(tensor->type);
    int64_t bytes = stickler_shape_bytes(element_bytes, tensor->rank, tensor->shape);
    if (bytes < 0)
        refuse(input, "has shape %s, which is negative or too large",
               stickler_dims_text(tensor->rank, tensor->shape).text);
    if (bytes == 0)
        return;
    if (!tensor->data)
        refuse(input, "has null data");
    if (!is_dense(tensor))
        refuse(input,
               "has strides %s for shape %s, expected dense row-major data; pass a dense copy, "
               "such as numpy.ascontiguousarray(x), or call omTensorSetStrides after "
               "omTensorSetShape",
               stickler_dims_text(tensor->rank, tensor->strides).text,
               stickler_dims_text(tensor->rank, tensor->shape).text);
}

/* Room that lasts as long as the call. */
static void *allocate_copy(Input input, size_t bytes) {
    struct InputCopy *copy = malloc(sizeof *copy + bytes);
    if (!copy)
        stickler_fail(input.call, ENOMEM, "out of memory for a copy of input %" PRId64,
                      input.index);
    copy->next = input.call->input_copies;
    input.call->input_copies = copy;
    return copy->words;
}

void stickler_free_input_copies(SticklerCall *call) {
    for (struct InputCopy *next; call->input_copies; call->input_copies = next) {
        next = call->input_copies->next;
        free(call->input_copies);
    }
}

/* A server such as Triton passes data where it lies in a request, after a header of any length. */
static void *aligned_data(Input input, const OMTensor *tensor) {
    int64_t element_bytes = stickler_type_bytes(tensor->type);
    if ((uintptr_t)tensor->data % (element_bytes < 8 ? element_bytes : 8) == 0)
        return tensor->data;
    int64_t bytes = stickler_shape_bytes(element_bytes, tensor->rank, tensor->shape);
    return memcpy(allocate_copy(input, bytes), tensor->data, bytes);
}

static const int64_t *codes_of(Input input, const OMTensor *tensor) {
    const char *const *strings = tensor->data;
    int64_t count = stickler_shape_bytes(1, tensor->rank, tensor->shape);
    int64_t *codes = allocate_copy(input, count * sizeof *codes);
    for (int64_t index = 0; index < count; index++) {
        if (!strings[index])
            refuse(input, "has a null pointer as element %" PRId64 ", expected a string", index);
        codes[index] = stickler_text_code(&input.call->texts, strings[index]);
        if (codes[index] < 0)
            stickler_fail(input.call, ENOMEM, "out of memory for the strings of input %" PRId64,
                          input.index);
    }
    return codes;
}

const void *stickler_input(SticklerCall *call, int64_t index, const char *name, int64_t type,
                           int64_t rank, const int64_t *dims) {
    OMTensor tensor = input_tensor(call, index);
    Input input = {call, index, name};
    if (tensor.type != type)
        refuse(input, "has type %s, expected %s", stickler_type_name(tensor.type),
               stickler_type_name(type));
    if (!has_shape(&tensor, rank, dims))
        refuse(input, "has shape %s, expected %s",
               stickler_dims_text(tensor.rank, tensor.shape).text,
               stickler_dims_text(rank, dims).text);
    check_data(input, &tensor);
    tensor.data = aligned_data(input, &tensor);
    return type == ONNX_TYPE_STRING ? codes_of(input, &tensor) : tensor.data;
}

int64_t stickler_input_dim(SticklerCall *call, int64_t index, int64_t axis) {
    OMTensor tensor = input_tensor(call, index);
    if (axis < 0 || axis >= tensor.rank)
        stickler_fail(call, EINVAL,
                      "input %" PRId64 " has rank %" PRId64 ", expected at least %" PRId64, index,
                      tensor.rank, axis + 1);
    return tensor.shape[axis];
}
