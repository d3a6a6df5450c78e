/* Turns what zDNN says about the machine and its ops into failures of the call. */
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>

#include "../call.h"
#include "nnpa.h"
#include "sticks.h"

enum { Z16_VERSION = 0x010001, Z17_VERSION = 0x010101 };

static int machine_level;

static void find_machine_level(void) {
    zdnn_init();
    if (zdnn_is_nnpa_installed() && zdnn_is_version_runnable(Z16_VERSION))
        machine_level = zdnn_is_version_runnable(Z17_VERSION) ? 17 : 16;
}

void stickler_nnpa_require(SticklerCall *call, int64_t level) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_machine_level);
#ifdef STICKLER_LIBZDNN
    call->nnpa = "hardware";
#else
    call->nnpa = "emulated";
#endif
    if (machine_level < level)
        stickler_fail(call, EPERM,
                      "the model needs the NNPA of a z%" PRId64 ", but zDNN finds %s here", level,
                      machine_level == 0 ? "none" : "that of a z16");
}

void stickler_nnpa_use_cpu_path(SticklerNnpaTensor *tensors, int64_t count) {
    for (int64_t index = 0; index < count; index++)
        tensors[index].ztensor.reserved2[CPU_PATH_MARK] = true;
}

int64_t stickler_nnpa_takes(SticklerNnpaTensor *tensors, int64_t count, int64_t largest_side) {
    const zdnn_tensor_desc *first = &tensors[0].transformed;
    bool takes = largest_side == 0 || (first->dim3 <= largest_side && first->dim2 <= largest_side);
    for (int64_t index = 0; index < count; index++) {
        Sticks sticks = stickler_sticks(&tensors[index].transformed, NULL);
        takes &= stickler_sticks_limit(&sticks, machine_level) == ZDNN_OK;
    }
    if (!takes)
        stickler_nnpa_use_cpu_path(tensors, count);
    return takes;
}

int64_t stickler_nnpa_needs_redo(SticklerNnpaTensor *tensors, int64_t count, int64_t status) {
    /* An RNN's products for all steps can be too large, although each of its tensors fits. */
    bool needs_redo = status == ZDNN_ELEMENT_RANGE_VIOLATION || status == ZDNN_EXCEEDS_MTS;
    if (needs_redo)
        stickler_nnpa_use_cpu_path(tensors, count);
    return needs_redo;
}

static const char *status_name(uint32_t status) {
#define NAME_CASE(name, value)                                                                     \
    case value:                                                                                    \
        return #name;
    switch (status) { ZDNN_STATUSES(NAME_CASE) }
#undef NAME_CASE
    return "an unknown status";
}

/* The ops that follow inherit the NaNs, so only a call's first violation shows their source. */
static void warn_of_range(SticklerCall *call, const char *op, const char *nodes) {
    if (!call->has_left_nnpa_range)
        stickler_warn(call,
                      "node '%s': %s met a NaN or a value beyond NNPA's range of 8.6e9, so its "
                      "result has NaNs",
                      nodes, op);
    call->has_left_nnpa_range = true;
}

void stickler_nnpa_check(SticklerCall *call, int64_t status, const char *op, const char *nodes) {
    uint32_t code = (uint32_t)status;
    bool outside_limits = code == ZDNN_EXCEEDS_MDIS || code == ZDNN_EXCEEDS_MTS;
    if (code == ZDNN_ELEMENT_RANGE_VIOLATION)
        warn_of_range(call, op, nodes);
    else if (code != ZDNN_OK)
        stickler_fail(call, code == ZDNN_ALLOCATION_FAILURE ? ENOMEM : EINVAL,
                      "node '%s': %s failed with %s (0x%x)%s", nodes, op, status_name(code), code,
                      outside_limits ? ": a tensor is empty or too large for NNPA" : "");
    stickler_end_device_step(call, (Step){"nnpa", op, nodes}, nodes);
}
