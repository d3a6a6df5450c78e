#include "guarded_outputs.h"

#include <stdlib.h>
#include <string.h>

void *stickler_guard_output(GuardedOutput **list, void *destination, size_t bytes) {
    GuardedOutput *output = malloc(sizeof *output);
    Pages pages = output ? stickler_pages_map_guarded(bytes) : (Pages){0};
    if (!pages.start) {
        free(output);
        return NULL;
    }
    *output = (GuardedOutput){*list, pages, destination, bytes};
    *list = output;
    return stickler_pages_before_guard(pages, bytes);
}

void stickler_deliver_outputs(GuardedOutput *list) {
    for (GuardedOutput *next; list; list = next) {
        next = list->next;
        void *written = stickler_pages_before_guard(list->pages, list->bytes);
        memcpy(list->destination, written, list->bytes);
        stickler_pages_unmap(&list->pages);
        free(list);
    }
}
