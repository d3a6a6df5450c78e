#include "matmul.h"

/* Fills block[i][j] from row (64*row_group + j), column (first + i) of the matrix. */
static void load_transposed(const Sticks *sticks, int64_t i4, int64_t row_group, int64_t first,
                            int64_t count, Lanes *block) {
    int64_t rows = smaller(STICK_LANES, sticks->d2 - row_group * STICK_LANES);
    memset(block, 0, count * sizeof(Lanes));
    for (int64_t done = 0; done < count;) {
        int64_t group = (first + done) / STICK_LANES, lane = (first + done) % STICK_LANES;
        int64_t lanes = smaller(STICK_LANES - lane, count - done);
        for (int64_t j = 0; j < rows; j++) {
            Lanes values;
            stickler_decode(values, stick_at(sticks, i4, 0, row_group * STICK_LANES + j, group), 1);
            for (int64_t i = 0; i < lanes; i++)
                block[done + i][j] = values[lane + i];
        }
        done += lanes;
    }
}

static int64_t depth(const Matmul *matmul) {
    return matmul->transpose_a ? matmul->a.d2 : matmul->a.d1;
}

static int64_t terms_in(const Matmul *matmul, int64_t step) {
    return smaller(STICK_LANES, depth(matmul) - step * STICK_LANES);
}

static int64_t load_left(const void *op, Rows rows, int64_t step, Lanes *left) {
    const Matmul *matmul = op;
    int64_t i4 = batch_in(&matmul->a, rows.batch);
    if (matmul->transpose_a)
        load_transposed(&matmul->a, i4, step, rows.first, rows.count, left);
    else
        stickler_decode(*left, stick_at(&matmul->a, i4, 0, rows.first, step), rows.count);
    return terms_in(matmul, step);
}

static void load_right(const void *op, int64_t batch, int64_t step, int64_t group, Lanes *right) {
    const Matmul *matmul = op;
    int64_t i4 = batch_in(&matmul->b, batch), first = step * STICK_LANES;
    if (matmul->transpose_b)
        load_transposed(&matmul->b, i4, group, first, terms_in(matmul, step), right);
    else
        stickler_decode(*right, stick_at(&matmul->b, i4, 0, first, group), terms_in(matmul, step));
}

static float compare(zdnn_matmul_ops op, float sum, float c) {
    float product = dlfloat16_round(sum);
    if (product != product || c != c)
        return product + c;
    bool results[] = {
        [MATMUL_OP_GREATER] = product > c,       [MATMUL_OP_GREATER_EQUAL] = product >= c,
        [MATMUL_OP_EQUAL] = product == c,        [MATMUL_OP_NOT_EQUAL] = product != c,
        [MATMUL_OP_LESSER_EQUAL] = product <= c, [MATMUL_OP_LESSER] = product < c};
    return results[op];
}

static bool store(const void *op, Rows rows, int64_t group, Lanes *sums) {
    const Matmul *matmul = op;
    Lanes c;
    stickler_decode(c, stick_at(&matmul->c, batch_in(&matmul->c, rows.batch), 0, 0, group), 1);
    zdnn_matmul_ops kind = matmul->op;
    for (int64_t row = 0; row < rows.count; row++) {
        if (kind == MATMUL_OP_ADDITION)
            for (int lane = 0; lane < STICK_LANES; lane++)
                sums[row][lane] += c[lane];
        else
            for (int lane = 0; lane < STICK_LANES; lane++)
                sums[row][lane] = compare(kind, sums[row][lane], c[lane]);
    }
    return stickler_encode(stick_at(&matmul->out, rows.batch, 0, rows.first, group), *sums,
                           rows.count, lanes_in_group(&matmul->out, group));
}

void stickler_run_matmul(Operation *operation, const Matmul *matmul) {
    stickler_multiply(operation, &(Product){.op = matmul,
                                            .batches = matmul->out.d4,
                                            .rows = matmul->out.d2,
                                            .steps = ceil_div(depth(matmul), STICK_LANES),
                                            .groups = group_count(&matmul->out),
                                            .load_left = load_left,
                                            .load_right = load_right,
                                            .store = store});
}

void stickler_check_matmul(Operation *operation, const Matmul *matmul) {
    const Sticks *a = &matmul->a, *b = &matmul->b;
    int64_t batches = a->d4 == 1 ? b->d4 : a->d4, k = depth(matmul);
    int64_t m = matmul->transpose_a ? a->d1 : a->d2, n = matmul->transpose_b ? b->d2 : b->d1;
    require(operation, (unsigned)matmul->op <= MATMUL_OP_LESSER, ZDNN_FUNC_RC_F000);
    require(operation, a->d3 == 1, ZDNN_INVALID_SHAPE);
    require_dims(operation, b, b->d4 == 1 ? 1 : batches, 1, matmul->transpose_b ? n : k,
                 matmul->transpose_b ? k : n);
    require_dims(operation, &matmul->c, b->d4, 1, 1, n);
    require_dims(operation, &matmul->out, batches, 1, m, n);
    if (a->d4 != b->d4 && (a->d4 == 1 || matmul->op != MATMUL_OP_ADDITION))
        require_level(operation, 17);
}

static zdnn_status multiply(Operation *operation, Matmul matmul, bool may_broadcast,
                            const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                            zdnn_ztensor *out) {
    matmul.a = feature(operation, a);
    matmul.b = feature(operation, b);
    matmul.c = feature(operation, c);
    matmul.out = stickler_result(operation, out, ZDNN_DLFLOAT16);
    require(operation, may_broadcast || matmul.a.d4 == matmul.b.d4, ZDNN_INVALID_SHAPE);
    stickler_check_matmul(operation, &matmul);
    if (stickler_begin_result(operation, out, &matmul.out))
        stickler_run_matmul(operation, &matmul);
    return status_of(operation);
}

ZDNN_OP(matmul_op)(const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                   zdnn_matmul_ops op, zdnn_ztensor *out) {
    return multiply(&(Operation){0}, (Matmul){.op = op}, false, a, b, c, out);
}

ZDNN_OP(matmul_bcast_op)(const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                         zdnn_matmul_ops op, zdnn_ztensor *out) {
    return multiply(&(Operation){0}, (Matmul){.op = op}, true, a, b, c, out);
}

ZDNN_OP(matmul_transpose_op)(const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                             bool transpose_a, bool transpose_b, zdnn_matmul_ops op,
                             zdnn_ztensor *out) {
    Operation operation = {0};
    require_level(&operation, 17);
    Matmul matmul = {.transpose_a = transpose_a, .transpose_b = transpose_b, .op = op};
    return multiply(&operation, matmul, true, a, b, c, out);
}
