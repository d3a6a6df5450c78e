/* How a tensor's ordinary axes map to transformed dims. */
#ifndef STICKLER_DESCRIPTOR_H
#define STICKLER_DESCRIPTOR_H

#include "nnpa.h"

enum { NO_AXIS = -1 };

typedef struct {
    int rank;
    int axes[4]; /* the axis behind each of d4, d3, d2 and d1 */
} AxisMap;

/* The rank is 0 for a layout that ordinary data cannot have. */
AxisMap stickler_nnpa_axes(int64_t layout);

/* 0 for a kind that is not a concatenation. */
int stickler_nnpa_gates(int64_t kind);

static inline bool follows_bidirectional(int64_t kind) {
    return kind == STICKLER_LSTM_GATES_AFTER_BIDIR || kind == STICKLER_GRU_GATES_AFTER_BIDIR;
}

/* Stores the tensor's ordinary dims, and returns how many there are. */
int stickler_nnpa_dims(const SticklerNnpaTensor *tensor, int64_t dims[static 4]);

#endif
