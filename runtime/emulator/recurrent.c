/* LSTM and GRU. As on NNPA, both halves of each gate, and the states, are held as DLFloat16.
 * zDNN builds them from several calls of the accelerator, and returns at the first that meets a
 * range violation. So does the emulator; the CPU path carries the NaNs to the end. */
#include <stdlib.h>

#include "functions.h"
#include "matmul.h"

enum { FORGET, INPUT, CELL, OUTPUT, LSTM_GATES };
enum { UPDATE, RESET, CANDIDATE, GRU_GATES };

typedef struct {
    int gates;
    lstm_gru_direction direction;
    Sticks x, h0, c0, w, w_bias, r, r_bias, hn, cf;
    /* In the work area: x*w + w_bias for all times, h*r + r_bias for this one, and the states. */
    Sticks from_input, from_hidden, h, c;
    int64_t time;
} Recurrent;

static Sticks slice(Sticks sticks, int64_t i4) {
    sticks.start += i4 * sticks.d4_stride;
    sticks.d4 = 1;
    sticks.bytes = sticks.d4_stride;
    return sticks;
}

static bool advance_states(const void *context, int64_t begin, int64_t end) {
    const Recurrent *rnn = context;
    int64_t groups = group_count(&rnn->h);
    bool out_of_range = false;
    for (int64_t index = begin; index < end; index++) {
        int64_t row = index / groups, group = index % groups;
        int64_t lanes = lanes_in_group(&rnn->h, group);
        Lanes p[LSTM_GATES], q[LSTM_GATES], h, c;
        for (int gate = 0; gate < rnn->gates; gate++) {
            int64_t place = gate * groups + group;
            stickler_decode(p[gate], stick_at(&rnn->from_input, rnn->time, 0, row, place), 1);
            stickler_decode(q[gate], stick_at(&rnn->from_hidden, 0, 0, row, place), 1);
        }
        uint16_t *h_codes = stick_at(&rnn->h, 0, 0, row, group);
        if (rnn->gates == LSTM_GATES) {
            uint16_t *c_codes = stick_at(&rnn->c, 0, 0, row, group);
            stickler_decode(c, c_codes, 1);
            for (int i = 0; i < STICK_LANES; i++) {
                float candidate = hyperbolic_tangent(p[CELL][i] + q[CELL][i]);
                c[i] = sigmoid(p[FORGET][i] + q[FORGET][i]) * c[i] +
                       sigmoid(p[INPUT][i] + q[INPUT][i]) * candidate;
                h[i] = sigmoid(p[OUTPUT][i] + q[OUTPUT][i]) * hyperbolic_tangent(c[i]);
            }
            out_of_range |= stickler_encode(c_codes, c, 1, lanes);
        } else {
            stickler_decode(h, h_codes, 1);
            for (int i = 0; i < STICK_LANES; i++) {
                float update = sigmoid(p[UPDATE][i] + q[UPDATE][i]);
                float reset = sigmoid(p[RESET][i] + q[RESET][i]);
                float candidate = hyperbolic_tangent(p[CANDIDATE][i] + reset * q[CANDIDATE][i]);
                h[i] = update * h[i] + (1 - update) * candidate;
            }
        }
        out_of_range |= stickler_encode(h_codes, h, 1, lanes);
    }
    return out_of_range;
}

/* With two directions side by side, each one's padding is inside the result, so it is zeroed. */
static void save_state(const Sticks *state, const Sticks *result, int64_t time, int64_t side) {
    int64_t groups = group_count(state);
    for (int64_t group = 0; group < groups; group++) {
        for (int64_t row = 0; row < state->d2; row++) {
            uint16_t *stick = stick_at(result, time, 0, row, side * groups + group);
            if (result->d1 != state->d1)
                memset(stick, 0, STICK_BYTES);
            memcpy(stick, stick_at(state, 0, 0, row, group),
                   lanes_in_group(state, group) * sizeof *stick);
        }
    }
}

static bool gives_up(const Operation *operation) {
    return operation->out_of_range && !operation->is_cpu_path;
}

static void run_side(Operation *operation, Recurrent *rnn, int64_t side) {
    bool is_lstm = rnn->gates == LSTM_GATES, backward = rnn->direction == BWD || side == 1;
    int64_t steps = rnn->x.d4;
    memcpy(rnn->h.start, slice(rnn->h0, side).start, rnn->h.bytes);
    if (is_lstm)
        memcpy(rnn->c.start, slice(rnn->c0, side).start, rnn->c.bytes);
    stickler_run_matmul(operation, &(Matmul){.a = rnn->x,
                                             .b = slice(rnn->w, side),
                                             .c = slice(rnn->w_bias, side),
                                             .out = rnn->from_input});
    for (int64_t step = 0; step < steps && !gives_up(operation); step++) {
        rnn->time = backward ? steps - 1 - step : step;
        stickler_run_matmul(operation, &(Matmul){.a = rnn->h,
                                                 .b = slice(rnn->r, side),
                                                 .c = slice(rnn->r_bias, side),
                                                 .out = rnn->from_hidden});
        if (gives_up(operation))
            return;
        stickler_compute(operation, advance_states, rnn, rnn->h.d2 * group_count(&rnn->h),
                         32 * STICK_LANES);
        if (rnn->hn.d4 == steps)
            save_state(&rnn->h, &rnn->hn, rnn->time, side);
    }
    if (gives_up(operation))
        return;
    if (rnn->hn.d4 != steps)
        save_state(&rnn->h, &rnn->hn, 0, side);
    if (is_lstm)
        save_state(&rnn->c, &rnn->cf, 0, side);
}

static Sticks matrices_at(void *start, int64_t d4, int64_t d2, int64_t d1) {
    zdnn_tensor_desc desc = {ZDNN_NHWC, ZDNN_FORMAT_4DFEATURE, ZDNN_DLFLOAT16, d4, 1, d2, d1};
    return stickler_sticks(&desc, start);
}

static Sticks carve(char **work, int64_t d4, int64_t d2, int64_t d1) {
    Sticks sticks = matrices_at(*work, d4, d2, d1);
    *work += sticks.bytes;
    return sticks;
}

static void run(Operation *operation, Recurrent *rnn, char *work) {
    int64_t steps = rnn->x.d4, batch = rnn->h0.d2, hidden = rnn->h0.d1;
    int64_t states = (steps + 1) * rnn->gates + 2;
    char *allocated = work ? NULL : aligned_alloc(PAGE_BYTES, states * rnn->h0.d4_stride);
    char *next = work ? work : allocated;
    require(operation, next != NULL, ZDNN_ALLOCATION_FAILURE);
    if (!next)
        return;
    rnn->from_input = carve(&next, steps, batch, rnn->w.d1);
    rnn->from_hidden = carve(&next, 1, batch, rnn->w.d1);
    rnn->h = carve(&next, 1, batch, hidden);
    rnn->c = carve(&next, 1, batch, hidden);
    for (int64_t side = 0; side < rnn->h0.d4 && !gives_up(operation); side++)
        run_side(operation, rnn, side);
    free(allocated);
}

static Sticks concatenation(Operation *operation, const Recurrent *rnn, const zdnn_ztensor *tensor,
                            int64_t rows, bool may_follow_bidirectional) {
    bool is_lstm = rnn->gates == LSTM_GATES;
    zdnn_data_layouts layout = is_lstm ? ZDNN_FICO : ZDNN_ZRH;
    zdnn_data_layouts after_bidirectional = is_lstm ? ZDNN_BIDIR_FICO : ZDNN_BIDIR_ZRH;
    if (may_follow_bidirectional && tensor && tensor->transformed_desc &&
        tensor->transformed_desc->layout == after_bidirectional)
        layout = after_bidirectional;
    Sticks sticks =
        stickler_operand(operation, tensor, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DFEATURE, layout);
    require_dims(operation, &sticks, rnn->h0.d4, 1, rows, rnn->gates * pad_to_stick(rnn->h0.d1));
    return sticks;
}

static zdnn_status recur(int gates, const zdnn_ztensor *x, const zdnn_ztensor *h0,
                         const zdnn_ztensor *c0, const zdnn_ztensor *w, const zdnn_ztensor *w_bias,
                         const zdnn_ztensor *r, const zdnn_ztensor *r_bias,
                         lstm_gru_direction direction, void *work, zdnn_ztensor *hn,
                         zdnn_ztensor *cf) {
    Operation operation = {0};
    bool is_lstm = gates == LSTM_GATES;
    require(&operation, (unsigned)direction <= BIDIR, ZDNN_INVALID_DIRECTION);
    require(&operation, is_page_aligned(work), ZDNN_MISALIGNED_TENSOR);
    Recurrent rnn = {.gates = gates, .direction = direction, .x = feature(&operation, x)};
    rnn.h0 = feature(&operation, h0);
    int64_t batch = rnn.x.d2, hidden = rnn.h0.d1;
    int64_t width = direction == BIDIR ? 2 * pad_to_stick(hidden) : hidden;
    require(&operation, rnn.x.d3 == 1, ZDNN_INVALID_SHAPE);
    require_dims(&operation, &rnn.h0, direction == BIDIR ? 2 : 1, 1, batch, hidden);
    if (is_lstm) {
        rnn.c0 = feature(&operation, c0);
        require_same_dims(&operation, &rnn.c0, &rnn.h0);
    }
    rnn.w = concatenation(&operation, &rnn, w, rnn.x.d1, true);
    rnn.w_bias = concatenation(&operation, &rnn, w_bias, 1, false);
    rnn.r = concatenation(&operation, &rnn, r, hidden, false);
    rnn.r_bias = concatenation(&operation, &rnn, r_bias, 1, false);
    /* zDNN multiplies the inputs of all steps in one call, whose result has NNPA's limits too. */
    Sticks from_input = matrices_at(NULL, rnn.x.d4, batch, rnn.w.d1);
    zdnn_status limit = stickler_sticks_limit(&from_input, stickler_nnpa_level);
    require(&operation, limit == ZDNN_OK || operation.is_cpu_path, limit);
    rnn.hn = stickler_result(&operation, hn, ZDNN_DLFLOAT16);
    require_dims(&operation, &rnn.hn, rnn.hn.d4 == 1 ? 1 : rnn.x.d4, 1, batch, width);
    if (is_lstm) {
        rnn.cf = stickler_result(&operation, cf, ZDNN_DLFLOAT16);
        require_dims(&operation, &rnn.cf, 1, 1, batch, width);
        stickler_begin_result(&operation, cf, &rnn.cf);
    }
    if (stickler_begin_result(&operation, hn, &rnn.hn))
        run(&operation, &rnn, work);
    return status_of(&operation);
}

ZDNN_OP(lstm)(const zdnn_ztensor *x, const zdnn_ztensor *h0, const zdnn_ztensor *c0,
              const zdnn_ztensor *w, const zdnn_ztensor *w_bias, const zdnn_ztensor *r,
              const zdnn_ztensor *r_bias, lstm_gru_direction direction, void *work,
              zdnn_ztensor *hn, zdnn_ztensor *cf) {
    return recur(LSTM_GATES, x, h0, c0, w, w_bias, r, r_bias, direction, work, hn, cf);
}

ZDNN_OP(gru)(const zdnn_ztensor *x, const zdnn_ztensor *h0, const zdnn_ztensor *w,
             const zdnn_ztensor *w_bias, const zdnn_ztensor *r, const zdnn_ztensor *r_bias,
             lstm_gru_direction direction, void *work, zdnn_ztensor *hn) {
    return recur(GRU_GATES, x, h0, NULL, w, w_bias, r, r_bias, direction, work, hn, NULL);
}
