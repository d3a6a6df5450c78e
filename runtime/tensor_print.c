#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "tensor.h"

DimsText stickler_dims_text(int64_t rank, const int64_t *dims) {
    enum { ROOM_FOR_A_DIM = 32 };
    DimsText result = {"["};
    char *next = result.text + 1, *end = result.text + sizeof result.text;
    int64_t axis = 0;
    for (; axis < rank && end - next > ROOM_FOR_A_DIM; axis++)
        next += snprintf(next, end - next, "%s%" PRId64, axis ? ", " : "", dims[axis]);
    strcpy(next, axis < rank ? ", ...]" : "]");
    return result;
}

static void print_element(const OMTensor *tensor, int64_t offset) {
    int64_t bytes = stickler_type_bytes(tensor->type);
    const void *element = (const char *)tensor->data + offset * bytes;
#define PRINT(format, type) (void)printf(format, *(type const *)element)
    switch (tensor->type) {
    case ONNX_TYPE_FLOAT:
        PRINT("%g", float);
        break;
    case ONNX_TYPE_DOUBLE:
        PRINT("%g", double);
        break;
    case ONNX_TYPE_INT8:
        PRINT("%d", int8_t);
        break;
    case ONNX_TYPE_INT16:
        PRINT("%d", int16_t);
        break;
    case ONNX_TYPE_INT32:
        PRINT("%d", int32_t);
        break;
    case ONNX_TYPE_INT64:
        PRINT("%" PRId64, int64_t);
        break;
    case ONNX_TYPE_BOOL:
    case ONNX_TYPE_UINT8:
        PRINT("%u", uint8_t);
        break;
    case ONNX_TYPE_UINT16:
        PRINT("%u", uint16_t);
        break;
    case ONNX_TYPE_UINT32:
        PRINT("%u", uint32_t);
        break;
    case ONNX_TYPE_UINT64:
        PRINT("%" PRIu64, uint64_t);
        break;
    case ONNX_TYPE_STRING:
        PRINT("\"%s\"", char *);
        break;
    case ONNX_TYPE_COMPLEX64:
        printf("%g%+gi", ((const float *)element)[0], ((const float *)element)[1]);
        break;
    case ONNX_TYPE_COMPLEX128:
        printf("%g%+gi", ((const double *)element)[0], ((const double *)element)[1]);
        break;
    default: /* C has no type for the narrow numbers, so show their bits. */
        bytes == 2 ? PRINT("0x%04x", uint16_t) : PRINT("0x%02x", uint8_t);
    }
#undef PRINT
}

static void print_from_axis(const OMTensor *tensor, int64_t axis, int64_t offset) {
    if (axis == tensor->rank) {
        print_element(tensor, offset);
        return;
    }
    putchar('[');
    for (int64_t index = 0; index < tensor->shape[axis]; index++) {
        fputs(index ? ", " : "", stdout);
        print_from_axis(tensor, axis + 1, offset + index * tensor->strides[axis]);
    }
    putchar(']');
}

void omTensorPrint(const char *message, const OMTensor *tensor) {
    if (!tensor)
        return;
    OMTensor fields = stickler_tensor_fields(tensor);
    tensor = &fields;
    printf("%s%s%s", message ? message : "", stickler_type_name(tensor->type),
           stickler_dims_text(tensor->rank, tensor->shape).text);
    if (tensor->data && stickler_type_bytes(tensor->type) > 0) {
        putchar(' ');
        print_from_axis(tensor, 0, 0);
    }
    putchar('\n');
}
