/* What generated code calls around the zDNN ops of zdnn.h. It works with libzdnn and with the
 * emulator. The model must define `const int32_t stickler_nnpa_level`, 16 or 17, as the machine to
 * emulate.
 *
 * out = relu(x), for x of shape dims = {m, n}, with 128 bytes of stack for each tensor:
 *
 *     stickler_nnpa_require(call, 16);
 *     stickler_nnpa_tensor(call, &zx, STICKLER_DLFLOAT16, ZDNN_2D, 2, dims, x_sticks);
 *     stickler_nnpa_stick(call, &zx, ONNX_TYPE_FLOAT, x, NULL, 1, "relu_1");
 *     stickler_nnpa_tensor(call, &zout, STICKLER_DLFLOAT16, ZDNN_2D, 2, dims, out_sticks);
 *     stickler_nnpa_check(call, zdnn_relu(&zx, NULL, &zout), "zdnn_relu", "relu_1");
 *     stickler_nnpa_unstick(call, &zout, out, NULL, "relu_1");
 *
 * Calling zDNN from LLVM IR. Pass every enum, bool and integer as an i64 (int8_t sign-extended,
 * the rest zero-extended), which is right on all three targets. Floats are `float`, and the status
 * is an i32. `save`, `work` and `clip` may be null. An output needs a buffer of its own: the
 * emulator refuses one that overlaps an input.
 *
 * Shapes. A tensor is described by a kind, a zDNN layout, and its ordinary row-major dims, whose
 * number `rank` must suit the layout. The ops see transformed dims, (d4,d3,d2,d1):
 *
 *     ZDNN_1D   0  (a)     -> (1,1,1,a)      ZDNN_4D    6  (a,b,c,d) -> (a,b,c,d)
 *     ZDNN_2D   1  (a,b)   -> (1,1,a,b)      ZDNN_NHWC  8  (n,h,w,c) -> (n,h,w,c)
 *     ZDNN_2DS  2  (a,b)   -> (a,1,1,b)      ZDNN_NCHW  9  (n,c,h,w) -> (n,h,w,c)
 *     ZDNN_3D   3  (a,b,c) -> (1,a,b,c)      ZDNN_HWCK 11  (h,w,c,k) -> (h,w,c,k), a conv kernel
 *     ZDNN_3DS  4  (a,b,c) -> (a,1,b,c)      ZDNN_4DS   7  (t,1,b,h) -> (t,1,b,h), an RNN result
 *                                                          (t,2,b,h) -> (t,1,b,2*pad64(h))
 *
 * Descriptions with equal transformed dims have equal bytes (HWCK apart), so one buffer may be
 * described in several ways. So do (a,b,c,d) and (a*b,1,c,d), if d <= 64 or b = 1.
 *
 * Constants. With P = ceil(d2/32) and G = ceil(d1/64), a DLFloat16 tensor has 4096*d4*d3*P*G bytes,
 * aligned to 4096, and element (i4,i3,i2,i1), in the target's byte order, is at
 *
 *     feature        4096*P*((i4*G + i1/64)*d3 + i3) + 128*i2 + 2*(i1%64)
 *     HWCK           4096*P*((i1/64*d4 + i4)*d3 + i3) + 128*i2 + 2*(i1%64)
 *     int8 feature   4096*P*((i4*G + i1/128)*d3 + i3) + 128*i2 + i1%128,      G = ceil(d1/128)
 *     int8 weights   4096*P*((i4*G + i1/64)*d3 + i3) + 128*(i2/2) + 2*(i1%64) + i2%2,
 *                                                                             P = ceil(d2/64)
 *
 * Padding may hold anything, except in RNN weights, where it is zero. dlfloat16.h has the rounding.
 * With STICKLER_NNPA_JUNK=1 in the environment, sticking and emulated ops fill padding with NaNs.
 *
 * In all functions `nodes` names the ONNX nodes concerned, for errors and the profiler. */
#ifndef STICKLER_NNPA_H
#define STICKLER_NNPA_H

#include "../model.h"
#include "zdnn.h"

/* What a stick buffer holds. */
enum {
    STICKLER_DLFLOAT16 = 0,
    STICKLER_INT8 = 1,         /* a or c of a quantized matmul */
    STICKLER_INT8_WEIGHTS = 2, /* b of a quantized matmul */
    STICKLER_INT32 = 3,        /* the indices from zdnn_reduce; d1 is 1 */
    /* RNN weights (ZDNN_3DS) or biases (ZDNN_2DS). The dims are one gate's. The transformed d1 is
     * gates*pad64(h), with column j of gate g at g*pad64(h) + j. Gates are in the order f, i, c, o
     * (ONNX has i, o, f, c), or z, r, h. */
    STICKLER_LSTM_GATES = 4,
    STICKLER_GRU_GATES = 5,
    /* Input weights (d,f,h) of an RNN whose x is the result of a bidirectional one, still in
     * sticks. Rows from f/2 on move to pad64(f/2). */
    STICKLER_LSTM_GATES_AFTER_BIDIR = 6,
    STICKLER_GRU_GATES_AFTER_BIDIR = 7,
};

/* Room for one of these is 128 bytes, aligned to 8. Its address is that of a zdnn_ztensor, so pass
 * it straight to the ops. It points into itself: do not move it once it is filled. */
typedef struct {
    zdnn_ztensor ztensor; /* the floats rec_scale and offset are at bytes 36 and 40 */
    zdnn_tensor_desc pre_transformed, transformed;
    int64_t kind;
} SticklerNnpaTensor;

/* Fails the call with EPERM unless the machine has NNPA of `level`, 16 or 17. Call it first. */
void stickler_nnpa_require(SticklerCall *call, int64_t level);

/* 1 if this machine's NNPA can hold all of an op's tensors: no dim is 0, d4 and d3 are at most
 * 32768, d2 and d1 at most 32768 (z16) or 2^20 and 2^21 (z17), and the bytes at most 2^32. Unless
 * `largest_side` is 0, it also bounds d3 and d2 of the first tensor.
 *
 * After 0, pass the tensors to stickler_cpu_NAME in place of zdnn_NAME, or for a matrix product to
 * stickler_tiled_NAME. These have the same parameters, and take any size. */
int64_t stickler_nnpa_takes(SticklerNnpaTensor *tensors, int64_t count, int64_t largest_side);

/* Readies an op's tensors for stickler_cpu_NAME, whatever their sizes. */
void stickler_nnpa_use_cpu_path(SticklerNnpaTensor *tensors, int64_t count);

/* For the status of zdnn_lstm, zdnn_gru or zdnn_reduce. 1 if zDNN gave up and left results that
 * mean nothing; then pass the tensors to stickler_cpu_NAME, and check its status instead. */
int64_t stickler_nnpa_needs_redo(SticklerNnpaTensor *tensors, int64_t count, int64_t status);

__typeof__(zdnn_matmul_op) stickler_tiled_matmul_op, stickler_tiled_matmul_bcast_op;
__typeof__(zdnn_matmul_transpose_op) stickler_tiled_matmul_transpose_op;
__typeof__(zdnn_quantized_matmul_op) stickler_tiled_quantized_matmul_op;

/* Fills `tensor` to describe `sticks`, a buffer or a constant, without touching them. It is cheap
 * enough to repeat before every op. rec_scale and offset start as 0; the operands and result of a
 * quantized matmul need a rec_scale that is not. Limits are left for the op to report. */
void stickler_nnpa_tensor(SticklerCall *call, SticklerNnpaTensor *tensor, int64_t kind,
                          int64_t layout, int64_t rank, const int64_t *dims, const void *sticks);

enum { STICKLER_SATURATE_WITH_HEADROOM = 2 };

/* Writes `data` to the tensor's sticks, on several threads if it is large.
 *
 * `type` is the ONNX type of `data`:
 *   FLOAT (1) to DLFloat16 rounds. If `saturate` is non-zero, infinities and values out of range
 *             become the largest finite value; otherwise they become NaN. With
 *             STICKLER_SATURATE_WITH_HEADROOM, the negative ones become -2^26.
 *   FLOAT (1) to int8 gives clamp(round_to_even(x*rec_scale + offset), -128, 127).
 *   INT8 (3)  to int8 copies. UINT8 (2) to int8 subtracts 128.
 *
 * `strides` is NULL for dense data, or one stride per dim, in elements. So a transpose costs
 * nothing more, and a stride of 0 broadcasts: an ONNX conv weight (k,c,h,w) is ZDNN_HWCK with
 * strides {w, 1, h*w, c*h*w}, and a zero bias is one 0.0f with strides of 0.
 *
 * For the gate kinds, data and strides have a further, outermost axis: the gate. */
void stickler_nnpa_stick(SticklerCall *call, const SticklerNnpaTensor *tensor, int64_t type,
                         const void *data, const int64_t *strides, int64_t saturate,
                         const char *nodes);

/* The reverse: STICKLER_DLFLOAT16 to float, or STICKLER_INT32 to int64_t. */
void stickler_nnpa_unstick(SticklerCall *call, const SticklerNnpaTensor *tensor, void *data,
                           const int64_t *strides, const char *nodes);

/* Fails the call with EINVAL (ENOMEM for want of memory), naming `op` and `nodes`, if `status` is
 * an error. ZDNN_ELEMENT_RANGE_VIOLATION is not one: the result was written, and has NaNs. The
 * first of those in a call is a warning. Call this straight after each op, since it also reports
 * the op's time to the profiler. */
void stickler_nnpa_check(SticklerCall *call, int64_t status, const char *op, const char *nodes);

/* Dynamic quantization of x*w + bias, on z17:
 *
 *     a: STICKLER_DLFLOAT16;     with the scale that stickler_nnpa_choose_scale finds for x
 *     b: STICKLER_INT8_WEIGHTS;  with a symmetric scale, set before any stickler_nnpa_stick
 *     c: STICKLER_DLFLOAT16;     stickler_nnpa_quantized_bias(c, a, b, ...)
 *     out: STICKLER_DLFLOAT16;   with a rec_scale of 1 and an offset of 0
 *     zdnn_quantized_matmul_op(a, b, c, 0, -128, 127, 1, 0, 1, NULL, out)
 */
typedef struct {
    float rec_scale, offset;
} SticklerNnpaScale;

void stickler_nnpa_set_scale(SticklerNnpaTensor *tensor, const SticklerNnpaScale *scale);

/* Finds a scale for the range [lo, hi] of `data`, widened to include 0. If `symmetric` is non-zero,
 * rec_scale and offset are 127/max(-lo, hi) and 0; otherwise 255/(hi - lo) and
 * round_to_even(-128 - lo*rec_scale). rec_scale is then rounded to a finite DLFloat16. They are 1
 * and 0 if all the data is zero. */
void stickler_nnpa_choose_scale(SticklerCall *call, const float *data, int64_t count,
                                int64_t symmetric, SticklerNnpaScale *scale, const char *nodes);

/* Writes the sticks of c, (s,1,1,n), for b of (s,1,k,n) and a result with rec_scale 1 and offset 0:
 * c[j] = bias[j] - offset_a * column_sums[j] / (rec_scale_a * rec_scale_b).
 * `bias` is n floats, or NULL for none. `column_sums` is s*n sums of b over k, or NULL to have them
 * worked out from b's sticks. */
void stickler_nnpa_quantized_bias(SticklerCall *call, const SticklerNnpaTensor *c,
                                  const SticklerNnpaTensor *a, const SticklerNnpaTensor *b,
                                  const float *bias, const int32_t *column_sums, const char *nodes);

#endif
