#include "recycling.h"

#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_KEPT_BYTES = 16 << 10 };

typedef struct Block {
    struct Block *next;
    size_t bytes;
} Block;

/* Nothing waits for this, as malloc and free will do instead. So a fork cannot lead to a deadlock.
 */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Block *kept;
static size_t room_bytes;

static Block *take_fitting(size_t bytes) {
    if (pthread_mutex_trylock(&mutex) != 0)
        return NULL;
    Block **link = &kept;
    while (*link && ((*link)->bytes < bytes || (*link)->bytes / 2 > bytes))
        link = &(*link)->next;
    Block *block = *link;
    if (block)
        *link = block->next;
    pthread_mutex_unlock(&mutex);
    return block;
}

void *stickler_recycled_malloc(size_t bytes) {
    if (bytes < SMALLEST_KEPT_BYTES || bytes > SIZE_MAX / 2)
        return malloc(bytes);
    void *block = take_fitting(bytes);
    /* The margin lets a block serve an output that grows at each call, as a decoder's do. */
    return block ? block : malloc(bytes + bytes / 8);
}

static bool keep(Block *block, size_t bytes) {
    if (pthread_mutex_trylock(&mutex) != 0)
        return false;
    bool has_room = bytes <= room_bytes;
    if (has_room) {
        *block = (Block){kept, bytes};
        kept = block;
        room_bytes -= bytes;
    }
    pthread_mutex_unlock(&mutex);
    return has_room;
}

void stickler_recycle(void *block) {
    size_t bytes = malloc_usable_size(block);
    if (bytes < SMALLEST_KEPT_BYTES || !keep(block, bytes))
        free(block);
}

void stickler_reset_recycling(size_t output_bytes) {
    if (pthread_mutex_trylock(&mutex) != 0)
        return;
    Block *unused = kept;
    kept = NULL;
    /* A block may be twice the size of its output. */
    room_bytes = 2 * output_bytes;
    pthread_mutex_unlock(&mutex);
    for (Block *next; unused; unused = next) {
        next = unused->next;
        free(unused);
    }
}

__attribute__((destructor)) static void free_kept(void) {
    stickler_reset_recycling(0);
}
