/* Scalar functions that vectorise, are far more precise than DLFloat16, and keep NaNs. */
#ifndef STICKLER_FUNCTIONS_H
#define STICKLER_FUNCTIONS_H

#include <math.h>

#include "../nnpa/dlfloat16.h"
#include "../nnpa/sticks.h"

static ALWAYS_INLINE float maximum(float a, float b) {
    return choose((a > b) | (a != a), a, b);
}

static ALWAYS_INLINE float minimum(float a, float b) {
    return choose((a < b) | (a != a), a, b);
}

/* e^x = 2^n e^r with |r| <= ln(2)/2. The clamp is far outside DLFloat16's range. */
static ALWAYS_INLINE float exponential(float x) {
    const float log2_e = 1.44269504f, ln_2 = 0.693147181f, shift = 0x1.8p23f;
    x = clamp(x, -60, 60);
    float shifted = x * log2_e + shift; /* n is now the low bits */
    float r = x - (shifted - shift) * ln_2;
    float tail = 1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720));
    float series = 1 + r * (1 + r * (1.0f / 2 + r * (1.0f / 6 + r * tail)));
    return series * float_from_bits((float_bits(shifted) + 127) << 23);
}

static ALWAYS_INLINE float sigmoid(float x) {
    return 1 / (1 + exponential(-x));
}

/* Near zero the difference cancels, so the series takes over. */
static ALWAYS_INLINE float hyperbolic_tangent(float x) {
    return choose(fabsf(x) < 0.05f, x - x * x * x * (1.0f / 3), 2 * sigmoid(2 * x) - 1);
}

#endif
