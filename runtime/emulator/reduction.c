/* z17's ops that reduce a row, or a whole d4 slice, to one value. */
#include <math.h>

#include "operation.h"

typedef struct {
    Sticks x, y, out, variance;
    bool wants_maximum, wants_index, keeps_nans, is_sample;
} Reduction;

/* Rows are numbered through d4, d3 and d2. */
static void *row_stick(const Sticks *sticks, int64_t row, int64_t group) {
    int64_t plane = row / sticks->d2;
    return stick_at(sticks, plane / sticks->d3, plane % sticks->d3, row % sticks->d2, group);
}

/* Returns the number of lanes that are not padding. */
static int64_t load(const Sticks *sticks, int64_t row, int64_t group, float *values) {
    stickler_decode(values, row_stick(sticks, row, group), 1);
    return lanes_in_group(sticks, group);
}

static bool store(const Sticks *sticks, int64_t row, float value) {
    return stickler_encode(row_stick(sticks, row, 0), &value, 1, 1);
}

static bool find_extremes(const void *context, int64_t begin, int64_t end) {
    const Reduction *op = context;
    bool out_of_range = false;
    float sign = op->wants_maximum ? 1 : -1, values[STICK_LANES];
    for (int64_t row = begin; row < end; row++) {
        float best = -INFINITY;
        int32_t position = 0;
        for (int64_t group = 0; group < group_count(&op->x); group++) {
            for (int64_t lane = 0, lanes = load(&op->x, row, group, values); lane < lanes; lane++) {
                bool is_nan = isnan(values[lane]);
                out_of_range |= is_nan;
                if (is_nan ? op->keeps_nans && !isnan(best) : sign * values[lane] > best) {
                    best = sign * values[lane];
                    position = (int32_t)(group * STICK_LANES + lane);
                }
            }
        }
        if (op->wants_index)
            *(int32_t *)row_stick(&op->out, row, 0) = position;
        else
            store(&op->out, row, sign * best);
    }
    return out_of_range;
}

static bool find_distances(const void *context, int64_t begin, int64_t end) {
    const Reduction *op = context;
    bool out_of_range = false;
    float x[STICK_LANES], y[STICK_LANES];
    for (int64_t row = begin; row < end; row++) {
        double sum = 0;
        for (int64_t group = 0; group < group_count(&op->x); group++) {
            load(&op->y, row, group, y);
            for (int64_t lane = 0, lanes = load(&op->x, row, group, x); lane < lanes; lane++)
                sum += (x[lane] - y[lane]) * (x[lane] - y[lane]);
        }
        out_of_range |= store(&op->out, row, (float)sqrt(sum));
    }
    return out_of_range;
}

/* The sum over a d4 slice of the deviations from `centre`, or of their squares. */
static double sum_deviations(const Sticks *x, int64_t i4, double centre, bool squared) {
    double sum = 0;
    float values[STICK_LANES];
    for (int64_t row = i4 * x->d3 * x->d2; row < (i4 + 1) * x->d3 * x->d2; row++)
        for (int64_t group = 0; group < group_count(x); group++)
            for (int64_t lane = 0, lanes = load(x, row, group, values); lane < lanes; lane++)
                sum += (values[lane] - centre) * (squared ? values[lane] - centre : 1);
    return sum;
}

static bool find_moments(const void *context, int64_t begin, int64_t end) {
    const Reduction *op = context;
    bool out_of_range = false;
    double count = (double)(op->x.d3 * op->x.d2 * op->x.d1);
    for (int64_t i4 = begin; i4 < end; i4++) {
        double mean = sum_deviations(&op->x, i4, 0, false) / count;
        double variance = sum_deviations(&op->x, i4, mean, true) / (count - op->is_sample);
        out_of_range |= store(&op->out, i4, (float)mean);
        out_of_range |= store(&op->variance, i4, (float)variance);
    }
    return out_of_range;
}

static zdnn_status reduce_rows(Operation *operation, Reduction op, Tasks tasks, zdnn_ztensor *out) {
    op.out = stickler_result(operation, out, op.wants_index ? ZDNN_BINARY_INT32 : ZDNN_DLFLOAT16);
    require_dims(operation, &op.out, op.x.d4, op.x.d3, op.x.d2, 1);
    if (stickler_begin_result(operation, out, &op.out))
        stickler_compute(operation, tasks, &op, op.x.d4 * op.x.d3 * op.x.d2, 4 * op.x.d1);
    return status_of(operation);
}

ZDNN_OP(reduce)(const zdnn_ztensor *x, void *save, zdnn_reduce_ops kind, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Reduction op = {.x = feature(&operation, x),
                    .wants_maximum = kind == REDUCE_OP_MAXIMUM || kind == REDUCE_OP_MAXIMUM_IDX,
                    .wants_index = kind == REDUCE_OP_MINIMUM_IDX || kind == REDUCE_OP_MAXIMUM_IDX};
    /* NNPA may give anything for a row with a NaN. The emulator gives a number that looks right. */
    op.keeps_nans = operation.is_cpu_path;
    require(&operation, is_page_aligned(save), ZDNN_MISALIGNED_SAVEAREA);
    require(&operation, (unsigned)kind <= REDUCE_OP_MAXIMUM_IDX, ZDNN_FUNC_RC_F000);
    return reduce_rows(&operation, op, find_extremes, out);
}

ZDNN_OP(norm)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Reduction op = {.x = feature(&operation, a)};
    op.y = feature(&operation, b);
    require_dims(&operation, &op.x, op.y.d4, 1, op.y.d2, op.y.d1);
    require_same_dims(&operation, &op.x, &op.y);
    return reduce_rows(&operation, op, find_distances, out);
}

ZDNN_OP(moments)(const zdnn_ztensor *x, zdnn_moments_bessel bessel, zdnn_ztensor *mean,
                 zdnn_ztensor *variance) {
    Operation operation = {0};
    require_level(&operation, 17);
    Reduction op = {.x = feature(&operation, x), .is_sample = bessel == MOMENTS_BESSEL_SAMPLE};
    op.out = stickler_result(&operation, mean, ZDNN_DLFLOAT16);
    op.variance = stickler_result(&operation, variance, ZDNN_DLFLOAT16);
    int64_t count = op.x.d3 * op.x.d2 * op.x.d1;
    require(&operation, (unsigned)bessel <= MOMENTS_BESSEL_SAMPLE && count > op.is_sample,
            ZDNN_INVALID_BESSEL_CORRECTION);
    require_dims(&operation, &op.out, op.x.d4, 1, 1, 1);
    require_same_dims(&operation, &op.variance, &op.out);
    if (stickler_begin_result(&operation, mean, &op.out)) {
        stickler_sticks_spoil(&op.variance); /* zDNN does not mark the variance as transformed */
        stickler_compute(&operation, find_moments, &op, op.x.d4, 8 * count);
    }
    return status_of(&operation);
}
