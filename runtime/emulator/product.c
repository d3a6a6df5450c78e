#include "product.h"

/* A task sums a block of up to 96 rows by 192 columns, which takes 112 KiB of stack. */
enum { TILE_ROWS = 6, BLOCK_TILES = 16, BLOCK_ROWS = TILE_ROWS * BLOCK_TILES, BLOCK_GROUPS = 3 };

typedef void (*Kernel)(const Lanes *left, const Lanes *right, Lanes *sums, int64_t rows,
                       int64_t terms);

#define FOR_TILE(row, index)                                                                       \
    _Pragma("GCC unroll 8") for (int row = 0; row < TILE_ROWS; row++)                              \
        _Pragma("GCC unroll 8") for (int index = 0; index < VECTORS; index++)

#define KERNEL accumulate_baseline
#define TARGET
#define WIDTH 4
#define VECTORS 2
#define BROADCAST(x) ((Vector){x, x, x, x})
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "product_kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define KERNEL accumulate_avx2
#define TARGET __attribute__((target("avx2,fma")))
#define WIDTH 8
#define VECTORS 2
#define BROADCAST _mm256_set1_ps
#define MULTIPLY_ADD _mm256_fmadd_ps
#include "product_kernel.h"

#define KERNEL accumulate_avx512
#define TARGET __attribute__((target("avx512f")))
#define WIDTH 16
#define VECTORS 4
#define BROADCAST _mm512_set1_ps
#define MULTIPLY_ADD _mm512_fmadd_ps
#include "product_kernel.h"
#endif

static Kernel best_kernel(void) {
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512f"))
        return accumulate_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return accumulate_avx2;
#endif
    return accumulate_baseline;
}

typedef struct {
    const Product *product;
    Kernel accumulate;
    int64_t block_rows, row_blocks, block_groups, group_blocks;
} Blocking;

static bool multiply_block(const Blocking *blocking, Rows rows, int64_t first_group) {
    const Product *product = blocking->product;
    _Alignas(64) Lanes left[BLOCK_ROWS], right[STICK_LANES], sums[BLOCK_GROUPS][BLOCK_ROWS];
    int64_t groups = smaller(blocking->block_groups, product->groups - first_group);
    int64_t padded_rows = ceil_div(rows.count, TILE_ROWS) * TILE_ROWS;
    memset(left + rows.count, 0, (padded_rows - rows.count) * sizeof(Lanes));
    for (int64_t group = 0; group < groups; group++)
        memset(sums[group], 0, padded_rows * sizeof(Lanes));

    for (int64_t step = 0; step < product->steps; step++) {
        int64_t terms = product->load_left(product->op, rows, step, left);
        for (int64_t group = 0; group < groups; group++) {
            product->load_right(product->op, rows.batch, step, first_group + group, right);
            blocking->accumulate(left, right, sums[group], padded_rows, terms);
        }
    }
    bool out_of_range = false;
    for (int64_t group = 0; group < groups; group++)
        out_of_range |= product->store(product->op, rows, first_group + group, sums[group]);
    return out_of_range;
}

static bool multiply_blocks(const void *context, int64_t begin, int64_t end) {
    const Blocking *blocking = context;
    bool out_of_range = false;
    for (int64_t index = begin; index < end; index++) {
        int64_t panel = index / blocking->row_blocks;
        int64_t first = index % blocking->row_blocks * blocking->block_rows;
        Rows rows = {panel / blocking->group_blocks, first,
                     smaller(blocking->block_rows, blocking->product->rows - first)};
        out_of_range |=
            multiply_block(blocking, rows, panel % blocking->group_blocks * blocking->block_groups);
    }
    return out_of_range;
}

void stickler_multiply(Operation *operation, const Product *product) {
    /* Blocks are made equal, so that threads get equal work. */
    Blocking blocking = {.product = product, .accumulate = best_kernel()};
    int64_t tiles = ceil_div(product->rows, TILE_ROWS);
    blocking.block_rows = TILE_ROWS * ceil_div(tiles, ceil_div(tiles, BLOCK_TILES));
    blocking.row_blocks = ceil_div(product->rows, blocking.block_rows);
    blocking.block_groups = ceil_div(product->groups, ceil_div(product->groups, BLOCK_GROUPS));
    blocking.group_blocks = ceil_div(product->groups, blocking.block_groups);

    enum { CYCLES_PER_ROW_AND_STEP = STICK_LANES * STICK_LANES / 16 };
    stickler_compute(operation, multiply_blocks, &blocking,
                     product->batches * blocking.row_blocks * blocking.group_blocks,
                     blocking.block_rows * blocking.block_groups * product->steps *
                         CYCLES_PER_ROW_AND_STEP);
}
