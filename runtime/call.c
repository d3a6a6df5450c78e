/* The life of a call: its start, its memory and its failure. */
#define _GNU_SOURCE
#include "call.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "clock.h"
#include "cpu_features.h"
#include "packed.h"
#include "profile.h"
#include "recycling.h"
#include "tensor.h"

static _Thread_local char last_error[1024];
static atomic_bool print_errors = true;

const char *sticklerLastError(void) {
    return last_error;
}

void sticklerPrintErrors(int enabled) {
    print_errors = enabled != 0;
}

bool stickler_prints_errors(void) {
    return print_errors;
}

static void set_last_error(const char *format, va_list values) {
    vsnprintf(last_error, sizeof last_error, format, values);
    if (print_errors)
        fprintf(stderr, "error: %s\n", last_error);
}

void stickler_report(int error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_last_error(format, values);
    va_end(values);
    errno = error;
}

void stickler_fail(SticklerCall *call, int error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    set_last_error(format, values);
    va_end(values);
    call->error = error;
    longjmp(call->on_failure, 1);
}

void stickler_check(SticklerCall *call, int64_t holds, const char *message) {
    if (!holds)
        stickler_fail(call, EINVAL, "%s", message);
}

void stickler_check_sizes(SticklerCall *call, int64_t holds, const char *message,
                          const int64_t *sizes) {
    if (holds)
        return;
    char text[sizeof last_error + sizeof "-9223372036854775808"];
    size_t length = 0;
    for (; *message && length < sizeof last_error; message++) {
        if (*message == STICKLER_SIZE_MARK)
            length += snprintf(text + length, sizeof text - length, "%" PRId64, *sizes++);
        else
            text[length++] = *message;
    }
    stickler_fail(call, EINVAL, "%.*s", (int)length, text);
}

static void require_cpu(SticklerCall *call, const char *features) {
    /* Asking the CPU traps to the hypervisor in a virtual machine, so ask once. */
    static const char *_Atomic satisfied;
    if (!features || features == satisfied)
        return;
    const char *missing = stickler_missing_cpu_feature(features);
    if (missing)
        stickler_fail(call, EPERM,
                      "this CPU lacks %s, which the model was compiled to use; recompile it here, "
                      "or for an older CPU",
                      missing);
    satisfied = features;
}

static void require_inputs(SticklerCall *call, int64_t expected) {
    int64_t count = call->inputs ? call->inputs->count : 0;
    if (count != expected)
        stickler_fail(call, EINVAL, "the number of inputs is %" PRId64 ", expected %" PRId64, count,
                      expected);
    for (int64_t index = 0; index < count; index++)
        if (!call->inputs->tensors[index])
            stickler_fail(call, EINVAL, "input %" PRId64 " is null, expected a tensor", index);
}

/* Apart from stickler_run_model, so that `call` is not a local that longjmp may leave stale. */
__attribute__((noinline)) static bool run_body(SticklerCall *call, const Model *model) {
    if (setjmp(call->on_failure))
        return false;
    require_cpu(call, model->cpu_features);
    require_inputs(call, model->input_count);
    if (!call->outputs || !call->workspace)
        stickler_fail(call, ENOMEM, "out of memory at the start of the call");
    stickler_begin_step(call);
    model->body(call);
    if (call->caches)
        stickler_caches_check(call);
    for (int64_t index = 0; index < call->outputs->count; index++)
        if (!call->outputs->tensors[index])
            stickler_fail(call, EFAULT, "compiler bug: output %" PRId64 " was not made", index);
    return true;
}

OMTensorList *stickler_invoke(OMTensorList *inputs, void (*body)(SticklerCall *),
                              int64_t input_count, int64_t output_count, int64_t slot_count,
                              const char *cpu_features) {
    Model model = {body, input_count, output_count, slot_count, cpu_features};
    return stickler_run_model(&model, inputs, NULL);
}

OMTensorList *stickler_run_model(const Model *model, OMTensorList *inputs, Caches *caches) {
    int64_t start = stickler_writes_profile() ? monotonic_nanoseconds() : 0;
    SticklerCall call = {
        .inputs = inputs,
        .outputs = stickler_list_allocate(model->output_count, stickler_answers_packed(inputs)),
        .offer.device = "",
        .workspace = stickler_workspace_acquire(model->slot_count),
        .caches = caches,
        .is_tallied = stickler_writes_profile()};
    last_error[0] = '\0';
    stickler_forget_warnings();
    stickler_begin_draws(&call);
    bool succeeded = run_body(&call, model);
    stickler_end_draws(&call);
    if (caches)
        stickler_caches_end_call(caches, succeeded);
    stickler_end_offer(&call.offer);
    stickler_free_texts(&call.texts);
    stickler_free_input_copies(&call);
    stickler_deliver_outputs(call.guarded_outputs);
    if (call.workspace)
        stickler_workspace_release(call.workspace);
    stickler_reset_recycling(succeeded ? call.output_bytes : 0);
    if (call.is_tallied) {
        if (succeeded)
            stickler_add_to_profile(&call, monotonic_nanoseconds() - start);
        stickler_tally_clear(&call.tally);
    }
    if (succeeded)
        return call.outputs;
    stickler_list_free(call.outputs);
    errno = call.error;
    return NULL;
}

static int64_t checked_bytes(SticklerCall *call, int64_t element_bytes, int64_t rank,
                             const int64_t *dims) {
    int64_t bytes = stickler_shape_bytes(element_bytes, rank, dims);
    if (bytes < 0)
        stickler_fail(call, EINVAL, "the inputs lead to a tensor of shape %s, which is invalid",
                      stickler_dims_text(rank, dims).text);
    return bytes;
}

static _Noreturn void fail_to_allocate(SticklerCall *call, int64_t bytes, int64_t rank,
                                       const int64_t *dims) {
    stickler_fail(call, ENOMEM, "out of memory for a tensor of shape %s (%" PRId64 " bytes)",
                  stickler_dims_text(rank, dims).text, bytes);
}

void *stickler_output(SticklerCall *call, int64_t index, int64_t type, int64_t rank,
                      const int64_t *dims) {
    if (index < 0 || index >= call->outputs->count || call->outputs->tensors[index] ||
        stickler_type_bytes(type) == 0)
        stickler_fail(call, EFAULT, "compiler bug: no output %" PRId64 " of type %" PRId64, index,
                      type);
    int64_t bytes = checked_bytes(call, stickler_type_bytes(type), rank, dims);
    OMTensor *tensor =
        stickler_tensor_allocate(type, rank, dims, stickler_is_packed_list(call->outputs));
    if (!tensor)
        fail_to_allocate(call, bytes, rank, dims);
    call->outputs->tensors[index] = tensor;
    call->output_bytes += bytes;
    void *data = stickler_tensor_fields(tensor).data;
    if (stickler_guards_pages())
        data = stickler_guard_output(&call->guarded_outputs, data, bytes);
    if (!data)
        fail_to_allocate(call, bytes, rank, dims);
    return data;
}

void *stickler_buffer(SticklerCall *call, int64_t slot, int64_t element_bytes, int64_t rank,
                      const int64_t *dims) {
    if (slot < 0 || slot >= call->workspace->slot_count)
        stickler_fail(call, EFAULT, "compiler bug: no slot %" PRId64, slot);
    int64_t bytes = checked_bytes(call, element_bytes, rank, dims);
    void *data = stickler_workspace_slot(call->workspace, slot, bytes);
    if (!data)
        fail_to_allocate(call, bytes, rank, dims);
    return data;
}
