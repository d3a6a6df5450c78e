#define _GNU_SOURCE
#include "packed.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "tensor.h"

/* Reads a pointer from a struct whose layout is not yet known. */
static const char *pointer_at(const void *start, size_t offset) {
    const char *pointer;
    memcpy(&pointer, (const char *)start + offset, sizeof pointer);
    return pointer;
}

/* A packed tensor's `shape` points just past its own fields. At that position onnx-mlir's tensor
 * has `offset`, which is always 0. */
PackedTensor *stickler_as_packed(const OMTensor *tensor) {
    bool is_packed = tensor && pointer_at(tensor, offsetof(PackedTensor, shape)) ==
                                   (const char *)tensor + offsetof(PackedTensor, shape_and_strides);
    return is_packed ? (PackedTensor *)tensor : NULL;
}

/* A packed list's array starts just past its fields. That address is still inside onnx-mlir's
 * longer struct, so its array cannot start there. */
bool stickler_is_packed_list(const OMTensorList *list) {
    return pointer_at(list, offsetof(PackedList, tensors)) ==
           (const char *)list + offsetof(PackedList, storage);
}

/* Has the first library in `scope` make an empty list, and looks at that. */
static bool finds_packed(void *scope) {
    OMTensorList *(*create)(OMTensor **, int64_t) = dlsym(scope, "omTensorListCreate");
    void (*destroy)(OMTensorList *) = dlsym(scope, "omTensorListDestroy");
    dlerror(); /* Clears the error of a failed look-up, which the host program must not see. */
    OMTensorList *list = create && destroy ? create(NULL, 0) : NULL;
    if (!list)
        return false;
    bool is_packed = stickler_is_packed_list(list);
    destroy(list);
    return is_packed;
}

static bool creates_packed;

/* If the next library is new too, it asks the one after it. */
static void ask_next_library(void) {
    creates_packed = finds_packed(RTLD_NEXT);
}

bool stickler_creates_packed(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_next_library);
    return creates_packed;
}

bool stickler_answers_packed(const OMTensorList *inputs) {
    return inputs ? stickler_is_packed_list(inputs) : finds_packed(RTLD_DEFAULT);
}
