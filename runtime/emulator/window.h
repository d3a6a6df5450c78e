/* The sliding window of convolutions and pools. */
#ifndef STICKLER_WINDOW_H
#define STICKLER_WINDOW_H

#include "operation.h"

typedef struct {
    int64_t size, stride, padding_before;
} WindowAxis;

typedef struct {
    WindowAxis down, across;
} Window;

/* Sets the axis's padding, and returns the number of positions. */
static inline int64_t place_axis(WindowAxis *axis, zdnn_pool_padding padding, int64_t extent) {
    if (axis->stride == 0)
        return axis->size == extent;
    if (padding == VALID_PADDING)
        return extent < axis->size ? 0 : ceil_div(extent - axis->size + 1, axis->stride);
    int64_t positions = ceil_div(extent, axis->stride);
    int64_t excess = (positions - 1) * axis->stride + axis->size - extent;
    axis->padding_before = excess > 0 ? excess / 2 : 0;
    return positions;
}

/* Sets the window's padding, and checks the rules that convolutions and pools share. */
static inline void place_window(Operation *operation, Window *window, zdnn_pool_padding padding,
                                const Sticks *x, const Sticks *out, int64_t channels) {
    bool whole_image = window->down.stride == 0;
    require(operation, (unsigned)padding <= SAME_PADDING, ZDNN_FUNC_RC_F000);
    require(operation, whole_image == (window->across.stride == 0), ZDNN_INVALID_STRIDES);
    require(operation, !whole_image || padding == VALID_PADDING, ZDNN_INVALID_STRIDE_PADDING);
    require(operation, window->down.size > 0 && window->across.size > 0, ZDNN_INVALID_SHAPE);
    require_dims(operation, out, x->d4, place_axis(&window->down, padding, x->d3),
                 place_axis(&window->across, padding, x->d2), channels);
}

static inline bool sides_within(const Window *window, int64_t limit) {
    return window->down.size <= limit && window->across.size <= limit;
}

static inline bool strides_within(const Window *window, int64_t limit) {
    return window->down.stride <= limit && window->across.stride <= limit;
}

/* Negative, or past the image, within the padding. */
static inline int64_t window_cell(WindowAxis axis, int64_t position, int64_t offset) {
    return position * axis.stride - axis.padding_before + offset;
}

/* A position in the output, which is walked in row-major order. */
typedef struct {
    int64_t image, y, x;
} Pixel;

static inline Pixel pixel_at(const Sticks *out, int64_t index) {
    return (Pixel){index / out->d2 / out->d3, index / out->d2 % out->d3, index % out->d2};
}

static inline Pixel next_pixel(const Sticks *out, Pixel pixel) {
    if (pixel.x + 1 < out->d2)
        return (Pixel){pixel.image, pixel.y, pixel.x + 1};
    if (pixel.y + 1 < out->d3)
        return (Pixel){pixel.image, pixel.y + 1, 0};
    return (Pixel){pixel.image + 1, 0, 0};
}

#endif
