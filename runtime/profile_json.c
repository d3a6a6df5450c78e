#define _GNU_SOURCE
#include "profile_json.h"

#include <inttypes.h>
#include <locale.h>
#include <string.h>

#include "cpu_features.h"
#include "thread_count.h"

static void print_character(FILE *file, unsigned char character) {
    if (character < ' ')
        fprintf(file, "\\u%04x", character);
    else if (character == '"' || character == '\\')
        fprintf(file, "\\%c", character);
    else
        putc_unlocked(character, file);
}

static void print_text(FILE *file, const char *text) {
    if (!text) {
        fputs("null", file);
        return;
    }
    fputc('"', file);
    for (; *text; text++)
        print_character(file, *text);
    fputc('"', file);
}

/* Takes apart a list of nodes; see model.h. */
static void print_nodes(FILE *file, const char *list) {
    bool is_empty = !*list;
    fputs(is_empty ? "[" : "[\"", file);
    while (*list) {
        size_t commas = strspn(list, ",");
        if (commas == 0) {
            print_character(file, *list++);
            continue;
        }
        list += commas;
        bool are_doubled = *list == ' ' || !*list;
        for (size_t left = are_doubled ? commas / 2 : commas; left > 0; left--)
            fputc(',', file);
        if (*list == ' ' && commas % 2 == 1) {
            fputs("\", \"", file);
            list++;
        }
    }
    fputs(is_empty ? "]" : "\"]", file);
}

static void print_step(FILE *file, const StepTotal *total, double runs) {
    Step step = total->step;
    bool is_int8 = strcmp(step.name, "zdnn_quantized_matmul_op") == 0;
    bool converts = strcmp(step.name, "stick") == 0 || strcmp(step.name, "unstick") == 0;
    fputs("{\"nodes\": ", file);
    print_nodes(file, step.nodes);
    fputs(", \"device\": ", file);
    print_text(file, step.device);
    fputs(", \"name\": ", file);
    print_text(file, step.name);
    fprintf(file, ", \"int8\": %s, \"conversion\": %s, \"calls\": %.12g, \"seconds\": %.6g}",
            is_int8 ? "true" : "false", converts ? "true" : "false", (double)total->calls / runs,
            1e-9 * (double)total->nanoseconds / runs);
}

static void print_means(FILE *file, const Tally *tally) {
    double runs = (double)tally->runs;
    fprintf(file, "  \"runs\": %" PRId64 ",\n  \"seconds\": %.6g,\n  \"inputs\": [", tally->runs,
            1e-9 * (double)tally->nanoseconds / runs);
    for (int64_t index = 0; index < tally->input_count; index++) {
        const InputTotal *input = &tally->inputs[index];
        fputs(index ? ", [" : "[", file);
        for (int64_t axis = 0; axis < input->rank; axis++)
            fprintf(file, "%s%.15g", axis ? ", " : "", input->dims[axis] / runs);
        fputc(']', file);
    }
    fputs("],\n  \"steps\": [", file);
    for (int64_t index = 0; index < tally->step_count; index++) {
        fputs(index ? ",\n    " : "\n    ", file);
        print_step(file, &tally->steps[index], runs);
    }
    fputs("\n  ]\n", file);
}

bool stickler_print_profile(FILE *file, const Tally *tally, const char *nnpa) {
    /* The client's locale may write a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    locale_t clients = uselocale(plain);
    fputs("{\n  \"stickler_profile\": 1,\n  \"cpu\": ", file);
    print_text(file, stickler_cpu_name().text);
    fprintf(file, ",\n  \"architecture\": \"%s\",\n  \"nnpa\": ", stickler_architecture);
    print_text(file, nnpa);
    fprintf(file, ",\n  \"threads\": %d,\n", tally->threads ? tally->threads : stickler_thread_count());
    print_means(file, tally);
    fputs("}\n", file);
    uselocale(clients);
    freelocale(plain);
    return fflush(file) == 0 && !ferror(file);
}
