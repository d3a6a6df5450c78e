// STICKLER_PROFILE, for a client that knows nothing of it. The test has its own clock, so the times
// are exact.
// RUN: rm -rf %t && mkdir -p %t/elsewhere && cd %t
// RUN: %cc -O0 -fsanitize=address %s %runtime_sources -lm -lpthread -o client
// DEFINE: %{run} = env OMP_NUM_THREADS=1 STICKLER_PROFILE=p.json ./client

// RUN: %{run} once && FileCheck %s --check-prefix=ONCE < p.json
// ONCE:      "stickler_profile": 1,
// ONCE:      "nnpa": null,
// ONCE-NEXT: "threads": 1,
// ONCE-NEXT: "runs": 1,
// ONCE-NEXT: "seconds": 0.013,
// ONCE-NEXT: "inputs": {{\[}}[9, 3]],

// RUN: %{run} means && FileCheck %s --check-prefix=MEANS < p.json
// MEANS:      "runs": 2,
// MEANS-NEXT: "seconds": 0.0055,
// MEANS-NEXT: "inputs": {{\[}}[1.5, 3]],
// MEANS-NEXT: "steps": [
// MEANS-NEXT: {"nodes": ["a", "b"], "device": "cpu", "name": "rows", "int8": false, "conversion": false, "calls": 1.5, "seconds": 0.0015},
// MEANS-NEXT: {"nodes": ["c"], "device": "cpu", "name": "rows", "int8": false, "conversion": false, "calls": 1, "seconds": 0.001},
// MEANS-NEXT: {"nodes": [], "device": "cpu", "name": "stick", "int8": false, "conversion": true, "calls": 1, "seconds": 0.001}
// MEANS-NEXT: ]

// RUN: %{run} due
// RUN: %{run} threads && FileCheck %s --check-prefix=THREADS < p.json
// THREADS: "runs": 799,
// THREADS: ["a", "b"], {{.*}} "calls": 2, "seconds": 0.002},
// RUN: %{run} fork && FileCheck %s --check-prefix=FORK < p.json
// FORK: "runs": 3,

// RUN: rm p.json && env STICKLER_PROFILE= ./client means && %{run} never
// RUN: env STICKLER_PROFILE=missing/p.json ./client means 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING:     warning: STICKLER_PROFILE: cannot write /{{.*}}/missing/p.json: No such file or directory
// MISSING-NOT: warning
// RUN: mkfifo p.json && %{run} once 2>&1 | FileCheck %s --check-prefix=PIPE && test -p p.json
// PIPE: warning: STICKLER_PROFILE: cannot write {{.*}}: it is not a regular file
// RUN: test "$(echo * */*)" = "client elsewhere p.json */*"

#include "Inputs/expect.h"

#include <pthread.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static _Thread_local int64_t milliseconds;

int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    *now = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}

static void take_a_millisecond(const int64_t *arguments, int64_t begin, int64_t end) {
    (void)arguments, (void)begin, (void)end;
    milliseconds++;
}

static void body(SticklerCall *call) {
    stickler_input(call, 0, "x", ONNX_TYPE_FLOAT, 2, DIMS(-1, 3));
    int64_t rows = stickler_input_dim(call, 0, 0);
    for (int64_t row = 0; row < rows; row++)
        stickler_launch(call, take_a_millisecond, NULL, 1, 1, "rows", "a, b");
    stickler_check(call, rows != 13, "13 rows are refused");
    milliseconds += 2;
    stickler_launch(call, take_a_millisecond, NULL, 1, 1, "rows", "c");
    stickler_launch(call, take_a_millisecond, NULL, 1, 1, "stick", "");
}

static void run_rows(int64_t rows) {
    static float data[39];
    OMTensor *x = omTensorCreate(data, DIMS(rows, 3), 2, ONNX_TYPE_FLOAT);
    OMTensorList *inputs = omTensorListCreate(&x, 1);
    OMTensorList *outputs = stickler_invoke(inputs, body, 1, 0, 0, "");
    EXPECT((outputs == NULL) == (rows == 13));
    omTensorListDestroy(outputs);
    omTensorListDestroy(inputs);
}

static void *run_often(void *unused) {
    for (int count = 0; count < 200; count++)
        run_rows(2);
    return unused;
}

static int written_runs(void) {
    char text[4096] = "";
    FILE *file = fopen("p.json", "r");
    EXPECT(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    return atoi(strstr(text, "\"runs\":") + strlen("\"runs\":"));
}

static void writes_when_due(void) {
    static const int expected[] = {1, 1, 1, 3, 3, 3, 3, 7, 7};
    for (size_t index = 0; index < sizeof expected / sizeof *expected; index++) {
        run_rows(1);
        EXPECT(written_runs() == expected[index]);
    }
    milliseconds += 1000;
    run_rows(1);
    EXPECT(written_runs() == 9);
}

static void a_child_that_only_exits_writes_nothing(void) {
    int ends[2], status;
    EXPECT(pipe(ends) == 0);
    run_rows(1), run_rows(1), run_rows(1);
    if (fork() == 0)
        exit(read(ends[0], &status, 1) != 1);
    run_rows(1);
    EXPECT(write(ends[1], "", 1) == 1 && wait(&status) > 0 && status == 0);
}

int main(int argument_count, char **arguments) {
    EXPECT(argument_count == 2);
    if (strcmp(arguments[1], "once") == 0) {
        run_rows(9);
    } else if (strcmp(arguments[1], "means") == 0) {
        EXPECT(chdir("elsewhere") == 0);
        run_rows(9), run_rows(1);
        sticklerPrintErrors(0);
        run_rows(13);
        sticklerPrintErrors(1);
        run_rows(2);
    } else if (strcmp(arguments[1], "due") == 0) {
        writes_when_due();
    } else if (strcmp(arguments[1], "fork") == 0) {
        a_child_that_only_exits_writes_nothing();
    } else if (strcmp(arguments[1], "threads") == 0) {
        pthread_t threads[4];
        for (int index = 0; index < 4; index++)
            EXPECT(pthread_create(&threads[index], NULL, run_often, NULL) == 0);
        for (int index = 0; index < 4; index++)
            pthread_join(threads[index], NULL);
    }
}
