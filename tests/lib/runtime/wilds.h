/* Seeded random levels and play. */
#ifndef LEDGE_TESTS_RUNTIME_WILDS_H
#define LEDGE_TESTS_RUNTIME_WILDS_H

#include "base/buffer.h"
#include "lib/runtime/world.h"

/* From `least` to `most`, both included. */
int wild_between(uint64_t *seed, int least, int most);
/* Fills a level with cells drawn from `marks`, where * is a floor or ceiling of random contour, and
 * puts the player in a clearing. Objects get random targets, speeds and heights. */
struct plan *wild_plan(struct arena *arena, uint64_t *seed, int width, int height,
                       const char *marks);
/* Mostly the same pad as the frame before, as a person plays. */
ledge_byte wild_pad(uint64_t *seed, ledge_byte pad);
struct bytes wild_pads(struct arena *arena, uint64_t *seed, size_t frames);
/* A game within the 6502 engine's limits, in which all else may be odd: its shape, its settings,
 * its types and the places of its objects. */
struct ledge_game *wild_game(struct arena *arena, uint64_t *seed);

/* A mixture in which every built-in type turns up, and the player lives for a while. */
#define WILD_EVERYTHING                                                                            \
    "                                                                                          "   \
    "                                                                                          "   \
    "##########------****//\\\\abcdr7i{}JHHHH~~~~~oooooo::====<>^vx?WwFKKLLTSDU"

#endif
