/* Descriptors are filled here, not by zDNN, whose functions for it are variadic. */
#include "descriptor.h"

#include <errno.h>
#include <inttypes.h>

#include "../call.h"
#include "../tensor.h"
#include "sticks.h"

_Static_assert(sizeof(SticklerNnpaTensor) == 128, "generated code reserves 128 bytes");

static const AxisMap AXES[] = {
    [ZDNN_1D] = {1, {NO_AXIS, NO_AXIS, NO_AXIS, 0}},
    [ZDNN_2D] = {2, {NO_AXIS, NO_AXIS, 0, 1}},
    [ZDNN_2DS] = {2, {0, NO_AXIS, NO_AXIS, 1}},
    [ZDNN_3D] = {3, {NO_AXIS, 0, 1, 2}},
    [ZDNN_3DS] = {3, {0, NO_AXIS, 1, 2}},
    [ZDNN_4D] = {4, {0, 1, 2, 3}},
    [ZDNN_4DS] = {4, {0, NO_AXIS, 2, 3}},
    [ZDNN_NHWC] = {4, {0, 1, 2, 3}},
    [ZDNN_NCHW] = {4, {0, 2, 3, 1}},
    [ZDNN_HWCK] = {4, {0, 1, 2, 3}},
};

static const struct {
    zdnn_data_types ordinary_type, type;
    zdnn_data_formats format;
    zdnn_data_layouts layout;
    int gates;
} KINDS[] = {
    [STICKLER_DLFLOAT16] = {FP32, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC, 0},
    [STICKLER_INT8] = {INT8, ZDNN_BINARY_INT8, ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC, 0},
    [STICKLER_INT8_WEIGHTS] = {INT8, ZDNN_BINARY_INT8, ZDNN_FORMAT_4DWEIGHTS, ZDNN_NHWC, 0},
    [STICKLER_INT32] = {INT32, ZDNN_BINARY_INT32, ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC, 0},
    [STICKLER_LSTM_GATES] = {FP32, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, ZDNN_FICO, 4},
    [STICKLER_GRU_GATES] = {FP32, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, ZDNN_ZRH, 3},
    [STICKLER_LSTM_GATES_AFTER_BIDIR] = {FP32, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE,
                                         ZDNN_BIDIR_FICO, 4},
    [STICKLER_GRU_GATES_AFTER_BIDIR] = {FP32, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, ZDNN_BIDIR_ZRH,
                                        3},
};

AxisMap stickler_nnpa_axes(int64_t layout) {
    return (uint64_t)layout < sizeof AXES / sizeof *AXES ? AXES[layout] : (AxisMap){0};
}

int stickler_nnpa_gates(int64_t kind) {
    return KINDS[kind].gates;
}

int stickler_nnpa_dims(const SticklerNnpaTensor *tensor, int64_t dims[static 4]) {
    const zdnn_tensor_desc *desc = &tensor->pre_transformed;
    int64_t fields[] = {desc->dim4, desc->dim3, desc->dim2, desc->dim1};
    int rank = stickler_nnpa_axes(desc->layout).rank;
    for (int axis = 0; axis < rank; axis++)
        dims[axis] = fields[4 - rank + axis];
    return rank;
}

static bool is_describable(int64_t kind, int64_t layout, int64_t rank, const int64_t *dims) {
    if ((uint64_t)kind >= sizeof KINDS / sizeof *KINDS || rank == 0 ||
        rank != stickler_nnpa_axes(layout).rank)
        return false;
    if (follows_bidirectional(kind))
        return layout == ZDNN_3DS && dims[1] % 2 == 0;
    if (KINDS[kind].gates > 0)
        return layout == ZDNN_3DS || layout == ZDNN_2DS;
    if (layout == ZDNN_4DS)
        return kind == STICKLER_DLFLOAT16 && (dims[1] == 1 || dims[1] == 2);
    return layout != ZDNN_HWCK || kind == STICKLER_DLFLOAT16;
}

static void set_dims(zdnn_tensor_desc *desc, const int64_t dims[4]) {
    desc->dim4 = (uint32_t)dims[0];
    desc->dim3 = (uint32_t)dims[1];
    desc->dim2 = (uint32_t)dims[2];
    desc->dim1 = (uint32_t)dims[3];
}

/* Returns false if a dim is beyond what a descriptor can hold. */
static bool describe(SticklerCall *call, SticklerNnpaTensor *tensor, int64_t kind, int64_t layout,
                     int64_t rank, const int64_t *dims) {
    enum { MAX_DIM = 1 << 29 }; /* four padded gates still fit in 32 bits */
    if (!is_describable(kind, layout, rank, dims))
        stickler_fail(call, EFAULT,
                      "compiler bug: no NNPA tensor has kind %" PRId64 ", layout %" PRId64
                      " and shape %s",
                      kind, layout, stickler_dims_text(rank, dims).text);
    int64_t ordinary[4] = {1, 1, 1, 1}, transformed[4];
    for (int axis = 0; axis < rank; axis++) {
        if (dims[axis] < 0 || dims[axis] > MAX_DIM)
            return false;
        ordinary[4 - rank + axis] = dims[axis];
    }
    for (int dim = 0; dim < 4; dim++)
        transformed[dim] = AXES[layout].axes[dim] == NO_AXIS ? 1 : dims[AXES[layout].axes[dim]];
    if (KINDS[kind].gates > 0)
        transformed[3] = KINDS[kind].gates * pad_to_stick(transformed[3]);
    if (follows_bidirectional(kind))
        transformed[2] = 2 * pad_to_stick(transformed[2] / 2);
    if (layout == ZDNN_4DS && dims[1] == 2)
        transformed[3] = 2 * pad_to_stick(transformed[3]);

    bool is_kernel = layout == ZDNN_HWCK;
    *tensor = (SticklerNnpaTensor){
        .pre_transformed = {.layout = (zdnn_data_layouts)layout, .type = KINDS[kind].ordinary_type},
        .transformed = {.layout = is_kernel ? ZDNN_HWCK : KINDS[kind].layout,
                        .format = is_kernel ? ZDNN_FORMAT_4DKERNEL : KINDS[kind].format,
                        .type = KINDS[kind].type},
        .kind = kind};
    set_dims(&tensor->pre_transformed, ordinary);
    set_dims(&tensor->transformed, transformed);
    return true;
}

void stickler_nnpa_tensor(SticklerCall *call, SticklerNnpaTensor *tensor, int64_t kind,
                          int64_t layout, int64_t rank, const int64_t *dims, const void *sticks) {
    if (!describe(call, tensor, kind, layout, rank, dims))
        stickler_fail(call, EINVAL, "the inputs lead to a tensor of shape %s, beyond NNPA's limits",
                      stickler_dims_text(rank, dims).text);
    tensor->ztensor =
        (zdnn_ztensor){.pre_transformed_desc = &tensor->pre_transformed,
                       .transformed_desc = &tensor->transformed,
                       .buffer_size = (uint64_t)stickler_sticks(&tensor->transformed, NULL).bytes,
                       .buffer = (void *)sticks,
                       .is_transformed = true};
    stickler_begin_step(call);
}
