#include "inspect/engine.h"

#include "base/text.h"

struct loader {
    struct arena *arena;
    const struct built_game *game;
    const struct built_level *built;
    struct ledge_level *level;
    const char *why_not;
};

struct words {
    ledge_byte *low, *high;
};

int64_t engine_pixel(int64_t pixel, uint32_t cell) {
    const int64_t scaled = pixel * ENGINE_CELL;
    return scaled / cell - (scaled % cell < 0);
}

/* Each of these makes a column for the engine, and returns the way to fill it. */
static ledge_byte *new_bytes(struct loader *loader, const ledge_byte **column, size_t count) {
    ledge_byte *bytes = NEW(loader->arena, ledge_byte, count);
    *column = bytes;
    return bytes;
}

static struct words new_words(struct loader *loader, struct ledge_words *column, size_t count) {
    ledge_byte *low = new_bytes(loader, &column->low, count);
    return (struct words){low, new_bytes(loader, &column->high, count)};
}

static void put(struct words words, size_t row, int64_t value) {
    words.low[row] = (ledge_byte)value;
    words.high[row] = (ledge_byte)((uint64_t)value >> 8);
}

static bool holds(struct loader *loader, size_t count, size_t most, const char *what) {
    if (count > most && !loader->why_not) {
        loader->why_not = text_format(loader->arena, "it has %s %s, and the engine holds %s",
                                      text_grouped(loader->arena, count), what,
                                      text_grouped(loader->arena, most));
    }
    return count <= most;
}

static void check_counts(struct loader *loader) {
    const struct built_game *game = loader->game;
    const struct built_level *built = loader->built;
    holds(loader, built->width, LEDGE_MOST_SIDE, "cells across");
    holds(loader, built->height, LEDGE_MOST_SIDE, "cells down");
    holds(loader, built->objects.count, LEDGE_MOST_OBJECTS, "objects");
    holds(loader, built->set->metatiles.count, LEDGE_MOST_METATILES, "metatiles");
    holds(loader, game->tile_types.count, LEDGE_MOST_TYPES, "tile types");
    holds(loader, game->contours.count, LEDGE_MOST_TYPES, "contours");
    holds(loader, game->object_types.count, LEDGE_MOST_TYPES, "object types");
    holds(loader, game->manifest->properties.count, LEDGE_NONE, "names of properties");
}

static void load_cells(struct loader *loader) {
    const struct built_level *built = loader->built;
    struct ledge_cells *cells = &loader->level->cells;
    const size_t count = (size_t)built->width * built->height;
    struct ledge_words all;
    const struct words numbers = new_words(loader, &all, count);
    for (size_t i = 0; i < count; i++) {
        put(numbers, i, built->cells[i]);
    }
    const ledge_byte **rows = NEW(loader->arena, const ledge_byte *, 2 * (size_t)built->height);
    for (size_t row = 0; row < built->height; row++) {
        rows[row] = all.low + row * built->width;
        rows[built->height + row] = all.high + row * built->width;
    }
    cells->width = (ledge_word)built->width;
    cells->height = (ledge_word)built->height;
    cells->rows = rows;
    cells->high_rows = built->set->metatiles.count > UINT8_MAX + 1 ? rows + built->height : NULL;
}

static bool is_takeable(const struct built_level *built, size_t cell) {
    return built->set->metatiles.items[built->cells[cell]].taken != built->cells[cell];
}

static void load_takeable(struct loader *loader) {
    const struct built_level *built = loader->built;
    struct ledge_cells *cells = &loader->level->cells;
    size_t count = 0;
    for (size_t i = 0; i < (size_t)built->width * built->height; i++) {
        count += is_takeable(built, i);
    }
    if (!holds(loader, count, LEDGE_MOST_TAKEABLE, "cells that play can take")) {
        return;
    }
    const struct words first = new_words(loader, &cells->takeable_first, built->height + 1U);
    const struct words columns = new_words(loader, &cells->takeable_column, count);
    for (size_t row = 0; row < built->height; row++) {
        for (uint32_t column = 0; column < built->width; column++) {
            if (is_takeable(built, row * built->width + column)) {
                put(columns, cells->takeable_count++, column);
            }
        }
        put(first, row + 1, cells->takeable_count);
    }
}

static void load_metatiles(struct loader *loader) {
    const struct built_set *set = loader->built->set;
    struct ledge_metatiles *table = &loader->level->metatiles;
    table->count = (ledge_word)set->metatiles.count;
    ledge_byte *type = new_bytes(loader, &table->type, table->count);
    const struct words taken = new_words(loader, &table->taken, table->count);
    for (size_t i = 0; i < table->count; i++) {
        const struct built_metatile *metatile = &set->metatiles.items[i];
        type[i] = (ledge_byte)metatile->type;
        put(taken, i, metatile->taken == i ? 0 : metatile->taken + 1);
    }
}

static void load_tile_types(struct loader *loader) {
    const struct built_tile_type *types = loader->game->tile_types.items;
    struct ledge_tile_types *table = &loader->level->tile_types;
    const size_t count = table->count = (ledge_word)loader->game->tile_types.count;
    ledge_byte *tile_class = new_bytes(loader, &table->tile_class, count);
    ledge_byte *behavior = new_bytes(loader, &table->behavior, count);
    ledge_byte *contour = new_bytes(loader, &table->contour, count);
    const struct words max_speed = new_words(loader, &table->max_speed, count);
    const struct words acceleration = new_words(loader, &table->acceleration, count);
    const struct words friction = new_words(loader, &table->friction, count);
    const struct words turn_speed = new_words(loader, &table->turn_speed, count);
    for (size_t i = 0; i < count; i++) {
        tile_class[i] = (ledge_byte)types[i].tile_class;
        behavior[i] = (ledge_byte)types[i].behavior;
        contour[i] = (ledge_byte)types[i].contour;
        put(max_speed, i, types[i].max_speed);
        put(acceleration, i, types[i].acceleration);
        put(friction, i, types[i].friction);
        put(turn_speed, i, types[i].turn_speed);
    }
    for (size_t side = 0; side < LEDGE_SIDES; side++) {
        ledge_byte *handler = new_bytes(loader, &table->handler[side], count);
        for (size_t i = 0; i < count; i++) {
            handler[i] = (ledge_byte)types[i].handlers[side];
        }
    }
}

static void load_contours(struct loader *loader) {
    struct ledge_contours *table = &loader->level->contours;
    table->count = (ledge_word)loader->game->contours.count;
    const size_t entries = (size_t)table->count * BUILT_COLUMNS;
    ledge_byte *floor = new_bytes(loader, &table->floor, entries);
    ledge_byte *ceiling = new_bytes(loader, &table->ceiling, entries);
    ledge_byte *left = new_bytes(loader, &table->left, entries);
    ledge_byte *right = new_bytes(loader, &table->right, entries);
    for (size_t i = 0; i < entries; i++) {
        const struct built_contour *contour = &loader->game->contours.items[i / BUILT_COLUMNS];
        floor[i] = (ledge_byte)contour->floor[i % BUILT_COLUMNS];
        ceiling[i] = (ledge_byte)contour->ceiling[i % BUILT_COLUMNS];
        left[i] = (ledge_byte)contour->left[i % BUILT_COLUMNS];
        right[i] = (ledge_byte)contour->right[i % BUILT_COLUMNS];
    }
}

static void load_object_types(struct loader *loader) {
    const struct built_object_type *types = loader->game->object_types.items;
    struct ledge_object_types *table = &loader->level->object_types;
    const size_t count = table->count = (ledge_word)loader->game->object_types.count;
    ledge_byte *behavior = new_bytes(loader, &table->behavior, count);
    ledge_byte *flags = new_bytes(loader, &table->flags, count);
    ledge_byte *priority = new_bytes(loader, &table->priority, count);
    ledge_byte *group = new_bytes(loader, &table->group, count);
    ledge_byte *collides = new_bytes(loader, &table->collides, count);
    for (size_t i = 0; i < count; i++) {
        behavior[i] = (ledge_byte)types[i].behavior;
        flags[i] = (ledge_byte)types[i].flags;
        priority[i] = (ledge_byte)types[i].priority;
        group[i] = (ledge_byte)types[i].group;
        collides[i] = (ledge_byte)types[i].collides;
    }
    for (size_t point = 0; point < LEDGE_POINTS; point++) {
        ledge_byte *distance = new_bytes(loader, &table->point[point], count);
        for (size_t i = 0; i < count; i++) {
            distance[i] = (ledge_byte)types[i].points[point];
        }
    }
}

/* Both edges are rescaled, and not the size, so that feet which were on a floor stay on it. */
static void put_span(struct loader *loader, struct words starts, struct words sizes, size_t row,
                     int64_t start, int64_t size) {
    const uint32_t cell = loader->built->set->cell;
    const int64_t first = engine_pixel(start, cell);
    const int64_t length = engine_pixel(start + size, cell) - first;
    holds(loader, (size_t)MAX(first, -first), LEDGE_MOST_PIXEL,
          "pixels between an object and the map's corner");
    holds(loader, (size_t)length, LEDGE_MOST_PIXEL, "pixels along one object");
    put(starts, row, first);
    put(sizes, row, length);
}

/* Each object gets a variant of its own, so that no other level's can keep this one out. */
static void load_objects(struct loader *loader) {
    const struct built_level *built = loader->built;
    struct ledge_objects *table = &loader->level->objects;
    struct ledge_variants *variants = &loader->level->variants;
    const size_t count = table->count = variants->count = (ledge_word)built->objects.count;
    const struct words x = new_words(loader, &table->x, count);
    const struct words y = new_words(loader, &table->y, count);
    const struct words variant = new_words(loader, &table->variant, count);
    const struct words y_order = new_words(loader, &table->y_order, count);
    const struct words width = new_words(loader, &variants->width, count);
    const struct words height = new_words(loader, &variants->height, count);
    ledge_byte *type = new_bytes(loader, &table->type, count);
    ledge_byte *flips = new_bytes(loader, &variants->flips, count);
    for (uint32_t row = 0; row < count; row++) {
        const struct built_object *object = &built->objects.items[row];
        const struct built_variant *shared = &loader->game->variants.items[object->variant];
        put_span(loader, x, width, row, object->x, shared->width);
        put_span(loader, y, height, row, object->y, shared->height);
        put(variant, row, row);
        put(y_order, row, built->y_order.items[row]);
        type[row] = (ledge_byte)object->type;
        flips[row] = (ledge_byte)shared->flips;
    }
    table->start = built->start < 0 ? LEDGE_NONE : (ledge_word)built->start;
}

static void copy_properties(struct loader *loader, const struct built_property *rows,
                            size_t count) {
    struct ledge_properties *table = &loader->level->properties;
    table->count = (ledge_word)count;
    const struct words key = new_words(loader, &table->key, count);
    const struct words low = new_words(loader, &table->value_low, count);
    const struct words high = new_words(loader, &table->value_high, count);
    ledge_byte *kind = new_bytes(loader, &table->kind, count);
    for (size_t i = 0; i < count; i++) {
        put(key, i, rows[i].key);
        put(low, i, rows[i].value);
        put(high, i, (uint32_t)rows[i].value >> 16);
        kind[i] = (ledge_byte)rows[i].kind;
    }
}

/* Takes the lists that the level's objects have, each once. */
static void load_properties(struct loader *loader) {
    const struct built_level *built = loader->built;
    struct ledge_variants *variants = &loader->level->variants;
    const struct words first = new_words(loader, &variants->first_property, variants->count);
    const struct words count = new_words(loader, &variants->property_count, variants->count);
    struct arena scratch = arena_scratch(loader->arena);
    struct intern lists = {.arena = &scratch};
    uint32_t *starts = NEW(&scratch, uint32_t, variants->count);
    VEC(struct built_property) rows = {0};
    for (size_t row = 0; row < variants->count && rows.count <= LEDGE_MOST_METATILES; row++) {
        const struct built_properties list =
            loader->game->variants.items[built->objects.items[row].variant].properties;
        const size_t known = lists.keys.count;
        const uint32_t number = intern_add(&lists, &list, sizeof list);
        if (number == known) {
            starts[number] = (uint32_t)rows.count;
            for (size_t i = 0; i < list.count; i++) {
                VEC_PUSH(&scratch, rows, list.items[i]);
            }
        }
        put(first, row, starts[number]);
        put(count, row, (int64_t)list.count);
    }
    if (holds(loader, rows.count, LEDGE_MOST_METATILES, "or more properties")) {
        copy_properties(loader, rows.items, rows.count);
    }
    arena_release(&scratch);
}

static void find_keys(struct loader *loader) {
    static const char *const wanted[] = {LEDGE_KEY_NAMES};
    const struct names names = loader->game->manifest->properties;
    for (size_t key = 0; key < LEDGE_KEYS; key++) {
        size_t i = 0;
        while (i < names.count && !text_equal(names.items[i], wanted[key])) {
            i++;
        }
        loader->level->properties.known[key] = i < names.count ? (ledge_word)i : LEDGE_NONE;
    }
}

struct ledge_game *engine_load(const struct built_game *game, const struct built_level *level,
                               const char **why_not) {
    static void (*const steps[])(struct loader *) = {
        check_counts,  load_takeable,     load_cells,   load_metatiles,  load_tile_types,
        load_contours, load_object_types, load_objects, load_properties, find_keys};
    struct ledge_game *engine = NEW(game->build->arena, struct ledge_game, 1);
    struct loader loader = {game->build->arena, game, level, &engine->level, game->cannot_play};
    engine->settings = game->settings;
    for (size_t i = 0; i < COUNT_OF(steps) && !loader.why_not; i++) {
        steps[i](&loader);
    }
    *why_not = loader.why_not ? loader.why_not : ledge_fault(engine);
    return *why_not ? NULL : engine;
}
