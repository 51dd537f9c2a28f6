/* Cuts a game into parts, and makes the tables that say which part is what. */
#include "target/compilation.h"

#include "base/text.h"

struct assembly {
    struct compilation *compilation;
    bool renumbered;
    struct parts parts;
    struct table *levels, *sets, *chunks;
    uint32_t *metatile_parts; /* of each set */
};

static uint32_t number_in(const struct set *set, bool renumbered, uint32_t metatile) {
    const uint32_t index = set_index(set, metatile);
    return renumbered && set->numbers ? set->numbers[index] : index;
}

struct grid level_plane(const struct compilation *compilation, size_t level_index, bool renumbered,
                        uint32_t plane) {
    const struct level *level = &compilation->job.game->levels.items[level_index];
    const struct set *set = &compilation->sets.items[compilation->level_sets[level_index]];
    const size_t count = (size_t)level->width * level->height;
    uint8_t *bytes = NEW(compilation->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i && level->cells[i] == level->cells[i - 1];
        bytes[i] = repeats ? bytes[i - 1]
                           : (uint8_t)(number_in(set, renumbered, level->cells[i]) >> plane * 8);
    }
    return (struct grid){bytes, level->width, level->height};
}

static struct part plain_part(const char *name, struct grid grid) {
    return (struct part){.entry = {.name = name, .layout = NO_INDEX}, .grid = grid};
}

static struct part pictures_part(const char *name, struct grid grid) {
    struct part part = plain_part(name, grid);
    part.is_pictures = true;
    return part;
}

static size_t size_of(const struct part *part) {
    return part->grid.width * part->grid.height;
}

static struct part labelled(const struct compilation *compilation, struct part part,
                            enum part_kind kind, uint32_t level) {
    const size_t most = compilation->limits->part_bytes;
    part.entry.kind = kind;
    part.entry.level = level;
    part.most_cycles = UINT64_MAX;
    if (size_of(&part) > most) {
        const char *file = level == NO_INDEX ? compilation->project->file
                                             : compilation->job.game->levels.items[level].map->file;
        diag_error(compilation->diags, place_of_file(file), "part-size",
                   "%s takes %zu bytes, %zu more than the %zu that a part may on %s",
                   part.entry.name, size_of(&part), size_of(&part) - most, most,
                   compilation->target->name);
        diag_hint(compilation->diags, "split the level or the game, or leave out a layer");
    }
    return part;
}

static uint32_t add_part(struct assembly *assembly, const char *owner, struct part part,
                         enum part_kind kind, uint32_t level) {
    struct arena *arena = assembly->compilation->arena;
    part.entry.name = text_format(arena, "%s.%s", owner, part.entry.name);
    VEC_PUSH(arena, assembly->parts, labelled(assembly->compilation, part, kind, level));
    return (uint32_t)assembly->parts.count - 1;
}

static struct table *metatile_table(const struct assembly *assembly, const struct set *set,
                                    const uint32_t *order) {
    const struct compilation *compilation = assembly->compilation;
    const struct game *game = compilation->job.game;
    const char *quarters = "quarter0 quarter1 quarter2 quarter3";
    struct table *table = table_new(compilation->arena, "metatiles",
                                    text_format(compilation->arena, "type taken %s %s", quarters,
                                                compilation->target->art_columns));
    for (size_t row = 0; row < set->metatiles.keys.count; row++) {
        const struct metatile *metatile = game_metatile(game, order[row]);
        const uint32_t picture = intern_find(&set->pictures, &metatile->picture, sizeof(uint32_t));
        const int64_t *art = set->art.rows[picture];
        const uint32_t taken = metatile->taken ? metatile->taken - 1 : order[row];
        TABLE_ADD(table, set->art_pictures.items[picture].place, metatile->type,
                  number_in(set, assembly->renumbered, taken), metatile->quarters[0],
                  metatile->quarters[1], metatile->quarters[2], metatile->quarters[3], art[0],
                  art[1], art[2], art[3], art[4]);
    }
    /* Decided for the whole game, so that an engine sees one layout in every set. */
    bool any_taken = false;
    bool any_grouped = false;
    for (size_t i = 0; i < game->metatiles.keys.count; i++) {
        any_taken = any_taken || game_metatile(game, i)->taken;
    }
    for (size_t i = 0; i < game->levels.count; i++) {
        any_grouped = any_grouped || game->levels.items[i].across * game->levels.items[i].down > 1;
    }
    table_note_unused(table, any_taken ? "" : "taken");
    table_note_unused(table, any_grouped ? "" : quarters);
    return table;
}

/* Sets the numbers of the parts in the order of the sets table's columns. */
static void add_shapes(struct assembly *assembly, const char *name, const struct set *set,
                       int64_t *parts) {
    const struct table *tables[] = {set->shapes, set->frames, set->sprites};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        *parts++ = add_part(assembly, name, encode_table(assembly->compilation, tables[i]),
                            KIND_SHAPES, NO_INDEX);
    }
    *parts++ = add_part(assembly, name, pictures_part("sprite_art", set->art.sprites), KIND_SHAPES,
                        NO_INDEX);
    if (set->art.sprite_palette.width) {
        *parts = add_part(assembly, name, plain_part("sprite_palette", set->art.sprite_palette),
                          KIND_SHAPES, NO_INDEX);
    }
}

static void add_set(struct assembly *assembly, size_t index) {
    struct compilation *compilation = assembly->compilation;
    struct arena *arena = compilation->arena;
    const struct set *set = &compilation->sets.items[index];
    const char *name = text_format(arena, "set%zu", index);
    uint32_t *order = NEW(arena, uint32_t, set->metatiles.keys.count);
    for (size_t i = 0; i < set->metatiles.keys.count; i++) {
        const uint32_t *metatile = intern_key(&set->metatiles, i);
        order[number_in(set, assembly->renumbered, *metatile)] = *metatile;
    }
    const uint32_t metatiles =
        add_part(assembly, name, encode_table(compilation, metatile_table(assembly, set, order)),
                 KIND_METATILES, NO_INDEX);
    assembly->metatile_parts[index] = metatiles;
    const uint32_t palette = set->art.palette.width
                                 ? add_part(assembly, name, plain_part("palette", set->art.palette),
                                            KIND_PALETTES, NO_INDEX)
                                 : 0;
    int64_t row[MOST_COLUMNS] = {set->cell, metatiles, palette, (int64_t)assembly->parts.count,
                                 (int64_t)set->art.parts.count};
    for (size_t i = 0; i < set->art.parts.count; i++) {
        add_part(
            assembly, name,
            pictures_part(i ? text_format(arena, "art%zu", i) : "art", set->art.parts.items[i]),
            KIND_ART, NO_INDEX);
    }
    if (set->shapes) {
        add_shapes(assembly, name, set, row + table_column(assembly->sets, "shapes"));
    }
    table_add(assembly->sets, place_of_file(compilation->project->file), row);
}

/* One chunk a plane, or bands of rows where that would be more than a part holds. */
static void add_chunks(struct assembly *assembly, uint32_t index) {
    struct compilation *compilation = assembly->compilation;
    const struct level *level = &compilation->job.game->levels.items[index];
    const uint32_t planes = level_planes(compilation, index);
    const size_t band = MAX(compilation->limits->part_bytes / level->width, 1);
    for (uint32_t plane = 0, count = 0; plane < planes; plane++) {
        const struct grid all = level_plane(compilation, index, assembly->renumbered, plane);
        for (size_t y = 0; y < all.height; y += band, count++) {
            struct part part = plain_part(
                count ? text_format(compilation->arena, "cells%u", count) : "cells",
                (struct grid){all.cells + y * all.width, all.width, MIN(band, all.height - y)});
            part.packing = PACK_CELLS;
            TABLE_ADD(
                assembly->chunks, place_of_file(level->map->file), 0, (int64_t)y, plane,
                add_part(assembly, compilation->level_slugs[index], part, KIND_LEVELS, index));
        }
    }
}

static void add_level(struct assembly *assembly, uint32_t index) {
    struct compilation *compilation = assembly->compilation;
    const struct level *level = &compilation->job.game->levels.items[index];
    const struct level_tables *tables = &compilation->job.tables->levels[index];
    const char *name = compilation->level_slugs[index];
    const int64_t first_chunk = (int64_t)table_rows(assembly->chunks);
    add_chunks(assembly, index);
    const uint32_t objects =
        add_part(assembly, name, encode_table(compilation, tables->objects), KIND_OBJECTS, index);
    const uint32_t y_order =
        add_part(assembly, name, encode_table(compilation, tables->y_order), KIND_OBJECTS, index);
    const int64_t scale = compilation->project->scale;
    const struct tiled_map *map = level->map;
    const int64_t in_world = map->in_world;
    TABLE_ADD(assembly->levels, place_of_file(map->file), level->width, level->height,
              compilation->level_sets[index], first_chunk,
              (int64_t)table_rows(assembly->chunks) - first_chunk, objects, y_order, tables->start,
              tables->exit, tables->properties.first, tables->properties.count,
              (int32_t)level->backdrop,
              in_world * (map->world_x + (int64_t)level->left * map->tile_width) / scale,
              in_world * (map->world_y + (int64_t)level->top * map->tile_height) / scale);
}

static bool packs_tables(const struct compilation *compilation) {
    return compilation->project->packing.tables == TABLES_WITH_AUTO
               ? !compilation->job.codec
               : compilation->project->packing.tables == TABLES_PACKED;
}

/* Loading a level unpacks its cells, its two object tables and its set's metatiles. A table may be
 * packed only if there is RAM to unpack it to, and the parts share the time by their sizes. */
static void share_ram_and_time(struct assembly *assembly, struct part *own, size_t count) {
    const struct compilation *compilation = assembly->compilation;
    const struct project_limits *limits = &compilation->project->limits;
    const size_t ram = limits->level_ram ? limits->level_ram : compilation->limits->level_ram;
    struct part *metatiles =
        &assembly->parts.items[assembly->metatile_parts[compilation->level_sets[own->entry.level]]];
    size_t cells = 0;
    size_t all = size_of(metatiles);
    for (size_t i = 0; i < count; i++) {
        cells += own[i].packing == PACK_CELLS ? size_of(&own[i]) : 0;
        all += size_of(&own[i]);
    }
    const bool tables_too = packs_tables(compilation) && (!ram || all <= ram);
    const double cycles_a_byte =
        limits->load_seconds * compilation->limits->clock / (double)(tables_too ? all : cells);
    for (size_t i = 0; i <= count; i++) {
        struct part *part = i < count ? &own[i] : metatiles;
        if (compilation->limits->clock) {
            part->most_cycles =
                MIN(part->most_cycles, (uint64_t)(cycles_a_byte * (double)size_of(part)));
        }
        if (part->packing != PACK_CELLS && !tables_too) {
            part->packing = KEEP_PLAIN;
        } else if (part->entry.kind == KIND_OBJECTS) {
            part->packing = PACK_IF_IT_PAYS;
        }
    }
}

static void add_fixed_parts(struct assembly *assembly) {
    struct compilation *compilation = assembly->compilation;
    const struct game_tables *tables = compilation->job.tables;
    table_note_if_zero(assembly->levels, "first_property property_count");
    table_note_if_zero(assembly->levels, "world_x world_y");
    table_note_if_zero(assembly->sets, "shapes frames sprites sprite_art sprite_palette");
    table_note_if_zero(assembly->chunks, "x y plane");
    const struct {
        const struct table *table;
        enum part_kind kind;
    } fixed[] = {
        [LEDGE_PART_LEVELS] = {assembly->levels, KIND_DIRECTORY},
        [LEDGE_PART_SETS] = {assembly->sets, KIND_DIRECTORY},
        [LEDGE_PART_CHUNKS] = {assembly->chunks, KIND_DIRECTORY},
        [LEDGE_PART_TILE_TYPES] = {tables->tile_types, KIND_TYPES},
        [LEDGE_PART_CONTOURS] = {tables->contours, KIND_TYPES},
        [LEDGE_PART_OBJECT_TYPES] = {tables->object_types, KIND_TYPES},
        [LEDGE_PART_VARIANTS] = {tables->variants, KIND_PROPERTIES},
        [LEDGE_PART_PROPERTIES] = {tables->properties, KIND_PROPERTIES},
        [LEDGE_PART_POINTS] = {tables->points, KIND_PROPERTIES},
        [LEDGE_PART_STRINGS] = {NULL, KIND_PROPERTIES},
        [LEDGE_PART_SETTINGS] = {tables->settings, KIND_TYPES},
    };
    const struct grid strings = {buffer_bytes(&tables->strings).data, tables->strings.size, 1};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        const struct part part = fixed[i].table ? encode_table(compilation, fixed[i].table)
                                                : plain_part("strings", strings);
        assembly->parts.items[i] = labelled(compilation, part, fixed[i].kind, NO_INDEX);
    }
}

struct parts assemble_parts(struct compilation *compilation, bool renumbered) {
    struct arena *arena = compilation->arena;
    struct assembly assembly = {
        compilation,
        renumbered,
        .levels = table_new(arena, "levels",
                            "width height set first_chunk chunk_count objects y_order start exit "
                            "first_property property_count background world_x world_y"),
        .sets = table_new(arena, "sets",
                          "cell metatiles palette first_art art_count shapes frames sprites "
                          "sprite_art sprite_palette"),
        .chunks = table_new(arena, "chunks", "x y plane part"),
        .metatile_parts = NEW(arena, uint32_t, compilation->sets.count),
    };
    for (size_t i = 0; i < LEDGE_FIXED_PARTS; i++) {
        VEC_PUSH(arena, assembly.parts, (struct part){0});
    }
    for (size_t i = 0; i < compilation->sets.count; i++) {
        add_set(&assembly, i);
        assembly.parts.items[assembly.metatile_parts[i]].packing = PACK_IF_IT_PAYS;
    }
    for (uint32_t i = 0; i < compilation->job.game->levels.count; i++) {
        const size_t first = assembly.parts.count;
        add_level(&assembly, i);
        share_ram_and_time(&assembly, assembly.parts.items + first, assembly.parts.count - first);
    }
    add_fixed_parts(&assembly);
    return assembly.parts;
}
