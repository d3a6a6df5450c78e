/* What generated code calls. Private: each model carries its own hidden copy of the runtime. */
#ifndef STICKLER_MODEL_H
#define STICKLER_MODEL_H

#include <stdint.h>

#include "include/OnnxMlirRuntime.h"

/* One inference in progress. It owns all memory that the model's body uses, so a failure can jump
 * straight back to stickler_invoke and leak nothing. Only the calling thread may fail. */
typedef struct SticklerCall SticklerCall;

/* Runs tasks [begin, end) of a kernel. Each argument is a pointer or a scalar in 64 bits. */
typedef void (*SticklerKernel)(const int64_t *arguments, int64_t begin, int64_t end);

/* The whole of run_main_graph. `cpu_features` lists, with commas, the LLVM features that the code
 * needs. Returns NULL with errno set if the call fails. */
OMTensorList *stickler_invoke(OMTensorList *inputs, void (*body)(SticklerCall *),
                              int64_t input_count, int64_t output_count, int64_t slot_count,
                              const char *cpu_features);

/* Checks an input's type, rank, dims (-1 is any) and strides, and returns its data. */
const void *stickler_input(SticklerCall *call, int64_t index, const char *name, int64_t type,
                           int64_t rank, const int64_t *dims);
int64_t stickler_input_dim(SticklerCall *call, int64_t index, int64_t axis);

/* A model with inputs or outputs of strings runs between these two. Code `n` is the C string at
 * `characters + starts[n]`, and `sorted` lists the codes in strcmp's order. stickler_input gives
 * codes, and stickler_output takes codes, which the second function replaces with their text. */
void stickler_use_texts(SticklerCall *call, const char *characters, const int64_t *starts,
                        const int64_t *sorted, int64_t count);
void stickler_spell_outputs(SticklerCall *call);

/* Allocates an output tensor, once, and returns its data. */
void *stickler_output(SticklerCall *call, int64_t index, int64_t type, int64_t rank,
                      const int64_t *dims);

/* Room for a tensor in one slot of the liveness plan, aligned to 4096 bytes. Asking for a slot
 * again discards its contents. Slots are kept from call to call. A size that is negative,
 * overflows or cannot be allocated fails the call. */
void *stickler_buffer(SticklerCall *call, int64_t slot, int64_t element_bytes, int64_t rank,
                      const int64_t *dims);

/* Runs tasks [0, tasks) and waits for them. `task_cost` is a rough count of cycles per task, which
 * decides whether other threads are worth waking. `name` and `nodes` are for profiles.
 *
 * A list of nodes has ", " between names. Within a name, each comma of a run that comes before a
 * space or the name's end is doubled. */
void stickler_launch(SticklerCall *call, SticklerKernel kernel, const int64_t *arguments,
                     int64_t tasks, int64_t task_cost, const char *name, const char *nodes);

/* Fails the call with EINVAL and `message` unless `holds` is non-zero. */
void stickler_check(SticklerCall *call, int64_t holds, const char *message);

#define STICKLER_SIZE_MARK '\x1a'

/* As stickler_check. Each STICKLER_SIZE_MARK in `message` stands for the next of `sizes`. */
void stickler_check_sizes(SticklerCall *call, int64_t holds, const char *message,
                          const int64_t *sizes);

/* Copies a result of `function` to `data`. The list holds the dims that it must have, and then its
 * memref descriptor. */
void stickler_copy_memref(SticklerCall *call, const char *function, void *data,
                          int64_t element_bytes, int64_t rank, const int64_t *dims_and_memref);

/* Frees the memory of a function's results. The first `lent` of the `count` addresses are those of
 * its arguments, which a result may share. */
void stickler_free_memrefs(void *const *memory, int64_t lent, int64_t count);

enum { STICKLER_MOST_DEVICES = 64 };

/* `devices` are those with handlers, and end with NULL. */
int64_t stickler_set_handler(const char *device, SticklerHandler handler, void *user,
                             const char *const *devices);

/* A dense tensor in the model's memory. In a list, the next one starts after its dims. */
typedef struct {
    void *data;
    int64_t type, rank, dims[];
} SticklerView;

/* Lists the nodes of the partition that is offered next. */
void stickler_name_offer(SticklerCall *call, const char *nodes);

/* Calls the handler of the device at `position` in that list. Returns 1 if it gave results. */
int64_t stickler_offer(SticklerCall *call, const char *device, int64_t position, int64_t partition,
                       int64_t input_count, int64_t result_count, const SticklerView *inputs);

/* These check and read a result of the latest offer. */
int64_t stickler_offered_size(SticklerCall *call, int64_t index, int64_t rank, int64_t axis);
void stickler_take_result(SticklerCall *call, int64_t index, const SticklerView *to);

/* The whole of sticklerSequenceCreate, and of run_main_graph in a model that has caches. */
SticklerSequence *stickler_sequence_create(void (*body)(SticklerCall *), int64_t input_count,
                                           int64_t output_count, int64_t slot_count,
                                           const char *cpu_features, int64_t cache_count);
OMTensorList *stickler_require_sequence(OMTensorList *inputs);

/* Names one of a sequence's caches. `dims` are those of the past, or of the rows to write. The
 * cache's memory is dense, with `capacity`, which the runtime sets, in the place of dims[axis]. */
typedef struct {
    int64_t capacity;
    const char *name;
    int64_t index, element_bytes, axis, rank, dims[];
} SticklerCacheUse;

/* The ops of the `cache` dialect. The memory lasts until the call ends. `starts` may be NULL. */
int64_t stickler_cache_length(SticklerCall *call);
const void *stickler_cache_read(SticklerCall *call, SticklerCacheUse *use);
const void *stickler_cache_write(SticklerCall *call, SticklerCacheUse *use, const void *rows,
                                 int64_t new_length, const int64_t *starts, int64_t start_count);

/* The key for one run of a random node, in the call that this thread is making. `node` is a hash of
 * its name. */
uint64_t stickler_random_key(uint64_t node, int64_t has_seed, uint64_t seed);

/* Fails the call with `error` as errno. */
_Noreturn void stickler_fail(SticklerCall *call, int error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* `signature` if `name` is among the null-terminated `entry_points`, else NULL. */
const char *stickler_signature(const char *name, const char *const *entry_points,
                               const char *signature);

/* Stores the number of `entry_points` in `count`, unless that is NULL, and returns them. */
const char *const *stickler_entry_points(int64_t *count, const char *const *entry_points);

#endif
