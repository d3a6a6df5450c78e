/* The part of zDNN's C ABI that Stickler uses. libzdnn or the emulator provides the functions.
 *
 * Shapes are transformed dims, (d4,d3,d2,d1). Tensors are DLFloat16 features unless stated. The
 * caller allocates outputs, which must not overlap inputs. Float scalars are rounded to DLFloat16.
 * `clip` is NULL or points to a float >= 0, where 0 means no clipping. `save` is NULL or 8 KiB, and
 * `work` is NULL or the stated size; both are aligned to 4096 bytes. */
#ifndef STICKLER_ZDNN_H
#define STICKLER_ZDNN_H

#include <stdbool.h>
#include <stdint.h>

#define ZDNN_STATUSES(X)                                                                           \
    X(ZDNN_OK, 0)                                                                                  \
    X(ZDNN_ELEMENT_RANGE_VIOLATION, 0x20001)                                                       \
    X(ZDNN_INVALID_SHAPE, 0x40001)                                                                 \
    X(ZDNN_INVALID_LAYOUT, 0x40002)                                                                \
    X(ZDNN_INVALID_TYPE, 0x40003)                                                                  \
    X(ZDNN_INVALID_FORMAT, 0x40004)                                                                \
    X(ZDNN_INVALID_DIRECTION, 0x40005)                                                             \
    X(ZDNN_INVALID_CONCAT_INFO, 0x40006)                                                           \
    X(ZDNN_INVALID_STRIDE_PADDING, 0x40007)                                                        \
    X(ZDNN_INVALID_STRIDES, 0x40008)                                                               \
    X(ZDNN_MISALIGNED_PARMBLOCK, 0x40009)                                                          \
    X(ZDNN_INVALID_CLIPPING_VALUE, 0x4000a)                                                        \
    X(ZDNN_INVALID_ADJUSTMENT_FACTOR, 0x4000b)                                                     \
    X(ZDNN_INVALID_EPSILON, 0x4000c)                                                               \
    X(ZDNN_INVALID_TRANSFORM_TYPE, 0x4000d)                                                        \
    X(ZDNN_INVALID_BETA, 0x4000e)                                                                  \
    X(ZDNN_INVALID_GAMMA, 0x4000f)                                                                 \
    X(ZDNN_INVALID_BESSEL_CORRECTION, 0x40010)                                                     \
    X(ZDNN_INVALID_SCALE, 0x40011)                                                                 \
    X(ZDNN_INVALID_OFFSET, 0x40012)                                                                \
    X(ZDNN_UNSUPPORTED_PARMBLOCK, 0xc0001)                                                         \
    X(ZDNN_UNAVAILABLE_FUNCTION, 0xc0002)                                                          \
    X(ZDNN_UNSUPPORTED_FORMAT, 0xc0010)                                                            \
    X(ZDNN_UNSUPPORTED_TYPE, 0xc0011)                                                              \
    X(ZDNN_EXCEEDS_MDIS, 0xc0012)                                                                  \
    X(ZDNN_EXCEEDS_MTS, 0xc0013)                                                                   \
    X(ZDNN_MISALIGNED_TENSOR, 0xc0014)                                                             \
    X(ZDNN_MISALIGNED_SAVEAREA, 0xc0015)                                                           \
    X(ZDNN_FUNC_RC_F000, 0xcf000)                                                                  \
    X(ZDNN_FUNC_RC_F001, 0xcf001)                                                                  \
    X(ZDNN_FUNC_RC_F002, 0xcf002)                                                                  \
    X(ZDNN_FUNC_RC_F003, 0xcf003)                                                                  \
    X(ZDNN_FUNC_RC_F004, 0xcf004)                                                                  \
    X(ZDNN_FUNC_RC_F005, 0xcf005)                                                                  \
    X(ZDNN_FUNC_RC_F006, 0xcf006)                                                                  \
    X(ZDNN_FUNC_RC_F007, 0xcf007)                                                                  \
    X(ZDNN_FUNC_RC_F008, 0xcf008)                                                                  \
    X(ZDNN_FUNC_RC_F009, 0xcf009)                                                                  \
    X(ZDNN_ALLOCATION_FAILURE, 0x100001)                                                           \
    X(ZDNN_INVALID_BUFFER, 0x100002)                                                               \
    X(ZDNN_CONVERT_FAILURE, 0x100003)                                                              \
    X(ZDNN_INVALID_STATE, 0x100004)                                                                \
    X(ZDNN_UNSUPPORTED_AIU_EXCEPTION, 0x100005)

#define ZDNN_ENUMERATOR(name, value) name = value,
typedef enum { ZDNN_STATUSES(ZDNN_ENUMERATOR) } zdnn_status;
#undef ZDNN_ENUMERATOR

typedef enum {
    ZDNN_DLFLOAT16 = 0,
    ZDNN_BINARY_FP32 = 6,
    ZDNN_BINARY_INT8 = 8,
    ZDNN_BINARY_INT32 = 10,
    INT8 = 251,
    INT32 = 252,
    BFLOAT = 253,
    FP16 = 254,
    FP32 = 255
} zdnn_data_types;

typedef enum {
    ZDNN_1D = 0,
    ZDNN_2D = 1,
    ZDNN_2DS = 2,
    ZDNN_3D = 3,
    ZDNN_3DS = 4,
    ZDNN_ZRH = 5,
    ZDNN_4D = 6,
    ZDNN_4DS = 7,
    ZDNN_NHWC = 8,
    ZDNN_NCHW = 9,
    ZDNN_FICO = 10,
    ZDNN_HWCK = 11,
    ZDNN_BIDIR_ZRH = 12,
    ZDNN_BIDIR_FICO = 13
} zdnn_data_layouts;

typedef enum {
    ZDNN_FORMAT_4DFEATURE = 0,
    ZDNN_FORMAT_4DKERNEL = 1,
    ZDNN_FORMAT_4DWEIGHTS = 2
} zdnn_data_formats;

/* zdnn_matmul_bcast_op has an enum of its own in zDNN, with the same values. */
typedef enum {
    MATMUL_OP_ADDITION,
    MATMUL_OP_GREATER,
    MATMUL_OP_GREATER_EQUAL,
    MATMUL_OP_EQUAL,
    MATMUL_OP_NOT_EQUAL,
    MATMUL_OP_LESSER_EQUAL,
    MATMUL_OP_LESSER
} zdnn_matmul_ops;

typedef enum { VALID_PADDING, SAME_PADDING } zdnn_pool_padding;
typedef enum { SOFTMAX_ACT_NONE, SOFTMAX_ACT_LOG } zdnn_softmax_act;
typedef enum { CONV2D_ACT_NONE, CONV2D_ACT_RELU } zdnn_conv2d_act;
typedef enum { MOMENTS_BESSEL_POPULATION, MOMENTS_BESSEL_SAMPLE } zdnn_moments_bessel;
typedef enum { FWD, BWD, BIDIR } lstm_gru_direction;

typedef enum {
    REDUCE_OP_MINIMUM,
    REDUCE_OP_MINIMUM_IDX,
    REDUCE_OP_MAXIMUM,
    REDUCE_OP_MAXIMUM_IDX
} zdnn_reduce_ops;

typedef struct {
    zdnn_data_layouts layout;
    zdnn_data_formats format;
    zdnn_data_types type;
    uint32_t dim4, dim3, dim2, dim1;
} zdnn_tensor_desc;

typedef struct {
    zdnn_tensor_desc *pre_transformed_desc;
    zdnn_tensor_desc *transformed_desc;
    uint64_t buffer_size;
    void *buffer;
    bool is_transformed;
    char reserved[3];
    float rec_scale; /* a quantized value q stands for (q - offset) / rec_scale */
    float offset;
    char reserved2[20];
} zdnn_ztensor;

void zdnn_init(void);
bool zdnn_is_nnpa_installed(void);
bool zdnn_is_version_runnable(uint32_t version);

/* z16 and later, from zDNN 1.0. */

/* All tensors have the same dims. */
zdnn_status zdnn_add(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_sub(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_mul(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_div(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_min(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_max(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);
zdnn_status zdnn_exp(const zdnn_ztensor *x, zdnn_ztensor *out);
zdnn_status zdnn_log(const zdnn_ztensor *x, zdnn_ztensor *out);
zdnn_status zdnn_tanh(const zdnn_ztensor *x, zdnn_ztensor *out);
zdnn_status zdnn_sigmoid(const zdnn_ztensor *x, zdnn_ztensor *out);
zdnn_status zdnn_relu(const zdnn_ztensor *x, const void *clip, zdnn_ztensor *out);

/* x * scale + shift, where both are (1,1,1,d1). */
zdnn_status zdnn_batchnorm(const zdnn_ztensor *x, const zdnn_ztensor *scale,
                           const zdnn_ztensor *shift, zdnn_ztensor *out);

/* Along d1; d3 must be 1. */
zdnn_status zdnn_softmax(const zdnn_ztensor *x, void *save, zdnn_softmax_act act,
                         zdnn_ztensor *out);

/* (s,1,m,k) by (s,1,k,n), then `op` with c, (s,1,1,n). */
zdnn_status zdnn_matmul_op(const zdnn_ztensor *a, const zdnn_ztensor *b, const zdnn_ztensor *c,
                           zdnn_matmul_ops op, zdnn_ztensor *out);

/* Also takes d4 = 1 in b and c (z17 unless `op` is addition), or in a (z17). */
zdnn_status zdnn_matmul_bcast_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                 const zdnn_ztensor *c, zdnn_matmul_ops op, zdnn_ztensor *out);

/* x is (n,h,w,c), the kernel HWCK (kh,kw,c,k) and the bias (1,1,1,k). Strides are 1 to 13 and
 * kernel sides at most 64; or both strides are 0, for a valid window of the whole image, up to 448
 * a side. SAME_PADDING is ONNX's SAME_UPPER. `clip` counts only with CONV2D_ACT_RELU. */
zdnn_status zdnn_conv2d(const zdnn_ztensor *x, const zdnn_ztensor *kernel, const zdnn_ztensor *bias,
                        zdnn_pool_padding padding, uint32_t stride_h, uint32_t stride_w,
                        zdnn_conv2d_act act, const void *clip, zdnn_ztensor *out);

/* Image sides are at most 1024, strides 1 to 30 and kernel sides at most 64; or both strides are
 * 0, for a valid window of the whole image. Padding is left out of the mean and the maximum. */
zdnn_status zdnn_avgpool2d(const zdnn_ztensor *x, zdnn_pool_padding padding, uint32_t kernel_h,
                           uint32_t kernel_w, uint32_t stride_h, uint32_t stride_w,
                           zdnn_ztensor *out);
zdnn_status zdnn_maxpool2d(const zdnn_ztensor *x, zdnn_pool_padding padding, uint32_t kernel_h,
                           uint32_t kernel_w, uint32_t stride_h, uint32_t stride_w,
                           zdnn_ztensor *out);

/* (n,h,w,c) to (n,1,1,c); sides are at most 1024. */
zdnn_status zdnn_meanreduce2d(const zdnn_ztensor *x, zdnn_ztensor *out);

/* With t steps, d directions, batch b, f features and h hidden units: x is 3DS (t,b,f); h0 and c0
 * 3DS (d,b,h); hn 4DS (t or 1,d,b,h); cf 4DS (1,d,b,h). The weights are concatenated gates: w of
 * 3DS (d,f,h), r of 3DS (d,h,h), and the biases of 2DS (d,h). `work` has d times the bytes of
 * (4t+6,1,b,h) for an LSTM, and of (3t+5,1,b,h) for a GRU, which is ONNX's linear_before_reset.
 * Both stop at the first range violation, with their results unfinished. */
zdnn_status zdnn_lstm(const zdnn_ztensor *x, const zdnn_ztensor *h0, const zdnn_ztensor *c0,
                      const zdnn_ztensor *w, const zdnn_ztensor *w_bias, const zdnn_ztensor *r,
                      const zdnn_ztensor *r_bias, lstm_gru_direction direction, void *work,
                      zdnn_ztensor *hn, zdnn_ztensor *cf);
zdnn_status zdnn_gru(const zdnn_ztensor *x, const zdnn_ztensor *h0, const zdnn_ztensor *w,
                     const zdnn_ztensor *w_bias, const zdnn_ztensor *r, const zdnn_ztensor *r_bias,
                     lstm_gru_direction direction, void *work, zdnn_ztensor *hn);

/* z17 and later, from zDNN 1.1. */

/* `alpha` is in [0, 1]. */
zdnn_status zdnn_leaky_relu(const zdnn_ztensor *x, const void *clip, float alpha,
                            zdnn_ztensor *out);
/* The tanh approximation. */
zdnn_status zdnn_gelu(const zdnn_ztensor *x, zdnn_ztensor *out);
zdnn_status zdnn_sqrt(const zdnn_ztensor *x, zdnn_ztensor *out);
/* 1 / sqrt(x + epsilon). */
zdnn_status zdnn_invsqrt(const zdnn_ztensor *x, float epsilon, zdnn_ztensor *out);

/* Softmax over the first `count` of d1 (0 means all); the rest become 0. */
zdnn_status zdnn_softmax_mask(const zdnn_ztensor *x, void *save, zdnn_softmax_act act,
                              uint32_t count, zdnn_ztensor *out);

/* Along d1, to d1 = 1. The index ops give the first such index, as ZDNN_BINARY_INT32. The result
 * for a row with a NaN is unpredictable, and the status a range violation. */
zdnn_status zdnn_reduce(const zdnn_ztensor *x, void *save, zdnn_reduce_ops op, zdnn_ztensor *out);

/* The Euclidean distance along d1, to d1 = 1; d3 must be 1. */
zdnn_status zdnn_norm(const zdnn_ztensor *a, const zdnn_ztensor *b, zdnn_ztensor *out);

/* Over all of d3, d2 and d1; the mean and variance are (d4,1,1,1). */
zdnn_status zdnn_moments(const zdnn_ztensor *x, zdnn_moments_bessel bessel, zdnn_ztensor *mean,
                         zdnn_ztensor *variance);

/* gamma * (x - mean) / sqrt(variance + epsilon) + beta. */
zdnn_status zdnn_layernorm(const zdnn_ztensor *x, const zdnn_ztensor *mean,
                           const zdnn_ztensor *variance, float beta, float gamma, float epsilon,
                           zdnn_ztensor *out);

/* As zdnn_matmul_bcast_op; a may be (s,1,k,m) and b (s,1,n,k). */
zdnn_status zdnn_matmul_transpose_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                     const zdnn_ztensor *c, bool transpose_a, bool transpose_b,
                                     zdnn_matmul_ops op, zdnn_ztensor *out);

/* Shapes are as for zdnn_matmul_bcast_op. a is int8, or DLFloat16 that the op quantizes to
 * [clip_min, clip_max]; b is int8 weights. With r for rec_scale, Z for offset, M = r_out/(r_a r_b):
 *   pre_computed:  y = M sum(qa qb) + c, where c is DLFloat16 and Z_b is 0;
 *   otherwise:     y = Z_out + M sum((qa - Z_a)(qb - Z_b)) + r_out (qc - Z_c)/r_c, where c is int8
 *                  and `work` has the bytes of c as DLFloat16.
 * Unless clipping is disabled, y is rounded and clipped. To dequantize is (y - Z_out)/r_out.
 *
 * Without pre_computed, y is inaccurate: zDNN takes the offsets out only after M sum(qa qb) has
 * been rounded to DLFloat16. A range violation skips that step, and clipping and dequantizing. */
zdnn_status zdnn_quantized_matmul_op(const zdnn_ztensor *a, const zdnn_ztensor *b,
                                     const zdnn_ztensor *c, zdnn_matmul_ops op, int8_t clip_min,
                                     int8_t clip_max, bool disable_clipping, bool dequantize,
                                     bool pre_computed, void *work, zdnn_ztensor *out);

#endif
