// A call's warnings can be read back, and each is printed once however often it recurs.
// RUN: %cc -O0 %s %runtime_sources -lm -lpthread -o %t
// RUN: %t 2>&1 | FileCheck %s --match-full-lines --implicit-check-not=warning

#include "Inputs/expect.h"

#include "../../runtime/call.h"

static void two_nodes_warn(SticklerCall *call) {
    for (int step = 0; step < 100; step++)
        stickler_warn(call, "node '%s' overflowed", step % 2 ? "100%s" : "exp");
}

static void every_step_warns(SticklerCall *call) {
    static int step;
    for (int count = 0; count < 100; count++)
        stickler_warn(call, "step %d", step++);
}

static void nothing_warns(SticklerCall *call) {
    (void)call;
}

static void two_warnings_are_kept(void) {
    run(two_nodes_warn);
    EXPECT(strcmp(sticklerLastWarning(0), "node 'exp' overflowed") == 0);
    EXPECT(strcmp(sticklerLastWarning(1), "node '100%s' overflowed") == 0);
    EXPECT(!sticklerLastWarning(2) && !sticklerLastWarning(-1));
}

int main(void) {
    sticklerPrintErrors(0);
    two_warnings_are_kept();
    // CHECK: printing is on
    fputs("printing is on\n", stderr);
    sticklerPrintErrors(1);
    // CHECK-NEXT: warning: node 'exp' overflowed
    // CHECK-NEXT: warning: node '100%s' overflowed
    two_warnings_are_kept();
    two_warnings_are_kept();
    run(nothing_warns);
    EXPECT(!sticklerLastWarning(0));
    // CHECK-COUNT-14: warning: step {{[0-9]+}}
    for (int round = 0; round < 10; round++)
        run(every_step_warns);
    EXPECT(sticklerLastWarning(7) && !sticklerLastWarning(8));
}
