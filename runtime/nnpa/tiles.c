/* Matrix products too large for one call, made one matrix and one tile of its result at a time. */
#include <stdlib.h>
#include <string.h>

#include "nnpa.h"
#include "sticks.h"

__typeof__(zdnn_matmul_op) stickler_cpu_matmul_op;
__typeof__(zdnn_matmul_transpose_op) stickler_cpu_matmul_transpose_op;
__typeof__(zdnn_quantized_matmul_op) stickler_cpu_quantized_matmul_op;

/* zDNN 1.0 lacks these. An object file for z16 holds this whole file, and must link all the same.
 * Code for z17 calls them directly too, so a zDNN that lacks them still fails to link there. */
#pragma weak zdnn_matmul_transpose_op
#pragma weak zdnn_quantized_matmul_op

enum { TILE_SIDE = 1 << 15 }; /* which every level takes */
enum { A, B, C, OUT, TENSORS };

typedef struct Product Product;

/* Multiplies one tile, on NNPA or on the CPU path. There is one for each function of zDNN, so that
 * a library refers only to those that its model uses. */
typedef zdnn_status (*Multiply)(const Product *product, bool on_nnpa, zdnn_ztensor *const tiles[]);

struct Product {
    Multiply multiply;
    const zdnn_ztensor *tensors[TENSORS];
    zdnn_matmul_ops op;
    bool transpose_a, transpose_b;
    bool disable_clipping, dequantize, pre_computed;
    int8_t clip_min, clip_max;
};

typedef struct {
    int64_t first, count;
} Span;

/* Part of one matrix of a stack. */
typedef struct {
    Sticks whole;
    int64_t matrix;
    Span rows, columns;
} Part;

static Part part_of(const zdnn_ztensor *tensor, int64_t matrix, const Span *rows,
                    const Span *columns) {
    Sticks whole = stickler_sticks(tensor->transformed_desc, tensor->buffer);
    return (Part){whole, whole.d4 == 1 ? 0 : matrix, rows ? *rows : (Span){0, whole.d2},
                  columns ? *columns : (Span){0, whole.d1}};
}

static void *first_stick(const Part *part, int64_t group) {
    int64_t first_group = part->columns.first / part->whole.lanes;
    return stick_at(&part->whole, part->matrix, 0, part->rows.first, first_group + group);
}

/* A part with all the rows is contiguous in the whole tensor, so zDNN can use it in place. */
static bool needs_copy(const Part *part) {
    return part->rows.count < part->whole.d2 && part->whole.bytes > 0;
}

static bool describe(SticklerNnpaTensor *tile, const zdnn_ztensor *tensor, const Part *part) {
    *tile = (SticklerNnpaTensor){.ztensor = *tensor, .transformed = *tensor->transformed_desc};
    tile->transformed.dim4 = 1;
    tile->transformed.dim2 = (uint32_t)part->rows.count;
    tile->transformed.dim1 = (uint32_t)part->columns.count;
    tile->pre_transformed = tile->transformed;
    tile->pre_transformed.type = tensor->pre_transformed_desc->type;
    tile->ztensor.pre_transformed_desc = &tile->pre_transformed;
    tile->ztensor.transformed_desc = &tile->transformed;
    size_t bytes = (size_t)stickler_sticks(&tile->transformed, NULL).bytes;
    tile->ztensor.buffer_size = bytes;
    tile->ztensor.buffer =
        needs_copy(part) ? aligned_alloc(PAGE_BYTES, bytes) : first_stick(part, 0);
    return tile->ztensor.buffer != NULL;
}

static void copy(const SticklerNnpaTensor *tile, const Part *part, bool is_result) {
    Sticks sticks = stickler_sticks(&tile->transformed, tile->ztensor.buffer);
    for (int64_t group = 0; needs_copy(part) && group < group_count(&sticks); group++) {
        void *own = stick_at(&sticks, 0, 0, 0, group), *shared = first_stick(part, group);
        memcpy(is_result ? shared : own, is_result ? own : shared, sticks.d2 * STICK_BYTES);
    }
}

static zdnn_status multiply_plain(const Product *product, bool on_nnpa,
                                  zdnn_ztensor *const tiles[]) {
    return (on_nnpa ? zdnn_matmul_op : stickler_cpu_matmul_op)(tiles[A], tiles[B], tiles[C],
                                                               product->op, tiles[OUT]);
}

static zdnn_status multiply_transposed(const Product *product, bool on_nnpa,
                                       zdnn_ztensor *const tiles[]) {
    return (on_nnpa ? zdnn_matmul_transpose_op : stickler_cpu_matmul_transpose_op)(
        tiles[A], tiles[B], tiles[C], product->transpose_a, product->transpose_b, product->op,
        tiles[OUT]);
}

static zdnn_status multiply_quantized(const Product *product, bool on_nnpa,
                                      zdnn_ztensor *const tiles[]) {
    return (on_nnpa ? zdnn_quantized_matmul_op : stickler_cpu_quantized_matmul_op)(
        tiles[A], tiles[B], tiles[C], product->op, product->clip_min, product->clip_max,
        product->disable_clipping, product->dequantize, product->pre_computed, NULL, tiles[OUT]);
}

static zdnn_status multiply_tile(const Product *product, int64_t matrix, Span rows, Span columns) {
    const zdnn_ztensor *const *tensors = product->tensors;
    Part parts[TENSORS] = {[A] = product->transpose_a ? part_of(tensors[A], matrix, NULL, &rows)
                                                      : part_of(tensors[A], matrix, &rows, NULL),
                           [B] = product->transpose_b ? part_of(tensors[B], matrix, &columns, NULL)
                                                      : part_of(tensors[B], matrix, NULL, &columns),
                           [C] = part_of(tensors[C], matrix, NULL, &columns),
                           [OUT] = part_of(tensors[OUT], matrix, &rows, &columns)};
    SticklerNnpaTensor tiles[TENSORS];
    bool has_room = true;
    for (int index = 0; index < TENSORS; index++)
        has_room &= describe(&tiles[index], tensors[index], &parts[index]);

    zdnn_status status = ZDNN_ALLOCATION_FAILURE;
    if (has_room) {
        for (int index = 0; index < OUT; index++)
            copy(&tiles[index], &parts[index], false);
        zdnn_ztensor *const described[] = {&tiles[A].ztensor, &tiles[B].ztensor, &tiles[C].ztensor,
                                           &tiles[OUT].ztensor};
        /* The depth is never cut, so a tile that is still too large takes the CPU path. */
        status = product->multiply(product, stickler_nnpa_takes(tiles, TENSORS, 0), described);
        copy(&tiles[OUT], &parts[OUT], true);
    }
    for (int index = 0; index < TENSORS; index++)
        if (needs_copy(&parts[index]))
            free(tiles[index].ztensor.buffer);
    return status;
}

static zdnn_status multiply_tiles(Product product) {
    const zdnn_tensor_desc *out = product.tensors[OUT]->transformed_desc;
    zdnn_status warning = ZDNN_OK;
    for (int64_t matrix = 0; matrix < out->dim4; matrix++) {
        for (int64_t row = 0; row < out->dim2; row += TILE_SIDE) {
            for (int64_t column = 0; column < out->dim1; column += TILE_SIDE) {
                Span rows = {row, smaller(TILE_SIDE, out->dim2 - row)};
                Span columns = {column, smaller(TILE_SIDE, out->dim1 - column)};
                zdnn_status status = multiply_tile(&product, matrix, rows, columns);
                if (status == ZDNN_ELEMENT_RANGE_VIOLATION)
                    warning = status;
                else if (status != ZDNN_OK)
                    return status;
            }
        }
    }
    return warning;
}

zdnn_status stickler_tiled_matmul_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                     const zdnn_ztensor *c, zdnn_matmul_ops op, zdnn_ztensor *out) {
    return multiply_tiles(
        (Product){.multiply = multiply_plain, .tensors = {a, b, c, out}, .op = op});
}

__typeof__(zdnn_matmul_op) stickler_tiled_matmul_bcast_op
    __attribute__((alias("stickler_tiled_matmul_op")));

zdnn_status stickler_tiled_matmul_transpose_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                               const zdnn_ztensor *c, bool transpose_a,
                                               bool transpose_b, zdnn_matmul_ops op,
                                               zdnn_ztensor *out) {
    return multiply_tiles((Product){.multiply = multiply_transposed,
                                    .tensors = {a, b, c, out},
                                    .op = op,
                                    .transpose_a = transpose_a,
                                    .transpose_b = transpose_b});
}

zdnn_status stickler_tiled_quantized_matmul_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                               const zdnn_ztensor *c, zdnn_matmul_ops op,
                                               int8_t clip_min, int8_t clip_max,
                                               bool disable_clipping, bool dequantize,
                                               bool pre_computed, void *work, zdnn_ztensor *out) {
    (void)work; /* sized for the whole; zDNN finds its own for each tile */
    return multiply_tiles((Product){.multiply = multiply_quantized,
                                    .tensors = {a, b, c, out},
                                    .op = op,
                                    .clip_min = clip_min,
                                    .clip_max = clip_max,
                                    .disable_clipping = disable_clipping,
                                    .dequantize = dequantize,
                                    .pre_computed = pre_computed});
}
