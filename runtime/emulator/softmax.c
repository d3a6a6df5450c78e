#include "functions.h"
#include "operation.h"

typedef struct {
    Sticks x, out;
    int64_t count; /* of the leading elements of each row that take part */
    bool logarithmic;
} Softmax;

/* Elements that take no part are minus infinity. */
static ALWAYS_INLINE void load(const Softmax *op, int64_t i4, int64_t i2, int64_t group,
                               float *values) {
    int lanes = (int)(op->count - group * STICK_LANES);
    stickler_decode(values, stick_at(&op->x, i4, 0, i2, group), 1);
    for (int lane = 0; lane < STICK_LANES; lane++)
        values[lane] = choose(lane < lanes, values[lane], -INFINITY);
}

static ALWAYS_INLINE float row_maximum(const Softmax *op, int64_t i4, int64_t i2) {
    float values[STICK_LANES], largest[STICK_LANES];
    load(op, i4, i2, 0, largest);
    for (int64_t group = 1; group * STICK_LANES < op->count; group++) {
        load(op, i4, i2, group, values);
        for (int lane = 0; lane < STICK_LANES; lane++)
            largest[lane] = maximum(largest[lane], values[lane]);
    }
    for (int half = STICK_LANES / 2; half > 0; half /= 2)
        for (int lane = 0; lane < half; lane++)
            largest[lane] = maximum(largest[lane], largest[lane + half]);
    return largest[0];
}

static ALWAYS_INLINE float row_sum(const Softmax *op, int64_t i4, int64_t i2, float largest) {
    float values[STICK_LANES], sums[STICK_LANES] = {0};
    for (int64_t group = 0; group * STICK_LANES < op->count; group++) {
        load(op, i4, i2, group, values);
        for (int lane = 0; lane < STICK_LANES; lane++)
            sums[lane] += exponential(values[lane] - largest);
    }
    for (int half = STICK_LANES / 2; half > 0; half /= 2)
        for (int lane = 0; lane < half; lane++)
            sums[lane] += sums[lane + half];
    return sums[0];
}

VECTOR_CLONES static bool softmax_rows(const void *context, int64_t begin, int64_t end) {
    const Softmax *op = context;
    bool out_of_range = false;
    for (int64_t row = begin; row < end; row++) {
        int64_t i4 = row / op->x.d2, i2 = row % op->x.d2;
        float largest = row_maximum(op, i4, i2), sum = row_sum(op, i4, i2, largest);
        float reciprocal = 1 / sum, log_sum = op->logarithmic ? logf(sum) : 0;
        for (int64_t group = 0; group * STICK_LANES < op->x.d1; group++) {
            float values[STICK_LANES];
            load(op, i4, i2, group, values);
            for (int lane = 0; lane < STICK_LANES; lane++) {
                float shifted = values[lane] - largest;
                float result =
                    choose(op->logarithmic, shifted - log_sum, exponential(shifted) * reciprocal);
                values[lane] = choose(values[lane] == -INFINITY, 0, result);
            }
            out_of_range |= stickler_encode(stick_at(&op->out, i4, 0, i2, group), values, 1,
                                            lanes_in_group(&op->out, group));
        }
    }
    return out_of_range;
}

static zdnn_status softmax(int level, const zdnn_ztensor *x, void *save, zdnn_softmax_act act,
                           uint32_t count, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, level);
    Softmax op = {.x = feature(&operation, x), .logarithmic = act == SOFTMAX_ACT_LOG};
    op.out = stickler_result(&operation, out, ZDNN_DLFLOAT16);
    op.count = count == 0 ? op.x.d1 : count;
    require(&operation, is_page_aligned(save), ZDNN_MISALIGNED_SAVEAREA);
    require(&operation, op.x.d3 == 1, ZDNN_FUNC_RC_F000);
    require(&operation, (unsigned)act <= SOFTMAX_ACT_LOG, ZDNN_FUNC_RC_F001);
    require(&operation, op.count <= op.x.d1, ZDNN_FUNC_RC_F002);
    require_same_dims(&operation, &op.out, &op.x);
    if (stickler_begin_result(&operation, out, &op.out))
        stickler_compute(&operation, softmax_rows, &op, op.x.d4 * op.x.d2,
                         4 * pad_to_stick(op.x.d1));
    return status_of(&operation);
}

ZDNN_OP(softmax)(const zdnn_ztensor *x, void *save, zdnn_softmax_act act, zdnn_ztensor *out) {
    return softmax(16, x, save, act, 0, out);
}

ZDNN_OP(softmax_mask)(const zdnn_ztensor *x, void *save, zdnn_softmax_act act, uint32_t count,
                      zdnn_ztensor *out) {
    return softmax(17, x, save, act, count, out);
}
