#ifndef STICKLER_CPU_FEATURES_H
#define STICKLER_CPU_FEATURES_H

/* The first of the comma-separated LLVM features that this machine lacks, or NULL. A name may start
 * with '+'. Names that start with '-', or that are not known here, are skipped. */
const char *stickler_missing_cpu_feature(const char *features);

extern const char stickler_architecture[];

typedef struct {
    char text[64];
} CpuName;

/* The brand string on x86-64. Elsewhere it is the kernel's name for the platform, such as "z16". */
CpuName stickler_cpu_name(void);

#endif
