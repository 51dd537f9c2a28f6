/* The types whose behaviour only the game knows, and how near they come to the player. */
#ifndef LEDGE_SOLVE_STRANGERS_H
#define LEDGE_SOLVE_STRANGERS_H

#include "solve/model.h"

enum nearness { NEARNESS_NONE, NEARNESS_DISTANT, NEARNESS_MAY_COME, NEARNESS_WITHIN_REACH };

/* By type, that of its nearest cell or object. A type that we know has NEARNESS_NONE. */
struct strangers {
    uint8_t tiles[LEDGE_MOST_TYPES], objects[LEDGE_MOST_TYPES];
    bool cast_doubt; /* one is within reach, or may come there */
};

struct strangers strangers_find(const struct reach *reach);

#endif
