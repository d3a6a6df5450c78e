/* The float16 conversions that LLVM calls on s390x, where libgcc has none. A float16 travels in the
 * top 16 bits of a floating-point register, which a float's top 16 bits also occupy. */
#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __s390x__

enum { FRACTION_BITS = 10, BIAS = 15, SIGN = 0x8000, INFINITE = 0x7c00, QUIET = 0x200 };

/* Halfway from the largest float16 to the next power of two. */
#define OVERFLOWS 65520.0

static uint32_t bits_in(float carrier) {
    uint32_t word;
    memcpy(&word, &carrier, sizeof word);
    return word >> 16;
}

static float carrier_of(uint32_t bits) {
    uint32_t word = bits << 16;
    float carrier;
    memcpy(&carrier, &word, sizeof carrier);
    return carrier;
}

double __extendhfdf2(float carrier) {
    uint32_t bits = bits_in(carrier), fraction = bits % (1 << FRACTION_BITS);
    int exponent = (bits & INFINITE) >> FRACTION_BITS;
    double size;
    if ((bits & INFINITE) == INFINITE)
        size = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        size = ldexp(fraction, 1 - BIAS - FRACTION_BITS);
    else
        size = ldexp(fraction + (1 << FRACTION_BITS), exponent - BIAS - FRACTION_BITS);
    return bits & SIGN ? -size : size;
}

float __truncdfhf2(double value) {
    uint32_t sign = signbit(value) ? SIGN : 0;
    double size = fabs(value);
    if (!(size < OVERFLOWS))
        return carrier_of(sign | INFINITE | (isnan(value) ? QUIET : 0));
    int exponent = ilogb(fmax(size, ldexp(1, 1 - BIAS)));
    /* The leading 1 of a normal number, or a carry out of the fraction, adds to the exponent. */
    uint32_t significand = (uint32_t)nearbyint(ldexp(size, FRACTION_BITS - exponent));
    return carrier_of(sign | (((uint32_t)(exponent + BIAS - 1) << FRACTION_BITS) + significand));
}

float __extendhfsf2(float carrier) {
    return (float)__extendhfdf2(carrier);
}

float __truncsfhf2(float value) {
    return __truncdfhf2(value);
}

#endif
