/* Levels that share tilesets go into one set for as long as the target can hold it. */
#include "target/set_plan.h"

#include <string.h>

/* Trying a set costs as much as converting it, so a level tries only the latest few. */
enum { SETS_TRIED = 8, RARE_METATILES_SHOWN = 8 };

uint32_t set_index(const struct set *set, uint32_t metatile) {
    if (set->plan && set->plan->rows) {
        return metatile & SET_GAP ? metatile - SET_GAP : set->plan->rows[metatile];
    }
    return intern_find(&set->metatiles, &metatile, sizeof metatile);
}

uint32_t level_planes(const struct compilation *compilation, size_t index) {
    const struct level *level = &compilation->job.game->levels.items[index];
    const struct set *set = &compilation->sets.items[compilation->level_sets[index]];
    for (size_t i = 0; i < level->uses.count; i++) {
        if (set_index(set, level->uses.items[i].metatile) > UINT8_MAX) {
            return 2;
        }
    }
    return 1;
}

static void add_pictures(struct arena *arena, const struct game *game, const struct level *level,
                         struct set *set) {
    for (size_t i = 0; i < level->uses.count; i++) {
        const struct metatile_use *use = &level->uses.items[i];
        const uint32_t picture = game_metatile(game, use->metatile)->picture;
        const uint32_t index = intern_add(&set->pictures, &picture, sizeof picture);
        if (index >= set->art_pictures.count) {
            VEC_PUSH(arena, set->art_pictures,
                     (struct art_picture){game_picture(game, picture), 0,
                                          level_place(level, use->first_cell)});
        }
        struct art_picture *known = &set->art_pictures.items[index];
        known->uses += MIN(use->cells, UINT32_MAX - known->uses);
    }
}

static bool shares_tileset(const struct game *game, const struct set *set,
                           const struct level *level) {
    for (size_t i = 0; i < set->levels.count; i++) {
        const struct names *theirs = &game->levels.items[set->levels.items[i]].tilesets;
        for (size_t j = 0; j < theirs->count * level->tilesets.count; j++) {
            if (!strcmp(theirs->items[j % theirs->count],
                        level->tilesets.items[j / theirs->count])) {
                return true;
            }
        }
    }
    return !level->tilesets.count;
}

static bool art_still_fits(const struct compilation *compilation, const struct set *set,
                           const struct level *level) {
    struct arena scratch = arena_scratch(compilation->arena);
    struct set trial = {.cell = set->cell,
                        .backdrop = set->backdrop,
                        .pictures = {.arena = &scratch},
                        .plan = set->plan};
    for (size_t i = 0; i < set->art_pictures.count; i++) {
        intern_add(&trial.pictures, intern_key(&set->pictures, i), sizeof(uint32_t));
        VEC_PUSH(&scratch, trial.art_pictures, set->art_pictures.items[i]);
    }
    add_pictures(&scratch, compilation->job.game, level, &trial);
    const struct art_source source = set_source(&scratch, NULL, compilation, &trial);
    const bool fits = compilation->target->art_fits(&scratch, compilation->project, &source);
    arena_release(&scratch);
    return fits;
}

static bool suits(const struct compilation *compilation, const struct set *set,
                  const struct level *level) {
    struct place other;
    return set->cell == level->cell &&
           (compilation->limits->shows_alpha || set->backdrop == level->backdrop) &&
           !(compilation->project->numbers.cells.is_on &&
             set_number_clash(compilation, set, level, &other));
}

static bool can_join(const struct compilation *compilation, const struct set *set,
                     const struct level *level) {
    const struct limits *limits = compilation->limits;
    if (!suits(compilation, set, level) || !shares_tileset(compilation->job.game, set, level)) {
        return false;
    }
    const bool has_ids = compilation->project->numbers.cells.is_on;
    size_t metatiles = has_ids ? 0 : set->metatiles.keys.count;
    if (set->plan) {
        metatiles = MAX(metatiles, set_old_list(compilation, set, "metatiles").count);
    }
    for (size_t i = 0; !has_ids && i < level->uses.count; i++) {
        metatiles += set_index(set, level->uses.items[i].metatile) == INTERN_NONE;
    }
    return metatiles <= limits->metatiles &&
           (!compilation->target->art_fits || !data_wants(compilation->data, "art") ||
            art_still_fits(compilation, set, level));
}

static bool has_plans(const struct compilation *compilation) {
    const struct number_settings *numbers = &compilation->project->numbers;
    return numbers->lock || numbers->cells.is_on || their_art_of(compilation);
}

/* `number` is the one that it has in the lock. */
static size_t new_set(struct compilation *compilation, const struct level *level, uint32_t number) {
    const struct intern empty = {.arena = compilation->arena};
    const uint32_t index = (uint32_t)compilation->sets.count;
    const struct set_plan plan = {number,
                                  .number = compilation->output->pinner.prunes ? index : number};
    VEC_PUSH(compilation->arena, compilation->sets,
             (struct set){.cell = level->cell,
                          .backdrop = level->backdrop,
                          .metatiles = empty,
                          .pictures = empty,
                          .plan = has_plans(compilation)
                                      ? arena_copy(compilation->arena, &plan, sizeof plan)
                                      : NULL});
    return index;
}

static size_t set_for(struct compilation *compilation, const struct level *level,
                      uint32_t *first_free) {
    const size_t count = compilation->sets.count;
    for (size_t i = count - MIN(count, SETS_TRIED); i < count; i++) {
        if (can_join(compilation, &compilation->sets.items[i], level)) {
            return i;
        }
    }
    return new_set(compilation, level, (*first_free)++);
}

static void join_set(struct compilation *compilation, uint32_t index, size_t set_number) {
    const struct level *level = &compilation->job.game->levels.items[index];
    struct set *set = &compilation->sets.items[set_number];
    compilation->level_sets[index] = (uint32_t)set_number;
    VEC_PUSH(compilation->arena, set->levels, index);
    add_pictures(compilation->arena, compilation->job.game, level, set);
    for (size_t j = 0; j < level->uses.count; j++) {
        intern_add(&set->metatiles, &level->uses.items[j].metatile, sizeof(uint32_t));
    }
}

/* Of the levels that the lock has in a set, the first whose cells and backdrop most others have. */
static const struct level *founder_of(const struct game *game, const uint32_t *locked,
                                      uint32_t number) {
    const struct level *levels = game->levels.items;
    const struct level *founder = NULL;
    for (size_t i = 0, most = 0; i < game->levels.count; i++) {
        size_t alike = 0;
        for (size_t j = 0; locked[i] == number && j < game->levels.count; j++) {
            alike += locked[j] == number && levels[j].cell == levels[i].cell &&
                     levels[j].backdrop == levels[i].backdrop;
        }
        founder = alike > most ? &levels[i] : founder;
        most = MAX(most, alike);
    }
    return founder;
}

/* A level stays in the set that the lock has it in, unless it no longer suits the others there. */
static void join_locked_sets(struct compilation *compilation, uint32_t *locked, uint32_t count) {
    const struct game *game = compilation->job.game;
    for (uint32_t number = 0; number < count; number++) {
        const struct level *founder = founder_of(game, locked, number);
        const size_t set = founder ? new_set(compilation, founder, number) : 0;
        for (uint32_t i = 0; founder && i < game->levels.count; i++) {
            const struct level *level = &game->levels.items[i];
            if (locked[i] == number &&
                (level == founder || suits(compilation, &compilation->sets.items[set], level))) {
                join_set(compilation, i, set);
            } else if (locked[i] == number) {
                locked[i] = NO_NUMBER;
            }
        }
    }
}

static int compare_uses(const void *left, const void *right) {
    const struct metatile_use *a = left;
    const struct metatile_use *b = right;
    if (a->cells != b->cells) {
        return a->cells < b->cells ? -1 : 1;
    }
    return (a->first_cell > b->first_cell) - (a->first_cell < b->first_cell);
}

static void check_metatiles(const struct compilation *compilation, const struct level *level) {
    const size_t count = level->uses.count;
    const size_t most = compilation->limits->metatiles;
    if (compilation->project->numbers.cells.is_on) {
        set_check_tile_ids(compilation, level);
        return;
    }
    if (count <= most ||
        !(data_wants(compilation->data, "cells") || data_wants(compilation->data, "metatiles"))) {
        return;
    }
    diag_error(compilation->diags, place_of_file(level->map->file), "too-many-metatiles",
               "the level has %zu different cells, %zu more than the %zu that %s holds", count,
               count - most, most, compilation->target->name);
    diag_hint(compilation->diags, "replace the rarest, or split the level; if a layer holds "
                                  "painted objects, give it the role \"objects\"");
    struct metatile_use *uses =
        arena_copy(compilation->arena, level->uses.items, count * sizeof *uses);
    sort_items(uses, count, sizeof *uses, compare_uses);
    for (size_t i = 0, shown = 0; i < count && shown < RARE_METATILES_SHOWN; i++) {
        if (uses[i].cells) {
            diag_also(compilation->diags, level_place(level, uses[i].first_cell),
                      "this one is in %u of the cells", uses[i].cells);
            shown++;
        }
    }
}

void make_sets(struct compilation *compilation) {
    const struct game *game = compilation->job.game;
    uint32_t first_free = 0;
    uint32_t *locked = sets_in_lock(compilation, &first_free);
    compilation->level_sets = NEW(compilation->arena, uint32_t, game->levels.count);
    join_locked_sets(compilation, locked, first_free);
    for (uint32_t i = 0; i < game->levels.count; i++) {
        check_metatiles(compilation, &game->levels.items[i]);
        if (locked[i] == NO_NUMBER) {
            join_set(compilation, i, set_for(compilation, &game->levels.items[i], &first_free));
        }
    }
    for (size_t i = 0; i < compilation->sets.count; i++) {
        set_finish(compilation, &compilation->sets.items[i]);
    }
}
