/* The results of functions that follow MLIR's C interface for memrefs. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "call.h"
#include "tensor.h"

typedef struct {
    void *allocated;
    const char *aligned;
    int64_t offset;
    int64_t sizes_and_strides[];
} Memref;

/* What MLIR gives as the allocation of a constant. */
#define NOT_ALLOCATED ((void *)0xdeadbeef)

void stickler_copy_memref(SticklerCall *call, const char *function, void *data,
                          int64_t element_bytes, int64_t rank, const int64_t *dims_and_memref) {
    const Memref *memref = (const Memref *)(dims_and_memref + rank);
    const int64_t *sizes = memref->sizes_and_strides;
    if (memcmp(sizes, dims_and_memref, rank * sizeof *sizes) != 0)
        stickler_fail(call, EINVAL, "function '%s' returned shape %s, expected %s", function,
                      stickler_dims_text(rank, sizes).text,
                      stickler_dims_text(rank, dims_and_memref).text);
    if (stickler_shape_bytes(element_bytes, rank, sizes) == 0)
        return;
    if (!memref->aligned)
        stickler_fail(call, EINVAL, "function '%s' returned null data", function);
    stickler_gather(data, memref->aligned + memref->offset * element_bytes, element_bytes, rank,
                    sizes, sizes + rank);
}

void stickler_free_memrefs(void *const *memory, int64_t lent, int64_t count) {
    for (int64_t index = lent; index < count; index++) {
        bool is_new = memory[index] != NOT_ALLOCATED;
        for (int64_t earlier = 0; earlier < index; earlier++)
            is_new &= memory[earlier] != memory[index];
        if (is_new)
            free(memory[index]);
    }
}
