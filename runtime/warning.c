/* Warnings: trouble that leaves a call's results in doubt, but does not fail it. */
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "call.h"

enum { KEPT_PER_CALL = 8, PRINTED_PER_PROCESS = 16, WARNING_BYTES = 512 };

static _Thread_local char kept[KEPT_PER_CALL][WARNING_BYTES];
static _Thread_local int64_t kept_count;

const char *sticklerLastWarning(int64_t index) {
    return index >= 0 && index < kept_count ? kept[index] : NULL;
}

void stickler_forget_warnings(void) {
    kept_count = 0;
}

/* FNV-1a, made non-zero. */
static uint64_t hash_of(const char *text) {
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    return hash | 1;
}

/* A server may meet the same warning at every call, on many threads, and should log it once. */
static void print_once(const char *warning) {
    static _Atomic uint64_t printed[PRINTED_PER_PROCESS];
    uint64_t hash = hash_of(warning);
    for (int index = 0; index < PRINTED_PER_PROCESS; index++) {
        uint64_t found = 0;
        if (atomic_compare_exchange_strong(&printed[index], &found, hash)) {
            fprintf(stderr, "warning: %s\n", warning);
            return;
        }
        if (found == hash)
            return;
    }
}

void stickler_warn(SticklerCall *call, const char *format, ...) {
    (void)call; /* Only the calling thread has one, and the client reads that thread's warnings. */
    if (kept_count == KEPT_PER_CALL)
        return;
    char *warning = kept[kept_count];
    va_list values;
    va_start(values, format);
    vsnprintf(warning, WARNING_BYTES, format, values);
    va_end(values);
    for (int64_t index = 0; index < kept_count; index++)
        if (strcmp(kept[index], warning) == 0)
            return;
    kept_count++;
    if (stickler_prints_errors())
        print_once(warning);
}
