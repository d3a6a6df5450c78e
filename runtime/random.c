#define _GNU_SOURCE
#include "random.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "call.h"

enum { FIRST_CAPACITY = 16 };

static _Thread_local struct {
    Setting next_number, next_seed;
    SticklerCall *call;
} thread;

static _Atomic uint64_t numbered_calls;

void sticklerSeedNextCall(uint64_t seed) {
    thread.next_number = thread.next_seed = (Setting){true, seed};
}

void sticklerNumberNextCall(uint64_t number) {
    thread.next_number = (Setting){true, number};
}

void stickler_begin_draws(SticklerCall *call) {
    call->draws =
        (Draws){.number = thread.next_number, .seed = thread.next_seed, .outer = thread.call};
    thread.next_number.is_set = thread.next_seed.is_set = false;
    thread.call = call;
}

void stickler_end_draws(SticklerCall *call) {
    thread.call = call->draws.outer;
    free(call->draws.table);
}

SticklerCall *stickler_running_call(void) {
    return thread.call;
}

/* The first output of SplitMix64 from this state. */
static uint64_t mix(uint64_t bits) {
    bits += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static NodeRuns *entry_for(NodeRuns *table, size_t capacity, uint64_t node) {
    size_t place = mix(node) % capacity;
    while (table[place].runs && table[place].node != node)
        place = (place + 1) % capacity;
    return &table[place];
}

static void grow_table(SticklerCall *call) {
    Draws *draws = &call->draws;
    size_t capacity = draws->capacity ? 2 * draws->capacity : FIRST_CAPACITY;
    NodeRuns *table = calloc(capacity, sizeof *table);
    if (!table)
        stickler_fail(call, ENOMEM, "out of memory for the state of a random node");
    for (size_t place = 0; place < draws->capacity; place++)
        if (draws->table[place].runs)
            *entry_for(table, capacity, draws->table[place].node) = draws->table[place];
    free(draws->table);
    draws->table = table;
    draws->capacity = capacity;
}

/* How often the node has run in this call before. Each has a count of its own, so that no key
 * depends on the order of the nodes, which partitioning changes. */
static uint64_t count_run(SticklerCall *call, uint64_t node) {
    Draws *draws = &call->draws;
    if (2 * draws->count >= draws->capacity)
        grow_table(call);
    NodeRuns *entry = entry_for(draws->table, draws->capacity, node);
    draws->count += entry->runs == 0;
    entry->node = node;
    return entry->runs++;
}

static uint64_t number_of(SticklerCall *call) {
    if (!call->draws.number.is_set)
        call->draws.number = (Setting){true, numbered_calls++};
    return call->draws.number.value;
}

/* Each call asks the system, since a seed that was kept would be repeated after a fork. */
static uint64_t seed_of(SticklerCall *call) {
    Setting *seed = &call->draws.seed;
    if (!seed->is_set && getentropy(&seed->value, sizeof seed->value) != 0)
        stickler_fail(call, EPERM, "cannot get a random seed from the system: %s", strerror(errno));
    seed->is_set = true;
    return seed->value;
}

uint64_t stickler_random_key(uint64_t node, int64_t has_seed, uint64_t seed) {
    SticklerCall *call = thread.call;
    uint64_t stream = has_seed ? mix(number_of(call)) + seed : mix(seed_of(call)) + node;
    return mix(mix(stream) + count_run(call, node));
}
