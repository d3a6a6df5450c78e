#include "cache.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "call.h"

enum { LEAST_CAPACITY = 16 };

/* Rows of the past that a scatter has replaced, in case the call fails. */
typedef struct OverwrittenRows {
    struct OverwrittenRows *next;
    char *place;
    size_t bytes;
    char data[];
} OverwrittenRows;

static Caches *caches_of(SticklerCall *call) {
    if (!call->caches)
        stickler_fail(call, EFAULT, "compiler bug: the call has no sequence");
    return call->caches;
}

int64_t stickler_cache_length(SticklerCall *call) {
    return caches_of(call)->length;
}

static char *row_at(const Cache *cache, int64_t run, int64_t row) {
    return (char *)cache->pages.start + (run * cache->capacity + row) * cache->row_bytes;
}

/* The cache, whose runs and rows must be those of `use`. An empty one takes any. */
static Cache *fitting_cache(SticklerCall *call, const SticklerCacheUse *use) {
    Caches *caches = caches_of(call);
    if (use->index < 0 || use->index >= caches->count || caches->each[use->index].name)
        stickler_fail(call, EINVAL, "'%s' is used after it is written", use->name);
    Cache *cache = &caches->each[use->index];
    int64_t runs = stickler_shape_bytes(1, use->axis, use->dims);
    int64_t row_bytes = stickler_shape_bytes(use->element_bytes, use->rank - use->axis - 1,
                                             use->dims + use->axis + 1);
    if (runs < 0 || row_bytes < 0 || use->dims[use->axis] < 0)
        stickler_fail(call, EINVAL, "the inputs give '%s' the shape %s, which is invalid",
                      use->name, stickler_dims_text(use->rank, use->dims).text);
    if (cache->pages.start && runs == cache->runs && row_bytes == cache->row_bytes)
        return cache;

    int64_t dims[use->rank];
    memcpy(dims, use->dims, sizeof dims);
    dims[use->axis] = -1;
    DimsText shape = stickler_dims_text(use->rank, dims);
    if (caches->length > 0 || cache->is_lent)
        stickler_fail(call, EINVAL, "the inputs give '%s' the shape %s, but the sequence holds %s",
                      use->name, shape.text, cache->shape.text);
    stickler_pages_unmap(&cache->pages);
    *cache = (Cache){.runs = runs, .row_bytes = row_bytes, .shape = shape};
    return cache;
}

/* Room for twice as many rows makes growth rare, and costs nothing until it is touched. */
static void reserve(SticklerCall *call, Cache *cache, const char *name, int64_t rows) {
    if (cache->pages.start && rows <= cache->capacity)
        return;
    Cache old = *cache;
    int64_t sizes[] = {2, rows < LEAST_CAPACITY ? LEAST_CAPACITY : rows, cache->runs};
    int64_t bytes = stickler_shape_bytes(cache->row_bytes, 3, sizes);
    bool is_possible = bytes >= 0 && rows <= INT64_MAX / 2;
    Pages pages =
        is_possible ? stickler_pages_map_sparse((size_t)bytes + STICKLER_SPARE_BYTES) : (Pages){0};
    if (!pages.start)
        stickler_fail(call, ENOMEM, "out of memory for %" PRId64 " rows of '%s'", rows, name);
    cache->pages = pages;
    cache->capacity = sizes[0] * sizes[1];
    for (int64_t run = 0; call->caches->length > 0 && run < cache->runs; run++)
        memcpy(row_at(cache, run, 0), row_at(&old, run, 0), call->caches->length * old.row_bytes);
    if (cache->is_lent)
        cache->outgrown = old.pages;
    else
        stickler_pages_unmap(&old.pages);
}

const void *stickler_cache_read(SticklerCall *call, SticklerCacheUse *use) {
    Cache *cache = fitting_cache(call, use);
    reserve(call, cache, use->name, call->caches->length);
    cache->is_lent = true;
    use->capacity = cache->capacity;
    return cache->pages.start;
}

static void save_rows(SticklerCall *call, Cache *cache, char *place, size_t bytes) {
    OverwrittenRows *saved = malloc(sizeof *saved + bytes);
    if (!saved)
        stickler_fail(call, ENOMEM, "out of memory for the rows that '%s' replaces", cache->name);
    *saved = (OverwrittenRows){cache->overwritten, place, bytes};
    memcpy(saved->data, place, bytes);
    cache->overwritten = saved;
}

static void check_starts(SticklerCall *call, const SticklerCacheUse *use, int64_t last,
                         const int64_t *starts, int64_t count) {
    if (count != use->dims[0])
        stickler_fail(call, EINVAL, "'%s' has %" PRId64 " write indices, expected %" PRId64,
                      use->name, count, use->dims[0]);
    for (int64_t entry = 0; entry < count; entry++)
        if (starts[entry] < 0 || starts[entry] > last)
            stickler_fail(call, EINVAL,
                          "a write index of '%s' is %" PRId64 ", expected 0 to %" PRId64, use->name,
                          starts[entry], last);
}

const void *stickler_cache_write(SticklerCall *call, SticklerCacheUse *use, const void *rows,
                                 int64_t new_length, const int64_t *starts, int64_t start_count) {
    Cache *cache = fitting_cache(call, use);
    int64_t length = call->caches->length, count = use->dims[use->axis];
    if (new_length < length || new_length < count || (!starts && new_length - count != length))
        stickler_fail(call, EINVAL,
                      "'%s' has %" PRId64 " rows, so writing %" PRId64 " cannot leave %" PRId64,
                      use->name, length, count, new_length);
    if (starts)
        check_starts(call, use, new_length - count, starts, start_count);
    reserve(call, cache, use->name, new_length);
    cache->name = use->name;
    cache->new_length = new_length;

    int64_t row_bytes = cache->row_bytes;
    for (int64_t run = 0; row_bytes > 0 && run < cache->runs; run++) {
        int64_t start = starts ? starts[run / (cache->runs / start_count)] : length;
        int64_t replaced = length - start < count ? length - start : count;
        if (replaced > 0)
            save_rows(call, cache, row_at(cache, run, start), replaced * row_bytes);
        if (starts)
            memset(row_at(cache, run, length), 0, (new_length - length) * row_bytes);
        memcpy(row_at(cache, run, start), (const char *)rows + run * count * row_bytes,
               count * row_bytes);
    }
    use->capacity = cache->capacity;
    return cache->pages.start;
}

void stickler_caches_check(SticklerCall *call) {
    const Cache *first = call->caches->each;
    for (const Cache *cache = first; cache < first + call->caches->count; cache++) {
        if (!cache->name)
            stickler_fail(call, EINVAL, "the call did not write every cache");
        if (cache->new_length != first->new_length)
            stickler_fail(call, EINVAL,
                          "the caches must grow alike, but '%s' would have %" PRId64
                          " rows and '%s' %" PRId64,
                          first->name, first->new_length, cache->name, cache->new_length);
    }
}

void stickler_caches_end_call(Caches *caches, bool succeeded) {
    if (succeeded)
        caches->length = caches->each[0].new_length;
    for (Cache *cache = caches->each; cache < caches->each + caches->count; cache++) {
        for (OverwrittenRows *saved; (saved = cache->overwritten); free(saved)) {
            if (!succeeded)
                memcpy(saved->place, saved->data, saved->bytes);
            cache->overwritten = saved->next;
        }
        stickler_pages_unmap(&cache->outgrown);
        cache->name = NULL;
        cache->is_lent = false;
    }
}
