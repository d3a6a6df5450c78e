/* The keys from which random nodes compute their numbers. */
#ifndef STICKLER_RANDOM_H
#define STICKLER_RANDOM_H

#include "model.h"

/* A number that the client may have chosen, or that is made when it is first needed. */
typedef struct {
    bool is_set;
    uint64_t value;
} Setting;

typedef struct {
    uint64_t node, runs; /* an entry with no runs is free */
} NodeRuns;

/* What one call's keys follow from. */
typedef struct {
    Setting number; /* for nodes with a seed of their own */
    Setting seed;   /* for the others */
    NodeRuns *table;
    size_t capacity, count;
    SticklerCall *outer; /* the call whose handler made this one */
} Draws;

/* Between these, the thread's random nodes draw for `call`. */
void stickler_begin_draws(SticklerCall *call);
void stickler_end_draws(SticklerCall *call);

#endif
