/* Converts the lanes of one stick between floats and DLFloat16. STICKLER_NNP_ASSIST selects the
 * instructions that z16 has for it. Without it, the loops are left to the compiler's vectoriser. */
#ifndef STICKLER_ROWS_H
#define STICKLER_ROWS_H

#include "dlfloat16.h"
#include "nnpa.h"
#include "sticks.h"

#ifndef STICKLER_NNP_ASSIST

/* `saturate` is as for stickler_nnpa_stick. */
static ALWAYS_INLINE void encode_row(uint16_t *restrict codes, const float *restrict values,
                                     int64_t lanes, int64_t saturate) {
    if (saturate == STICKLER_SATURATE_WITH_HEADROOM)
        for (int64_t lane = 0; lane < lanes; lane++)
            codes[lane] = dlfloat16_encode(dlfloat16_with_headroom(values[lane]), true);
    else
        for (int64_t lane = 0; lane < lanes; lane++)
            codes[lane] = dlfloat16_encode(values[lane], saturate != 0);
}

static ALWAYS_INLINE void decode_row(float *restrict values, const uint16_t *restrict codes,
                                     int64_t lanes) {
    for (int64_t lane = 0; lane < lanes; lane++)
        values[lane] = dlfloat16_decode(codes[lane]);
}

#else

enum { REGISTER_CODES = 8, HALF = REGISTER_CODES / 2 };
/* The mode of VFMIN and VFMAX in which a NaN wins. */
enum { KEEP_NAN = 1 };

typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(16)));
typedef uint16_t Codes __attribute__((vector_size(16), aligned(2), may_alias));

static ALWAYS_INLINE Floats repeated(float value) {
    return (Floats){value, value, value, value};
}

static ALWAYS_INLINE Floats bounded(Floats values, int64_t saturate) {
    const Floats largest = repeated(dlfloat16_decode(DLFLOAT16_LARGEST));
    if (saturate == STICKLER_SATURATE_WITH_HEADROOM) {
        Mask is_masked = values <= repeated(DLFLOAT16_TOO_NEGATIVE);
        Mask masked = (Mask)repeated(DLFLOAT16_MASKED);
        values = (Floats)((masked & is_masked) | ((Mask)values & ~is_masked));
    }
    if (!saturate)
        return values;
    return __builtin_s390_vfminsb(__builtin_s390_vfmaxsb(values, -largest, KEEP_NAN), largest,
                                  KEEP_NAN);
}

/* The instructions are given by their opcodes, since older assemblers lack their names. */
static ALWAYS_INLINE void encode_register(uint16_t *codes, const float *values, int64_t saturate) {
    Floats first = bounded(*(const Floats *)values, saturate);
    Floats second = bounded(*(const Floats *)(values + HALF), saturate);
    __asm__(".insn vrr,0xe60000000075,%0,%1,%2,0,2,0" /* VCRNF */
            : "=v"(*(Codes *)codes)
            : "v"(first), "v"(second));
}

static ALWAYS_INLINE void decode_register(float *values, const uint16_t *codes) {
    Codes all = *(const Codes *)codes;
    __asm__(".insn vrr,0xe60000000056,%0,%1,0,2,0,0" /* VCLFNH */
            : "=v"(*(Floats *)values)
            : "v"(all));
    __asm__(".insn vrr,0xe6000000005e,%0,%1,0,2,0,0" /* VCLFNL */
            : "=v"(*(Floats *)(values + HALF))
            : "v"(all));
}

static ALWAYS_INLINE void encode_stick(uint16_t *codes, const float *values, int64_t saturate) {
#pragma GCC unroll 8
    for (int lane = 0; lane < STICK_LANES; lane += REGISTER_CODES)
        encode_register(codes + lane, values + lane, saturate);
}

/* A short row is filled up with zeros, which land in its stick's padding. */
static ALWAYS_INLINE void encode_row(uint16_t *restrict codes, const float *restrict values,
                                     int64_t lanes, int64_t saturate) {
    if (lanes == STICK_LANES && saturate == 1) {
        encode_stick(codes, values, 1);
        return;
    }
    int64_t lane = 0;
    for (; lane + REGISTER_CODES <= lanes; lane += REGISTER_CODES)
        encode_register(codes + lane, values + lane, saturate);
    if (lane < lanes) {
        float rest[REGISTER_CODES] = {0};
        memcpy(rest, values + lane, (size_t)(lanes - lane) * sizeof(float));
        encode_register(codes + lane, rest, saturate);
    }
}

static ALWAYS_INLINE void decode_row(float *restrict values, const uint16_t *restrict codes,
                                     int64_t lanes) {
    if (lanes == STICK_LANES) {
#pragma GCC unroll 8
        for (int lane = 0; lane < STICK_LANES; lane += REGISTER_CODES)
            decode_register(values + lane, codes + lane);
        return;
    }
    int64_t lane = 0;
    for (; lane + REGISTER_CODES <= lanes; lane += REGISTER_CODES)
        decode_register(values + lane, codes + lane);
    if (lane < lanes) {
        float rest[REGISTER_CODES];
        decode_register(rest, codes + lane);
        memcpy(values + lane, rest, (size_t)(lanes - lane) * sizeof(float));
    }
}

#endif

#endif
