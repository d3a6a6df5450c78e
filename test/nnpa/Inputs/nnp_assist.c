/* Gives QEMU the three instructions of z16 that convert DLFloat16, by catching the signal that each
 * raises there. Link it into a program of one thread. It follows the format's definition, and
 * shares no code with the runtime. */
#define _GNU_SOURCE
#include <math.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum { FIRST_BYTE = 0xe6, VCRNF = 0x75, VCLFNH = 0x56, VCLFNL = 0x5e, INSTRUCTION_BYTES = 6 };
/* The numbers by which the instructions' masks name formats. */
enum { DLFLOAT16 = 0, BINARY32 = 2 };
enum { SIGN = 0x8000, NINF = 0x7fff, BIAS = 31, FRACTION_STEPS = 512 };

typedef union {
    uint64_t halves[2];
    float floats[4];
    uint16_t codes[8];
} Vector;

/* What Linux saves after the ucontext. The first halves of registers 0 to 15 are the FPRs. */
typedef struct {
    uint64_t second_halves[16];
    Vector upper_registers[16];
} VectorState;

static void exchange(ucontext_t *context, int number, Vector *vector, int is_write) {
    VectorState *state = (VectorState *)(context + 1);
    void *halves[2] = {&context->uc_mcontext.fpregs.fprs[number % 16],
                       &state->second_halves[number % 16]};
    for (int half = 0; half < 2; half++) {
        void *saved = number < 16 ? halves[half] : &state->upper_registers[number - 16].halves[half];
        memcpy(is_write ? saved : &vector->halves[half], is_write ? &vector->halves[half] : saved, 8);
    }
}

/* To nearest, ties away from zero. Nothing saturates. */
static uint16_t narrow(float value) {
    int sign = signbit(value) ? SIGN : 0, exponent;
    if (!isfinite(value) || value == 0)
        return sign | (value == 0 ? 0 : NINF);
    double fraction = 2 * frexp(fabs(value), &exponent) - 1;
    double code = (exponent - 1 + BIAS) * FRACTION_STEPS + round(fraction * FRACTION_STEPS);
    return sign | (int)fmin(fmax(code, 0), NINF);
}

static float lengthen(uint16_t code) {
    int magnitude = code & NINF;
    double fraction = 1 + (double)(magnitude % FRACTION_STEPS) / FRACTION_STEPS;
    double value = magnitude == NINF ? NAN : ldexp(fraction, magnitude / FRACTION_STEPS - BIAS);
    return copysign(magnitude == 0 ? 0 : value, code & SIGN ? -1 : 1);
}

static void carry_out(int signal, siginfo_t *information, void *interrupted) {
    (void)signal;
    ucontext_t *context = interrupted;
    const uint8_t *bytes = information->si_addr;
    int opcode = bytes[5], to_or_from = bytes[4] >> 4, other = bytes[3] & 15, high_bits = bytes[4];
    Vector result, sources[2];
    exchange(context, (bytes[1] & 15) | (high_bits & 4) << 2, &sources[0], 0);
    exchange(context, bytes[2] >> 4 | (high_bits & 2) << 3, &sources[1], 0);
    if (bytes[0] != FIRST_BYTE)
        abort();
    if (opcode == VCRNF && to_or_from == DLFLOAT16 && other == BINARY32)
        for (int lane = 0; lane < 8; lane++)
            result.codes[lane] = narrow(sources[lane / 4].floats[lane % 4]);
    else if ((opcode == VCLFNH || opcode == VCLFNL) && to_or_from == BINARY32 && other == DLFLOAT16)
        for (int lane = 0; lane < 4; lane++)
            result.floats[lane] = lengthen(sources[0].codes[lane + 4 * (opcode == VCLFNL)]);
    else
        abort();
    exchange(context, bytes[1] >> 4 | (high_bits & 8) << 1, &result, 1);
    context->uc_mcontext.psw.addr = (uintptr_t)bytes + INSTRUCTION_BYTES;
}

__attribute__((constructor)) static void install(void) {
    sigaction(SIGILL, &(struct sigaction){.sa_sigaction = carry_out, .sa_flags = SA_SIGINFO}, NULL);
}

/* QEMU does not list the facility. Weaken the model's function of this name, so that this one wins. */
const char *stickler_missing_cpu_feature(const char *features) {
    (void)features;
    return NULL;
}
