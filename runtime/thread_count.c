#define _GNU_SOURCE
#include "old_glibc.h"

#include "thread_count.h"

#include <limits.h>
#include <sched.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int at_most(long value, int limit) {
    return value > 0 && value < limit ? (int)value : limit;
}

/* Leaves `numbers` alone where the file is missing or holds something else, such as "max". */
static void read_numbers(const char *folder, const char *name, long *numbers, int count) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    for (int index = 0; index < count && fscanf(file, "%ld", &numbers[index]) == 1;)
        index++;
    fclose(file);
}

/* 0 if the cgroup has no quota. */
static long quota_cpus(const char *folder) {
    long quota_and_period[2] = {0, 0};
    read_numbers(folder, "cpu.max", quota_and_period, 2);
    read_numbers(folder, "cpu.cfs_quota_us", &quota_and_period[0], 1);
    read_numbers(folder, "cpu.cfs_period_us", &quota_and_period[1], 1);
    long quota = quota_and_period[0], period = quota_and_period[1];
    return quota > 0 && period > 0 ? (quota - 1) / period + 1 : 0;
}

static bool lists_cpu(char *controllers) {
    for (char *name; (name = strsep(&controllers, ","));)
        if (strcmp(name, "cpu") == 0)
            return true;
    return false;
}

int stickler_cgroup_cpus(const char *membership, const char *mount) {
    int cpus = STICKLER_MAX_THREADS;
    FILE *file = fopen(membership, "re");
    if (!file)
        return cpus;
    /* Each line is id:controllers:path. Version 2 has one, with no controllers. */
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *path = strsep(&rest, "\n");
        if (!path || (*controllers && !lists_cpu(controllers)))
            continue;
        for (char *end = path + strlen(path); end; end = strrchr(path, '/')) {
            char folder[PATH_MAX];
            *end = '\0';
            snprintf(folder, sizeof folder, "%s%s%s", mount, *controllers ? "/cpu" : "", path);
            cpus = at_most(quota_cpus(folder), cpus);
        }
    }
    fclose(file);
    return cpus;
}

/* A model compiled with --parallel=false defines this as 1. */
__attribute__((weak)) int stickler_thread_limit = STICKLER_MAX_THREADS;

static int wanted_threads(void) {
    const char *setting = getenv("OMP_NUM_THREADS");
    long requested = setting ? strtol(setting, NULL, 10) : 0;
    if (requested > 0)
        return at_most(requested, STICKLER_MAX_THREADS);
    cpu_set_t allowed;
    long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                    : sysconf(_SC_NPROCESSORS_ONLN);
    return at_most(cpus > 0 ? cpus : 1,
                   stickler_cgroup_cpus("/proc/self/cgroup", "/sys/fs/cgroup"));
}

int stickler_allowed_threads(long wanted) {
    return at_most(wanted, stickler_thread_limit);
}

int stickler_thread_count(void) {
    return stickler_allowed_threads(wanted_threads());
}
