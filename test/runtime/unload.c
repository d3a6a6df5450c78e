// Two models share a process, and leave no threads behind when they are unloaded.
// RUN: %cc -O0 -DMODEL -shared -fPIC -fvisibility=hidden %s %runtime_sources -lm -o %t.a.so
// RUN: cp %t.a.so %t.b.so
// RUN: %cc %s -ldl -o %t
// RUN: env OMP_NUM_THREADS=3 %t %t.a.so %t.b.so

#ifdef MODEL
#include "Inputs/expect.h"

#include "Inputs/double_model.h"
#else
#define _GNU_SOURCE
#undef NDEBUG
#include <assert.h>
#include <dlfcn.h>
#include <glob.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../runtime/include/OnnxMlirRuntime.h"

#define IN(library, function) ((__typeof__(function) *)dlsym(library, #function))

/* The kernel may list a thread for a moment after it has been joined. */
static void await_thread_count(size_t expected) {
    for (size_t count = 0; count != expected; sched_yield()) {
        glob_t tasks;
        assert(glob("/proc/self/task/*", 0, NULL, &tasks) == 0);
        count = tasks.gl_pathc;
        globfree(&tasks);
    }
}

static OMTensorList *run_model(void *model) {
    static float x[30] = {[29] = 21};
    OMTensor *tensor = IN(model, omTensorCreate)(x, (int64_t[]){10, 3}, 2, ONNX_TYPE_FLOAT);
    OMTensorList *inputs = IN(model, omTensorListCreate)(&tensor, 1);
    OMTensorList *outputs = IN(model, run_main_graph)(inputs);
    IN(model, omTensorListDestroy)(inputs);
    return outputs;
}

static void check_and_destroy(void *model, OMTensorList *outputs) {
    float *y = IN(model, omTensorGetDataPtr)(IN(model, omTensorListGetOmtByIndex)(outputs, 0));
    assert(y[29] == 42);
    IN(model, omTensorListDestroy)(outputs);
}

int main(int argument_count, char **arguments) {
    assert(argument_count == 3);
    alarm(120);
    for (int round = 0; round < 3; round++) {
        void *a = dlopen(arguments[1], RTLD_NOW | RTLD_GLOBAL);
        void *b = dlopen(arguments[2], RTLD_NOW | RTLD_GLOBAL);
        assert(a && b && !dlsym(a, "stickler_invoke") && !dlsym(a, "zdnn_add"));

        IN(b, sticklerPrintErrors)(0);
        assert(!IN(b, run_main_graph)(NULL));
        assert(*IN(b, sticklerLastError)() && !*IN(a, sticklerLastError)());

        check_and_destroy(a, run_model(a));
        OMTensorList *from_b = run_model(b);
        await_thread_count(5);
        dlclose(b);
        await_thread_count(3);
        check_and_destroy(a, from_b);
        dlclose(a);
        await_thread_count(1);
    }

    /* Fork handlers that outlived their library would crash here. */
    int status;
    pid_t child = fork();
    if (child == 0)
        _exit(0);
    assert(waitpid(child, &status, 0) == child && status == 0);
}
#endif
