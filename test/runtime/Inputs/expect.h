/* What the C tests share. */
#define _GNU_SOURCE
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../../runtime/model.h"

/* The emulator reads this. It is not const here, so that a test can choose it as it starts. */
int32_t stickler_nnpa_level = 17;

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: expected %s; the last error was '%s'\n", __FILE__, __LINE__,   \
                    #condition, sticklerLastError());                                              \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define DIMS(...) ((const int64_t[]){__VA_ARGS__})

#define EXPECT_FAILURE(result, error, message)                                                     \
    do {                                                                                           \
        EXPECT((result) == NULL && errno == (error));                                              \
        EXPECT(strstr(sticklerLastError(), message));                                              \
    } while (0)

/* Runs a body that has no inputs or outputs. */
static inline OMTensorList *invoke(void (*body)(SticklerCall *)) {
    return stickler_invoke(NULL, body, 0, 0, 16, "");
}

static inline void run(void (*body)(SticklerCall *)) {
    OMTensorList *outputs = invoke(body);
    EXPECT(outputs);
    omTensorListDestroy(outputs);
}
