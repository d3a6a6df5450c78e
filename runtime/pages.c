#define _GNU_SOURCE
#include "pages.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE_BYTES = 2 << 20 };

static size_t round_up(size_t value, size_t step) {
    return (value + step - 1) / step * step;
}

void stickler_prefer_huge_pages(void *start, size_t bytes) {
    uintptr_t first = round_up((uintptr_t)start, HUGE_PAGE_BYTES);
    uintptr_t last = ((uintptr_t)start + bytes) / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES;
    if (first < last)
        madvise((void *)first, last - first, MADV_HUGEPAGE);
}

Pages stickler_pages_map(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t alignment = bytes >= HUGE_PAGE_BYTES / 2 ? HUGE_PAGE_BYTES : page;
    size_t slack = alignment - page;
    bytes = round_up(bytes, alignment);
    char *mapping =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return (Pages){0};
    size_t before = -(uintptr_t)mapping % alignment;
    if (before > 0)
        munmap(mapping, before);
    if (before < slack)
        munmap(mapping + before + bytes, slack - before);
    stickler_prefer_huge_pages(mapping + before, bytes);
    return (Pages){mapping + before, bytes};
}

Pages stickler_pages_map_sparse(size_t bytes) {
    void *mapping = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return (Pages){0};
    madvise(mapping, bytes, MADV_NOHUGEPAGE);
    return (Pages){mapping, bytes};
}

void stickler_pages_unmap(Pages *pages) {
    if (pages->start)
        munmap(pages->start, pages->bytes);
    *pages = (Pages){0};
}

static bool guards_wanted;

__attribute__((constructor)) static void read_guard_setting(void) {
    const char *setting = getenv("STICKLER_GUARD_PAGES");
    guards_wanted = setting && strcmp(setting, "1") == 0;
}

bool stickler_guards_pages(void) {
    return guards_wanted;
}

Pages stickler_pages_map_guarded(size_t bytes) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    Pages pages = stickler_pages_map(round_up(bytes, page) + page);
    if (pages.start && mprotect(stickler_pages_before_guard(pages, 0), page, PROT_NONE) != 0)
        stickler_pages_unmap(&pages);
    if (pages.start)
        memset(stickler_pages_before_guard(pages, bytes), 0xff, bytes);
    return pages;
}

void *stickler_pages_before_guard(Pages pages, size_t bytes) {
    return (char *)pages.start + pages.bytes - (size_t)sysconf(_SC_PAGESIZE) - bytes;
}
