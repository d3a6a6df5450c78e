/* For the build that `stickler verify` and `stickler tune` use. It computes every node on the CPU,
 * and has code for it on NNPA as well. A table with one probe per node says which to run. */
#ifndef STICKLER_PROBE_H
#define STICKLER_PROBE_H

#include <stdint.h>

typedef struct {
    /* Which of the node's NNPA forms to run, or 0 for none. */
    int64_t choice;
    /* If non-zero, later nodes get the CPU's result, and the fields below are added to. */
    int64_t measures;
    /* Sums of the absolute differences from the CPU's elements, and of their magnitudes. */
    double difference, magnitude;
    /* Counts of elements. */
    int64_t saturated, flushed, became_nan;
} SticklerProbe;

/* Such a build exports this as sticklerSetProbes. Call it before each run. */
void stickler_nnpa_set_probes(SticklerProbe *probes);

int64_t stickler_nnpa_is_chosen(int64_t probe, int64_t choice);

/* Counts the elements of an operand that DLFloat16 cannot hold. */
void stickler_nnpa_inspect(int64_t probe, const float *data, int64_t count);

/* Writes to `out` what later nodes are to get. `type` is the ONNX type of all three: FLOAT, INT32,
 * INT8 or UINT8. `candidate` is read only if `choice` is the chosen one. */
void stickler_nnpa_compare(int64_t probe, int64_t choice, int64_t type, const void *reference,
                           const void *candidate, int64_t count, void *out);

#endif
