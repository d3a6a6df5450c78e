/* Many calls from four threads, good and bad, give equal results and leave no memory behind.
 *
 * RUN: rm -rf %t && mkdir %t && cd %t && %python %root/examples/demo/make_model.py .
 * DEFINE: %{build} = %cc -I%root/runtime/include %s ./model.so -pthread -o client
 * DEFINE: %{valgrind} = valgrind -q --error-exitcode=1 --leak-check=full --errors-for-leak-kinds=all
 * DEFINE: %{compile} = stickler model.onnx --shapeInformation=0:-1x1x28x28 --shapeInformationUB=0:2x1x28x28
 *
 * Valgrind has no AVX-512.
 * RUN: cpu=$([ "$(uname -m)" != x86_64 ] || echo --mcpu=x86-64-v3)
 * RUN: %{compile} $cpu && %{build} && ./client 2500 && %{valgrind} ./client 3
 * RUN: %{compile} $cpu --config-file %root/examples/demo/config.json
 * RUN: %{build} && ./client 2500 && %{valgrind} ./client 3
 */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <OnnxMlirRuntime.h>

enum { THREADS = 4, SIDE = 28, CLASSES = 10, MOST_IMAGES = 2, SETTLING_CALLS = 100 };

/* The runtime keeps one workspace for each call that ran at once, which can happen late. */
#define ALLOWED_GROWTH_KB 4096

static float images[(MOST_IMAGES + 1) * SIDE * SIDE];
static float expected[MOST_IMAGES * CLASSES];
static int calls_per_thread;

static OMTensorList *call(int64_t count, int64_t side, OM_DATA_TYPE type) {
    int64_t shape[] = {count, 1, side, side};
    OMTensor *input = omTensorCreate(images, shape, 4, type);
    OMTensorList *inputs = omTensorListCreate(&input, 1);
    OMTensorList *outputs = run_main_graph(inputs);
    int error = errno;
    omTensorListDestroy(inputs);
    errno = error;
    return outputs;
}

static void *data_of(OMTensorList *outputs) {
    assert(outputs);
    return omTensorGetDataPtr(omTensorListGetOmtByIndex(outputs, 0));
}

static void *make_calls(void *unused) {
    for (int number = 0; number < calls_per_thread; number++) {
        OMTensorList *outputs = call(MOST_IMAGES, SIDE, ONNX_TYPE_FLOAT);
        assert(memcmp(data_of(outputs), expected, sizeof expected) == 0);
        omTensorListDestroy(outputs);
        assert(!call(1, SIDE - 1, ONNX_TYPE_FLOAT) && errno == EINVAL);
        assert(!call(1, SIDE, ONNX_TYPE_INT32) && errno == EINVAL);
        assert(!call(MOST_IMAGES + 1, SIDE, ONNX_TYPE_FLOAT) && errno == EINVAL);
    }
    return unused;
}

static void call_from_threads(int calls) {
    pthread_t threads[THREADS];
    calls_per_thread = calls;
    for (int index = 0; index < THREADS; index++)
        assert(pthread_create(&threads[index], NULL, make_calls, NULL) == 0);
    for (int index = 0; index < THREADS; index++)
        pthread_join(threads[index], NULL);
}

static long resident_kb(void) {
    long kb = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; fgets(line, sizeof line, status);)
        sscanf(line, "VmRSS: %ld", &kb);
    fclose(status);
    assert(kb > 0);
    return kb;
}

int main(int count, char **words) {
    assert(count == 2);
    sticklerPrintErrors(0);
    for (size_t index = 0; index < sizeof images / sizeof *images; index++)
        images[index] = (float)(index * 37 % 101) / 101;
    OMTensorList *outputs = call(MOST_IMAGES, SIDE, ONNX_TYPE_FLOAT);
    memcpy(expected, data_of(outputs), sizeof expected);
    omTensorListDestroy(outputs);

    int calls = atoi(words[1]);
    call_from_threads(calls < SETTLING_CALLS ? calls : SETTLING_CALLS);
    if (calls > SETTLING_CALLS) {
        long before = resident_kb();
        call_from_threads(calls);
        printf("%d calls: %ld KB, then %ld KB\n", THREADS * calls, before, resident_kb());
        assert(resident_kb() - before < ALLOWED_GROWTH_KB);
    }
}
