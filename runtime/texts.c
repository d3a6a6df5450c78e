#define _GNU_SOURCE
#include "texts.h"

#include <search.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    int64_t code;
    char copy[];
} Entry;

static int64_t find_in_model(const Texts *texts, const char *text) {
    for (int64_t low = 0, high = texts->model_count; low < high;) {
        int64_t middle = (low + high) / 2, code = texts->sorted[middle];
        int order = strcmp(text, texts->characters + texts->starts[code]);
        if (order == 0)
            return code;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return -1;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const Entry *)a)->text, ((const Entry *)b)->text);
}

static bool make_room(Texts *texts) {
    if (texts->other_count < texts->other_capacity)
        return true;
    int64_t capacity = 2 * texts->other_capacity + 16;
    const char **others = realloc(texts->others, capacity * sizeof *others);
    if (!others)
        return false;
    texts->others = others;
    texts->other_capacity = capacity;
    return true;
}

/* A balanced tree, unlike a hash table, has no inputs that make it slow. */
static int64_t code_of(Texts *texts, const char *text, bool copies) {
    int64_t code = find_in_model(texts, text);
    if (code >= 0)
        return code;
    size_t bytes = sizeof(Entry) + (copies ? strlen(text) + 1 : 0);
    Entry *entry = make_room(texts) ? malloc(bytes) : NULL;
    if (!entry)
        return -1;
    entry->text = copies ? strcpy(entry->copy, text) : text;
    entry->code = texts->model_count + texts->other_count;
    Entry *const *found = tsearch(entry, &texts->tree, compare_entries);
    if (found && *found == entry)
        texts->others[texts->other_count++] = entry->text;
    else
        free(entry);
    return found ? (*found)->code : -1;
}

int64_t stickler_text_code(Texts *texts, const char *text) {
    return code_of(texts, text, false);
}

int64_t stickler_copied_text_code(Texts *texts, const char *text) {
    return code_of(texts, text, true);
}

const char *stickler_code_text(const Texts *texts, int64_t code) {
    if (code < 0 || code >= texts->model_count + texts->other_count)
        return NULL;
    return code < texts->model_count ? texts->characters + texts->starts[code]
                                     : texts->others[code - texts->model_count];
}

void stickler_free_texts(Texts *texts) {
    tdestroy(texts->tree, free);
    free(texts->others);
}
