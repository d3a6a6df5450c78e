// A seed holds for one call of one thread, and draws the same on a big-endian machine.

// RUN: stickler compile %S/Inputs/draws.mlir -o %t.host
// RUN: %cc -I%root/runtime/include %s %t.host.so -pthread -o %t && %t > %t.host.txt
// RUN: stickler compile %S/Inputs/draws.mlir --mtriple=s390x-linux-gnu --mcpu=z14 -o %t.z
// RUN: s390x-linux-gnu-gcc -I%root/runtime/include %s %t.z.so -pthread -o %t.client
// RUN: qemu-s390x -L /usr/s390x-linux-gnu %t.client | diff - %t.host.txt
#include <OnnxMlirRuntime.h>
#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { COUNT = 21 };

typedef struct {
    float seeded[COUNT], unseeded[COUNT];
} Drawn;

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

static void *draw(void *into) {
    Drawn *drawn = into;
    OMTensorList *outputs = run_main_graph(NULL);
    assert(outputs);
    OMTensor **tensors = omTensorListGetOmtArray(outputs);
    memcpy(drawn->seeded, omTensorGetDataPtr(tensors[0]), sizeof drawn->seeded);
    memcpy(drawn->unseeded, omTensorGetDataPtr(tensors[1]), sizeof drawn->unseeded);
    omTensorListDestroy(outputs);
    return NULL;
}

int main(void) {
    Drawn chosen, first, second, again;
    sticklerSeedNextCall(42);
    draw(&chosen);
    draw(&first);
    assert(!SAME(first.seeded, chosen.seeded) && !SAME(first.unseeded, chosen.unseeded));

    sticklerSeedNextCall(42);
    pthread_t other;
    pthread_create(&other, NULL, draw, &second);
    pthread_join(other, NULL);
    draw(&again);
    assert(SAME(again, chosen) && !SAME(second.unseeded, chosen.unseeded));
    assert(!SAME(second.seeded, first.seeded));

    sticklerNumberNextCall(1);
    draw(&again);
    assert(SAME(again.seeded, second.seeded) && !SAME(again.unseeded, second.unseeded));

    for (int n = 0; n < COUNT; n++)
        printf("%a %a %a\n", chosen.seeded[n], chosen.unseeded[n], first.seeded[n]);
}
