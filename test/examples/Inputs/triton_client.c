/* Calls libraries as onnx-mlir's backend for Triton does: the same symbols, prototypes, order and
 * ownership. It uses no header of Stickler's.
 *
 * Usage: client SKEW LIBRARY BATCH [LIBRARY BATCH ...]
 *
 * A batch file, which triton_repository.py writes, holds the inputs and the expected outputs. With
 * no outputs, the call must fail. The inputs lie SKEW bytes past an aligned address. */
#define _GNU_SOURCE
#undef NDEBUG
#include <assert.h>
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_MODELS = 8, MOST_TENSORS = 16, MOST_AXES = 4, INSTANCES = 2, CALLS = 20 };
static const char ENTRY[] = "run_main_graph";

typedef struct Tensor Tensor;
typedef struct List List;
typedef enum { FLOAT = 1 } Type;

typedef struct {
    struct {
        int64_t type, rank, shape[MOST_AXES], bytes;
    } header;
    char *data;
} Array;

typedef struct {
    int64_t count;
    Array items[MOST_TENSORS];
} Arrays;

typedef struct {
    const char *path;
    void *library;
    Arrays inputs, expected;
    const char *const *(*omQueryEntryPoints)(int64_t *);
    const char *(*omInputSignature)(const char *);
    const char *(*omOutputSignature)(const char *);
    List *(*run_main_graph)(List *);
    Tensor *(*omTensorCreate)(void *, int64_t *, int64_t, Type);
    List *(*omTensorListCreate)(Tensor **, int); /* The header's count is an int64_t. */
    Tensor *(*omTensorListGetOmtByIndex)(List *, int64_t);
    void *(*omTensorGetDataPtr)(Tensor *);
    int64_t (*omTensorGetRank)(Tensor *);
    int64_t *(*omTensorGetShape)(Tensor *);
    Type (*omTensorGetDataType)(Tensor *);
    int64_t (*omTensorListGetSize)(List *);
    void (*omTensorListDestroy)(List *);
    void (*omTensorDestroy)(Tensor *); /* Required, though never called. */
} Model;

static size_t skew;

static void read_arrays(FILE *file, Arrays *arrays) {
    assert(fread(&arrays->count, sizeof arrays->count, 1, file) == 1);
    assert(arrays->count <= MOST_TENSORS);
    for (Array *array = arrays->items; array < arrays->items + arrays->count; array++) {
        assert(fread(&array->header, sizeof array->header, 1, file) == 1);
        array->data = malloc(array->header.bytes);
        assert(fread(array->data, array->header.bytes, 1, file) == 1);
    }
}

static void read_batch(Model *model, const char *path) {
    FILE *file = fopen(path, "rb");
    assert(file);
    read_arrays(file, &model->inputs);
    read_arrays(file, &model->expected);
    fclose(file);
}

#define FIND(name) assert((model->name = dlsym(model->library, #name)))

/* Prints the signatures on one line. */
static void load(Model *model) {
    model->library = dlopen(model->path, RTLD_LAZY);
    assert(model->library);
    FIND(omQueryEntryPoints);
    FIND(omInputSignature);
    FIND(omOutputSignature);

    int64_t count, index = 0;
    const char *const *names = model->omQueryEntryPoints(&count);
    while (index < count && strcmp(names[index], ENTRY) != 0)
        index++;
    assert(index < count);
    printf("{\"input\": %s, ", model->omInputSignature(names[index]));
    printf("\"output\": %s}\n", model->omOutputSignature(names[index]));

    FIND(run_main_graph);
    FIND(omTensorCreate);
    FIND(omTensorListCreate);
    FIND(omTensorListGetOmtByIndex);
    FIND(omTensorGetDataPtr);
    FIND(omTensorGetRank);
    FIND(omTensorGetShape);
    FIND(omTensorGetDataType);
    FIND(omTensorListGetSize);
    FIND(omTensorListDestroy);
    FIND(omTensorDestroy);
}

/* The shape does not outlive this call, and the data stays the server's. */
static Tensor *wrap(const Model *model, const Array *array, char *data) {
    int64_t *shape = malloc(sizeof array->header.shape);
    memcpy(shape, array->header.shape, sizeof array->header.shape);
    Tensor *tensor = model->omTensorCreate(data, shape, array->header.rank, array->header.type);
    free(shape);
    return tensor;
}

/* The server reads an output as dense data, and never asks for its strides. */
static void compare(const Model *model, Tensor *output, const Array *expected) {
    assert(model->omTensorGetDataType(output) == expected->header.type);
    assert(model->omTensorGetRank(output) == expected->header.rank);
    size_t shape_bytes = expected->header.rank * sizeof(int64_t);
    assert(memcmp(model->omTensorGetShape(output), expected->header.shape, shape_bytes) == 0);
    const void *data = model->omTensorGetDataPtr(output);
    if (expected->header.type != FLOAT) {
        assert(memcmp(data, expected->data, expected->header.bytes) == 0);
        return;
    }
    const float *found = data, *wanted = (const float *)expected->data;
    for (size_t index = 0; index < expected->header.bytes / sizeof(float); index++)
        assert(fabsf(found[index] - wanted[index]) <= 1e-5f);
}

static void execute(const Model *model) {
    char *buffers[MOST_TENSORS];
    Tensor *tensors[MOST_TENSORS];
    for (int64_t index = 0; index < model->inputs.count; index++) {
        const Array *array = &model->inputs.items[index];
        buffers[index] = malloc(skew + array->header.bytes);
        memcpy(buffers[index] + skew, array->data, array->header.bytes);
        tensors[index] = wrap(model, array, buffers[index] + skew);
    }
    /* The array is on the stack, so destroying the list must free the tensors but not the array. */
    List *inputs = model->omTensorListCreate(tensors, (int)model->inputs.count);
    List *outputs = model->run_main_graph(inputs);
    model->omTensorListDestroy(inputs);

    /* After a failure the backend carries on with the null list, and destroys it twice. */
    assert((outputs == NULL) == (model->expected.count == 0));
    assert(model->omTensorListGetSize(outputs) == model->expected.count);
    if (!outputs)
        model->omTensorListDestroy(outputs);
    for (int64_t index = 0; index < model->expected.count; index++)
        compare(model, model->omTensorListGetOmtByIndex(outputs, index),
                &model->expected.items[index]);
    model->omTensorListDestroy(outputs);

    for (int64_t index = 0; index < model->inputs.count; index++) {
        const Array *array = &model->inputs.items[index];
        assert(memcmp(buffers[index] + skew, array->data, array->header.bytes) == 0);
        free(buffers[index]);
    }
}

static void *run_instance(void *model) {
    for (int call = 0; call < CALLS; call++)
        execute(model);
    return NULL;
}

/* The instances of a model are threads that share one library. */
static void serve(Model *models, int count) {
    pthread_t threads[MOST_MODELS * INSTANCES];
    for (int index = 0; index < count * INSTANCES; index++)
        assert(pthread_create(&threads[index], NULL, run_instance, &models[index % count]) == 0);
    for (int index = 0; index < count * INSTANCES; index++)
        assert(pthread_join(threads[index], NULL) == 0);
}

static void unload(Model *model) {
    assert(dlclose(model->library) == 0);
    /* If it stayed loaded, a new file at that path would never be read. */
    assert(!dlopen(model->path, RTLD_LAZY | RTLD_NOLOAD));
    for (int64_t index = 0; index < model->inputs.count; index++)
        free(model->inputs.items[index].data);
    for (int64_t index = 0; index < model->expected.count; index++)
        free(model->expected.items[index].data);
}

int main(int word_count, char **words) {
    Model models[MOST_MODELS];
    int count = word_count / 2 - 1;
    assert(word_count % 2 == 0 && count > 0 && count <= MOST_MODELS);
    skew = atoi(words[1]);
    for (int index = 0; index < count; index++) {
        models[index].path = words[2 + 2 * index];
        read_batch(&models[index], words[3 + 2 * index]);
        load(&models[index]);
    }
    /* Unloading one must not harm the others. */
    for (int first = 0; first < count; first++) {
        serve(models + first, count - first);
        unload(&models[first]);
    }
}
