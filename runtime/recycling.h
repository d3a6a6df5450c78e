/* Keeps the memory of destroyed outputs for the next call. malloc would give it back to the system,
 * and faulting it in again takes several times as long as filling it.
 *
 * Each block is still one call of malloc, since a client may take it over and free it. */
#ifndef STICKLER_RECYCLING_H
#define STICKLER_RECYCLING_H

#include <stddef.h>

/* As malloc and free. */
void *stickler_recycled_malloc(size_t bytes);
void stickler_recycle(void *block);

/* Frees what a call has not taken. Until the next one ends, about as much is kept as its outputs
 * have. */
void stickler_reset_recycling(size_t output_bytes);

#endif
