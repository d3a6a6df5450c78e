/* The ops that read or make the text of strings. Each has MLIR's C interface for memrefs. It
 * overwrites its first argument, which is a dense list of 64-bit words, and returns that. Its
 * second, `node`, is the code of the node's description. */
#define _GNU_SOURCE
#include "old_glibc.h"

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "call.h"

typedef struct {
    int64_t *allocated, *words;
    int64_t offset, count, stride;
} List;

typedef struct {
    /* The op's further arguments. */
    const int64_t *suffixes;
    bool is_unsigned, to_upper;
    int64_t delimiter, most_splits, width;

    Texts *texts;
    bool lacks_memory;
    /* What is wrong with the latest string. */
    const char *fault;
} Work;

/* Gives the word that replaces `*word`. */
typedef int64_t (*Operation)(Work *work, int64_t *word);

static const char *text_of(const Work *work, int64_t code) {
    const char *text = stickler_code_text(work->texts, code);
    return text ? text : "";
}

/* Frees `text`, which is NULL if there was no memory for it. */
static int64_t code_of(Work *work, char *text) {
    int64_t code = text ? stickler_copied_text_code(work->texts, text) : -1;
    work->lacks_memory |= code < 0;
    free(text);
    return code;
}

__attribute__((format(printf, 2, 3))) static int64_t formatted(Work *work, const char *format,
                                                               ...) {
    char *text;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    return code_of(work, length < 0 ? NULL : text);
}

/* The host's locale must not change a model's results, so the thread has another meanwhile. */
static void apply(Operation operation, Work work, const char *locale, List *result,
                  const List *list, int64_t node) {
    SticklerCall *call = stickler_running_call();
    work.texts = &call->texts;
    locale_t own = newlocale(LC_CTYPE_MASK, locale, (locale_t)0);
    if (!own)
        stickler_fail(call, EPERM, "%s: this machine lacks the locale %s", text_of(&work, node),
                      locale);
    locale_t hosts = uselocale(own);
    int64_t latest = 0, step = work.width > 0 ? work.width : 1;
    for (int64_t index = 0; index < list->count && !work.fault && !work.lacks_memory;
         index += step) {
        latest = list->words[index];
        list->words[index] = operation(&work, &list->words[index]);
    }
    uselocale(hosts);
    freelocale(own);
    if (work.lacks_memory)
        stickler_fail(call, ENOMEM, "%s: out of memory for a string", text_of(&work, node));
    if (work.fault)
        stickler_fail(call, EINVAL, "%s: the string \"%.100s\" %s", text_of(&work, node),
                      text_of(&work, latest), work.fault);
    *result = *list;
}

static int64_t concat(Work *work, int64_t *word) {
    return formatted(work, "%s%s", text_of(work, *word), text_of(work, *work->suffixes++));
}

void _mlir_ciface_stickler_concat_strings(List *result, List *list, int64_t node, List *suffixes) {
    apply(concat, (Work){.suffixes = suffixes->words}, "C", result, list, node);
}

static int64_t print_integer(Work *work, int64_t *word) {
    return work->is_unsigned ? formatted(work, "%" PRIu64, (uint64_t)*word)
                             : formatted(work, "%" PRId64, *word);
}

void _mlir_ciface_stickler_print_integers(List *result, List *list, int64_t node,
                                          int64_t is_unsigned) {
    apply(print_integer, (Work){.is_unsigned = is_unsigned}, "C", result, list, node);
}

/* As ONNX Runtime spells them. */
static int64_t print_float(Work *work, int64_t *word) {
    double value;
    memcpy(&value, word, sizeof value);
    if (isfinite(value))
        return formatted(work, "%.8g", value);
    return formatted(work, "%s", isnan(value) ? "NaN" : value < 0 ? "-INF" : "INF");
}

void _mlir_ciface_stickler_print_floats(List *result, List *list, int64_t node) {
    apply(print_float, (Work){0}, "C", result, list, node);
}

static const char SPACES[] = " \t\n\v\f\r";

static bool is_blank(const char *text) {
    return text[strspn(text, SPACES)] == '\0';
}

/* A fraction is dropped. */
static int64_t parse_integer(Work *work, int64_t *word) {
    const char *text = text_of(work, *word);
    char *end;
    errno = 0;
    int64_t value = work->is_unsigned ? (int64_t)strtoull(text, &end, 10) : strtoll(text, &end, 10);
    if (end == text || !is_blank(*end == '.' ? end + 1 + strspn(end + 1, "0123456789") : end))
        work->fault = "is not an integer";
    else if (errno == ERANGE)
        work->fault = "is past the range of 64 bits";
    return value;
}

void _mlir_ciface_stickler_parse_integers(List *result, List *list, int64_t node,
                                          int64_t is_unsigned) {
    apply(parse_integer, (Work){.is_unsigned = is_unsigned}, "C", result, list, node);
}

static int64_t parse_float(Work *work, int64_t *word) {
    const char *text = text_of(work, *word);
    char *end;
    double value = strtod(text, &end);
    if (end == text || !is_blank(end))
        work->fault = "is not a number";
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

void _mlir_ciface_stickler_parse_floats(List *result, List *list, int64_t node) {
    apply(parse_float, (Work){0}, "C", result, list, node);
}

static int64_t change_case(Work *work, int64_t *word) {
    const char *text = text_of(work, *word);
    size_t left = strlen(text);
    /* No character's other case is over twice as long. */
    char *changed = calloc(2 * left + MB_CUR_MAX, 1), *next = changed;
    while (changed && left > 0) {
        wchar_t character;
        size_t length = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (length > left) {
            work->fault = "is not UTF-8";
            break;
        }
        character = work->to_upper ? towupper(character) : towlower(character);
        next += wcrtomb(next, character, &(mbstate_t){0});
        text += length;
        left -= length;
    }
    return code_of(work, changed);
}

void _mlir_ciface_stickler_change_case(List *result, List *list, int64_t node, int64_t to_upper) {
    apply(change_case, (Work){.to_upper = to_upper}, "C.UTF-8", result, list, node);
}

/* Returns how many parts the string has, and stores their codes unless `parts` is NULL. With no
 * delimiter, runs of spaces divide it, and those at its ends are dropped. */
static int64_t split(Work *work, const char *text, int64_t *parts) {
    const char *delimiter = text_of(work, work->delimiter);
    size_t skipped = strlen(delimiter);
    for (int64_t count = 0;; count++) {
        text += skipped ? 0 : strspn(text, SPACES);
        if (!*text && (!skipped || count == 0))
            return count;
        const char *end = count == work->most_splits ? NULL
                          : skipped                  ? strstr(text, delimiter)
                                                     : strpbrk(text, SPACES);
        size_t length = end ? (size_t)(end - text) : strlen(text);
        while (!skipped && strchr(SPACES, text[length - 1]))
            length--;
        if (parts)
            parts[count] = code_of(work, strndup(text, length));
        if (!end)
            return count + 1;
        text = end + skipped;
    }
}

static int64_t count_parts(Work *work, int64_t *word) {
    return split(work, text_of(work, *word), NULL);
}

void _mlir_ciface_stickler_count_parts(List *result, List *list, int64_t node, int64_t delimiter,
                                       int64_t most_splits) {
    Work work = {.delimiter = delimiter, .most_splits = most_splits};
    apply(count_parts, work, "C", result, list, node);
}

static int64_t list_parts(Work *work, int64_t *row) {
    const char *text = text_of(work, *row);
    memset(row, 0, work->width * sizeof *row);
    split(work, text, row);
    return *row;
}

/* Each string begins a row of `width` words, which is enough for its parts. */
void _mlir_ciface_stickler_list_parts(List *result, List *list, int64_t node, int64_t delimiter,
                                      int64_t most_splits, int64_t width) {
    Work work = {.delimiter = delimiter, .most_splits = most_splits, .width = width};
    apply(list_parts, work, "C", result, list, node);
}
