/* Short words for playing a level in a test. */
#ifndef LEDGE_TESTS_RUNTIME_PLAY_H
#define LEDGE_TESTS_RUNTIME_PLAY_H

#include "lib/runtime/world.h"
#include "support/support.h"

enum {
    LEFT = LEDGE_PAD_LEFT,
    RIGHT = LEDGE_PAD_RIGHT,
    UP = LEDGE_PAD_UP,
    DOWN = LEDGE_PAD_DOWN,
    JUMP = LEDGE_PAD_JUMP
};

static inline struct ledge_game *start(const char *picture) {
    return plan_start(plan_draw(test_arena, picture));
}

static inline int x_of(const struct ledge_game *game, int slot) {
    return game->state.slots.x[slot] / 4;
}

static inline int y_of(const struct ledge_game *game, int slot) {
    return game->state.slots.y[slot] / 4;
}

static inline int stance_of(const struct ledge_game *game, int slot) {
    return game->state.slots.stance[slot];
}

/* Returns the outcome. */
static inline int hold(struct ledge_game *game, int pad, int frames) {
    while (frames--) {
        ledge_step(game, (ledge_byte)pad);
    }
    return game->state.outcome;
}

/* Holds the pad until the player has reached or passed a pixel column. */
static inline void run_to(struct ledge_game *game, int pad, int x) {
    for (int frame = 0; pad & LEFT ? x_of(game, 0) > x : x_of(game, 0) < x; frame++) {
        ck_assert_int_lt(frame, 10000);
        ledge_step(game, (ledge_byte)pad);
    }
}

/* The highest row that a slot reaches while the pad is held. */
static inline int highest(struct ledge_game *game, int slot, int pad, int frames) {
    int y = y_of(game, slot);
    while (frames--) {
        ledge_step(game, (ledge_byte)pad);
        y = MIN(y, y_of(game, slot));
    }
    return y;
}

static inline int count_of(const struct ledge_game *game, int behavior) {
    int count = 0;
    for (int slot = 0; slot < LEDGE_MOST_SLOTS; slot++) {
        count += game->state.slots.live[slot] && game->state.slots.behavior[slot] == behavior;
    }
    return count;
}

#endif
