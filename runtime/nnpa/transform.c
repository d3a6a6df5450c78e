/* Moves data into and out of sticks. zDNN's own functions for this use one thread, take only dense
 * data, and turn an infinite attention mask into NaN. */
#include <errno.h>
#include <inttypes.h>

#include "../call.h"
#include "../thread_pool.h"
#include "descriptor.h"
#include "dlfloat16.h"
#include "rows.h"
#include "sticks.h"

/* A rectangle of sticks and the ordinary data that matches it. */
typedef struct {
    const SticklerNnpaTensor *tensor;
    Sticks sticks;
    char *data;
    int64_t element_bytes;
    int64_t strides[4]; /* of the data along d4, d3, d2 and d1, in elements */
    int64_t type, saturate;
} Piece;

static ALWAYS_INLINE void *data_row(const Piece *piece, Tile tile, int64_t row) {
    const int64_t *strides = piece->strides;
    int64_t offset = tile.i4 * strides[0] + tile.i3 * strides[1] + (tile.i2 + row) * strides[2] +
                     tile.group * piece->sticks.lanes * strides[3];
    return piece->data + offset * piece->element_bytes;
}

VECTOR_CLONES static void stick_dlfloat16(const int64_t *arguments, int64_t begin, int64_t end) {
    const Piece piece = *(const Piece *)arguments[0];
    int64_t row_step = piece.strides[2], step = piece.strides[3];
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&piece.sticks, index);
        uint16_t *codes = tile_start(&piece.sticks, tile);
        const float *values = data_row(&piece, tile, 0);
        for (int64_t row = 0; row < tile.rows; row++, codes += STICK_LANES, values += row_step) {
            float gathered[STICK_LANES];
            for (int64_t lane = 0; step != 1 && lane < tile.lanes; lane++)
                gathered[lane] = values[lane * step];
            encode_row(codes, step == 1 ? values : gathered, tile.lanes, piece.saturate);
        }
    }
}

VECTOR_CLONES static void unstick_dlfloat16(const int64_t *arguments, int64_t begin, int64_t end) {
    const Piece piece = *(const Piece *)arguments[0];
    int64_t row_step = piece.strides[2], step = piece.strides[3];
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&piece.sticks, index);
        const uint16_t *codes = tile_start(&piece.sticks, tile);
        float staged[PAGE_STICKS][STICK_LANES], *corner = data_row(&piece, tile, 0);
        for (int64_t row = 0; row < tile.rows; row++, codes += STICK_LANES)
            decode_row(step == 1 ? corner + row * row_step : staged[row], codes, tile.lanes);
        /* Rows go innermost, because they are what is contiguous in NCHW. */
        for (int64_t lane = 0; step != 1 && lane < tile.lanes; lane++)
            for (int64_t row = 0; row < tile.rows; row++)
                corner[lane * step + row * row_step] = staged[row][lane];
    }
}

static ALWAYS_INLINE void read_int8_row(const Piece *piece, const void *values, int64_t lanes,
                                        int8_t *restrict row) {
    int64_t step = piece->strides[3];
    if (piece->type != ONNX_TYPE_FLOAT) {
        int shift = piece->type == ONNX_TYPE_UINT8 ? 128 : 0;
        for (int64_t lane = 0; lane < lanes; lane++)
            row[lane] = (int8_t)(((const uint8_t *)values)[lane * step] - shift);
        return;
    }
    float rec_scale = piece->tensor->ztensor.rec_scale, offset = piece->tensor->ztensor.offset;
    for (int64_t lane = 0; lane < lanes; lane++) {
        float scaled = ((const float *)values)[lane * step] * rec_scale + offset;
        scaled = choose(scaled == scaled, scaled, 0);
        row[lane] = (int8_t)round_to_even(clamp(scaled, INT8_MIN, INT8_MAX));
    }
}

VECTOR_CLONES static void stick_int8(const int64_t *arguments, int64_t begin, int64_t end) {
    const Piece *piece = (const Piece *)arguments[0];
    bool paired = piece->tensor->kind == STICKLER_INT8_WEIGHTS;
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&piece->sticks, index);
        int8_t *stick =
            stick_at(&piece->sticks, tile.i4, tile.i3, paired ? tile.i2 / 2 : tile.i2, tile.group);
        for (int64_t row = 0; row < tile.rows; row += 1 + paired, stick += STICK_BYTES) {
            int8_t first[STICK_LANES], second[STICK_LANES];
            read_int8_row(piece, data_row(piece, tile, row), tile.lanes, paired ? first : stick);
            if (!paired)
                continue;
            /* As in zDNN, an odd last row is paired with itself. */
            read_int8_row(piece, data_row(piece, tile, smaller(row + 1, tile.rows - 1)), tile.lanes,
                          second);
            for (int64_t lane = 0; lane < tile.lanes; lane++) {
                stick[2 * lane] = first[lane];
                stick[2 * lane + 1] = second[lane];
            }
        }
    }
}

static void unstick_int32(const int64_t *arguments, int64_t begin, int64_t end) {
    const Piece *piece = (const Piece *)arguments[0];
    for (int64_t index = begin; index < end; index++) {
        Tile tile = tile_at(&piece->sticks, index);
        for (int64_t row = 0; row < tile.rows; row++) {
            const int32_t *stick =
                stick_at(&piece->sticks, tile.i4, tile.i3, tile.i2 + row, tile.group);
            int64_t *values = data_row(piece, tile, row);
            for (int64_t lane = 0; lane < tile.lanes; lane++)
                values[lane * piece->strides[3]] = stick[lane];
        }
    }
}

/* Most tensors are one piece. RNN tensors have one per gate or direction, side by side along d1,
 * and weights after a bidirectional RNN are also cut in two along d2. */
static void run_on_pieces(Piece whole, const int64_t *given_strides, SticklerKernel kernel) {
    const SticklerNnpaTensor *tensor = whole.tensor;
    int gates = stickler_nnpa_gates(tensor->kind), gate_axes = gates > 0;
    int64_t dims[5] = {gates}, dense[5];
    int rank = stickler_nnpa_dims(tensor, dims + gate_axes);
    for (int64_t axis = gate_axes + rank - 1, stride = 1; axis >= 0; stride *= dims[axis--])
        dense[axis] = stride;
    const int64_t *strides = given_strides ? given_strides : dense;

    AxisMap map = stickler_nnpa_axes(tensor->pre_transformed.layout);
    for (int dim = 0; dim < 4; dim++)
        whole.strides[dim] = map.axes[dim] == NO_AXIS ? 0 : strides[gate_axes + map.axes[dim]];
    int64_t halves = follows_bidirectional(tensor->kind) ? 2 : 1;
    int64_t half_bytes = whole.sticks.d3_stride / 2;
    if (halves == 2)
        whole.sticks.d2 = tensor->pre_transformed.dim2 / 2;
    whole.sticks.d1 = dims[gate_axes + map.axes[3]];

    int part_axis = gates > 0 ? 0 : tensor->pre_transformed.layout == ZDNN_4DS ? 1 : NO_AXIS;
    int64_t parts = part_axis == NO_AXIS ? 1 : dims[part_axis];
    int64_t part_stride = part_axis == NO_AXIS ? 0 : strides[part_axis];
    int64_t tile_cost = smaller(whole.sticks.d2, PAGE_STICKS) * STICK_LANES;
    for (int64_t part = 0; part < parts; part++) {
        for (int64_t half = 0; half < halves; half++) {
            Piece piece = whole;
            piece.sticks.start +=
                part * group_count(&whole.sticks) * whole.sticks.group_stride + half * half_bytes;
            piece.data += (part * part_stride + half * whole.sticks.d2 * whole.strides[2]) *
                          whole.element_bytes;
            int64_t argument = (int64_t)&piece;
            stickler_run_tasks(kernel, &argument, tile_count(&piece.sticks), tile_cost);
        }
    }
}

void stickler_nnpa_stick(SticklerCall *call, const SticklerNnpaTensor *tensor, int64_t type,
                         const void *data, const int64_t *strides, int64_t saturate,
                         const char *nodes) {
    bool to_int8 = tensor->transformed.type == ZDNN_BINARY_INT8;
    bool from_bytes = type == ONNX_TYPE_INT8 || type == ONNX_TYPE_UINT8;
    if (tensor->kind == STICKLER_INT32 || !(type == ONNX_TYPE_FLOAT || (to_int8 && from_bytes)))
        stickler_fail(call, EFAULT, "compiler bug: type %" PRId64 " cannot stick as kind %" PRId64,
                      type, tensor->kind);
    Piece whole = {.tensor = tensor,
                   .sticks = stickler_sticks(&tensor->transformed, tensor->ztensor.buffer),
                   .data = (char *)data,
                   .element_bytes = from_bytes ? 1 : sizeof(float),
                   .type = type,
                   .saturate = saturate};
    if (whole.sticks.bytes == 0)
        return;
    stickler_begin_step(call);
    if (stickler_nnpa_gates(tensor->kind) > 0)
        memset(whole.sticks.start, 0, whole.sticks.bytes);
    else
        stickler_sticks_spoil(&whole.sticks);
    run_on_pieces(whole, strides, to_int8 ? stick_int8 : stick_dlfloat16);
    stickler_end_step(call, "stick", nodes);
}

void stickler_nnpa_unstick(SticklerCall *call, const SticklerNnpaTensor *tensor, void *data,
                           const int64_t *strides, const char *nodes) {
    bool indices = tensor->kind == STICKLER_INT32;
    if (!indices && tensor->kind != STICKLER_DLFLOAT16)
        stickler_fail(call, EFAULT, "compiler bug: kind %" PRId64 " cannot unstick", tensor->kind);
    Piece whole = {.tensor = tensor,
                   .sticks = stickler_sticks(&tensor->transformed, tensor->ztensor.buffer),
                   .data = data,
                   .element_bytes = indices ? sizeof(int64_t) : sizeof(float)};
    if (whole.sticks.bytes == 0)
        return;
    stickler_begin_step(call);
    run_on_pieces(whole, strides, indices ? unstick_int32 : unstick_dlfloat16);
    stickler_end_step(call, "unstick", nodes);
}
