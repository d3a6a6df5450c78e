/* Offers partitions to the user's handlers, and checks what comes back. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "call.h"
#include "packed.h"
#include "tensor.h"

/* By the position of the device in the model's list. */
static struct {
    SticklerHandler run;
    void *user;
} handlers[STICKLER_MOST_DEVICES];

int64_t stickler_set_handler(const char *device, SticklerHandler handler, void *user,
                             const char *const *devices) {
    for (int position = 0; device && devices[position]; position++) {
        if (strcasecmp(device, devices[position]) == 0) {
            handlers[position].run = handler;
            handlers[position].user = user;
            return 1;
        }
    }
    return 0;
}

static void forget_tensor(OMTensorList *list, int64_t from, const OMTensor *tensor) {
    for (int64_t index = from; list && index < list->count; index++)
        if (list->tensors[index] == tensor)
            list->tensors[index] = NULL;
}

void stickler_end_offer(Offer *offer) {
    /* A handler may return one of its inputs, or one tensor twice. */
    OMTensorList *results = offer->results == offer->inputs ? NULL : offer->results;
    for (int64_t index = 0; results && index < results->count; index++) {
        forget_tensor(offer->inputs, 0, results->tensors[index]);
        forget_tensor(results, index + 1, results->tensors[index]);
    }
    stickler_list_free(results);
    stickler_list_free(offer->inputs);
    *offer = (Offer){.device = ""};
}

#define FAIL(call, error, format, ...)                                                             \
    stickler_fail(call, error, "the handler for %s, on partition %" PRId64 ", " format,            \
                  (call)->offer.device, (call)->offer.partition, __VA_ARGS__)

static void wrap_inputs(SticklerCall *call, int64_t count, const SticklerView *view) {
    bool packed = stickler_is_packed_list(call->outputs);
    OMTensorList *inputs = call->offer.inputs = stickler_list_allocate(count, packed);
    bool is_whole = inputs != NULL;
    for (int64_t index = 0; is_whole && index < count; index++) {
        inputs->tensors[index] =
            stickler_tensor_over(view->data, view->type, view->rank, view->dims, packed);
        is_whole = inputs->tensors[index] != NULL;
        view = (const SticklerView *)(view->dims + view->rank);
    }
    if (!is_whole)
        stickler_fail(call, ENOMEM, "out of memory for the inputs of a handler");
}

void stickler_name_offer(SticklerCall *call, const char *nodes) {
    call->offered_nodes = nodes;
}

int64_t stickler_offer(SticklerCall *call, const char *device, int64_t position, int64_t partition,
                       int64_t input_count, int64_t result_count, const SticklerView *inputs) {
    Offer *offer = &call->offer;
    stickler_end_offer(offer);
    if (!handlers[position].run)
        return 0;
    *offer = (Offer){.device = device, .partition = partition};
    wrap_inputs(call, input_count, inputs);
    stickler_begin_step(call);
    SticklerAnswer answer =
        handlers[position].run(handlers[position].user, partition, offer->inputs, &offer->results);
    const char *nodes = answer == STICKLER_HANDLED ? call->offered_nodes : NULL;
    stickler_end_device_step(call, (Step){device, "handler", nodes}, device);
    if (answer == STICKLER_DECLINED)
        return 0;
    if (answer != STICKLER_HANDLED)
        FAIL(call, EIO, "failed with status %d", (int)answer);
    int64_t count = offer->results ? offer->results->count : 0;
    if (count != result_count)
        FAIL(call, EINVAL, "gave %" PRId64 " results, expected %" PRId64, count, result_count);
    return 1;
}

static OMTensor result_of_rank(SticklerCall *call, int64_t index, int64_t rank) {
    const OMTensorList *results = call->offer.results;
    if (!results || index >= results->count || !results->tensors[index])
        FAIL(call, EINVAL, "gave no result %" PRId64, index);
    OMTensor result = stickler_tensor_fields(results->tensors[index]);
    if (result.rank != rank)
        FAIL(call, EINVAL, "gave result %" PRId64 " the shape %s, expected rank %" PRId64, index,
             stickler_dims_text(result.rank, result.shape).text, rank);
    return result;
}

int64_t stickler_offered_size(SticklerCall *call, int64_t index, int64_t rank, int64_t axis) {
    OMTensor result = result_of_rank(call, index, rank);
    if (result.shape[axis] < 0)
        FAIL(call, EINVAL, "gave result %" PRId64 " a negative size", index);
    return result.shape[axis];
}

void stickler_take_result(SticklerCall *call, int64_t index, const SticklerView *to) {
    OMTensor result = result_of_rank(call, index, to->rank);
    if (result.type != to->type)
        FAIL(call, EINVAL, "gave result %" PRId64 " the type %s, expected %s", index,
             stickler_type_name(result.type), stickler_type_name(to->type));
    if (memcmp(result.shape, to->dims, to->rank * sizeof *to->dims) != 0)
        FAIL(call, EINVAL, "gave result %" PRId64 " the shape %s, expected %s", index,
             stickler_dims_text(to->rank, result.shape).text,
             stickler_dims_text(to->rank, to->dims).text);
    int64_t element_bytes = stickler_type_bytes(to->type);
    if (stickler_shape_bytes(element_bytes, to->rank, to->dims) == 0)
        return;
    if (!result.data)
        FAIL(call, EINVAL, "gave result %" PRId64 " no data", index);
    stickler_gather(to->data, result.data, element_bytes, to->rank, to->dims, result.strides);
}
