#include "solve/judge.h"

#include "base/text.h"
#include "solve/explain.h"
#include "solve/pilot.h"
#include "solve/pits.h"
#include "solve/search.h"

#include <string.h>

static bool has_exit(const struct world *world) {
    bool found = world_has_handler(world, LEDGE_HANDLER_FINISH);
    for (uint32_t i = 0; i < world->thing_count; i++) {
        found |= world->things[i].behavior == LEDGE_OBJECT_EXIT;
    }
    return found;
}

static size_t frames_to_finish(struct ledge_game *game, const struct replay *replay) {
    size_t frames = 0;
    ledge_start(game);
    while (frames < replay->pads.count && game->state.outcome == LEDGE_PLAYING) {
        ledge_step(game, replay->pads.items[frames++]);
    }
    return game->state.outcome == LEDGE_FINISHED ? frames : 0;
}

/* The only way to the verdict "finishable": the inputs win when they are played from the start. */
static bool accept(const struct level_case *level, const struct world *world,
                   const struct replay *replay) {
    struct solution *solution = level->solution;
    struct ledge_game *game = arena_copy(world->arena, level->engine, sizeof *game);
    const size_t frames = frames_to_finish(game, replay);
    if (!frames) {
        return false;
    }
    struct replay *won = NEW(level->results, struct replay, 1);
    *won =
        (struct replay){solution->level->name,
                        {arena_copy(level->results, replay->pads.items, frames), frames, frames}};
    ledge_start(game);
    for (size_t i = 0; i <= frames; i++) {
        VEC_PUSH(level->results, solution->path,
                 (struct solve_point){player_x(game), player_y(game), i && game->report.jumped});
        ledge_step(game, i < frames ? won->pads.items[i] : 0);
    }
    solution->verdict = VERDICT_FINISHABLE;
    solution->replay = won;
    solution->reason = text_format(level->results, "%s finishes in %s frame%s",
                                   solution->replay_was_kept ? "the kept replay" : "a new replay",
                                   text_grouped(level->results, frames), text_plural(frames));
    return true;
}

static bool try_kept_replays(const struct level_case *level, const struct world *world) {
    level->solution->replay_was_kept = true;
    for (size_t i = 0; i < level->replays.count; i++) {
        if (accept(level, world, level->replays.items[i])) {
            return true;
        }
    }
    level->solution->replay_was_kept = false;
    level->solution->kept_replay_failed = level->replays.count > 0;
    return false;
}

static uint8_t *mark_cells(struct arena *results, const struct reach *reach) {
    const struct world *world = reach->model->world;
    uint8_t *cells = NEW(results, uint8_t, world_cell(world, 0, world->rows));
    for (int32_t row = 0; row < world->rows; row++) {
        for (int32_t column = 0; column < world->columns; column++) {
            if (world->doubt || reach_touches(reach, rect_of_cell(column, row), 0)) {
                cells[world_cell(world, column, row)] = SOLVE_CELL_REACHABLE;
            }
        }
    }
    return cells;
}

static void name_unknown_types(const struct level_case *level, const struct reach *reach) {
    const struct names *names[] = {&level->manifest->tile_types, &level->manifest->object_types};
    bool unknown[2][LEDGE_MOST_TYPES] = {0};
    struct intern named = {.arena = reach->model->world->arena};
    reach_unknown_types(reach, unknown[0], unknown[1]);
    for (size_t kind = 0; kind < 2; kind++) {
        for (size_t type = 0; type < MIN(names[kind]->count, LEDGE_MOST_TYPES); type++) {
            const char *name = names[kind]->items[type];
            if (unknown[kind][type] && intern_first(&named, name, strlen(name))) {
                VEC_PUSH(level->results, level->solution->unknown_types, name);
            }
        }
    }
}

/* A coin that stops the player is taken by what the engine traces, which may be a step away. */
static void list_unreachable(const struct level_case *level, const struct reach *reach) {
    const struct world *world = reach->model->world;
    struct solution *solution = level->solution;
    for (uint32_t i = 0; i < world->thing_count; i++) {
        if (world->things[i].behavior == LEDGE_OBJECT_PICKUP &&
            !reach_touches(reach, world->things[i].range, 0)) {
            VEC_PUSH(level->results, solution->unreachable_pickups, i);
        }
    }
    for (int32_t row = 0; row < world->rows; row++) {
        for (int32_t column = 0; column < world->columns; column++) {
            const uint8_t type = world->cells[world_cell(world, column, row)];
            const int32_t margin = reach->model->scene->moves->looks[type] ? LEDGE_STEP + 1 : 0;
            if (type_has_handler(world, type, LEDGE_HANDLER_COLLECT) &&
                !reach_touches(reach, rect_of_cell(column, row), margin)) {
                VEC_PUSH(level->results, solution->unreachable_coins,
                         (struct built_point){column, row});
            }
        }
    }
}

static void look_for_way(const struct level_case *level, const struct roadmap *map) {
    const struct world *world = map->model->world;
    struct solution *solution = level->solution;
    const struct discovery way = search(world->arena, (struct quest){map, NULL, level->budget});
    solution->states = way.states;
    if (way.found && accept(level, world, &way.replay)) {
        return;
    }
    solution->has_nearest = true;
    solution->nearest = (struct solve_point){way.nearest_x, way.nearest_y, false};
    solution->reason =
        text_format(level->results, "the search found no way in %s state%s, and %s%s",
                    text_grouped(level->results, way.states), text_plural(way.states),
                    world->doubt ? "none can be ruled out, as " : "the model cannot rule one out",
                    world->doubt ? world->doubt : "");
}

static void blame_unknown_types(const struct level_case *level) {
    struct solution *solution = level->solution;
    const size_t count = solution->unknown_types.count;
    struct buffer out = {.arena = level->results};
    buffer_printf(&out, "%s; but ", solution->reason);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&out, "%s\"%s\"",
                      !i              ? ""
                      : i + 1 < count ? ", "
                                      : " and ",
                      solution->unknown_types.items[i]);
    }
    buffer_printf(&out, " %s within reach, and only the game knows what %s",
                  count == 1 ? "is" : "are", count == 1 ? "it does" : "they do");
    solution->reason = buffer_text(&out);
}

/* Where the whole flood was too much, a sketch of it still shows the way. */
static const struct roadmap *map_roads(const struct reach *reach) {
    if (reach->flood->work_left > 0) {
        return roadmap_new(reach);
    }
    struct reach *sketch = reach_new(reach->model);
    sketch->flood->is_sketch = true;
    reach_from_start(sketch);
    return roadmap_new(sketch);
}

static void judge_world(const struct level_case *level, struct world *world) {
    struct solution *solution = level->solution;
    const bool has_won = try_kept_replays(level, world);
    struct reach *reach = reach_new(model_new(world));
    reach_from_start(reach);
    /* Later floods may raise a doubt of their own, which takes nothing from this one. */
    const bool is_sure = !world->doubt;
    uint8_t *cells = mark_cells(level->results, reach);
    solution->cells = cells;
    name_unknown_types(level, reach);
    if (is_sure && !solution->unknown_types.count) {
        list_unreachable(level, reach);
    }
    const struct roadmap *map = map_roads(reach);
    const bool is_hopeless = !has_won && is_sure && !reach_finishes(reach);
    if (!has_won && !is_hopeless) {
        look_for_way(level, map);
    }
    find_pits(level->results, map, level->budget, cells, solution);
    if (is_hopeless) {
        explain(level->results, reach, solution);
        if (solution->unknown_types.count) {
            blame_unknown_types(level);
        } else {
            solution->verdict = VERDICT_UNFINISHABLE;
        }
    }
}

void judge_level(const struct level_case *level) {
    struct arena scratch = arena_scratch(level->results);
    struct world *world = world_new(&scratch, level->engine);
    struct solution *solution = level->solution;
    const bool ends = has_exit(world);
    if (world->player && ends) {
        solution->verdict = VERDICT_UNKNOWN;
        judge_world(level, world);
    } else {
        solution->verdict = VERDICT_SKIPPED;
        solution->reason = world->player ? "it has no exit"
                           : ends        ? "it has no start"
                                         : "it has no start and no exit";
    }
    arena_release(&scratch);
}
