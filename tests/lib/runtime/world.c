#include "lib/runtime/world.h"

#include <string.h>

static const struct {
    char mark;
    const char *kind;
    int first, last; /* a slope's heights, or a ceiling's depths if negative */
} tile_marks[] = {
    {'#', "solid", 0, 0},    {'-', "platform", 0, 0},      {'i', "ice", 0, 0},
    {'J', "spring", 0, 0},   {'{', "conveyor_left", 0, 0}, {'}', "conveyor_right", 0, 0},
    {'H', "ladder", 0, 0},   {'~', "water", 0, 0},         {'!', "hazard", 0, 0},
    {'o', "coin", 0, 0},     {':', "behind", 0, 0},        {'=', "bridge", 0, 0},
    {'|', "goal", 0, 0},     {'<', "guide_left", 0, 0},    {'>', "guide_right", 0, 0},
    {'^', "guide_up", 0, 0}, {'v', "guide_down", 0, 0},    {'x', "guide_stop", 0, 0},
    {'/', "slope", 1, 16},   {'\\', "slope", 16, 1},       {'a', "slope", 1, 8},
    {'b', "slope", 9, 16},   {'c', "slope", 16, 9},        {'d', "slope", 8, 1},
    {'r', "solid", -16, -1}, {'7', "solid", -1, -16},
};

/* By behaviour. */
static const char object_marks[] = "UPEWFKLTSD";

static void define_tiles(struct plan *plan) {
    for (size_t type = 0; type < LEDGE_MOST_TYPES; type++) {
        plan->tiles[type] = *builtin_tile_kind("sky");
    }
    for (size_t side = 0; side < LEDGE_SIDES; side++) {
        plan->tiles['?'].handlers[side] = OWN_HANDLER + 1;
    }
    for (size_t i = 0; i < COUNT_OF(tile_marks); i++) {
        const size_t type = (size_t)tile_marks[i].mark;
        const int first = tile_marks[i].first, last = tile_marks[i].last;
        struct plan_shape *shape = &plan->shapes[type];
        plan->tiles[type] = *builtin_tile_kind(tile_marks[i].kind);
        shape->tile_class = plan->tiles[type].tile_class;
        for (int x = 0; first && x < CONTOUR_COLUMNS; x++) {
            const int height = first + (last - first + (last > first ? 1 : -1)) * x / 16;
            shape->floor[x] = (uint8_t)(first > 0 ? height : 16);
            shape->ceiling[x] = (uint8_t)(first > 0 ? 0 : -height);
        }
    }
}

struct plan *plan_blank(struct arena *arena, int width, int height) {
    struct plan *plan = NEW(arena, struct plan, 1);
    plan->arena = arena;
    plan->width = width;
    plan->height = height;
    plan->cells = NEW(arena, uint8_t, (size_t)width * (size_t)height);
    plan->shape_end = FIRST_SHAPE;
    plan->settings = ledge_default_settings;
    define_tiles(plan);
    plan->kinds[LEDGE_OBJECT_UNKNOWN] = unknown_object_kind("unknown");
    for (size_t i = 0; builtin_object_kind_at(i); i++) {
        plan->kinds[builtin_object_kind_at(i)->behavior] = *builtin_object_kind_at(i);
    }
    return plan;
}

struct plan_object *plan_add(struct plan *plan, struct plan_object object) {
    object.name = (int)plan->objects.count + 1;
    VEC_PUSH(plan->arena, plan->objects, object);
    return &plan->objects.items[plan->objects.count - 1];
}

void plan_put(struct plan *plan, int column, int row, char mark) {
    const char *object = strchr(object_marks, mark == 'w' ? 'W' : mark);
    if (object) {
        plan_add(plan, (struct plan_object){(uint8_t)(object - object_marks), column * 16, row * 16,
                                            16, 16, .flipped = mark == 'w'});
    } else {
        plan->cells[row * plan->width + column] = mark == ' ' ? 0 : (uint8_t)mark;
    }
}

struct plan *plan_draw(struct arena *arena, const char *picture) {
    const int width = (int)strcspn(picture, "\n");
    struct plan *plan = plan_blank(arena, width, (int)strlen(picture) / (width + 1));
    for (int row = 0; row < plan->height; row++) {
        for (int column = 0; column < width; column++) {
            plan_put(plan, column, row, picture[row * (width + 1) + column]);
        }
    }
    return plan;
}

uint8_t plan_shape(struct plan *plan, const struct plan_shape *shape) {
    size_t type = FIRST_SHAPE;
    while (type < plan->shape_end && memcmp(&plan->shapes[type], shape, sizeof *shape) != 0) {
        type++;
    }
    if (type == LEDGE_MOST_TYPES) {
        return 0;
    }
    plan->shapes[type] = *shape;
    plan->tiles[type] = *builtin_tile_kind("slope");
    plan->shape_end = MAX(plan->shape_end, type + 1);
    return (uint8_t)type;
}

/* Sets one entry of a column of `count`, which it allocates if need be. */
static void put_byte(struct arena *arena, const ledge_byte **column, size_t count, size_t i,
                     int value) {
    ledge_byte *bytes = *column ? (ledge_byte *)*column : NEW(arena, ledge_byte, count);
    bytes[i] = (ledge_byte)value;
    *column = bytes;
}

static void put_word(struct arena *arena, struct ledge_words *column, size_t count, size_t i,
                     int value) {
    put_byte(arena, &column->low, count, i, value);
    put_byte(arena, &column->high, count, i, (int)((unsigned)value >> 8));
}

static void fill_tile_types(const struct plan *plan, struct ledge_level *level) {
    struct arena *arena = plan->arena;
    struct ledge_tile_types *types = &level->tile_types;
    const size_t count = plan->shape_end, metatiles = plan->first_metatile + count;
    types->count = level->contours.count = (ledge_word)count;
    level->metatiles.count = (ledge_word)metatiles;
    for (size_t i = 0; i < count; i++) {
        const struct tile_kind *kind = &plan->tiles[i];
        const struct plan_shape *shape = &plan->shapes[i];
        bool shaped = false;
        for (size_t x = 0; x < CONTOUR_COLUMNS; x++) {
            shaped = shaped || shape->floor[x];
            put_byte(arena, &level->contours.floor, count * 16, i * 16 + x,
                     i == LEDGE_CONTOUR_FULL ? 16 : shape->floor[x]);
            put_byte(arena, &level->contours.ceiling, count * 16, i * 16 + x, shape->ceiling[x]);
        }
        put_byte(arena, &types->tile_class, count, i, shape->tile_class);
        put_byte(arena, &types->behavior, count, i, kind->behavior);
        put_byte(arena, &types->contour, count, i, shaped ? (int)i : shape->tile_class != 0);
        for (size_t side = 0; side < LEDGE_SIDES; side++) {
            put_byte(arena, &types->handler[side], count, i,
                     tile_kind_handler(kind, shape->tile_class, side));
        }
        put_word(arena, &types->max_speed, count, i, kind->max_speed);
        put_word(arena, &types->acceleration, count, i, kind->acceleration);
        put_word(arena, &types->friction, count, i, kind->friction);
        put_word(arena, &types->turn_speed, count, i, kind->turn_speed);
        put_byte(arena, &level->metatiles.type, metatiles, plan->first_metatile + i, (int)i);
        put_word(arena, &level->metatiles.taken, metatiles, plan->first_metatile + i,
                 tile_kind_is_taken(kind) ? (int)plan->first_metatile + 1 : 0);
    }
}

static void fill_cells(const struct plan *plan, struct ledge_cells *cells) {
    struct arena *arena = plan->arena;
    const size_t width = (size_t)plan->width, height = (size_t)plan->height;
    const ledge_byte **low = NEW(arena, const ledge_byte *, height);
    const ledge_byte **high = NEW(arena, const ledge_byte *, height);
    size_t takeable = 0;
    for (size_t i = 0; i < width * height; i++) {
        takeable += tile_kind_is_taken(&plan->tiles[plan->cells[i]]);
    }
    *cells = (struct ledge_cells){.width = (ledge_word)width,
                                  .height = (ledge_word)height,
                                  .rows = low,
                                  .high_rows = plan->first_metatile ? high : NULL};
    for (size_t row = 0; row < height; row++) {
        struct ledge_words line = {0};
        for (size_t column = 0; column < width; column++) {
            const uint8_t type = plan->cells[row * width + column];
            put_word(arena, &line, width, column, (int)plan->first_metatile + type);
            if (tile_kind_is_taken(&plan->tiles[type])) {
                put_word(arena, &cells->takeable_column, takeable, cells->takeable_count++,
                         (int)column);
            }
        }
        put_word(arena, &cells->takeable_first, height + 1, row + 1, cells->takeable_count);
        low[row] = line.low;
        high[row] = line.high;
    }
}

static void fill_object_types(const struct plan *plan, struct ledge_object_types *types) {
    types->count = OBJECT_TYPES;
    for (size_t i = 0; i < OBJECT_TYPES; i++) {
        const struct object_kind *kind = &plan->kinds[i];
        put_byte(plan->arena, &types->behavior, OBJECT_TYPES, i, kind->behavior);
        put_byte(plan->arena, &types->flags, OBJECT_TYPES, i, kind->flags);
        put_byte(plan->arena, &types->priority, OBJECT_TYPES, i, kind->priority);
        put_byte(plan->arena, &types->group, OBJECT_TYPES, i, kind->group);
        put_byte(plan->arena, &types->collides, OBJECT_TYPES, i, kind->collides);
        for (size_t point = 0; point < LEDGE_POINTS; point++) {
            put_byte(plan->arena, &types->point[point], OBJECT_TYPES, i, kind->points[point]);
        }
    }
}

static int by_x(const void *left, const void *right) {
    const struct plan_object *a = left, *b = right;
    return a->x != b->x ? a->x - b->x : a->name - b->name;
}

static int by_y(const void *left, const void *right) {
    const struct plan_object *a = left, *b = right;
    return a->y != b->y ? a->y - b->y : by_x(left, right);
}

static void add_property(struct arena *arena, struct ledge_properties *properties, size_t room,
                         int key, int kind, int value) {
    const size_t row = properties->count++;
    put_word(arena, &properties->key, room, row, properties->known[key]);
    put_byte(arena, &properties->kind, room, row, kind);
    put_word(arena, &properties->value_low, room, row, value);
    put_word(arena, &properties->value_high, room, row, (int)((unsigned)value >> 16));
}

/* Each object gets a variant of its own. `rows` is each name's row. */
static void fill_variant(const struct plan *plan, struct ledge_level *level,
                         const struct plan_object *object, const int *rows) {
    struct arena *arena = plan->arena;
    struct ledge_variants *variants = &level->variants;
    struct ledge_properties *properties = &level->properties;
    const size_t count = plan->objects.count, row = (size_t)rows[object->name];
    const size_t room = count * LEDGE_KEYS;
    const int first = properties->count;
    if (object->target) {
        add_property(arena, properties, room, LEDGE_KEY_TARGET, LEDGE_VALUE_OBJECT,
                     rows[object->target]);
    }
    if (object->speed) {
        add_property(arena, properties, room, LEDGE_KEY_SPEED, LEDGE_VALUE_FIXED,
                     object->speed * 256);
    }
    if (object->hop) {
        add_property(arena, properties, room, LEDGE_KEY_HEIGHT, LEDGE_VALUE_INT, object->hop);
    }
    put_word(arena, &variants->width, count, row, object->width);
    put_word(arena, &variants->height, count, row, object->height);
    put_byte(arena, &variants->flips, count, row, object->flipped ? LEDGE_FLIP_HORIZONTAL : 0);
    put_word(arena, &variants->first_property, count, row, first);
    put_word(arena, &variants->property_count, count, row, properties->count - first);
}

static void fill_objects(const struct plan *plan, struct ledge_level *level) {
    struct arena *arena = plan->arena;
    struct ledge_objects *objects = &level->objects;
    const size_t count = plan->objects.count;
    struct plan_object *sorted = arena_copy(arena, plan->objects.items, count * sizeof *sorted);
    int *rows = NEW(arena, int, count + 1);
    objects->count = level->variants.count = (ledge_word)count;
    objects->start = LEDGE_NONE;
    for (size_t key = 0; key < LEDGE_KEYS; key++) {
        level->properties.known[key] = (ledge_word)(9 - key);
    }
    sort_items(sorted, count, sizeof *sorted, by_x);
    for (size_t row = 0; row < count; row++) {
        rows[sorted[row].name] = (int)row;
        put_word(arena, &objects->x, count, row, sorted[row].x);
        put_word(arena, &objects->y, count, row, sorted[row].y);
        put_byte(arena, &objects->type, count, row, sorted[row].type);
        put_word(arena, &objects->variant, count, row, (int)row);
        if (sorted[row].type == LEDGE_OBJECT_PLAYER && objects->start == LEDGE_NONE) {
            objects->start = (ledge_word)row;
        }
    }
    sort_items(sorted, count, sizeof *sorted, by_y);
    for (size_t i = 0; i < count; i++) {
        put_word(arena, &objects->y_order, count, i, rows[sorted[i].name]);
        fill_variant(plan, level, &sorted[i], rows);
    }
}

struct ledge_game *plan_start(const struct plan *plan) {
    struct ledge_game *game = NEW(plan->arena, struct ledge_game, 1);
    game->settings = plan->settings;
    fill_tile_types(plan, &game->level);
    fill_cells(plan, &game->level.cells);
    fill_object_types(plan, &game->level.object_types);
    fill_objects(plan, &game->level);
    ledge_start(game);
    return game;
}
