/* Solves a level that a test has drawn. */
#ifndef LEDGE_TESTS_SOLVE_JUDGING_H
#define LEDGE_TESTS_SOLVE_JUDGING_H

#include "lib/runtime/play.h"
#include "solve/judge.h"

static inline struct solution judge(const struct plan *plan, uint64_t budget) {
    static const char *names[LEDGE_MOST_TYPES];
    static const struct built_level level = {.name = "test"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = "own";
    }
    const struct names all = {names, COUNT_OF(names), COUNT_OF(names)};
    const struct manifest manifest = {.tile_types = all, .object_types = all};
    struct solution solution = {.level = &level, .grid = {0, 0, 1, 1}};
    judge_level(&(struct level_case){test_arena, &manifest, plan_start(plan), .budget = budget,
                                     .solution = &solution});
    return solution;
}

/* Plays the replay once more, with none of the solver's code. */
static inline bool replay_wins(const struct plan *plan, const struct solution *solution) {
    struct ledge_game *game = plan_start(plan);
    for (size_t i = 0; solution->replay && i < solution->replay->pads.count; i++) {
        ledge_step(game, solution->replay->pads.items[i]);
    }
    return game->state.outcome == LEDGE_FINISHED;
}

static inline void fill(struct plan *plan, int left, int top, int right, int bottom, char mark) {
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            plan_put(plan, column, row, mark);
        }
    }
}

/* Puts an object in a cell, and returns its name. */
static inline int put(struct plan *plan, int column, int row, char mark) {
    plan_put(plan, column, row, mark);
    return (int)plan->objects.count;
}

static inline struct plan_object *named(const struct plan *plan, int name) {
    return &plan->objects.items[name - 1];
}

#endif
