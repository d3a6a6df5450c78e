#include "functions.h"
#include "window.h"

typedef struct {
    Sticks x, out;
    Window window;
    bool averages;
} Pool;

typedef struct {
    int64_t begin, end;
} Span;

/* The window's cells that lie inside the image. There is always one. */
static Span cells_inside(WindowAxis axis, int64_t position, int64_t extent) {
    int64_t first = window_cell(axis, position, 0);
    return (Span){first < 0 ? 0 : first, smaller(first + axis.size, extent)};
}

static ALWAYS_INLINE void pool_stick(const Pool *pool, Pixel pixel, int64_t group, float *result) {
    Span down = cells_inside(pool->window.down, pixel.y, pool->x.d3);
    Span across = cells_inside(pool->window.across, pixel.x, pool->x.d2);
    double sums[STICK_LANES] = {0}; /* a float would lose precision over a million cells */
    for (int lane = 0; lane < STICK_LANES; lane++)
        result[lane] = -INFINITY;
    for (int64_t y = down.begin; y < down.end; y++) {
        for (int64_t x = across.begin; x < across.end; x++) {
            float values[STICK_LANES];
            stickler_decode(values, stick_at(&pool->x, pixel.image, y, x, group), 1);
            if (pool->averages)
                for (int lane = 0; lane < STICK_LANES; lane++)
                    sums[lane] += values[lane];
            else
                for (int lane = 0; lane < STICK_LANES; lane++)
                    result[lane] = maximum(result[lane], values[lane]);
        }
    }
    double cells = (double)((down.end - down.begin) * (across.end - across.begin));
    if (pool->averages)
        for (int lane = 0; lane < STICK_LANES; lane++)
            result[lane] = (float)(sums[lane] / cells);
}

VECTOR_CLONES static bool pool_sticks(const void *context, int64_t begin, int64_t end) {
    const Pool *pool = context;
    int64_t pixels = pool->out.d4 * pool->out.d3 * pool->out.d2;
    bool out_of_range = false;
    for (int64_t index = begin; index < end; index++) {
        Pixel pixel = pixel_at(&pool->out, index % pixels);
        int64_t group = index / pixels;
        float result[STICK_LANES];
        pool_stick(pool, pixel, group, result);
        out_of_range |= stickler_encode(stick_at(&pool->out, pixel.image, pixel.y, pixel.x, group),
                                        result, 1, lanes_in_group(&pool->out, group));
    }
    return out_of_range;
}

static zdnn_status run_pool(Operation *operation, Pool pool, zdnn_pool_padding padding,
                            zdnn_ztensor *out) {
    enum { MAX_IMAGE_SIDE = 1024, MAX_SIDE = 64, MAX_STRIDE = 30 };
    pool.out = stickler_result(operation, out, ZDNN_DLFLOAT16);
    bool takes_image =
        operation->is_cpu_path || (pool.x.d3 <= MAX_IMAGE_SIDE && pool.x.d2 <= MAX_IMAGE_SIDE);
    if (strides_within(&pool.window, 0)) {
        require(operation, takes_image, ZDNN_FUNC_RC_F001);
    } else {
        require(operation, sides_within(&pool.window, MAX_SIDE), ZDNN_FUNC_RC_F002);
        require(operation, strides_within(&pool.window, MAX_STRIDE), ZDNN_FUNC_RC_F003);
        require(operation, takes_image, ZDNN_FUNC_RC_F004);
    }
    place_window(operation, &pool.window, padding, &pool.x, &pool.out, pool.x.d1);
    if (stickler_begin_result(operation, out, &pool.out))
        stickler_compute(operation, pool_sticks, &pool,
                         pool.out.d4 * pool.out.d3 * pool.out.d2 * group_count(&pool.out),
                         pool.window.down.size * pool.window.across.size * STICK_LANES);
    return status_of(operation);
}

ZDNN_OP(avgpool2d)(const zdnn_ztensor *x, zdnn_pool_padding padding, uint32_t kernel_h,
                   uint32_t kernel_w, uint32_t stride_h, uint32_t stride_w, zdnn_ztensor *out) {
    Operation operation = {0};
    Window window = {{kernel_h, stride_h, 0}, {kernel_w, stride_w, 0}};
    Pool pool = {.x = feature(&operation, x), .window = window, .averages = true};
    return run_pool(&operation, pool, padding, out);
}

ZDNN_OP(maxpool2d)(const zdnn_ztensor *x, zdnn_pool_padding padding, uint32_t kernel_h,
                   uint32_t kernel_w, uint32_t stride_h, uint32_t stride_w, zdnn_ztensor *out) {
    Operation operation = {0};
    Window window = {{kernel_h, stride_h, 0}, {kernel_w, stride_w, 0}};
    return run_pool(&operation, (Pool){.x = feature(&operation, x), .window = window}, padding,
                    out);
}

ZDNN_OP(meanreduce2d)(const zdnn_ztensor *x, zdnn_ztensor *out) {
    Operation operation = {0};
    Pool pool = {.x = feature(&operation, x), .averages = true};
    pool.window = (Window){{pool.x.d3, 0, 0}, {pool.x.d2, 0, 0}};
    return run_pool(&operation, pool, VALID_PADDING, out);
}
