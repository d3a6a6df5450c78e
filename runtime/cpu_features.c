/* Each architecture has a table of the features that LLVM may use in ordinary code. */
#include "cpu_features.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>

#if defined(__x86_64__)
#include <cpuid.h>

const char stickler_architecture[] = "x86_64";

enum { EAX, EBX, ECX, EDX };

/* Bits of XCR0: the registers that the operating system must save. */
enum { AVX_STATE = 0x6, AVX512_STATE = 0xe6, AMX_STATE = 0x60000, APX_STATE = 0x80000 };

typedef struct {
    const char *name;
    unsigned leaf, subleaf, word, bit, state;
} Feature;

static const Feature FEATURES[] = {
    {"sse3", 1, 0, ECX, 0, 0},
    {"pclmul", 1, 0, ECX, 1, 0},
    {"ssse3", 1, 0, ECX, 9, 0},
    {"fma", 1, 0, ECX, 12, AVX_STATE},
    {"cx16", 1, 0, ECX, 13, 0},
    {"sse4.1", 1, 0, ECX, 19, 0},
    {"sse4.2", 1, 0, ECX, 20, 0},
    {"movbe", 1, 0, ECX, 22, 0},
    {"popcnt", 1, 0, ECX, 23, 0},
    {"avx", 1, 0, ECX, 28, AVX_STATE},
    {"f16c", 1, 0, ECX, 29, AVX_STATE},
    {"bmi", 7, 0, EBX, 3, 0},
    {"avx2", 7, 0, EBX, 5, AVX_STATE},
    {"bmi2", 7, 0, EBX, 8, 0},
    {"avx512f", 7, 0, EBX, 16, AVX512_STATE},
    {"avx512dq", 7, 0, EBX, 17, AVX512_STATE},
    {"adx", 7, 0, EBX, 19, 0},
    {"avx512ifma", 7, 0, EBX, 21, AVX512_STATE},
    {"avx512cd", 7, 0, EBX, 28, AVX512_STATE},
    {"avx512bw", 7, 0, EBX, 30, AVX512_STATE},
    {"avx512vl", 7, 0, EBX, 31, AVX512_STATE},
    {"avx512vbmi", 7, 0, ECX, 1, AVX512_STATE},
    {"avx512vbmi2", 7, 0, ECX, 6, AVX512_STATE},
    {"gfni", 7, 0, ECX, 8, 0},
    {"vpclmulqdq", 7, 0, ECX, 10, AVX_STATE},
    {"avx512vnni", 7, 0, ECX, 11, AVX512_STATE},
    {"avx512bitalg", 7, 0, ECX, 12, AVX512_STATE},
    {"avx512vpopcntdq", 7, 0, ECX, 14, AVX512_STATE},
    {"avx512vp2intersect", 7, 0, EDX, 8, AVX512_STATE},
    {"amx-bf16", 7, 0, EDX, 22, AMX_STATE},
    {"avx512fp16", 7, 0, EDX, 23, AVX512_STATE},
    {"amx-tile", 7, 0, EDX, 24, AMX_STATE},
    {"amx-int8", 7, 0, EDX, 25, AMX_STATE},
    {"avxvnni", 7, 1, EAX, 4, AVX_STATE},
    {"avx512bf16", 7, 1, EAX, 5, AVX512_STATE},
    {"avxifma", 7, 1, EAX, 23, AVX_STATE},
    {"avxvnniint8", 7, 1, EDX, 4, AVX_STATE},
    {"avxneconvert", 7, 1, EDX, 5, AVX_STATE},
    {"avxvnniint16", 7, 1, EDX, 10, AVX_STATE},
    {"avx10.1", 7, 1, EDX, 19, AVX512_STATE},
    {"egpr", 7, 1, EDX, 21, APX_STATE},
    {"sahf", 0x80000001, 0, ECX, 0, 0},
    {"lzcnt", 0x80000001, 0, ECX, 5, 0},
    {"sse4a", 0x80000001, 0, ECX, 6, 0},
    {"xop", 0x80000001, 0, ECX, 11, AVX_STATE},
    {"fma4", 0x80000001, 0, ECX, 16, AVX_STATE},
    {"tbm", 0x80000001, 0, ECX, 21, 0},
};

static bool has_cpuid_bit(unsigned leaf, unsigned subleaf, unsigned word, unsigned bit) {
    unsigned words[4];
    return __get_cpuid_count(leaf, subleaf, &words[EAX], &words[EBX], &words[ECX], &words[EDX]) &&
           (words[word] >> bit & 1);
}

static bool is_saved(unsigned state) {
    enum { OSXSAVE_BIT = 27 };
    unsigned saved = 0;
    if (state != 0 && has_cpuid_bit(1, 0, ECX, OSXSAVE_BIT))
        __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return (saved & state) == state;
}

static bool is_present(const Feature *feature) {
    return has_cpuid_bit(feature->leaf, feature->subleaf, feature->word, feature->bit) &&
           is_saved(feature->state);
}

#elif defined(__aarch64__)
const char stickler_architecture[] = "aarch64";

typedef struct {
    const char *name;
    unsigned long word, bit;
} Feature;

static const Feature FEATURES[] = {
    {"neon", AT_HWCAP, 1},     {"lse", AT_HWCAP, 8},      {"fullfp16", AT_HWCAP, 10},
    {"rdm", AT_HWCAP, 12},     {"rcpc", AT_HWCAP, 15},    {"sha3", AT_HWCAP, 17},
    {"dotprod", AT_HWCAP, 20}, {"sve", AT_HWCAP, 22},     {"fp16fml", AT_HWCAP, 23},
    {"sve2", AT_HWCAP2, 1},    {"fptoint", AT_HWCAP2, 8}, {"i8mm", AT_HWCAP2, 13},
    {"bf16", AT_HWCAP2, 14},   {"sme", AT_HWCAP2, 23},    {"complxnum", AT_HWCAP, 14},
};

static bool is_present(const Feature *feature) {
    return getauxval(feature->word) >> feature->bit & 1;
}

#elif defined(__s390x__)
const char stickler_architecture[] = "s390x";

typedef struct {
    const char *name;
    unsigned facility;
    bool uses_vector_registers;
} Feature;

static const Feature FEATURES[] = {
    {"fp-extension", 37, false},
    {"distinct-ops", 45, false},
    {"load-store-on-cond", 45, false},
    {"miscellaneous-extensions", 49, false},
    {"load-store-on-cond-2", 53, false},
    {"miscellaneous-extensions-2", 58, false},
    {"miscellaneous-extensions-3", 61, false},
    {"miscellaneous-extensions-4", 84, false},
    {"vector", 129, true},
    {"vector-enhancements-1", 135, true},
    {"vector-enhancements-2", 148, true},
    {"nnp-assist", 165, true},
    {"vector-enhancements-3", 198, true},
};

static bool is_present(const Feature *feature) {
    enum { WORDS = 4 };
    uint64_t facilities[WORDS] = {0};
    if (feature->uses_vector_registers && !(getauxval(AT_HWCAP) & HWCAP_S390_VX))
        return false;
    register uint64_t last_word __asm__("r0") = WORDS - 1;
    __asm__ volatile("stfle 0(%1)" : "+d"(last_word) : "a"(facilities) : "cc", "memory");
    return facilities[feature->facility / 64] >> (63 - feature->facility % 64) & 1;
}

#else
#error "the runtime supports x86-64, aarch64 and s390x"
#endif

CpuName stickler_cpu_name(void) {
    const char *text = (const char *)getauxval(AT_PLATFORM);
#if defined(__x86_64__)
    unsigned brand[4][4] = {{0}}; /* the last row ends the text */
    for (unsigned part = 0; part < 3; part++)
        __get_cpuid(0x80000002 + part, &brand[part][EAX], &brand[part][EBX], &brand[part][ECX],
                    &brand[part][EDX]);
    if (brand[0][EAX])
        text = (const char *)brand + strspn((const char *)brand, " ");
#endif
    CpuName name;
    snprintf(name.text, sizeof name.text, "%s", text ? text : stickler_architecture);
    for (size_t end = strlen(name.text); end > 0 && name.text[end - 1] == ' ';)
        name.text[--end] = '\0';
    return name;
}

const char *stickler_missing_cpu_feature(const char *features) {
    while (*(features += strspn(features, ",+ "))) {
        size_t length = strcspn(features, ",");
        for (size_t index = 0; index < sizeof FEATURES / sizeof *FEATURES; index++) {
            const char *name = FEATURES[index].name;
            if (strlen(name) == length && memcmp(name, features, length) == 0 &&
                !is_present(&FEATURES[index]))
                return name;
        }
        features += length;
    }
    return NULL;
}
