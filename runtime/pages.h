/* Memory straight from the system, which costs nothing until it is touched. */
#ifndef STICKLER_PAGES_H
#define STICKLER_PAGES_H

#include <stdbool.h>
#include <stddef.h>

/* Room after every buffer and output, so that a kernel's last vector may run past the end. */
enum { STICKLER_SPARE_BYTES = 256 };

typedef struct {
    void *start;
    size_t bytes;
} Pages;

/* At least `bytes`, aligned to 4096. On failure `start` is NULL and `bytes` is 0. */
Pages stickler_pages_map(size_t bytes);
/* The same without huge pages, for memory of which much may never be touched. */
Pages stickler_pages_map_sparse(size_t bytes);
void stickler_pages_unmap(Pages *pages);

void stickler_prefer_huge_pages(void *start, size_t bytes);

/* Whether STICKLER_GUARD_PAGES=1 asks that an access past the end of a buffer faults. */
bool stickler_guards_pages(void);

/* Pages full of junk, and then one that may not be touched. On failure, as stickler_pages_map. */
Pages stickler_pages_map_guarded(size_t bytes);

/* The last `bytes` before the guard of such pages. */
void *stickler_pages_before_guard(Pages pages, size_t bytes);

#endif
