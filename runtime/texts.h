/* Between strings and the codes that generated code knows them by. Equal strings have equal codes.
 */
#ifndef STICKLER_TEXTS_H
#define STICKLER_TEXTS_H

#include <stdint.h>

/* What one call knows. It starts as zeros. */
typedef struct {
    /* The model's own strings, which have the first codes. See stickler_use_texts. */
    const char *characters;
    const int64_t *starts, *sorted;
    int64_t model_count;
    /* The other strings of the inputs and of ops, in a tree for tsearch and by their codes. */
    void *tree;
    const char **others;
    int64_t other_count, other_capacity;
} Texts;

/* The code of `text`, which must outlive `texts`; or -1 if memory runs out. */
int64_t stickler_text_code(Texts *texts, const char *text);

/* The same for a text that may not last. */
int64_t stickler_copied_text_code(Texts *texts, const char *text);

/* NULL if no string has this code. */
const char *stickler_code_text(const Texts *texts, int64_t code);

void stickler_free_texts(Texts *texts);

#endif
