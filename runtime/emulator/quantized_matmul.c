/* The integers are multiplied as floats. Their sums are exact up to 2^24, and past that the error
 * is far below the result's own rounding. Without pre-computation, zDNN forms the terms for the
 * offsets on the CPU and rounds each; here they stay in the sum, which is a little more precise. */
#include <math.h>

#include "matmul.h"

typedef struct {
    float rec_scale, offset;
} Scale;

typedef struct {
    Matmul matmul;
    Scale a, b, c, out;
    bool a_is_int8, pre_computed, clips, dequantizes;
    float clip_min, clip_max;
} Quantized;

/* Ties go away from zero, as in zDNN's tests. NaN stays NaN. */
static ALWAYS_INLINE float round_and_clip(const Quantized *op, float value) {
    value = clamp(value, op->clip_min, op->clip_max);
    float even = round_to_even(value);
    return choose(fabsf(value - even) == 0.5f, value + copysignf(0.5f, value), even);
}

VECTOR_CLONES static int64_t load_left(const void *context, Rows rows, int64_t step, Lanes *left) {
    const Quantized op = *(const Quantized *)context;
    const Sticks *a = &op.matmul.a;
    int64_t i4 = batch_in(a, rows.batch), count = rows.count * STICK_LANES;
    float removed = op.pre_computed ? 0 : op.a.offset, *values = (float *)left;
    if (op.a_is_int8) {
        const int8_t *half = (int8_t *)stick_at(a, i4, 0, rows.first, step / 2) + step % 2 * 64;
        for (int64_t row = 0; row < rows.count; row++, half += STICK_BYTES)
            for (int lane = 0; lane < STICK_LANES; lane++)
                left[row][lane] = half[lane] - removed;
    } else {
        stickler_decode(values, stick_at(a, i4, 0, rows.first, step), rows.count);
        for (int64_t i = 0; i < count; i++)
            values[i] = round_and_clip(&op, values[i] * op.a.rec_scale + op.a.offset) - removed;
    }
    return smaller(STICK_LANES, a->d1 - step * STICK_LANES);
}

/* A step is exactly one page of weights, so reading all of it is safe. */
VECTOR_CLONES static void load_right(const void *context, int64_t batch, int64_t step,
                                     int64_t group, Lanes *restrict right) {
    const Quantized *op = context;
    const Sticks *b = &op->matmul.b;
    const int8_t *restrict pair = stick_at(b, batch_in(b, batch), 0, step * PAGE_STICKS, group);
    float removed = op->b.offset;
    for (int k = 0; k < STICK_LANES; k += 2, pair += STICK_BYTES) {
        for (int lane = 0; lane < STICK_LANES; lane++) {
            right[k][lane] = pair[2 * lane] - removed;
            right[k + 1][lane] = pair[2 * lane + 1] - removed;
        }
    }
}

static void load_addend(const Quantized *op, int64_t batch, int64_t group, Lanes addend) {
    const Sticks *c = &op->matmul.c;
    if (op->pre_computed) {
        stickler_decode(addend, stick_at(c, batch_in(c, batch), 0, 0, group), 1);
        return;
    }
    const int8_t *half =
        (int8_t *)stick_at(c, batch_in(c, batch), 0, 0, group / 2) + group % 2 * 64;
    for (int lane = 0; lane < STICK_LANES; lane++)
        addend[lane] =
            op->out.offset + op->out.rec_scale * (half[lane] - op->c.offset) / op->c.rec_scale;
}

static bool store(const void *context, Rows rows, int64_t group, Lanes *sums) {
    const Quantized op = *(const Quantized *)context;
    const Sticks *out = &op.matmul.out;
    float factor = op.out.rec_scale / (op.a.rec_scale * op.b.rec_scale), *values = (float *)sums;
    Lanes addend;
    load_addend(&op, rows.batch, group, addend);
    for (int64_t row = 0; row < rows.count; row++)
        for (int lane = 0; lane < STICK_LANES; lane++)
            sums[row][lane] = sums[row][lane] * factor + addend[lane];
    /* zDNN clips and dequantizes on the CPU, from the accelerator's DLFloat16 result. */
    for (int64_t i = 0; (op.clips || op.dequantizes) && i < rows.count * STICK_LANES; i++) {
        float value = dlfloat16_round(values[i]);
        value = op.clips ? round_and_clip(&op, value) : value;
        values[i] = op.dequantizes ? (value - op.out.offset) / op.out.rec_scale : value;
    }
    return stickler_encode(stick_at(out, rows.batch, 0, rows.first, group), values, rows.count,
                           lanes_in_group(out, group));
}

static Scale scale_of(Operation *operation, const zdnn_ztensor *tensor) {
    Scale scale = {.rec_scale = stickler_scalar(operation, tensor->rec_scale, ZDNN_INVALID_SCALE)};
    require(operation, scale.rec_scale != 0, ZDNN_INVALID_SCALE);
    scale.offset = stickler_scalar(operation, tensor->offset, ZDNN_INVALID_OFFSET);
    return scale;
}

static Sticks int8_or_dlfloat16(Operation *operation, const zdnn_ztensor *tensor, bool is_int8) {
    return stickler_operand(operation, tensor, is_int8 ? ZDNN_BINARY_INT8 : ZDNN_DLFLOAT16,
                            ZDNN_FORMAT_4DFEATURE, ZDNN_NHWC);
}

ZDNN_OP(quantized_matmul_op)(const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                             zdnn_matmul_ops kind, int8_t clip_min, int8_t clip_max,
                             bool disable_clipping, bool dequantize, bool pre_computed, void *work,
                             zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Quantized op = {.matmul.op = kind,
                    .a_is_int8 =
                        a && a->transformed_desc && a->transformed_desc->type == ZDNN_BINARY_INT8,
                    .pre_computed = pre_computed,
                    .clips = !disable_clipping,
                    .dequantizes = dequantize,
                    .clip_min = clip_min,
                    .clip_max = clip_max};
    Matmul *matmul = &op.matmul;
    matmul->a = int8_or_dlfloat16(&operation, a, op.a_is_int8);
    matmul->b = stickler_operand(&operation, b, ZDNN_BINARY_INT8, ZDNN_FORMAT_4DWEIGHTS, ZDNN_NHWC);
    matmul->c = int8_or_dlfloat16(&operation, c, !pre_computed);
    matmul->out = stickler_result(&operation, out, ZDNN_DLFLOAT16);
    stickler_check_matmul(&operation, matmul);
    /* The quantized comparisons are not emulated. */
    require(&operation, kind == MATMUL_OP_ADDITION, ZDNN_UNAVAILABLE_FUNCTION);
    require(&operation, op.a_is_int8 || clip_min < clip_max, ZDNN_INVALID_CLIPPING_VALUE);
    require(&operation, is_page_aligned(work), ZDNN_MISALIGNED_TENSOR);
    if (operation.fault != ZDNN_OK)
        return operation.fault;

    op.a = scale_of(&operation, a);
    op.b = scale_of(&operation, b);
    op.out = scale_of(&operation, out);
    if (pre_computed) {
        require(&operation, b->offset == 0, ZDNN_INVALID_OFFSET);
    } else {
        op.c = (Scale){c->rec_scale, c->offset};
        require(&operation, isfinite(c->rec_scale) && c->rec_scale != 0, ZDNN_INVALID_SCALE);
    }
    if (stickler_begin_result(&operation, out, &matmul->out))
        stickler_multiply(&operation, &(Product){.op = &op,
                                                 .batches = matmul->out.d4,
                                                 .rows = matmul->out.d2,
                                                 .steps = ceil_div(matmul->a.d1, STICK_LANES),
                                                 .groups = group_count(&matmul->out),
                                                 .load_left = load_left,
                                                 .load_right = load_right,
                                                 .store = store});
    return status_of(&operation);
}
