#ifndef STICKLER_CPU_FEATURES_H
#define STICKLER_CPU_FEATURES_H

/* The first of the comma-separated LLVM features that this machine lacks, or NULL. A name may start
 * with '+'. Names that start with '-', or that are not known here, are skipped. */
const char *stickler_missing_cpu_feature(const char *features);

#endif
