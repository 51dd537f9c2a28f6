#include "solve/judge.h"

#include "base/text.h"
#include "solve/bridges.h"
#include "solve/explain.h"
#include "solve/pilot.h"
#include "solve/pits.h"
#include "solve/reliance.h"
#include "solve/search.h"
#include "solve/strangers.h"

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

static struct names name_strangers(const struct level_case *level,
                                   const struct strangers *strangers, enum nearness least,
                                   enum nearness most) {
    const struct names *names[] = {&level->manifest->tile_types, &level->manifest->object_types};
    const uint8_t *nearness[] = {strangers->tiles, strangers->objects};
    struct intern seen = {.arena = level->results};
    struct names found = {0};
    for (size_t kind = 0; kind < COUNT_OF(names); kind++) {
        for (size_t type = 0; type < MIN(names[kind]->count, LEDGE_MOST_TYPES); type++) {
            const char *name = names[kind]->items[type];
            if (nearness[kind][type] >= least && nearness[kind][type] <= most &&
                intern_first(&seen, name, strlen(name))) {
                VEC_PUSH(level->results, found, name);
            }
        }
    }
    return found;
}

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
            const int32_t margin = reach->model->scene->moves->looks[type] ? TAKING_MARGIN : 0;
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
    solution->has_nearest = solution->ran_out = true;
    solution->nearest = (struct solve_point){way.nearest_x, way.nearest_y, false};
    solution->reason =
        text_format(level->results, "the search found no way in %s state%s, and %s%s",
                    text_grouped(level->results, way.states), text_plural(way.states),
                    world->doubt ? "none can be ruled out, as " : "the model cannot rule one out",
                    world->doubt ? world->doubt : "");
}

static const char *quoted_list(struct arena *arena, struct names names) {
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        const char *joint = i + 1 < names.count ? ", " : " and ";
        buffer_printf(&out, "%s\"%s\"", i ? joint : "", names.items[i]);
    }
    return buffer_text(&out);
}

static void blame_strangers(const struct level_case *level, const struct strangers *strangers) {
    struct solution *solution = level->solution;
    const bool is_one = solution->unknown_types.count == 1;
    const bool moves = name_strangers(level, strangers, NEARNESS_MAY_COME, NEARNESS_MAY_COME).count;
    const char *are = is_one ? "is" : "are";
    solution->reason =
        text_format(level->results, "%s; but %s %s within reach, and only the game knows what %s",
                    solution->reason, quoted_list(level->results, solution->unknown_types),
                    moves ? "may come" : are, is_one ? "it does" : "they do");
}

/* The model reaches no exit. */
static void condemn(const struct level_case *level, struct reach *reach) {
    struct solution *solution = level->solution;
    const struct strangers strangers = strangers_find(reach);
    const struct names distant =
        name_strangers(level, &strangers, NEARNESS_DISTANT, NEARNESS_DISTANT);
    solution->ran_out = solution->has_nearest = false;
    explain(level->results, reach, solution);
    if (strangers.cast_doubt) {
        blame_strangers(level, &strangers);
        return;
    }
    solution->verdict = VERDICT_UNFINISHABLE;
    if (distant.count) {
        VEC_PUSH(level->results, solution->notes,
                 text_format(level->results,
                             "types that only the game knows are taken to stay out of reach: %s",
                             quoted_list(level->results, distant)));
    }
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

/* Notes all that follows from where the player can be. Returns the solution's cells. */
static uint8_t *take_stock(const struct level_case *level, const struct reach *reach) {
    struct solution *solution = level->solution;
    const struct strangers strangers = strangers_find(reach);
    uint8_t *cells = mark_cells(level->results, reach);
    solution->cells = cells;
    solution->unknown_types =
        name_strangers(level, &strangers, NEARNESS_MAY_COME, NEARNESS_WITHIN_REACH);
    solution->unreachable_pickups.count = solution->unreachable_coins.count = 0;
    if (!reach->model->world->doubt && !strangers.cast_doubt) {
        list_unreachable(level, reach);
    }
    return cells;
}

static void judge_world(const struct level_case *level, struct world *world) {
    struct solution *solution = level->solution;
    const bool has_won = try_kept_replays(level, world);
    struct reach *reach = reach_of(world);
    /* Later floods may raise a doubt of their own, which takes nothing from this one. */
    const bool is_sure = !world->doubt;
    uint8_t *cells = take_stock(level, reach);
    const struct roadmap *map = map_roads(reach);
    bool is_hopeless = !has_won && is_sure && !reach_finishes(reach);
    if (!has_won && !is_hopeless) {
        look_for_way(level, map);
    }
    /* The closer model takes several floods, which a level that can be won is spared. */
    struct reach *closer = solution->ran_out && is_sure ? reach_sparing_bridges(world) : NULL;
    if (closer && !reach_finishes(closer)) {
        is_hopeless = true;
        reach = closer;
        cells = take_stock(level, reach);
        map = map_roads(reach);
    }
    find_pits(level->results, map, level->budget, cells, solution);
    if (is_hopeless) {
        condemn(level, reach);
    } else if (solution->ran_out && is_sure) {
        note_reliance(level->results, level->manifest, reach, solution);
    }
}

void judge_level(const struct level_case *level) {
    struct arena scratch = arena_scratch(level->results);
    struct world *world = world_new(&scratch, level->engine, NULL);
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
