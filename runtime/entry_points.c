#include <string.h>

#include "model.h"

const char *stickler_signature(const char *name, const char *const *entry_points,
                               const char *signature) {
    for (; name && *entry_points; entry_points++)
        if (strcmp(name, *entry_points) == 0)
            return signature;
    return NULL;
}

const char *const *stickler_entry_points(int64_t *count, const char *const *entry_points) {
    if (count)
        for (*count = 0; entry_points[*count];)
            ++*count;
    return entry_points;
}

/* For code that other tools generated. `stickler compile` adds a definition of its own. */
__attribute__((weak)) const char *omCompilationInfo(void) {
    return "{}";
}
