/* A product with one row per output pixel, and one step per kernel cell and group of channels. */
#include "product.h"
#include "window.h"

typedef struct {
    Sticks x, kernel, bias, out;
    Window window;
    bool rectifies;
    float clip;
} Convolution;

typedef struct {
    int64_t down, across, channel_group;
} Step;

static Step step_at(const Convolution *conv, int64_t step) {
    int64_t groups = group_count(&conv->x), cell = step / groups;
    return (Step){cell / conv->kernel.d3, cell % conv->kernel.d3, step % groups};
}

static int64_t load_left(const void *op, Rows rows, int64_t index, Lanes *left) {
    const Convolution *conv = op;
    Step step = step_at(conv, index);
    Pixel pixel = pixel_at(&conv->out, rows.first);
    for (int64_t row = 0; row < rows.count; row++, pixel = next_pixel(&conv->out, pixel)) {
        int64_t y = window_cell(conv->window.down, pixel.y, step.down);
        int64_t x = window_cell(conv->window.across, pixel.x, step.across);
        if (y >= 0 && y < conv->x.d3 && x >= 0 && x < conv->x.d2)
            stickler_decode(left[row], stick_at(&conv->x, pixel.image, y, x, step.channel_group),
                            1);
        else
            memset(left[row], 0, sizeof(Lanes));
    }
    return lanes_in_group(&conv->x, step.channel_group);
}

static void load_right(const void *op, int64_t batch, int64_t index, int64_t group, Lanes *right) {
    (void)batch;
    const Convolution *conv = op;
    Step step = step_at(conv, index);
    const uint16_t *weights =
        stick_at(&conv->kernel, step.down, step.across, step.channel_group * STICK_LANES, group);
    stickler_decode(*right, weights, lanes_in_group(&conv->x, step.channel_group));
}

VECTOR_CLONES static bool store(const void *op, Rows rows, int64_t group, Lanes *sums) {
    const Convolution *conv = op;
    float low = conv->rectifies ? 0 : -__builtin_inff(), high = conv->clip;
    bool out_of_range = false;
    Lanes bias;
    stickler_decode(bias, stick_at(&conv->bias, 0, 0, 0, group), 1);
    Pixel pixel = pixel_at(&conv->out, rows.first);
    for (int64_t row = 0; row < rows.count; row++, pixel = next_pixel(&conv->out, pixel)) {
        for (int lane = 0; lane < STICK_LANES; lane++)
            sums[row][lane] = clamp(sums[row][lane] + bias[lane], low, high);
        out_of_range |= stickler_encode(stick_at(&conv->out, pixel.image, pixel.y, pixel.x, group),
                                        sums[row], 1, lanes_in_group(&conv->out, group));
    }
    return out_of_range;
}

ZDNN_OP(conv2d)(const zdnn_ztensor *x, const zdnn_ztensor *kernel, const zdnn_ztensor *bias,
                zdnn_pool_padding padding, uint32_t stride_h, uint32_t stride_w,
                zdnn_conv2d_act act, const void *clip, zdnn_ztensor *out) {
    enum { MAX_WHOLE_IMAGE_SIDE = 448, MAX_SIDE = 64, MAX_STRIDE = 13 };
    Operation operation = {0};
    Convolution conv = {.x = feature(&operation, x), .rectifies = act == CONV2D_ACT_RELU};
    conv.kernel =
        stickler_operand(&operation, kernel, ZDNN_DLFLOAT16, ZDNN_FORMAT_4DKERNEL, ZDNN_HWCK);
    conv.bias = feature(&operation, bias);
    conv.out = stickler_result(&operation, out, ZDNN_DLFLOAT16);
    conv.window = (Window){{conv.kernel.d4, stride_h, 0}, {conv.kernel.d3, stride_w, 0}};
    conv.clip = stickler_clip(&operation, conv.rectifies ? clip : NULL);

    require(&operation, (unsigned)act <= CONV2D_ACT_RELU, ZDNN_FUNC_RC_F001);
    if (strides_within(&conv.window, 0))
        require(&operation, sides_within(&conv.window, MAX_WHOLE_IMAGE_SIDE), ZDNN_FUNC_RC_F002);
    else
        require(&operation, sides_within(&conv.window, MAX_SIDE), ZDNN_FUNC_RC_F003);
    require(&operation, strides_within(&conv.window, MAX_STRIDE), ZDNN_FUNC_RC_F004);
    place_window(&operation, &conv.window, padding, &conv.x, &conv.out, conv.kernel.d1);
    require(&operation, conv.kernel.d2 == conv.x.d1, ZDNN_INVALID_SHAPE);
    require_dims(&operation, &conv.bias, 1, 1, 1, conv.kernel.d1);

    if (stickler_begin_result(&operation, out, &conv.out))
        stickler_multiply(
            &operation, &(Product){.op = &conv,
                                   .batches = 1,
                                   .rows = conv.out.d4 * conv.out.d3 * conv.out.d2,
                                   .steps = conv.kernel.d4 * conv.kernel.d3 * group_count(&conv.x),
                                   .groups = group_count(&conv.out),
                                   .load_left = load_left,
                                   .load_right = load_right,
                                   .store = store});
    return status_of(&operation);
}
