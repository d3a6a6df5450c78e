/* A whole call of a model in one function, for the Python package. Through ctypes, the dozen calls
 * of the public interface take longer than a small model does. A session may also bring its own
 * threads.
 *
 * It is not public. If its words change it must get a new name, and the package then runs older
 * libraries through the public interface. */
#include <errno.h>
#include <string.h>

#include "call.h"
#include "tensor.h"
#include "thread_pool.h"

#define EXPORTED __attribute__((visibility("default")))

enum { SMALL_BYTES = 128 };

/* `count` inputs follow, each an Input. */
typedef struct {
    OMTensorList *(*entry_point)(OMTensorList *);
    OMTensorList *(*run_sequence)(SticklerSequence *, OMTensorList *);
    Pool *pool;                 /* if NULL, the shared one works */
    SticklerSequence *sequence; /* if NULL, the entry point runs */
    int64_t count;
} Request;

typedef struct {
    void *data;
    int64_t type, rank, dims[];
} Input;

typedef struct {
    char small[SMALL_BYTES];
    OMTensor *tensor; /* the caller's to destroy; or NULL, if the elements are in `small` */
    void *data;
    int64_t dims[];
} Output;

static OMTensorList *list_inputs(const Request *request) {
    OMTensorList *list = stickler_list_allocate(request->count, false);
    const Input *input = (const Input *)(request + 1);
    for (int64_t index = 0; list && index < request->count; index++) {
        list->tensors[index] =
            stickler_tensor_over(input->data, input->type, input->rank, input->dims, false);
        if (!list->tensors[index]) {
            stickler_list_free(list);
            return NULL;
        }
        input = (const Input *)(input->dims + input->rank);
    }
    return list;
}

/* Takes the tensor out of `*place` unless it is copied. Returns where the next output goes. */
static Output *describe(OMTensor **place, Output *output) {
    OMTensor fields = stickler_tensor_fields(*place);
    int64_t bytes =
        stickler_shape_bytes(stickler_type_bytes(fields.type), fields.rank, fields.shape);
    if (bytes <= SMALL_BYTES && fields.type != ONNX_TYPE_STRING) {
        memcpy(output->small, fields.data, bytes);
    } else {
        output->tensor = *place;
        output->data = fields.data;
        *place = NULL;
    }
    memcpy(output->dims, fields.shape, fields.rank * sizeof *fields.shape);
    return (Output *)(output->dims + fields.rank);
}

EXPORTED Pool *sticklerFlatPoolCreate(int64_t threads) {
    return stickler_create_pool(threads);
}

EXPORTED void sticklerFlatPoolDestroy(Pool *pool) {
    stickler_destroy_pool(pool);
}

/* `reply` is zeroed, with room for all outputs. Returns 0 if the call failed. */
EXPORTED int sticklerFlatCall2(const Request *request, Output *reply) {
    OMTensorList *inputs = list_inputs(request);
    if (!inputs) {
        stickler_report(ENOMEM, "out of memory for the list of inputs");
        return 0;
    }
    /* A handler may be making this call inside another. */
    Pool *outer_pool = stickler_choose_pool(request->pool);
    OMTensorList *outputs = request->sequence ? request->run_sequence(request->sequence, inputs)
                                              : request->entry_point(inputs);
    stickler_choose_pool(outer_pool);
    stickler_list_free(inputs);
    if (!outputs)
        return 0;
    for (int64_t index = 0; index < outputs->count; index++)
        reply = describe(&outputs->tensors[index], reply);
    stickler_list_free(outputs);
    return 1;
}
