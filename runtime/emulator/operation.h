/* One emulated zDNN call. An op names its tensors and its rules, the first fault becomes the
 * status, and only a call with no fault runs. Ops compute in float and round each result once.
 * Hardware's order of summation is not published, so results are close to its, not identical. */
#ifndef STICKLER_OPERATION_H
#define STICKLER_OPERATION_H

#include <stdatomic.h>

#include "../nnpa/dlfloat16.h"
#include "../nnpa/sticks.h"

/* The machine to emulate, 16 or 17. The model defines it. */
extern const int32_t stickler_nnpa_level;

/* Begins the definition of stickler_cpu_NAME, the CPU path for what NNPA cannot do. It is also
 * zdnn_NAME, unless the model links libzdnn. The function tells which name it was called by from a
 * mark that stickler_nnpa_use_cpu_path puts on its tensors. */
#ifdef STICKLER_LIBZDNN
#define ZDNN_OP(name) zdnn_status stickler_cpu_##name
#else
#define ZDNN_OP(name)                                                                              \
    __typeof__(zdnn_##name) zdnn_##name __attribute__((alias("stickler_cpu_" #name)));             \
    zdnn_status stickler_cpu_##name
#endif

enum { MAX_OPERANDS = 10 };

typedef struct {
    zdnn_status fault;
    atomic_bool out_of_range;
    bool is_cpu_path; /* then sizes have no limit, and a range violation does not stop the op */
    bool has_empty_result;
    int operand_count;
    Sticks operands[MAX_OPERANDS];
} Operation;

static inline void require(Operation *operation, bool holds, zdnn_status otherwise) {
    if (!holds && operation->fault == ZDNN_OK)
        operation->fault = otherwise;
}

static inline void require_level(Operation *operation, int level) {
    require(operation, stickler_nnpa_level >= level, ZDNN_UNAVAILABLE_FUNCTION);
}

static inline void require_dims(Operation *operation, const Sticks *sticks, int64_t d4, int64_t d3,
                                int64_t d2, int64_t d1) {
    require(operation, sticks->d4 == d4 && sticks->d3 == d3 && sticks->d2 == d2 && sticks->d1 == d1,
            ZDNN_INVALID_SHAPE);
}

static inline void require_same_dims(Operation *operation, const Sticks *a, const Sticks *b) {
    require_dims(operation, a, b->d4, b->d3, b->d2, b->d1);
}

static inline bool is_page_aligned(const void *pointer) {
    return (uintptr_t)pointer % PAGE_BYTES == 0;
}

/* Checks a tensor. After a fault the result has dims of 1, so that later rules need no guard. */
Sticks stickler_operand(Operation *operation, const zdnn_ztensor *tensor, zdnn_data_types type,
                        zdnn_data_formats format, zdnn_data_layouts layout);

/* As stickler_operand, for a feature tensor that must not overlap those named before it. */
Sticks stickler_result(Operation *operation, const zdnn_ztensor *tensor, zdnn_data_types type);

static inline Sticks feature(Operation *operation, const zdnn_ztensor *tensor) {
    return stickler_operand(operation, tensor, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC);
}

/* Rounds a scalar parameter to DLFloat16, where it must be finite. */
float stickler_scalar(Operation *operation, float value, zdnn_status otherwise);

/* The upper bound that a `clip` parameter sets: infinity if none. */
float stickler_clip(Operation *operation, const void *clip);

/* Runs tasks [begin, end), and returns whether any result was out of range. */
typedef bool (*Tasks)(const void *context, int64_t begin, int64_t end);

/* Runs tasks on the model's threads, unless there has been a fault. */
void stickler_compute(Operation *operation, Tasks tasks, const void *context, int64_t count,
                      int64_t task_cost);

/* Call before computing a result. Returns whether to go on. */
bool stickler_begin_result(Operation *operation, zdnn_ztensor *tensor, const Sticks *sticks);

static inline zdnn_status status_of(Operation *operation) {
    if (operation->has_empty_result)
        return ZDNN_OK;
    if (operation->fault != ZDNN_OK)
        return operation->fault;
    return operation->out_of_range ? ZDNN_ELEMENT_RANGE_VIOLATION : ZDNN_OK;
}

/* Decodes whole sticks, padding and all. */
void stickler_decode(float *values, const uint16_t *codes, int64_t sticks);

/* Encodes the first `lanes` of each stick, and returns whether any is NINF. */
bool stickler_encode(uint16_t *codes, const float *values, int64_t sticks, int64_t lanes);

#endif
