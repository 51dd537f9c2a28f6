/* What a level's tables say of the ground, pixel by pixel, without asking the engine. */
#ifndef LEDGE_CHECK_GROUND_H
#define LEDGE_CHECK_GROUND_H

#include "inspect/engine.h"

enum { NO_FLOOR = -1 };

struct ground {
    const struct built_game *game;
    const struct built_level *level;
};

/* Sky off the map. */
uint32_t ground_type(struct ground ground, int32_t column, int32_t row);
/* False for sky and for a cell that is buried whole, which is most of them. */
bool ground_may_hold(struct ground ground, int32_t column, int32_t row);
/* The pixel row on which a cell holds something up at `x`, or NO_FLOOR. */
int32_t ground_floor(struct ground ground, int32_t x, int32_t row);
/* Whether the `height` pixels above `y` let a move towards `side` through. Off either end of the
 * map they do not. */
bool ground_has_room(struct ground ground, size_t side, int32_t x, int32_t y, int32_t height);
/* The highest floor at `x` that is a step or less from `y` and has such room, or NO_FLOOR. */
int32_t ground_near(struct ground ground, size_t side, int32_t x, int32_t y, int32_t height);

#endif
