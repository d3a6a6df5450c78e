// Sticks against recorded vectors, and each emulated op against NumPy, with NaNs in all padding.
// RUN: %cc -O3 -shared -fPIC -fvisibility=default %s %runtime_sources -lm -o %t.so
// RUN: %python -B %S/Inputs/check_vectors.py %t.so
// RUN: env STICKLER_NNPA_JUNK=1 OMP_NUM_THREADS=2 %python -B %S/Inputs/check_ops.py %t.so

#include <stddef.h>
#include <stdio.h>

#include "../../runtime/nnpa/nnpa.h"

const int32_t stickler_nnpa_level = 17;

#define STRUCT(type) fprintf(file, #type " %zu %zu\n", sizeof(type), _Alignof(type));
#define FIELD(type, name)                                                                          \
    fprintf(file, #type "." #name " %zu %zu\n", offsetof(type, name), sizeof((type){0}.name));
#define VALUE(name) fprintf(file, #name " %d\n", name);
#define STATUS(name, value) VALUE(name)

/* Writes lines of a name and its numbers, as the compiler sees them. */
void describe_abi(const char *path) {
    FILE *file = fopen(path, "w");
    // clang-format off
    STRUCT(zdnn_tensor_desc)
    FIELD(zdnn_tensor_desc, layout) FIELD(zdnn_tensor_desc, format) FIELD(zdnn_tensor_desc, type)
    FIELD(zdnn_tensor_desc, dim4) FIELD(zdnn_tensor_desc, dim3)
    FIELD(zdnn_tensor_desc, dim2) FIELD(zdnn_tensor_desc, dim1)
    STRUCT(zdnn_ztensor)
    FIELD(zdnn_ztensor, pre_transformed_desc) FIELD(zdnn_ztensor, transformed_desc)
    FIELD(zdnn_ztensor, buffer_size) FIELD(zdnn_ztensor, buffer) FIELD(zdnn_ztensor, is_transformed)
    FIELD(zdnn_ztensor, reserved) FIELD(zdnn_ztensor, rec_scale) FIELD(zdnn_ztensor, offset)
    FIELD(zdnn_ztensor, reserved2)
    ZDNN_STATUSES(STATUS)
    VALUE(ZDNN_DLFLOAT16) VALUE(ZDNN_BINARY_FP32) VALUE(ZDNN_BINARY_INT8) VALUE(ZDNN_BINARY_INT32)
    VALUE(INT8) VALUE(INT32) VALUE(BFLOAT) VALUE(FP16) VALUE(FP32)
        // clang-format on
        fclose(file);
}
