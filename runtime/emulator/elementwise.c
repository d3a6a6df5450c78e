/* Ops whose result at each position depends on that position alone. */
#include "functions.h"
#include "operation.h"

typedef enum {
    ADD,
    SUB,
    MUL,
    DIV,
    MIN,
    MAX,
    EXP,
    LOG,
    TANH,
    SIGMOID,
    LEAKY_RELU,
    GELU,
    SQRT,
    INVSQRT,
    BATCHNORM,
    LAYERNORM
} Function;

typedef struct {
    Function function;
    Sticks x, y, z, out; /* y is the second operand, a scale or a mean; z a shift or a variance */
    float alpha, clip, epsilon, beta, gamma;
} Elementwise;

static ALWAYS_INLINE void apply_batchnorm(const Elementwise *op, Tile tile, float *x) {
    float scale[STICK_LANES], shift[STICK_LANES];
    stickler_decode(scale, stick_at(&op->y, 0, 0, 0, tile.group), 1);
    stickler_decode(shift, stick_at(&op->z, 0, 0, 0, tile.group), 1);
    for (int64_t row = 0; row < tile.rows; row++, x += STICK_LANES)
        for (int lane = 0; lane < STICK_LANES; lane++)
            x[lane] = x[lane] * scale[lane] + shift[lane];
}

static float scalar_at(const Sticks *sticks, int64_t i4) {
    return dlfloat16_decode(*(const uint16_t *)stick_at(sticks, i4, 0, 0, 0));
}

static ALWAYS_INLINE void apply(const Elementwise *op, Tile tile, float *restrict x,
                                const float *restrict y) {
    int64_t count = tile.rows * STICK_LANES;
#define MAP(formula)                                                                               \
    for (int64_t i = 0; i < count; i++)                                                            \
        x[i] = (formula);                                                                          \
    return
    switch (op->function) {
    case ADD:
        MAP(x[i] + y[i]);
    case SUB:
        MAP(x[i] - y[i]);
    case MUL:
        MAP(x[i] * y[i]);
    case DIV:
        MAP(x[i] / y[i]);
    case MIN:
        MAP(minimum(x[i], y[i]));
    case MAX:
        MAP(maximum(x[i], y[i]));
    case EXP:
        MAP(exponential(x[i]));
    case LOG:
        MAP(logf(x[i]));
    case TANH:
        MAP(hyperbolic_tangent(x[i]));
    case SIGMOID:
        MAP(sigmoid(x[i]));
    case LEAKY_RELU:
        MAP(minimum(choose(x[i] < 0, op->alpha * x[i] + 0.0f, x[i]), op->clip)); /* +0, never -0 */
    case GELU: /* (1 + tanh(u))/2 is sigmoid(2u) */
        MAP(x[i] * sigmoid(2 * 0.7978845608f * x[i] * (1 + 0.044715f * x[i] * x[i])));
    case SQRT:
        MAP(sqrtf(x[i]));
    case INVSQRT:
        MAP(1 / sqrtf(x[i] + op->epsilon));
    case LAYERNORM: {
        float mean = scalar_at(&op->y, tile.i4);
        float factor = op->gamma / sqrtf(scalar_at(&op->z, tile.i4) + op->epsilon);
        MAP((x[i] - mean) * factor + op->beta);
    }
    case BATCHNORM:
        apply_batchnorm(op, tile, x);
    }
#undef MAP
}

VECTOR_CLONES static bool map_tiles(const void *context, int64_t begin, int64_t end) {
    const Elementwise *op = context;
    bool out_of_range = false;
    _Alignas(64) float x[PAGE_STICKS * STICK_LANES], y[PAGE_STICKS * STICK_LANES];
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&op->out, index);
        stickler_decode(x, tile_start(&op->x, tile), tile.rows);
        if (op->function <= MAX)
            stickler_decode(y, tile_start(&op->y, tile), tile.rows);
        apply(op, tile, x, y);
        out_of_range |= stickler_encode(tile_start(&op->out, tile), x, tile.rows, tile.lanes);
    }
    return out_of_range;
}

static zdnn_status map(Operation *operation, Elementwise op, zdnn_ztensor *out) {
    op.out = stickler_result(operation, out, ZDNN_DLFLOAT16);
    require_same_dims(operation, &op.out, &op.x);
    if (stickler_begin_result(operation, out, &op.out))
        stickler_compute(operation, map_tiles, &op, tile_count(&op.out),
                         2 * smaller(op.out.d2, PAGE_STICKS) * STICK_LANES);
    return status_of(operation);
}

static zdnn_status unary(Function function, int level, const zdnn_ztensor *x, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, level);
    return map(&operation, (Elementwise){.function = function, .x = feature(&operation, x)}, out);
}

static zdnn_status binary(Function function, const zdnn_ztensor *a, const zdnn_ztensor *b,
                          zdnn_ztensor *out) {
    Operation operation = {0};
    Elementwise op = {.function = function, .x = feature(&operation, a)};
    op.y = feature(&operation, b);
    require_same_dims(&operation, &op.x, &op.y);
    return map(&operation, op, out);
}

static zdnn_status rectify(int level, const zdnn_ztensor *x, const void *clip, float alpha,
                           zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, level);
    Elementwise op = {.function = LEAKY_RELU, .x = feature(&operation, x)};
    op.clip = stickler_clip(&operation, clip);
    op.alpha = dlfloat16_round(alpha);
    require(&operation, alpha >= 0 && alpha <= 1, ZDNN_INVALID_ADJUSTMENT_FACTOR);
    return map(&operation, op, out);
}

ZDNN_OP(add)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(ADD, a, b, out);
}

ZDNN_OP(sub)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(SUB, a, b, out);
}

ZDNN_OP(mul)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(MUL, a, b, out);
}

ZDNN_OP(div)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(DIV, a, b, out);
}

ZDNN_OP(min)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(MIN, a, b, out);
}

ZDNN_OP(max)(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out) {
    return binary(MAX, a, b, out);
}

ZDNN_OP(exp)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(EXP, 16, x, out);
}

ZDNN_OP(log)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(LOG, 16, x, out);
}

ZDNN_OP(tanh)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(TANH, 16, x, out);
}

ZDNN_OP(sigmoid)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(SIGMOID, 16, x, out);
}

ZDNN_OP(gelu)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(GELU, 17, x, out);
}

ZDNN_OP(sqrt)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    return unary(SQRT, 17, x, out);
}

ZDNN_OP(relu)(const zdnn_ztensor *x, const void *clip, zdnn_ztensor *out) {
    return rectify(16, x, clip, 0, out);
}

ZDNN_OP(leaky_relu)(const zdnn_ztensor *x, const void *clip, float alpha, zdnn_ztensor *out) {
    return rectify(17, x, clip, alpha, out);
}

ZDNN_OP(invsqrt)(const zdnn_ztensor *x, float epsilon, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Elementwise op = {.function = INVSQRT, .x = feature(&operation, x)};
    op.epsilon = stickler_scalar(&operation, epsilon, ZDNN_INVALID_EPSILON);
    return map(&operation, op, out);
}

ZDNN_OP(batchnorm)(const zdnn_ztensor *x, const zdnn_ztensor *scale, const zdnn_ztensor *shift,
                   zdnn_ztensor *out) {
    Operation operation = {0};
    Elementwise op = {.function = BATCHNORM, .x = feature(&operation, x)};
    op.y = feature(&operation, scale);
    op.z = feature(&operation, shift);
    require_dims(&operation, &op.y, 1, 1, 1, op.x.d1);
    require_same_dims(&operation, &op.z, &op.y);
    return map(&operation, op, out);
}

ZDNN_OP(layernorm)(const zdnn_ztensor *x, const zdnn_ztensor *mean, const zdnn_ztensor *variance,
                   float beta, float gamma, float epsilon, zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Elementwise op = {.function = LAYERNORM, .x = feature(&operation, x)};
    op.y = feature(&operation, mean);
    op.z = feature(&operation, variance);
    op.beta = stickler_scalar(&operation, beta, ZDNN_INVALID_BETA);
    op.gamma = stickler_scalar(&operation, gamma, ZDNN_INVALID_GAMMA);
    op.epsilon = stickler_scalar(&operation, epsilon, ZDNN_INVALID_EPSILON);
    require_dims(&operation, &op.y, op.x.d4, 1, 1, 1);
    require_same_dims(&operation, &op.z, &op.y);
    return map(&operation, op, out);
}
