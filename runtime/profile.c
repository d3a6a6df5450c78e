/* Each call keeps a tally of its own, and adds it to the library's when it ends.
 *
 * Writing the file can take longer than a run, and a server may never exit. So it is written when
 * the count of runs doubles, after a second has passed, and when the library is unloaded. */
#define _GNU_SOURCE
#include "profile.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "call.h"
#include "clock.h"
#include "profile_json.h"

enum { NANOSECONDS_BETWEEN_WRITES = 1000000000 };

/* The builds that the compiler runs for its own measurements define this as 1. */
__attribute__((weak)) int stickler_skips_profile = 0;

static bool is_wanted;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    char *path; /* NULL once the library is being unloaded */
    Tally tally;
    const char *nnpa;
    int64_t all_runs, written_runs, written_at;
} profile;

static bool write_new_file(const char *path) {
    FILE *file = fopen(path, "wxe");
    if (!file)
        return false;
    bool is_printed = stickler_print_profile(file, &profile.tally, profile.nnpa);
    return fclose(file) == 0 && is_printed;
}

/* Returns why it failed, or NULL. */
static const char *replace_file(void) {
    struct statx old;
    /* Renaming would put a file in the place of a link or a device. lstat would need glibc 2.33. */
    if (statx(AT_FDCWD, profile.path, AT_SYMLINK_NOFOLLOW, STATX_TYPE, &old) == 0 &&
        !S_ISREG(old.stx_mode))
        return "it is not a regular file";
    char *staged;
    if (profile.tally.lacks_memory ||
        asprintf(&staged, "%s.%d.%" PRIx64, profile.path, getpid(), monotonic_nanoseconds()) < 0)
        return "out of memory";
    const char *cause = NULL;
    if (!write_new_file(staged) || rename(staged, profile.path) != 0) {
        cause = strerror(errno);
        unlink(staged);
    }
    free(staged);
    return cause;
}

static void write_profile(SticklerCall *call) {
    const char *cause = replace_file();
    if (cause)
        stickler_warn(call, "STICKLER_PROFILE: cannot write %s: %s", profile.path, cause);
    profile.written_runs = profile.all_runs;
    profile.written_at = monotonic_nanoseconds();
}

bool stickler_writes_profile(void) {
    return is_wanted;
}

void stickler_add_to_profile(SticklerCall *call, int64_t nanoseconds) {
    int error = errno;
    pthread_mutex_lock(&lock);
    if (profile.path) {
        /* The first run faults in the weights and starts the threads, so it counts only alone. */
        if (++profile.all_runs == 2)
            stickler_tally_clear(&profile.tally);
        stickler_tally_run(&profile.tally, &call->tally, call->inputs, nanoseconds);
        profile.nnpa = call->nnpa;
        if (profile.all_runs >= 2 * profile.written_runs ||
            monotonic_nanoseconds() - profile.written_at >= NANOSECONDS_BETWEEN_WRITES)
            write_profile(call);
    }
    pthread_mutex_unlock(&lock);
    errno = error;
}

static void hold_for_fork(void) {
    pthread_mutex_lock(&lock);
}

static void resume_in_parent(void) {
    pthread_mutex_unlock(&lock);
}

/* A child that only exits must not write its parent's old times over newer ones. */
static void restart_in_child(void) {
    stickler_tally_clear(&profile.tally);
    profile.all_runs = profile.written_runs = 0;
    pthread_mutex_unlock(&lock);
}

/* The client may change its folder later. */
static char *absolute(const char *path) {
    char *folder = path[0] == '/' ? NULL : getcwd(NULL, 0), *joined;
    if (!folder || asprintf(&joined, "%s/%s", folder, path) < 0)
        joined = strdup(path);
    free(folder);
    return joined;
}

__attribute__((constructor)) static void open_profile(void) {
    const char *setting = secure_getenv("STICKLER_PROFILE");
    if (!setting || !*setting || stickler_skips_profile)
        return;
    profile.path = absolute(setting);
    is_wanted = true;
    pthread_atfork(hold_for_fork, resume_in_parent, restart_in_child);
}

__attribute__((destructor)) static void close_profile(void) {
    pthread_mutex_lock(&lock);
    if (profile.all_runs > profile.written_runs)
        write_profile(NULL);
    stickler_tally_clear(&profile.tally);
    free(profile.path);
    profile.path = NULL;
    pthread_mutex_unlock(&lock);
}
