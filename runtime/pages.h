/* Memory straight from the system, which costs nothing until it is touched. */
#ifndef STICKLER_PAGES_H
#define STICKLER_PAGES_H

#include <stddef.h>

/* Room after every buffer and output, so that a kernel's last vector may run past the end. */
enum { STICKLER_SPARE_BYTES = 256 };

typedef struct {
    void *start;
    size_t bytes;
} Pages;

/* At least `bytes`, aligned to 4096. On failure `start` is NULL and `bytes` is 0. */
Pages stickler_pages_map(size_t bytes);
void stickler_pages_unmap(Pages *pages);

void stickler_prefer_huge_pages(void *start, size_t bytes);

#endif
