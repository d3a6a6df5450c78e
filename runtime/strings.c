/* What a model with strings runs before and after its body. */
#define _GNU_SOURCE
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "call.h"
#include "packed.h"
#include "tensor.h"

void stickler_use_texts(SticklerCall *call, const char *characters, const int64_t *starts,
                        const int64_t *sorted, int64_t count) {
    call->texts =
        (Texts){.characters = characters, .starts = starts, .sorted = sorted, .model_count = count};
}

/* The text follows the pointers in one allocation, so that whoever frees the data frees it too. */
static OMTensor *spell(SticklerCall *call, OMTensor coded) {
    const int64_t *codes = coded.data;
    int64_t count = stickler_shape_bytes(1, coded.rank, coded.shape);
    size_t text_bytes = 0;
    for (int64_t index = 0; index < count; index++) {
        const char *text = stickler_code_text(&call->texts, codes[index]);
        if (!text)
            stickler_fail(call, EFAULT, "compiler bug: no string has code %" PRId64, codes[index]);
        text_bytes += strlen(text) + 1;
    }
    OMTensor *spelled =
        stickler_tensor_allocate_with_room(ONNX_TYPE_STRING, coded.rank, coded.shape,
                                           stickler_is_packed_list(call->outputs), text_bytes);
    if (!spelled)
        stickler_fail(call, ENOMEM, "out of memory for %zu bytes of strings", text_bytes);
    char **strings = stickler_tensor_fields(spelled).data, *next = (char *)(strings + count);
    for (int64_t index = 0; index < count; index++) {
        strings[index] = next;
        next = stpcpy(next, stickler_code_text(&call->texts, codes[index])) + 1;
    }
    call->output_bytes += text_bytes;
    return spelled;
}

void stickler_spell_outputs(SticklerCall *call) {
    stickler_deliver_outputs(call->guarded_outputs);
    call->guarded_outputs = NULL;
    for (int64_t index = 0; index < call->outputs->count; index++) {
        OMTensor *output = call->outputs->tensors[index];
        OMTensor fields = stickler_tensor_fields(output);
        if (fields.type == ONNX_TYPE_STRING) {
            call->outputs->tensors[index] = spell(call, fields);
            stickler_tensor_free(output);
        }
    }
}
