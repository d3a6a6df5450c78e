// The memory of a destroyed output serves the next call, and is still the client's to free.
// RUN: %cc -O1 -I%root/runtime %s %root/runtime/*.c -lm -lpthread -o %t && %t

#include <assert.h>
#include <string.h>
#include <sys/resource.h>

#include "model.h"

enum { OUTPUTS = 20, PAGE_BYTES = 4096 };

static int64_t length = 50 * PAGE_BYTES;

static void body(SticklerCall *call) {
    for (int index = 0; index < OUTPUTS; index++)
        memset(stickler_output(call, index, ONNX_TYPE_UINT8, 1, &length), index, length);
}

static OMTensorList *run(void) {
    OMTensorList *outputs = stickler_invoke(NULL, body, 0, OUTPUTS, 0, "");
    for (int index = 0; index < OUTPUTS; index++) {
        const char *data = omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, index));
        assert(data[0] == index && data[length - 1] == index);
    }
    return outputs;
}

static long page_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_minflt;
}

int main(void) {
    omTensorListDestroy(run());
    long before = page_faults();
    for (int step = 0; step < 10; step++, length += 100)
        omTensorListDestroy(run());
    assert(page_faults() - before < OUTPUTS * length / PAGE_BYTES);

    OMTensorList *outputs = run();
    OMTensor *taken = omTensorListGetOmtByIndex(outputs, 0);
    omTensorSetOwning(taken, 0);
    free(omTensorGetAllocatedPtr(taken));
    omTensorListDestroy(outputs);

    for (length = 1 << 20; length > 0; length /= 3)
        omTensorListDestroy(run());
}
