#include "sticks.h"

#include <stdlib.h>
#include <string.h>

#include "../tensor.h"

Sticks stickler_sticks(const zdnn_tensor_desc *transformed, void *buffer) {
    Sticks sticks = {.start = buffer,
                     .d4 = transformed->dim4,
                     .d3 = transformed->dim3,
                     .d2 = transformed->dim2,
                     .d1 = transformed->dim1,
                     .lanes = STICK_LANES};
    bool paired_rows = transformed->format == ZDNN_FORMAT_4DWEIGHTS;
    if (transformed->type == ZDNN_BINARY_INT32)
        sticks.lanes = STICK_BYTES / sizeof(int32_t);
    else if (transformed->type == ZDNN_BINARY_INT8 && !paired_rows)
        sticks.lanes = STICK_BYTES;

    int64_t pages = ceil_div(sticks.d2, paired_rows ? 2 * PAGE_STICKS : PAGE_STICKS);
    int64_t extents[] = {sticks.d4, sticks.d3, pages, group_count(&sticks)};
    sticks.bytes = stickler_shape_bytes(PAGE_BYTES, 4, extents);
    if (sticks.bytes < 0)
        sticks.bytes = INT64_MAX;
    if (sticks.bytes == 0 || sticks.bytes == INT64_MAX)
        return sticks;

    sticks.d3_stride = pages * PAGE_BYTES;
    int64_t image = sticks.d3 * sticks.d3_stride;
    bool groups_outermost = transformed->format == ZDNN_FORMAT_4DKERNEL;
    sticks.d4_stride = groups_outermost ? image : image * group_count(&sticks);
    sticks.group_stride = groups_outermost ? image * sticks.d4 : image;
    return sticks;
}

zdnn_status stickler_sticks_limit(const Sticks *sticks, int64_t level) {
    enum { MAX_DIM = 1 << 15, Z17_MAX_D2 = 1 << 20, Z17_MAX_D1 = 1 << 21 };
    if (sticks->bytes == 0 || sticks->d4 > MAX_DIM || sticks->d3 > MAX_DIM ||
        sticks->d2 > (level >= 17 ? Z17_MAX_D2 : MAX_DIM) ||
        sticks->d1 > (level >= 17 ? Z17_MAX_D1 : MAX_DIM))
        return ZDNN_EXCEEDS_MDIS;
    return sticks->bytes > INT64_C(1) << 32 ? ZDNN_EXCEEDS_MTS : ZDNN_OK;
}

VECTOR_CLONES static void sum_columns(const Sticks *weights, int64_t batch, int64_t group,
                                      int32_t *restrict sums) {
    const int8_t *pair = stick_at(weights, batch, 0, 0, group);
    for (int64_t row = 0; row < weights->d2; row += 2, pair += STICK_BYTES) {
        int32_t second_mask = -(row + 1 < weights->d2);
        for (int lane = 0; lane < STICK_LANES; lane++)
            sums[lane] += pair[2 * lane] + (pair[2 * lane + 1] & second_mask);
    }
}

void stickler_sum_columns(const Sticks *weights, int64_t batch, int64_t group, int32_t *sums) {
    sum_columns(weights, batch, group, sums);
}

static bool junk_wanted;

__attribute__((constructor)) static void read_junk_setting(void) {
    const char *setting = getenv("STICKLER_NNPA_JUNK");
    junk_wanted = setting && strcmp(setting, "1") == 0;
}

void stickler_sticks_spoil(const Sticks *sticks) {
    if (junk_wanted && sticks->bytes > 0)
        memset(sticks->start, 0xff, sticks->bytes);
}
