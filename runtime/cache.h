/* The caches of keys and values that a sequence keeps. */
#ifndef STICKLER_CACHE_H
#define STICKLER_CACHE_H

#include "model.h"
#include "pages.h"
#include "tensor.h"

/* `runs` of `capacity` rows each. For [batch, heads, time, size], each head of each batch entry is
 * a run. */
typedef struct {
    Pages pages;
    int64_t runs, capacity, row_bytes;
    DimsText shape; /* for messages */

    /* What the running call has done. */
    const char *name; /* NULL until it is written */
    int64_t new_length;
    bool is_lent;   /* whether kernels may hold the address of `pages` */
    Pages outgrown; /* the pages that were lent */
    struct OverwrittenRows *overwritten;
} Cache;

typedef struct Caches {
    int64_t length, count;
    Cache *each;
} Caches;

/* Fails the call unless it has extended every cache, to the same length. */
void stickler_caches_check(SticklerCall *call);

/* Keeps what a call has written, or else undoes it. */
void stickler_caches_end_call(Caches *caches, bool succeeded);

#endif
