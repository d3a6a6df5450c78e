// What the emulator refuses at each level, and how a status fails the call.
// RUN: %cc -O0 %s %runtime_sources -lm -lpthread -o %t
// RUN: %t 16 2>&1 | FileCheck %s
// RUN: %t 17 2>&1 | FileCheck %s

#include "Inputs/expect.h"

#include "../../runtime/nnpa/nnpa.h"
#include <math.h>

static SticklerCall *call;
static bool is_z17;

/* Tensors of zeros. The last 16 that were made stay valid. */
static zdnn_ztensor *make(int64_t kind, int64_t layout, int64_t rank,
                          const int64_t *dims) {
  static SticklerNnpaTensor tensors[16];
  static int made;
  int slot = made++ % 16;
  stickler_nnpa_tensor(call, &tensors[slot], kind, layout, rank, dims, NULL);
  void *sticks = stickler_buffer(call, slot, 1, 1,
                                 DIMS(tensors[slot].ztensor.buffer_size));
  stickler_nnpa_tensor(call, &tensors[slot], kind, layout, rank, dims, sticks);
  stickler_nnpa_set_scale(&tensors[slot], &(SticklerNnpaScale){1, 0});
  memset(sticks, 0, tensors[slot].ztensor.buffer_size);
  return &tensors[slot].ztensor;
}

#define TENSOR(...) make(STICKLER_DLFLOAT16, ZDNN_NHWC, 4, DIMS(__VA_ARGS__))
#define ROW(n) TENSOR(1, 1, 1, n)
#define Z17_ONLY(status)                                                       \
  EXPECT((status) == (is_z17 ? ZDNN_OK : ZDNN_UNAVAILABLE_FUNCTION))

static void tensors_are_checked(void) {
  zdnn_ztensor *x = ROW(5), *out = ROW(5), changed = *x;
  out->is_transformed = false;
  EXPECT(zdnn_add(x, ROW(1), out) == ZDNN_INVALID_SHAPE &&
         !out->is_transformed);
  EXPECT(zdnn_add(x, x, out) == ZDNN_OK && out->is_transformed);
  EXPECT(zdnn_exp(x, ROW(6)) == ZDNN_INVALID_SHAPE);
  EXPECT(zdnn_exp(x, x) == ZDNN_INVALID_BUFFER &&
         zdnn_exp(NULL, x) == ZDNN_INVALID_BUFFER);
  EXPECT(zdnn_exp(make(STICKLER_INT8, ZDNN_1D, 1, DIMS(5)), out) ==
         ZDNN_INVALID_TYPE);
  EXPECT(zdnn_exp(make(0, ZDNN_HWCK, 4, DIMS(1, 1, 1, 5)), out) ==
         ZDNN_INVALID_FORMAT);
  EXPECT(zdnn_exp(make(STICKLER_GRU_GATES, ZDNN_2DS, 2, DIMS(1, 5)), out) ==
         ZDNN_INVALID_LAYOUT);
  changed.buffer = (char *)x->buffer + 128;
  EXPECT(zdnn_exp(&changed, out) == ZDNN_MISALIGNED_TENSOR);
  changed = *x;
  changed.buffer_size--;
  EXPECT(zdnn_exp(&changed, out) == ZDNN_INVALID_BUFFER);
}

static bool fits(int64_t d4, int64_t d3, int64_t d2, int64_t d1) {
  SticklerNnpaTensor tensor;
  stickler_nnpa_require(call, stickler_nnpa_level);
  stickler_nnpa_tensor(call, &tensor, STICKLER_DLFLOAT16, ZDNN_4D, 4,
                       DIMS(d4, d3, d2, d1), NULL);
  return stickler_nnpa_takes(&tensor, 1, 0);
}

static void sizes_are_limited(void) {
  int64_t d2 = is_z17 ? 1048576 : 32768, d1 = is_z17 ? 2097152 : 32768;
  EXPECT(fits(32768, 1, 1, 1) && !fits(32769, 1, 1, 1));
  EXPECT(fits(1, 32768, 1, 1) && !fits(1, 32769, 1, 1));
  EXPECT(fits(1, 1, d2, 1) && !fits(1, 1, d2 + 1, 1));
  EXPECT(fits(1, 1, 1, d1) && !fits(1, 1, 1, d1 + 1));
  EXPECT(fits(1024, 1024, 32, 64) && !fits(1024, 1024, 33, 64));
  EXPECT(!fits(1, 0, 1, 1));
  EXPECT(zdnn_relu(ROW(32768), NULL, ROW(32768)) == ZDNN_OK);
  EXPECT(zdnn_relu(ROW(32769), NULL, ROW(32769)) ==
         (is_z17 ? ZDNN_OK : ZDNN_EXCEEDS_MDIS));
  zdnn_ztensor *huge = ROW(1);
  huge->transformed_desc->dim4 = huge->transformed_desc->dim3 = 1025;
  EXPECT(zdnn_exp(huge, ROW(1)) == ZDNN_EXCEEDS_MTS);
}

static zdnn_status matmul(int64_t a, int64_t b, int64_t c, zdnn_matmul_ops op) {
  return zdnn_matmul_bcast_op(TENSOR(a, 1, 2, 3), TENSOR(b, 1, 3, 4),
                              TENSOR(c, 1, 1, 4), op,
                              TENSOR(a > b ? a : b, 1, 2, 4));
}

static zdnn_status quantized(float rec_scale, float offset) {
  zdnn_ztensor *b = make(STICKLER_INT8_WEIGHTS, ZDNN_2D, 2, DIMS(3, 4));
  stickler_nnpa_set_scale((SticklerNnpaTensor *)b,
                          &(SticklerNnpaScale){rec_scale, offset});
  return zdnn_quantized_matmul_op(ROW(3), b, ROW(4), 0, -128, 127, 1, 0, 1,
                                  NULL, ROW(4));
}

static void levels_are_enforced(void) {
  Z17_ONLY(zdnn_gelu(ROW(1), ROW(1)));
  Z17_ONLY(zdnn_sqrt(ROW(1), ROW(1)));
  Z17_ONLY(zdnn_invsqrt(ROW(1), 1, ROW(1)));
  Z17_ONLY(zdnn_leaky_relu(ROW(1), NULL, 0.5f, ROW(1)));
  Z17_ONLY(zdnn_softmax_mask(ROW(2), NULL, 0, 1, ROW(2)));
  Z17_ONLY(zdnn_reduce(ROW(2), NULL, 0, ROW(1)));
  Z17_ONLY(zdnn_norm(ROW(2), ROW(2), ROW(1)));
  Z17_ONLY(zdnn_moments(ROW(2), 0, ROW(1), ROW(1)));
  Z17_ONLY(zdnn_layernorm(ROW(2), ROW(1), ROW(1), 0, 1, 1, ROW(2)));
  Z17_ONLY(
      zdnn_matmul_transpose_op(ROW(2), ROW(2), ROW(1), false, true, 0, ROW(1)));
  Z17_ONLY(matmul(1, 2, 2, MATMUL_OP_ADDITION));
  Z17_ONLY(matmul(2, 1, 1, MATMUL_OP_GREATER));
  Z17_ONLY(quantized(1, 0));
  EXPECT(matmul(2, 1, 1, MATMUL_OP_ADDITION) == ZDNN_OK);
  EXPECT(matmul(2, 2, 2, MATMUL_OP_GREATER) == ZDNN_OK);
}

static void parameters_are_checked(void) {
  EXPECT(matmul(2, 3, 3, 0) == ZDNN_INVALID_SHAPE &&
         matmul(2, 2, 1, 0) == ZDNN_INVALID_SHAPE);
  EXPECT(zdnn_matmul_op(TENSOR(2, 1, 1, 1), ROW(1), ROW(1), 0,
                        TENSOR(2, 1, 1, 1)) == ZDNN_INVALID_SHAPE);
  EXPECT(zdnn_softmax(TENSOR(1, 2, 1, 1), NULL, 0, TENSOR(1, 2, 1, 1)) ==
         ZDNN_FUNC_RC_F000);
  EXPECT(zdnn_softmax(ROW(1), (char *)ROW(1)->buffer + 8, 0, ROW(1)) ==
         ZDNN_MISALIGNED_SAVEAREA);
  EXPECT(zdnn_relu(ROW(1), &(float){-1}, ROW(1)) ==
         ZDNN_INVALID_CLIPPING_VALUE);
  if (!is_z17)
    return;
  EXPECT(zdnn_leaky_relu(ROW(1), NULL, 1.5f, ROW(1)) ==
         ZDNN_INVALID_ADJUSTMENT_FACTOR);
  EXPECT(zdnn_softmax_mask(ROW(2), NULL, 0, 3, ROW(2)) == ZDNN_FUNC_RC_F002);
  EXPECT(zdnn_invsqrt(ROW(1), 1e-12f, ROW(1)) == ZDNN_ELEMENT_RANGE_VIOLATION);
  EXPECT(quantized(1e-12f, 0) == ZDNN_INVALID_SCALE &&
         quantized(1e12f, 0) == ZDNN_INVALID_SCALE);
  EXPECT(quantized(1, 1) == ZDNN_INVALID_OFFSET);
}

/* Both take an image one pixel high, and a valid window. */
static zdnn_status convolve(int64_t width, int64_t side, int stride,
                            int64_t out_width) {
  return zdnn_conv2d(TENSOR(1, 1, width, 1),
                     make(0, ZDNN_HWCK, 4, DIMS(1, side, 1, 1)), ROW(1),
                     VALID_PADDING, stride, stride, 0, NULL,
                     TENSOR(1, 1, out_width, 1));
}

static zdnn_status pool(int64_t width, int side, int stride,
                        int64_t out_width) {
  return zdnn_maxpool2d(TENSOR(1, 1, width, 1), VALID_PADDING, 1, side, stride,
                        stride, TENSOR(1, 1, out_width, 1));
}

static void windows_are_limited(void) {
  EXPECT(convolve(448, 448, 0, 1) == ZDNN_OK &&
         convolve(449, 449, 0, 1) == ZDNN_FUNC_RC_F002);
  EXPECT(convolve(65, 64, 1, 2) == ZDNN_OK &&
         convolve(65, 65, 1, 1) == ZDNN_FUNC_RC_F003);
  EXPECT(convolve(14, 1, 13, 2) == ZDNN_OK &&
         convolve(14, 1, 14, 1) == ZDNN_FUNC_RC_F004);
  EXPECT(convolve(5, 3, 1, 5) == ZDNN_INVALID_SHAPE &&
         convolve(5, 3, 0, 1) == ZDNN_INVALID_SHAPE);
  EXPECT(convolve(2, 3, 1, 1) == ZDNN_INVALID_SHAPE);
  EXPECT(pool(1024, 1024, 0, 1) == ZDNN_OK &&
         pool(1025, 1025, 0, 1) == ZDNN_FUNC_RC_F001);
  EXPECT(pool(65, 64, 1, 2) == ZDNN_OK &&
         pool(65, 65, 1, 1) == ZDNN_FUNC_RC_F002);
  EXPECT(pool(31, 1, 30, 2) == ZDNN_OK &&
         pool(31, 1, 31, 1) == ZDNN_FUNC_RC_F003);
  EXPECT(pool(1024, 1, 1, 1024) == ZDNN_OK &&
         pool(1025, 1, 1, 1025) == ZDNN_FUNC_RC_F004);
  EXPECT(zdnn_meanreduce2d(TENSOR(1, 1, 1025, 1), ROW(1)) == ZDNN_FUNC_RC_F001);
  EXPECT(zdnn_avgpool2d(ROW(1), SAME_PADDING, 1, 1, 0, 0, ROW(1)) ==
         ZDNN_INVALID_STRIDE_PADDING);
  EXPECT(zdnn_avgpool2d(ROW(1), VALID_PADDING, 1, 1, 0, 1, ROW(1)) ==
         ZDNN_INVALID_STRIDES);
}

/* One hidden unit and one feature, so the gates are 3 sticks wide. */
static zdnn_status gru(zdnn_ztensor *x, zdnn_ztensor *out) {
  zdnn_ztensor *weights = make(STICKLER_GRU_GATES, ZDNN_3DS, 3, DIMS(1, 1, 1));
  zdnn_ztensor *bias = make(STICKLER_GRU_GATES, ZDNN_2DS, 2, DIMS(1, 1));
  return zdnn_gru(x, TENSOR(1, 1, x->transformed_desc->dim2, 1), weights, bias,
                  weights, bias, FWD, NULL, out);
}

static float unstick_first(zdnn_ztensor *tensor) {
  float values[2];
  stickler_nnpa_unstick(call, (SticklerNnpaTensor *)tensor, values, NULL, "");
  return values[0];
}

static zdnn_ztensor *holding(zdnn_ztensor *tensor, float first, float second) {
  stickler_nnpa_stick(call, (SticklerNnpaTensor *)tensor, ONNX_TYPE_FLOAT,
                      (float[]){first, second}, NULL, 1, "");
  return tensor;
}

static void some_ops_give_up(void) {
  zdnn_ztensor *out = holding(TENSOR(1, 1, 2, 1), 7, 7);
  EXPECT(gru(holding(TENSOR(1, 1, 2, 1), 1, NAN), out) ==
         ZDNN_ELEMENT_RANGE_VIOLATION);
  EXPECT(unstick_first(out) == 7);

  /* The input has 2 GiB, none of which is read, and its products with the
   * weights would have 6. */
  zdnn_ztensor *x = TENSOR(1, 1, 512, 1);
  out = TENSOR(1, 1, 512, 1);
  x->transformed_desc->dim4 = 32768;
  x->buffer_size = UINT64_C(1) << 31;
  EXPECT(gru(x, out) == ZDNN_EXCEEDS_MTS);

  if (!is_z17)
    return;
  out = ROW(1);
  EXPECT(zdnn_reduce(holding(ROW(2), 1, NAN), NULL, REDUCE_OP_MAXIMUM, out) ==
         ZDNN_ELEMENT_RANGE_VIOLATION);
  EXPECT(!isnan(unstick_first(out)));
}

static void a_range_violation_warns_once(void) {
  zdnn_ztensor *out = ROW(1);
  float result = 0;
  // CHECK: warning: node 'log_0': zdnn_log met a NaN or a value beyond
  // CHECK-NOT: warning
  stickler_nnpa_check(call, zdnn_log(ROW(1), out), "zdnn_log", "log_0");
  stickler_nnpa_check(call, zdnn_log(ROW(1), out), "zdnn_log", "log_1");
  stickler_nnpa_unstick(call, (SticklerNnpaTensor *)out, &result, NULL,
                        "log_1");
  EXPECT(isnan(result));
}

static void check_statuses(SticklerCall *current) {
  call = current;
  stickler_nnpa_require(call, stickler_nnpa_level);
  tensors_are_checked();
  sizes_are_limited();
  levels_are_enforced();
  parameters_are_checked();
  windows_are_limited();
  some_ops_give_up();
  a_range_violation_warns_once();
}

static void run_on_empty_tensor(SticklerCall *current) {
  call = current;
  stickler_nnpa_check(call, zdnn_exp(ROW(0), ROW(0)), "zdnn_exp", "exp_0");
}

static void require_z17(SticklerCall *current) {
  stickler_nnpa_require(current, 17);
}

int main(int argument_count, char **arguments) {
  EXPECT(argument_count == 2);
  stickler_nnpa_level = atoi(arguments[1]);
  is_z17 = stickler_nnpa_level == 17;
  run(check_statuses);
  EXPECT_FAILURE(invoke(run_on_empty_tensor), EINVAL,
                 "node 'exp_0': zdnn_exp failed with ZDNN_EXCEEDS_MDIS");
  if (!is_z17)
    EXPECT_FAILURE(invoke(require_z17), EPERM, "needs the NNPA of a z17");
}
