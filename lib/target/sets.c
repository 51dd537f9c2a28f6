/* Levels that share tilesets go into one set for as long as the target can hold it. */
#include "target/compilation.h"

#include <string.h>

/* Trying a set costs as much as converting it, so a level tries only the latest few. */
enum { SETS_TRIED = 8, RARE_METATILES_SHOWN = 8 };

uint32_t set_index(const struct set *set, uint32_t metatile) {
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

static struct art_source source_of(const struct set *set) {
    return (struct art_source){set->art_pictures.items, set->art_pictures.count, set->cell,
                               set->backdrop};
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
    struct set trial = {
        .cell = set->cell, .backdrop = set->backdrop, .pictures = {.arena = &scratch}};
    for (size_t i = 0; i < set->art_pictures.count; i++) {
        intern_add(&trial.pictures, intern_key(&set->pictures, i), sizeof(uint32_t));
        VEC_PUSH(&scratch, trial.art_pictures, set->art_pictures.items[i]);
    }
    add_pictures(&scratch, compilation->job.game, level, &trial);
    const struct art_source source = source_of(&trial);
    const bool fits = compilation->target->art_fits(&scratch, compilation->project, &source);
    arena_release(&scratch);
    return fits;
}

static bool can_join(const struct compilation *compilation, const struct set *set,
                     const struct level *level) {
    const struct limits *limits = compilation->limits;
    if (set->cell != level->cell || (!limits->shows_alpha && set->backdrop != level->backdrop) ||
        !shares_tileset(compilation->job.game, set, level)) {
        return false;
    }
    size_t metatiles = set->metatiles.keys.count;
    for (size_t i = 0; i < level->uses.count; i++) {
        metatiles += set_index(set, level->uses.items[i].metatile) == INTERN_NONE;
    }
    return metatiles <= limits->metatiles &&
           (!compilation->target->art_fits || !data_wants(compilation->data, "art") ||
            art_still_fits(compilation, set, level));
}

static size_t set_for(struct compilation *compilation, const struct level *level) {
    const size_t count = compilation->sets.count;
    for (size_t i = count - MIN(count, SETS_TRIED); i < count; i++) {
        if (can_join(compilation, &compilation->sets.items[i], level)) {
            return i;
        }
    }
    const struct intern empty = {.arena = compilation->arena};
    VEC_PUSH(compilation->arena, compilation->sets,
             (struct set){.cell = level->cell,
                          .backdrop = level->backdrop,
                          .metatiles = empty,
                          .pictures = empty});
    return count;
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

/* Art on black often leaves its empty cells clear, and is meant to merge with them. Any other
 * colour that fills the sky is more likely the ground's. */
static void check_backdrop(const struct compilation *compilation, const struct set *set) {
    enum { BRIGHT = 0xE0E0E0 };
    for (size_t i = 0;
         !set->backdrop && (set->art.backdrop & BRIGHT) && i < set->art_pictures.count; i++) {
        const struct art_picture *picture = &set->art_pictures.items[i];
        for (size_t j = 0; picture->uses && j < (size_t)set->cell * set->cell; j++) {
            if (!picture->pixels[j]) {
                diag_note(compilation->diags, picture->place, "backdrop",
                          "clear pixels, as here, show a colour of the art on %s, so what has "
                          "that colour merges with them",
                          compilation->target->name);
                diag_hint(compilation->diags,
                          "give the map a background colour, or the project a \"backdrop\"");
                return;
            }
        }
    }
}

void make_sets(struct compilation *compilation) {
    struct arena *arena = compilation->arena;
    const struct game *game = compilation->job.game;
    compilation->level_sets = NEW(arena, uint32_t, game->levels.count);
    for (uint32_t i = 0; i < game->levels.count; i++) {
        const struct level *level = &game->levels.items[i];
        check_metatiles(compilation, level);
        compilation->level_sets[i] = (uint32_t)set_for(compilation, level);
        struct set *set = &compilation->sets.items[compilation->level_sets[i]];
        VEC_PUSH(arena, set->levels, i);
        add_pictures(arena, game, level, set);
        for (size_t j = 0; j < level->uses.count; j++) {
            intern_add(&set->metatiles, &level->uses.items[j].metatile, sizeof(uint32_t));
        }
    }
    for (size_t i = 0; i < compilation->sets.count; i++) {
        struct set *set = &compilation->sets.items[i];
        const struct art_source source = source_of(set);
        set->art.rows = arena_alloc(arena, source.count, sizeof *set->art.rows);
        if (data_wants(compilation->data, "art")) {
            compilation->target->convert_art(compilation, &source, &set->art);
            check_backdrop(compilation, set);
        }
    }
}
