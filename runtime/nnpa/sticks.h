/* Where the elements of a transformed tensor are. A stick is 128 bytes of neighbours along d1, its
 * lanes. A page is 32 sticks, neighbours along d2. A group is the sticks for one span of d1. */
#ifndef STICKLER_STICKS_H
#define STICKLER_STICKS_H

#include "zdnn.h"

enum {
    STICK_BYTES = 128,
    STICK_LANES = 64, /* for DLFloat16 */
    PAGE_STICKS = 32,
    PAGE_BYTES = STICK_BYTES * PAGE_STICKS,
};

/* This byte of a ztensor's reserved2 is set on one that goes to the CPU path, never to zDNN. */
enum { CPU_PATH_MARK = 0 };

/* The runtime is built for the oldest CPU; loops that matter get a copy for wider vectors. Thread
 * sanitizers cannot run the resolver that picks one. */
#if !defined(__x86_64__) || defined(__SANITIZE_THREAD__)
#define VECTOR_CLONES
#elif __GNUC__ >= 12 /* GCC needs more than avx512f to use full vectors of 16-bit codes */
#define VECTOR_CLONES __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#endif

/* For the helpers of a cloned function, so that they are compiled into each copy. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

typedef struct {
    char *start;
    int64_t d4, d3, d2, d1;
    int64_t lanes;                              /* elements of d1 per stick */
    int64_t d4_stride, d3_stride, group_stride; /* in bytes */
    int64_t bytes;                              /* INT64_MAX on overflow */
} Sticks;

Sticks stickler_sticks(const zdnn_tensor_desc *transformed, void *buffer);

/* ZDNN_OK, or the limit of NNPA at `level` that the tensor breaks. */
zdnn_status stickler_sticks_limit(const Sticks *sticks, int64_t level);

/* Adds to `sums` the 64 columns of one group of int8 weights. */
void stickler_sum_columns(const Sticks *weights, int64_t batch, int64_t group, int32_t *sums);

/* Fills a buffer that is about to be written with NINF, if STICKLER_NNPA_JUNK asks for that. */
void stickler_sticks_spoil(const Sticks *sticks);

static inline int64_t ceil_div(int64_t value, int64_t step) {
    return (value + step - 1) / step;
}

static inline int64_t pad_to_stick(int64_t value) {
    return ceil_div(value, STICK_LANES) * STICK_LANES;
}

static inline int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t group_count(const Sticks *sticks) {
    return ceil_div(sticks->d1, sticks->lanes);
}

static inline int64_t lanes_in_group(const Sticks *sticks, int64_t group) {
    return smaller(sticks->lanes, sticks->d1 - group * sticks->lanes);
}

/* In int8 weights each stick interleaves two rows, so `i2` counts pairs. */
static inline void *stick_at(const Sticks *sticks, int64_t i4, int64_t i3, int64_t i2,
                             int64_t group) {
    return sticks->start + i4 * sticks->d4_stride + i3 * sticks->d3_stride + i2 * STICK_BYTES +
           group * sticks->group_stride;
}

/* Up to 32 rows of one group, less their padding: the unit of parallel work. */
typedef struct {
    int64_t i4, i3, i2, group, rows, lanes;
} Tile;

static inline int64_t tile_count(const Sticks *sticks) {
    return sticks->d4 * sticks->d3 * ceil_div(sticks->d2, PAGE_STICKS) * group_count(sticks);
}

static inline Tile tile_at(const Sticks *sticks, int64_t index) {
    int64_t groups = group_count(sticks), pages = ceil_div(sticks->d2, PAGE_STICKS);
    int64_t group = index % groups, i2 = index / groups % pages * PAGE_STICKS;
    int64_t plane = index / groups / pages;
    return (Tile){.i4 = plane / sticks->d3,
                  .i3 = plane % sticks->d3,
                  .i2 = i2,
                  .group = group,
                  .rows = smaller(PAGE_STICKS, sticks->d2 - i2),
                  .lanes = lanes_in_group(sticks, group)};
}

/* Not for int8 weights. */
static inline void *tile_start(const Sticks *sticks, Tile tile) {
    return stick_at(sticks, tile.i4, tile.i3, tile.i2, tile.group);
}

#endif
