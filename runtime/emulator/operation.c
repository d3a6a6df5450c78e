#include "operation.h"

#include <math.h>

#include "../thread_pool.h"

#ifndef STICKLER_LIBZDNN
void zdnn_init(void) {
    /* libzdnn asks the hardware what it can do; here stickler_nnpa_level says. */
}

bool zdnn_is_nnpa_installed(void) {
    return stickler_nnpa_level >= 16;
}

bool zdnn_is_version_runnable(uint32_t version) {
    int major = (int)(version >> 16), minor = version >> 8 & 0xff;
    return major == 1 && minor <= 1 && stickler_nnpa_level >= 16 + minor;
}
#endif

Sticks stickler_operand(Operation *operation, const zdnn_ztensor *tensor, zdnn_data_types type,
                        zdnn_data_formats format, zdnn_data_layouts layout) {
    Sticks placeholder = {.d4 = 1, .d3 = 1, .d2 = 1, .d1 = 1, .lanes = STICK_LANES};
    require_level(operation, 16);
    require(operation, tensor && tensor->transformed_desc, ZDNN_INVALID_BUFFER);
    if (operation->fault != ZDNN_OK)
        return placeholder;
    const zdnn_tensor_desc *desc = tensor->transformed_desc;
    Sticks sticks = stickler_sticks(desc, tensor->buffer);
    zdnn_status limit = stickler_sticks_limit(&sticks, stickler_nnpa_level);
    require(operation, desc->type == type, ZDNN_INVALID_TYPE);
    require(operation, desc->format == format, ZDNN_INVALID_FORMAT);
    require(operation, desc->layout == layout, ZDNN_INVALID_LAYOUT);
    operation->is_cpu_path = tensor->reserved2[CPU_PATH_MARK];
    require(operation, limit == ZDNN_OK || operation->is_cpu_path, limit);
    require(operation, tensor->buffer && tensor->buffer_size >= (uint64_t)sticks.bytes,
            ZDNN_INVALID_BUFFER);
    require(operation, is_page_aligned(tensor->buffer), ZDNN_MISALIGNED_TENSOR);
    if (operation->fault != ZDNN_OK)
        return placeholder;
    return operation->operands[operation->operand_count++] = sticks;
}

Sticks stickler_result(Operation *operation, const zdnn_ztensor *tensor, zdnn_data_types type) {
    int earlier = operation->operand_count;
    Sticks result = stickler_operand(operation, tensor, type, ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC);
    operation->has_empty_result |= operation->fault == ZDNN_OK && result.bytes == 0;
    for (int index = 0; index < earlier; index++) {
        const Sticks *other = &operation->operands[index];
        int64_t gap = (intptr_t)result.start - (intptr_t)other->start;
        require(operation, gap >= other->bytes || -gap >= result.bytes, ZDNN_INVALID_BUFFER);
    }
    return result;
}

float stickler_scalar(Operation *operation, float value, zdnn_status otherwise) {
    float rounded = dlfloat16_round(value);
    require(operation, !isnan(rounded), otherwise);
    return rounded;
}

float stickler_clip(Operation *operation, const void *clip) {
    float given = clip ? *(const float *)clip : 0;
    require(operation, given >= 0, ZDNN_INVALID_CLIPPING_VALUE);
    float bound = stickler_scalar(operation, given, ZDNN_INVALID_CLIPPING_VALUE);
    return bound > 0 ? bound : INFINITY;
}

bool stickler_begin_result(Operation *operation, zdnn_ztensor *tensor, const Sticks *sticks) {
    if (operation->fault != ZDNN_OK || operation->has_empty_result)
        return false;
    stickler_sticks_spoil(sticks);
    tensor->is_transformed = true;
    return true;
}

typedef struct {
    Operation *operation;
    Tasks tasks;
    const void *context;
} Computation;

static void run_computation(const int64_t *arguments, int64_t begin, int64_t end) {
    const Computation *computation = (const Computation *)arguments[0];
    if (computation->tasks(computation->context, begin, end))
        computation->operation->out_of_range = true;
}

void stickler_compute(Operation *operation, Tasks tasks, const void *context, int64_t count,
                      int64_t task_cost) {
    Computation computation = {operation, tasks, context};
    int64_t argument = (int64_t)&computation;
    if (operation->fault == ZDNN_OK)
        stickler_run_tasks(run_computation, &argument, count, task_cost);
}

/* The clones are static behind plain functions, since GCC would export a global one's resolver. */
VECTOR_CLONES static void decode(float *restrict values, const uint16_t *restrict codes,
                                 int64_t sticks) {
    for (int64_t index = 0; index < sticks * STICK_LANES; index++)
        values[index] = dlfloat16_decode(codes[index]);
}

void stickler_decode(float *values, const uint16_t *codes, int64_t sticks) {
    decode(values, codes, sticks);
}

VECTOR_CLONES static bool encode(uint16_t *restrict codes, const float *restrict values,
                                 int64_t count) {
    uint16_t carries = 0; /* only NINF's magnitude carries into the sign when incremented */
    for (int64_t index = 0; index < count; index++) {
        codes[index] = dlfloat16_encode(values[index], false);
        carries |= (codes[index] & DLFLOAT16_NINF) + 1;
    }
    return carries & DLFLOAT16_SIGN;
}

bool stickler_encode(uint16_t *codes, const float *values, int64_t sticks, int64_t lanes) {
    if (lanes == STICK_LANES)
        return encode(codes, values, sticks * STICK_LANES);
    bool out_of_range = false;
    for (int64_t stick = 0; stick < sticks; stick++)
        out_of_range |= encode(codes + stick * STICK_LANES, values + stick * STICK_LANES, lanes);
    return out_of_range;
}
