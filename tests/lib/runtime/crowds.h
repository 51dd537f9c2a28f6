/* Levels that fill the slots, for counting a 6502's cycles. The enemies all start in step, so they
 * meet their walls and ledges on the same frame, while the player runs and jumps out of their reach
 * and the view scrolls both ways. */
#ifndef LEDGE_TESTS_RUNTIME_CROWDS_H
#define LEDGE_TESTS_RUNTIME_CROWDS_H

#include "base/buffer.h"
#include "lib/runtime/world.h"

struct crowd {
    const char *name;
    const char *pen[3]; /* four cells of each row, for one enemy */
    int enemies;
    unsigned most_cycles; /* in the mean frame */
};

enum { CROWDS = 7 };
extern const struct crowd crowds[CROWDS];

struct ledge_game *crowd_start(struct arena *arena, const struct crowd *crowd);
struct bytes crowd_pads(struct arena *arena, size_t frames);

#endif
