#include "inspect/built.h"

#include "base/text.h"

enum { MOST_CELLS = 4096 * 4096, PLANES = 2, MOST_NAMES_LISTED = 10 };

/* Lays a chunk's bytes into the cells, and returns how many it gave their low byte. */
static size_t place_chunk(const struct built_game *game, const struct built_level *level,
                          size_t row, uint16_t *cells) {
    const struct table_view *chunks = &game->chunks;
    const size_t part = view_index(chunks, row, "part", game->manifest->parts.count);
    const struct ledge_part *at = &game->manifest->parts.items[part].at;
    const size_t left = view_index(chunks, row, "x", level->width);
    const size_t top = view_index(chunks, row, "y", level->height);
    const uint32_t shift = view_index(chunks, row, "plane", PLANES) * 8;
    if (left + at->width > level->width || top + at->height > level->height) {
        build_fault(game->build, part, "build-bounds", "it does not lie inside level \"%s\"",
                    level->name);
        return 0;
    }
    const struct bytes bytes = build_unpack(game->build, part);
    for (size_t y = 0; bytes.size && y < at->height; y++) {
        uint16_t *line = cells + (top + y) * level->width + left;
        for (size_t x = 0; x < at->width; x++) {
            line[x] = (uint16_t)(line[x] | bytes.data[y * at->width + x] << shift);
        }
    }
    return shift ? 0 : at->width * at->height;
}

static void read_cells(const struct built_game *game, size_t index, struct built_level *level) {
    const size_t count = (size_t)level->width * level->height;
    const size_t first = view_index(&game->levels, index, "first_chunk", game->chunks.rows);
    const size_t chunks =
        view_index(&game->levels, index, "chunk_count", game->chunks.rows - first + 1);
    uint16_t *cells = NEW(game->build->arena, uint16_t, count);
    level->cells = cells;
    size_t placed = 0;
    for (size_t i = first; i < first + chunks && placed <= count; i++) {
        placed += place_chunk(game, level, i, cells);
    }
    if (placed != count) {
        build_fault(game->build, LEDGE_PART_CHUNKS, "build-bounds",
                    "the chunks of level \"%s\" hold %zu of its %zu cells", level->name, placed,
                    count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (cells[i] >= level->set->metatiles.count) {
            build_fault(game->build, (size_t)view_value(&game->chunks, first, "part", 0),
                        "build-bounds", "cell %zu,%zu is metatile %u, and the set has %zu",
                        i % level->width, i / level->width, cells[i], level->set->metatiles.count);
            return;
        }
    }
}

static int32_t row_or_none(const struct built_game *game, size_t index, const char *field,
                           size_t rows) {
    return view_value(&game->levels, index, field, -1) == -1
               ? -1
               : (int32_t)view_index(&game->levels, index, field, rows);
}

static void read_objects(const struct built_game *game, size_t index, struct built_level *level) {
    struct arena *arena = game->build->arena;
    level->objects_part = view_index(&game->levels, index, "objects", game->manifest->parts.count);
    level->y_order_part = view_index(&game->levels, index, "y_order", game->manifest->parts.count);
    const struct table_view objects = build_table(game->build, level->objects_part, "objects");
    const struct table_view y_order = build_table(game->build, level->y_order_part, "y_order");
    for (size_t row = 0; row < objects.rows; row++) {
        VEC_PUSH(arena, level->objects,
                 (struct built_object){view_value(&objects, row, "x", 0),
                                       view_value(&objects, row, "y", 0),
                                       view_index(&objects, row, "type", game->object_types.count),
                                       view_index(&objects, row, "variant", game->variants.count)});
    }
    for (size_t row = 0; row < y_order.rows; row++) {
        VEC_PUSH(arena, level->y_order, view_index(&y_order, row, "object", objects.rows));
    }
    if (y_order.rows != objects.rows) {
        build_fault(game->build, y_order.part, "build-bounds", "it has %zu rows for %zu objects",
                    y_order.rows, objects.rows);
    }
    level->start = row_or_none(game, index, "start", objects.rows);
    level->exit = row_or_none(game, index, "exit", objects.rows);
}

const struct built_level *built_level_read(const struct built_game *game, size_t index) {
    const struct build *build = game->build;
    const struct table_view *levels = &game->levels;
    const size_t errors = build->diags->errors;
    const size_t set = view_index(levels, index, "set", game->sets.count);
    struct built_level *level = NEW(build->arena, struct built_level, 1);
    *level = (struct built_level){
        .name = game->manifest->levels.items[index],
        .width = view_index(levels, index, "width", UINT16_MAX + 1),
        .height = view_index(levels, index, "height", UINT16_MAX + 1),
        .world_x = view_value(levels, index, "world_x", 0),
        .world_y = view_value(levels, index, "world_y", 0),
        .background = (uint32_t)view_value(levels, index, "background", 0),
        .properties = built_properties_of(game, levels, index),
    };
    if (!level->width || !level->height || (uint64_t)level->width * level->height > MOST_CELLS) {
        build_fault(build, levels->part, "build-bounds", "level \"%s\" claims %ux%u cells",
                    level->name, level->width, level->height);
    }
    if (build->diags->errors == errors) {
        level->set = &game->sets.items[set];
        read_cells(game, index, level);
        read_objects(game, index, level);
    }
    return build->diags->errors == errors ? level : NULL;
}

const struct built_level *built_level_named(const struct built_game *game, const char *name) {
    const struct names names = game->manifest->levels;
    struct suggestion suggestion = {.typed = name ? name : ""};
    struct buffer list = {.arena = game->build->arena};
    for (size_t i = 0; i < names.count; i++) {
        if (name ? text_equal(names.items[i], name) : names.count == 1) {
            return built_level_read(game, i);
        }
        suggestion_offer(&suggestion, names.items[i]);
        if (i <= MOST_NAMES_LISTED) {
            buffer_printf(&list, "%s%s", i ? ", " : "",
                          i < MOST_NAMES_LISTED ? names.items[i] : "...");
        }
    }
    struct diags *diags = game->build->diags;
    const struct place place = place_of_file(game->build->folder);
    if (name) {
        diag_error(diags, place, "unknown-level", "it has no level \"%s\"", name);
    } else {
        diag_error(diags, place, "unknown-level", "it has %zu levels", names.count);
    }
    if (name && suggestion.nearest) {
        diag_hint(diags, "did you mean \"%s\"?", suggestion.nearest);
    } else {
        diag_hint(diags, "give --level one of: %s", buffer_text(&list));
    }
    return NULL;
}
