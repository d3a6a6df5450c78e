/* The C interface of a model compiled by Stickler. It matches onnx-mlir's, and adds the
 * stickler* functions at the end. Every function here is in the model's shared library. */
#ifndef STICKLER_ONNX_MLIR_RUNTIME_H
#define STICKLER_ONNX_MLIR_RUNTIME_H

#include <stdbool.h>
#include <stdint.h>
/* onnx-mlir's header includes these, and its clients rely on that. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Element types. These are ONNX's numbers, apart from 20 to 22. An element of fewer than 8 bits
 * takes a whole byte, and lies in its low bits. */
typedef enum {
    ONNX_TYPE_UNDEFINED = 0,
    ONNX_TYPE_FLOAT = 1,
    ONNX_TYPE_UINT8 = 2,
    ONNX_TYPE_INT8 = 3,
    ONNX_TYPE_UINT16 = 4,
    ONNX_TYPE_INT16 = 5,
    ONNX_TYPE_INT32 = 6,
    ONNX_TYPE_INT64 = 7,
    ONNX_TYPE_STRING = 8, /* each element is a const char *; an output owns its text */
    ONNX_TYPE_BOOL = 9,   /* one byte each */
    ONNX_TYPE_FLOAT16 = 10,
    ONNX_TYPE_DOUBLE = 11,
    ONNX_TYPE_UINT32 = 12,
    ONNX_TYPE_UINT64 = 13,
    ONNX_TYPE_COMPLEX64 = 14,
    ONNX_TYPE_COMPLEX128 = 15,
    ONNX_TYPE_BFLOAT16 = 16,
    ONNX_TYPE_FLOAT8E4M3FN = 17,
    ONNX_TYPE_FLOAT8E4M3FNUZ = 18,
    ONNX_TYPE_FLOAT8E5M2 = 19,
    ONNX_TYPE_UINT4 = 20,
    ONNX_TYPE_INT4 = 21,
    ONNX_TYPE_FLOAT8E5M2FNUZ = 22,
    ONNX_TYPE_FLOAT4E2M1 = 23,
    ONNX_TYPE_FLOAT8E8M0 = 24,
    ONNX_TYPE_UINT2 = 25,
    ONNX_TYPE_INT2 = 26,
    ONNX_TYPE_FLOAT6E2M3 = 27,
    ONNX_TYPE_FLOAT6E3M2 = 28
} OM_DATA_TYPE;

typedef struct OMTensor OMTensor;
typedef struct OMTensorList OMTensorList;

/* Runs the model. The inputs are borrowed, and must be dense and row-major. The caller destroys
 * the result. Any number of threads may call this at once.
 *
 * On failure it returns NULL and sets errno: EINVAL for unsuitable inputs, EPERM if the machine
 * lacks something that the model was compiled for, ENOMEM if memory runs out. */
OMTensorList *run_main_graph(OMTensorList *inputs);

/* The names of the entry points, ending in NULL. `count` may be NULL. */
const char *const *omQueryEntryPoints(int64_t *count);

/* JSON such as [{"type":"f32","dims":[-1,3],"name":"x"}], or NULL for an unknown entry point. */
const char *omInputSignature(const char *entry_point);
const char *omOutputSignature(const char *entry_point);

/* JSON that gives the compiler's version, the target, and whether NNPA is used or emulated. */
const char *omCompilationInfo(void);

/* A row-major tensor over `data`, which stays the caller's. The shape is copied. All three
 * constructors return NULL and set errno if they fail. */
OMTensor *omTensorCreate(void *data, const int64_t *shape, int64_t rank, OM_DATA_TYPE type);

/* As omTensorCreate. If `owning` is non-zero, destroying the tensor passes `data` to free. */
OMTensor *omTensorCreateWithOwnership(void *data, const int64_t *shape, int64_t rank,
                                      OM_DATA_TYPE type, int64_t owning);

/* A tensor that owns new, uninitialised data. */
OMTensor *omTensorCreateEmpty(const int64_t *shape, int64_t rank, OM_DATA_TYPE type);

void omTensorDestroy(OMTensor *tensor);

/* Given a null tensor or list, getters return 0 or NULL and the other functions do nothing.
 * Returned pointers are borrowed. */
void *omTensorGetDataPtr(const OMTensor *tensor);
/* The start of the allocation that holds the data: the pointer to free, if you take ownership. */
void *omTensorGetAllocatedPtr(const OMTensor *tensor);
int64_t omTensorGetRank(const OMTensor *tensor);
int64_t *omTensorGetShape(const OMTensor *tensor);
/* Strides count elements. */
int64_t *omTensorGetStrides(const OMTensor *tensor);
int64_t omTensorGetNumElems(const OMTensor *tensor);
/* The size of the data in bytes. */
int64_t omTensorGetBufferSize(const OMTensor *tensor);
OM_DATA_TYPE omTensorGetDataType(const OMTensor *tensor);
int64_t omTensorGetOwning(const OMTensor *tensor);

/* Copies one value per axis. The strides stay as they were. */
void omTensorSetShape(OMTensor *tensor, const int64_t *shape);
void omTensorSetStrides(OMTensor *tensor, const int64_t *strides);
/* Takes strides in bytes, as NumPy gives them. */
void omTensorSetStridesWithPyArrayStrides(OMTensor *tensor, const int64_t *byte_strides);
void omTensorSetDataType(OMTensor *tensor, OM_DATA_TYPE type);
void omTensorSetOwning(OMTensor *tensor, int64_t owning);

/* Prints `message`, then the tensor's type, shape and elements, to standard output. */
void omTensorPrint(const char *message, const OMTensor *tensor);

/* Copies the array of pointers, not the tensors. */
OMTensorList *omTensorListCreate(OMTensor **tensors, int64_t count);
/* Destroys the list and its tensors. */
void omTensorListDestroy(OMTensorList *list);
/* Destroys the list alone. */
void omTensorListDestroyShallow(OMTensorList *list);
int64_t omTensorListGetSize(const OMTensorList *list);
OMTensor **omTensorListGetOmtArray(const OMTensorList *list);
/* NULL if `index` is out of range. */
OMTensor *omTensorListGetOmtByIndex(const OMTensorList *list, int64_t index);

/* Why this thread's latest run_main_graph failed, or "" if it succeeded. */
const char *sticklerLastError(void);

/* The warnings of this thread's latest run_main_graph, from index 0, or NULL past the last. A call
 * keeps its first 8 different warnings. */
const char *sticklerLastWarning(int64_t index);

/* Whether failures and warnings are printed to standard error. They are by default. A warning is
 * printed the first time only, and a model prints at most 16. */
void sticklerPrintErrors(int enabled);

/* Gives back the memory that is kept for later calls, as before a pause. Calls that are running keep
 * theirs. Any thread may call this at any time. */
void sticklerReleaseMemory(void);

/* Calls `report` after each kernel, on the thread that called run_main_graph, with the ONNX nodes
 * that the kernel computes. NULL turns profiling off. Change it only while no call is running. */
void sticklerSetProfiler(void (*report)(void *user, const char *kernel, const char *nodes,
                                        double seconds),
                         void *user);

/* Makes all that this thread's next call draws at random follow from `seed`. Other threads, and later
 * calls, are not affected. */
void sticklerSeedNextCall(uint64_t seed);

/* In a call with no seed, what a node with a `seed` attribute draws follows from that and from the
 * call's number. The library numbers such calls from 0. This gives this thread's next call a number of
 * the client's, so that it can keep several sessions on one library. */
void sticklerNumberNextCall(uint64_t number);

typedef enum { STICKLER_FAILED = -1, STICKLER_DECLINED = 0, STICKLER_HANDLED = 1 } SticklerAnswer;

/* Runs one partition of a device, on the thread that called run_main_graph.
 *
 * `inputs` are dense and row-major. They are the model's: do not change them or keep them. To answer
 * STICKLER_HANDLED, store a list of the results in `*results`. The model copies their data, which may
 * have any strides, and destroys the list and its tensors. After STICKLER_DECLINED it runs the
 * partition on the CPU. Any other answer fails the call. */
typedef SticklerAnswer (*SticklerHandler)(void *user, int64_t partition, const OMTensorList *inputs,
                                          OMTensorList **results);

/* Sets the handler for "nvdla", or for a device of --devices. NULL removes it. Change it only while no
 * call is running. Returns 1, or 0 if the model has no partition for that device. Like run_main_graph,
 * it also exists with the model's tag. */
int64_t sticklerSetHandler(const char *device, SticklerHandler handler, void *user);

/* The keys and values of one text, for a model that is compiled with --kv-cache. Such a model runs
 * only on a sequence. Different sequences may run at once. A use of one that is running fails with
 * EBUSY. Failures set errno and sticklerLastError. */
typedef struct SticklerSequence SticklerSequence;

/* An empty sequence, or NULL. Only a model with --kv-cache has this function, also with its tag.
 * The other four take a sequence of any model. */
SticklerSequence *sticklerSequenceCreate(void);

/* As run_main_graph, without the past_key_values.* inputs and the present.* outputs. It appends to
 * the sequence, which a call that fails leaves as it was. */
OMTensorList *sticklerSequenceRun(SticklerSequence *sequence, OMTensorList *inputs);

/* How many tokens it holds. */
int64_t sticklerSequenceGetLength(const SticklerSequence *sequence);

/* Keeps only the first `length` tokens. Returns 1, or 0 on failure, as when it has fewer. */
int64_t sticklerSequenceTruncate(SticklerSequence *sequence, int64_t length);

/* The sequence must not be running. It may be NULL. */
void sticklerSequenceDestroy(SticklerSequence *sequence);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
