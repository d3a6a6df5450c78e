/* zDNN makes a quantized product in two steps. The accelerator multiplies the codes, adds a bias
 * and rounds to DLFloat16. Then the CPU takes out what b's offset added, clips and dequantizes,
 * unless there was a range violation. The emulator follows that order. The CPU path takes both
 * offsets from the codes before it multiplies, so nothing cancels, and it always finishes.
 *
 * The integers are multiplied as floats. Their sums are exact up to 2^24, and past that the error
 * is far below the result's own rounding. */
#include <math.h>

#include "matmul.h"

typedef struct {
    float rec_scale, offset;
} Scale;

typedef struct {
    Scale a, b, c, out;
} Scales;

typedef struct {
    Matmul matmul;
    Scales given;   /* as zDNN's code on the CPU sees them */
    Scales rounded; /* to DLFloat16, as the accelerator sees them; c's is not used */
    bool a_is_int8, pre_computed, clips, dequantizes;
    bool centres_codes; /* whether the offsets are taken out before the product */
    float clip_min, clip_max;
} Quantized;

static float factor_of(const Scales *scales) {
    return scales->out.rec_scale / (scales->a.rec_scale * scales->b.rec_scale);
}

/* A stick of int8 holds two groups of 64 lanes. */
static ALWAYS_INLINE const int8_t *int8_lanes(const Sticks *sticks, int64_t batch, int64_t row,
                                              int64_t group) {
    return (int8_t *)stick_at(sticks, batch_in(sticks, batch), 0, row, group / 2) +
           group % 2 * STICK_LANES;
}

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
    float removed = op.centres_codes ? op.rounded.a.offset : 0, *values = (float *)left;
    if (op.a_is_int8) {
        const int8_t *half = int8_lanes(a, rows.batch, rows.first, step);
        for (int64_t row = 0; row < rows.count; row++, half += STICK_BYTES)
            for (int lane = 0; lane < STICK_LANES; lane++)
                left[row][lane] = half[lane] - removed;
    } else {
        stickler_decode(values, stick_at(a, i4, 0, rows.first, step), rows.count);
        for (int64_t i = 0; i < count; i++)
            values[i] =
                round_and_clip(&op, values[i] * op.rounded.a.rec_scale + op.rounded.a.offset) -
                removed;
    }
    return smaller(STICK_LANES, a->d1 - step * STICK_LANES);
}

/* A step is exactly one page of weights, so reading all of it is safe. */
VECTOR_CLONES static void load_right(const void *context, int64_t batch, int64_t step,
                                     int64_t group, Lanes *restrict right) {
    const Quantized *op = context;
    const Sticks *b = &op->matmul.b;
    const int8_t *restrict pair = stick_at(b, batch_in(b, batch), 0, step * PAGE_STICKS, group);
    float removed = op->centres_codes ? op->rounded.b.offset : 0;
    for (int k = 0; k < STICK_LANES; k += 2, pair += STICK_BYTES) {
        for (int lane = 0; lane < STICK_LANES; lane++) {
            right[k][lane] = pair[2 * lane] - removed;
            right[k + 1][lane] = pair[2 * lane + 1] - removed;
        }
    }
}

static bool corrects_afterwards(const Quantized *op) {
    return !op->centres_codes && op->given.b.offset != 0;
}

/* What a's offset adds to each column of a group. */
static void find_column_terms(const Quantized *op, int64_t batch, int64_t group, Lanes terms) {
    int32_t sums[STICK_LANES] = {0};
    stickler_sum_columns(&op->matmul.b, batch_in(&op->matmul.b, batch), group, sums);
    for (int lane = 0; lane < STICK_LANES; lane++)
        terms[lane] = factor_of(&op->given) * op->given.a.offset * sums[lane];
}

/* What b's offset adds to a row. Of floats, zDNN sums the values and not the codes that the
 * accelerator made of them. */
static float row_term(const Quantized *op, int64_t batch, int64_t row) {
    const Sticks *a = &op->matmul.a;
    float sum = 0;
    for (int64_t step = 0; step * STICK_LANES < a->d1; step++) {
        int64_t lanes = smaller(STICK_LANES, a->d1 - step * STICK_LANES);
        const void *codes = op->a_is_int8 ? int8_lanes(a, batch, row, step)
                                          : stick_at(a, batch_in(a, batch), 0, row, step);
        for (int64_t lane = 0; lane < lanes; lane++)
            sum += op->a_is_int8 ? ((const int8_t *)codes)[lane]
                                 : dlfloat16_decode(((const uint16_t *)codes)[lane]);
    }
    return factor_of(&op->given) * op->given.b.offset * sum *
           (op->a_is_int8 ? 1 : op->given.a.rec_scale);
}

static void load_addend(const Quantized *op, int64_t batch, int64_t group, Lanes addend) {
    const Sticks *c = &op->matmul.c;
    if (op->pre_computed) {
        stickler_decode(addend, stick_at(c, batch_in(c, batch), 0, 0, group), 1);
        return;
    }
    const Scales *given = &op->given;
    float constant = given->out.offset;
    Lanes column_terms = {0};
    if (corrects_afterwards(op) && op->a_is_int8)
        constant += factor_of(given) * op->matmul.a.d1 * given->a.offset * given->b.offset;
    if (!corrects_afterwards(op) && !op->centres_codes)
        find_column_terms(op, batch, group, column_terms);
    const int8_t *codes = int8_lanes(c, batch, 0, group);
    for (int lane = 0; lane < STICK_LANES; lane++) {
        float bias = given->out.rec_scale * (codes[lane] - given->c.offset) / given->c.rec_scale;
        addend[lane] = dlfloat16_round(constant + bias - column_terms[lane]);
    }
}

static bool store(const void *context, Rows rows, int64_t group, Lanes *sums) {
    const Quantized *op = context;
    const Sticks *out = &op->matmul.out;
    float factor = factor_of(&op->rounded);
    Lanes addend;
    load_addend(op, rows.batch, group, addend);
    for (int64_t row = 0; row < rows.count; row++)
        for (int lane = 0; lane < STICK_LANES; lane++)
            sums[row][lane] = sums[row][lane] * factor + addend[lane];
    return stickler_encode(stick_at(out, rows.batch, 0, rows.first, group), *sums, rows.count,
                           lanes_in_group(out, group));
}

/* The second step. Its ties go to even, and it reports no range violation. */
static bool finish_tiles(const void *context, int64_t begin, int64_t end) {
    const Quantized *op = context;
    const Scale out = op->given.out;
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&op->matmul.out, index);
        Lanes column_terms = {0}, values;
        if (corrects_afterwards(op))
            find_column_terms(op, tile.i4, tile.group, column_terms);
        uint16_t *codes = tile_start(&op->matmul.out, tile);
        for (int64_t row = 0; row < tile.rows; row++, codes += STICK_LANES) {
            float term = corrects_afterwards(op) ? row_term(op, tile.i4, tile.i2 + row) : 0;
            stickler_decode(values, codes, 1);
            for (int lane = 0; lane < STICK_LANES; lane++) {
                float value = values[lane] - (column_terms[lane] + term);
                value = op->clips ? round_to_even(clamp(value, op->clip_min, op->clip_max)) : value;
                values[lane] = op->dequantizes ? (value - out.offset) / out.rec_scale : value;
            }
            stickler_encode(codes, values, 1, tile.lanes);
        }
    }
    return false;
}

static Scale scale_of(const zdnn_ztensor *tensor) {
    return (Scale){tensor->rec_scale, tensor->offset};
}

static Scale round_scale(Operation *operation, Scale given) {
    Scale scale = {.rec_scale = stickler_scalar(operation, given.rec_scale, ZDNN_INVALID_SCALE)};
    require(operation, scale.rec_scale != 0, ZDNN_INVALID_SCALE);
    scale.offset = stickler_scalar(operation, given.offset, ZDNN_INVALID_OFFSET);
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

    op.given = (Scales){scale_of(a), scale_of(b), scale_of(c), scale_of(out)};
    op.rounded.a = round_scale(&operation, op.given.a);
    op.rounded.b = round_scale(&operation, op.given.b);
    op.rounded.out = round_scale(&operation, op.given.out);
    op.centres_codes = !pre_computed && operation.is_cpu_path;
    if (pre_computed)
        require(&operation, b->offset == 0, ZDNN_INVALID_OFFSET);
    else
        require(&operation, isfinite(c->rec_scale) && c->rec_scale != 0, ZDNN_INVALID_SCALE);
    if (!stickler_begin_result(&operation, out, &matmul->out))
        return status_of(&operation);
    stickler_multiply(&operation, &(Product){.op = &op,
                                             .batches = matmul->out.d4,
                                             .rows = matmul->out.d2,
                                             .steps = ceil_div(matmul->a.d1, STICK_LANES),
                                             .groups = group_count(&matmul->out),
                                             .load_left = load_left,
                                             .load_right = load_right,
                                             .store = store});
    bool has_second_step = corrects_afterwards(&op) || op.clips || op.dequantizes;
    if (has_second_step && (!operation.out_of_range || operation.is_cpu_path))
        stickler_compute(&operation, finish_tiles, &op, tile_count(&matmul->out),
                         matmul->a.d1 * STICK_LANES);
    return status_of(&operation);
}
