/* NNPA's float: a sign, 6 exponent bits with bias 31, and 9 fraction bits. It has no subnormals,
 * and one magnitude, NINF, for both NaN and infinity. These functions are free of branches, so
 * that loops over them vectorise. */
#ifndef STICKLER_DLFLOAT16_H
#define STICKLER_DLFLOAT16_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    DLFLOAT16_SIGN = 0x8000,
    DLFLOAT16_NINF = 0x7fff,
    DLFLOAT16_LARGEST = 0x7ffe,
    DLFLOAT16_DROPPED_BITS = 14,        /* of a float's fraction */
    DLFLOAT16_REBIAS = (127 - 31) << 9, /* from a float's exponent */
    FLOAT_INFINITY_BITS = 0x7f800000,
    FLOAT_NAN_BITS = 0x7fc00000,
};

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* `condition ? a : b`, which GCC will not vectorise for fear of floating-point traps. */
static inline float choose(bool condition, float a, float b) {
    uint32_t mask = -(uint32_t)condition;
    return float_from_bits((float_bits(a) & mask) | (float_bits(b) & ~mask));
}

/* NaN stays NaN. */
static inline float clamp(float value, float low, float high) {
    return choose(value < low, low, choose(value > high, high, value));
}

/* Rounds to nearest, ties away from zero. With `saturate`, only NaN gives NINF. */
static inline uint16_t dlfloat16_encode(float value, bool saturate) {
    uint32_t bits = float_bits(value), absolute = bits & INT32_MAX;
    uint32_t rounded = (absolute + (1 << (DLFLOAT16_DROPPED_BITS - 1))) >> DLFLOAT16_DROPPED_BITS;
    int32_t magnitude = (int32_t)rounded - DLFLOAT16_REBIAS;
    int32_t limit = DLFLOAT16_NINF - (saturate & ((int32_t)absolute <= FLOAT_INFINITY_BITS));
    magnitude = magnitude < 0 ? 0 : magnitude;
    magnitude = magnitude > limit ? limit : magnitude;
    return (uint16_t)((bits >> 16 & DLFLOAT16_SIGN) | (uint32_t)magnitude);
}

/* Replaces a value that is too far below zero, such as a mask's minus infinity, by 1/128 of the
 * range, so that sums and multiples of it still fit. */
#define DLFLOAT16_TOO_NEGATIVE -0x1.ff4p32f
#define DLFLOAT16_MASKED -0x1p26f
static inline float dlfloat16_with_headroom(float value) {
    return choose(value <= DLFLOAT16_TOO_NEGATIVE, DLFLOAT16_MASKED, value);
}

/* Exact. NINF gives NaN. */
static inline float dlfloat16_decode(uint16_t code) {
    uint32_t wide = (uint32_t)code << 16;
    uint32_t magnitude = (wide & INT32_MAX) >> (16 - DLFLOAT16_DROPPED_BITS);
    uint32_t bits = magnitude + (DLFLOAT16_REBIAS << DLFLOAT16_DROPPED_BITS);
    bits = magnitude == 0 ? 0 : bits;
    bits = magnitude == DLFLOAT16_NINF << DLFLOAT16_DROPPED_BITS ? FLOAT_NAN_BITS : bits;
    return float_from_bits((wide & ~(uint32_t)INT32_MAX) | bits);
}

static inline float dlfloat16_round(float value) {
    return dlfloat16_decode(dlfloat16_encode(value, false));
}

/* For magnitudes below 2^22. Adding the constant pushes the fraction out of the float.
 * The cast matters on s390x, where GCC may evaluate floats as doubles. */
static inline float round_to_even(float value) {
    return (float)(value + 0x1.8p23f) - 0x1.8p23f;
}

#endif
