/* The CPU's part of a dynamically quantized matmul: scales, and the bias that corrects for them. */
#include <errno.h>

#include "../call.h"
#include "descriptor.h"
#include "dlfloat16.h"
#include "sticks.h"

void stickler_nnpa_set_scale(SticklerNnpaTensor *tensor, const SticklerNnpaScale *scale) {
    tensor->ztensor.rec_scale = scale->rec_scale;
    tensor->ztensor.offset = scale->offset;
}

/* The range includes 0, leaves out NaNs, and stays within what sticking can keep. */
VECTOR_CLONES static void find_range(const float *data, int64_t count, float *low, float *high) {
    int32_t below = 0, above = 0; /* the bits of magnitudes, which sort as the floats do */
    for (int64_t index = 0; index < count; index++) {
        int32_t bits = (int32_t)float_bits(data[index]), magnitude = bits & INT32_MAX;
        magnitude &= -(magnitude <= FLOAT_INFINITY_BITS);
        int32_t negative = magnitude & -(bits < 0), positive = magnitude - negative;
        below = negative > below ? negative : below;
        above = positive > above ? positive : above;
    }
    float largest = dlfloat16_decode(DLFLOAT16_LARGEST);
    *low = -clamp(float_from_bits((uint32_t)below), 0, largest);
    *high = clamp(float_from_bits((uint32_t)above), 0, largest);
}

void stickler_nnpa_choose_scale(SticklerCall *call, const float *data, int64_t count,
                                int64_t symmetric, SticklerNnpaScale *scale, const char *nodes) {
    stickler_begin_step(call);
    float low, high;
    find_range(data, count, &low, &high);

    float span = symmetric ? (high > -low ? high : -low) : high - low;
    float levels = symmetric ? INT8_MAX : UINT8_MAX;
    float rec_scale = span > 0 ? clamp(levels / span, 0, dlfloat16_decode(DLFLOAT16_LARGEST)) : 1;
    float offset = round_to_even(clamp(INT8_MIN - low * rec_scale, INT8_MIN, INT8_MAX));
    /* All-zero data gets no offset: the bias that cancels one is rounded, so the product would not
     * be exactly zero. */
    *scale = (SticklerNnpaScale){dlfloat16_round(rec_scale), symmetric || span == 0 ? 0 : offset};
    stickler_end_step(call, "choose_scale", nodes);
}

void stickler_nnpa_quantized_bias(SticklerCall *call, const SticklerNnpaTensor *c,
                                  const SticklerNnpaTensor *a, const SticklerNnpaTensor *b,
                                  const float *bias, const int32_t *column_sums,
                                  const char *nodes) {
    Sticks out = stickler_sticks(&c->transformed, c->ztensor.buffer);
    Sticks weights = stickler_sticks(&b->transformed, b->ztensor.buffer);
    if (c->kind != STICKLER_DLFLOAT16 || b->kind != STICKLER_INT8_WEIGHTS || out.d4 != weights.d4 ||
        out.d3 != 1 || out.d2 != 1 || out.d1 != weights.d1 || weights.d3 != 1)
        stickler_fail(call, EFAULT, "compiler bug: the bias of '%s' does not suit its weights",
                      nodes);
    stickler_begin_step(call);
    stickler_sticks_spoil(&out);
    /* The correction has to cancel the accelerator's sum, so it uses the scales as that sees them.
     */
    double per_sum =
        dlfloat16_round(a->ztensor.offset) /
        ((double)dlfloat16_round(a->ztensor.rec_scale) * dlfloat16_round(b->ztensor.rec_scale));
    for (int64_t index = 0; index < tile_count(&out); index++) {
        Tile tile = tile_at(&out, index);
        int64_t column = tile.group * STICK_LANES;
        int32_t found[STICK_LANES] = {0};
        if (!column_sums && per_sum != 0)
            stickler_sum_columns(&weights, tile.i4, tile.group, found);
        const int32_t *sums = column_sums ? column_sums + tile.i4 * out.d1 + column : found;
        uint16_t *codes = stick_at(&out, tile.i4, 0, 0, tile.group);
        for (int64_t lane = 0; lane < tile.lanes; lane++) {
            double value = (bias ? bias[column + lane] : 0) - per_sum * sums[lane];
            codes[lane] = dlfloat16_encode((float)value, true);
        }
    }
    stickler_end_step(call, "quantized_bias", nodes);
}
