#include "probe.h"

#include <math.h>

#include "../tensor.h"
#include "dlfloat16.h"

/* Models use magnitudes like this to mean infinity, in attention masks. */
static const double MASK_MAGNITUDE = 1e30;

static _Thread_local SticklerProbe *table;

void stickler_nnpa_set_probes(SticklerProbe *probes) {
    table = probes;
}

int64_t stickler_nnpa_is_chosen(int64_t probe, int64_t choice) {
    return table[probe].choice == choice;
}

static bool is_too_large(float value) {
    return !isnan(value) && isnan(dlfloat16_round(value));
}

static bool is_too_small(float value) {
    return value != 0 && dlfloat16_round(value) == 0;
}

void stickler_nnpa_inspect(int64_t probe, const float *data, int64_t count) {
    SticklerProbe *found = table + probe;
    for (int64_t index = 0; found->measures && index < count; index++) {
        found->saturated += is_too_large(data[index]);
        found->flushed += is_too_small(data[index]);
    }
}

static double element_at(const void *data, int64_t type, int64_t index) {
    switch (type) {
    case ONNX_TYPE_INT32:
        return ((const int32_t *)data)[index];
    case ONNX_TYPE_INT8:
        return ((const int8_t *)data)[index];
    case ONNX_TYPE_UINT8:
        return ((const uint8_t *)data)[index];
    default:
        return ((const float *)data)[index];
    }
}

static bool is_kept_mask(double wanted, double got) {
    return fabs(wanted) >= MASK_MAGNITUDE &&
           got * copysign(1, wanted) >= dlfloat16_decode(DLFLOAT16_LARGEST) / 2;
}

static void measure(SticklerProbe *probe, double wanted, double got) {
    if (isnan(wanted) || is_kept_mask(wanted, got))
        return;
    if (isnan(got)) {
        probe->became_nan++;
    } else if (isfinite(wanted)) {
        probe->difference += fabs(got - wanted);
        probe->magnitude += fabs(wanted);
        probe->flushed += got == 0 && is_too_small((float)wanted);
    }
}

void stickler_nnpa_compare(int64_t probe, int64_t choice, int64_t type, const void *reference,
                           const void *candidate, int64_t count, void *out) {
    SticklerProbe *found = table + probe;
    bool is_chosen = found->choice == choice;
    for (int64_t index = 0; is_chosen && found->measures && index < count; index++)
        measure(found, element_at(reference, type, index), element_at(candidate, type, index));
    memcpy(out, is_chosen && !found->measures ? candidate : reference,
           (size_t)(count * stickler_type_bytes(type)));
}
