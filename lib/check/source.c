/* Compares a level as its bytes have it with the level as its map has it. */
#include "check/check.h"

#include "base/text.h"
#include "inspect/shapes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A 6-bit DAC, and a step or two aside to keep near colours apart. */
enum { DAC_SLACK = 32 };

struct comparison {
    struct arena *scratch;
    const struct built_game *game;
    const struct built_level *built;
    const struct game *source;
    const struct level *level;
    uint32_t *pixels;
    /* On a target with a palette: what each of the art's colours became, and the reverse. */
    struct intern colors, shown;
    VEC(uint32_t) became;
};

static void mismatch(const struct comparison *comparison, struct place place, const char *what) {
    const struct build *build = comparison->game->build;
    diag_error(build->diags, place, "source-mismatch", "%s in %s", what, build->folder);
    diag_hint(build->diags, "build again, with the project file that is given here");
}

static bool same_type(const struct comparison *comparison, uint32_t built_number, uint32_t number) {
    const struct built_tile_type *built = &comparison->game->tile_types.items[built_number];
    const struct built_contour *heights = &comparison->game->contours.items[built->contour];
    const struct tile_type *type = game_tile_type(comparison->source, number);
    const struct contour *contour = game_contour(comparison->source, type->contour);
    const struct tile_kind *kind = type->kind;
    bool same = text_equal_any_case(comparison->game->manifest->tile_types.items[built_number],
                                    kind->name) &&
                built->tile_class == type->tile_class && built->behavior == kind->behavior &&
                built->max_speed == kind->max_speed && built->acceleration == kind->acceleration &&
                built->friction == kind->friction && built->turn_speed == kind->turn_speed;
    for (size_t x = 0; x < BUILT_COLUMNS; x++) {
        same = same && heights->floor[x] == contour->floor[x] &&
               heights->ceiling[x] == contour->ceiling[x];
    }
    for (size_t side = 0; side < LEDGE_SIDES; side++) {
        same = same &&
               built->handlers[side] == tile_kind_handler(kind, (uint8_t)type->tile_class, side);
    }
    return same;
}

static bool within_dac_slack(uint32_t a, uint32_t b) {
    bool near = true;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        near =
            near && abs((int32_t)(a >> shift & 0xFF) - (int32_t)(b >> shift & 0xFF)) <= DAC_SLACK;
    }
    return near;
}

/* A palette may change a colour, but only one way, and no two opaque ones the same way. */
static bool same_pixel(struct comparison *comparison, uint32_t shown, uint32_t pixel) {
    const enum art_format format = comparison->game->manifest->art;
    if (format == ART_RGBA) {
        return shown == pixel;
    }
    const uint32_t number = intern_add(&comparison->colors, &pixel, sizeof pixel);
    if (number < comparison->became.count) {
        return comparison->became.items[number] == shown;
    }
    VEC_PUSH(comparison->scratch, comparison->became, shown);
    return pixel < PIXEL_OPAQUE || (intern_first(&comparison->shown, &shown, sizeof shown) &&
                                    (format == ART_CHR || within_dac_slack(shown, pixel)));
}

/* What differs between two metatiles, or NULL. */
static const char *difference(struct comparison *comparison, uint32_t built_number,
                              uint32_t number) {
    const struct built_set *set = comparison->built->set;
    const struct built_metatile *built = &set->metatiles.items[built_number];
    const struct metatile *metatile = game_metatile(comparison->source, number);
    bool same = same_type(comparison, built->type, metatile->type);
    for (size_t i = 0; i < QUARTERS; i++) {
        same = same && same_type(comparison, built->quarters[i], metatile->quarters[i]);
    }
    if (!same) {
        return "the cell has another type";
    }
    built_picture(comparison->game, set, built_number, comparison->pixels);
    const uint32_t *pixels = game_picture(comparison->source, metatile->picture);
    for (size_t i = 0; i < (size_t)set->cell * set->cell; i++) {
        const bool repeats =
            i && pixels[i] == pixels[i - 1] && comparison->pixels[i] == comparison->pixels[i - 1];
        if (!repeats && !same_pixel(comparison, comparison->pixels[i], pixels[i])) {
            return "the cell has another picture";
        }
    }
    const bool leaves_same = metatile->taken
                                 ? !difference(comparison, built->taken, metatile->taken - 1)
                                 : built->taken == built_number;
    return leaves_same ? NULL : "taking the cell leaves something else";
}

static void compare_cells(struct comparison *comparison) {
    const struct level *level = comparison->level;
    struct intern pairs = {.arena = comparison->scratch};
    uint32_t pair[] = {UINT32_MAX, UINT32_MAX};
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        if (pair[0] == comparison->built->cells[i] && pair[1] == level->cells[i]) {
            continue;
        }
        pair[0] = comparison->built->cells[i];
        pair[1] = level->cells[i];
        const char *what = intern_first(&pairs, pair, sizeof pair)
                               ? difference(comparison, pair[0], pair[1])
                               : NULL;
        if (what) {
            mismatch(comparison, level_place(level, i), what);
        }
    }
}

/* Each side spells an object as the same bytes if it is the same object. */
static void spell_numbers(struct buffer *out, const int64_t *numbers, size_t count) {
    buffer_append(out, numbers, count * sizeof *numbers);
}

static void spell_property(struct buffer *out, const char *name, const char *text, int64_t value) {
    buffer_append(out, name, strlen(name) + 1);
    buffer_append(out, text, strlen(text) + 1);
    spell_numbers(out, &value, 1);
}

/* A reference is spelled as the place of the object that it leads to. */
static int64_t spot(int64_t x, int64_t y) {
    return x * ((int64_t)1 << 31) + y;
}

static void spell_built_properties(struct buffer *out, const struct comparison *comparison,
                                   struct built_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const struct built_property *property = &properties.items[i];
        int64_t value = property->kind == LEDGE_VALUE_STRING ? 0 : property->value;
        if (property->kind == LEDGE_VALUE_OBJECT && value >= 0) {
            const struct built_object *other = &comparison->built->objects.items[value];
            value = spot(other->x, other->y);
        }
        spell_property(out, comparison->game->manifest->properties.items[property->key],
                       property->text, property->kind == LEDGE_VALUE_INT ? value * 65536 : value);
    }
}

static void spell_properties(struct buffer *out, const struct level *level,
                             struct properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        const struct property *property = &properties.items[i];
        const double number = property->number;
        int64_t value = 0;
        if (property->kind == PROPERTY_OBJECT) {
            const uint32_t other = level_object_with_id(level, number);
            value = other == NO_OBJECT
                        ? -1
                        : spot(level->objects.items[other].x, level->objects.items[other].y);
        } else if (property->kind == PROPERTY_BOOL || property->kind == PROPERTY_COLOR) {
            value = (int32_t)(uint32_t)number;
        } else if (property->kind == PROPERTY_INT || property->kind == PROPERTY_FLOAT) {
            const bool whole = property->kind == PROPERTY_INT || fabs(number) > INT16_MAX;
            value = llround(fmax(fmin(whole ? round(number) : number, 1e10), -1e10) * 65536);
        }
        spell_property(out, property->name, property->text, value);
    }
}

static void spell_built_object(struct buffer *out, const struct comparison *comparison,
                               size_t row) {
    const struct built_game *game = comparison->game;
    const struct built_object *object = &comparison->built->objects.items[row];
    const struct built_variant *variant = &game->variants.items[object->variant];
    const struct built_object_type *type = &game->object_types.items[object->type];
    const int64_t numbers[] = {object->x,      object->y,         variant->width, variant->height,
                               variant->flips, variant->rotation, type->behavior, type->flags,
                               type->priority, type->group,       type->collides};
    spell_numbers(out, numbers, COUNT_OF(numbers));
    for (size_t i = 0; i < LEDGE_POINTS; i++) {
        buffer_byte(out, (uint8_t)type->points[i]);
    }
    spell_property(out, game->manifest->object_types.items[object->type], "",
                   (int64_t)variant->point_count);
    buffer_append(out, variant->points, variant->point_count * sizeof *variant->points);
    spell_built_properties(out, comparison, variant->properties);
}

static void spell_object(struct buffer *out, const struct comparison *comparison, size_t index) {
    const struct object *object = &comparison->level->objects.items[index];
    const struct object_kind *kind = &comparison->source->object_kinds.items[object->type];
    const int64_t numbers[] = {object->x,      object->y,        object->width,  object->height,
                               object->flips,  object->rotation, kind->behavior, kind->flags,
                               kind->priority, kind->group,      kind->collides};
    spell_numbers(out, numbers, COUNT_OF(numbers));
    buffer_append(out, kind->points, LEDGE_POINTS);
    spell_property(out, kind->name, "", (int64_t)object->point_count);
    buffer_append(out, object->points, object->point_count * sizeof *object->points);
    spell_properties(out, comparison->level, object->properties);
}

static bool marks_same(const struct comparison *comparison, int32_t row, uint8_t behavior) {
    const uint32_t index = level_find_object(comparison->source, comparison->level, behavior);
    if (row < 0 || index == NO_OBJECT) {
        return row < 0 && index == NO_OBJECT;
    }
    const struct built_object *built = &comparison->built->objects.items[row];
    const struct object *object = &comparison->level->objects.items[index];
    return built->x == object->x && built->y == object->y;
}

/* A target may have had to leave the art out, which the build reported. */
static void compare_art(const struct comparison *comparison, struct intern *compared, size_t row,
                        const struct object *object) {
    const struct built_object *built = &comparison->built->objects.items[row];
    const struct built_set *set = comparison->built->set;
    const struct built_shape shown =
        shape_of_object(comparison->game, set, built->type, built->variant);
    const uint32_t pair[] = {shown.first_frame, level_shape_of(comparison->source, object)};
    if (shown.frame_count && intern_first(compared, pair, sizeof pair) &&
        !check_same_shape(comparison->game, set, shown, comparison->source, pair[1])) {
        mismatch(comparison, object->place, "the object has other art");
    }
}

static void compare_objects(const struct comparison *comparison) {
    const struct level *level = comparison->level;
    const struct built_level *built = comparison->built;
    const struct place map = place_of_file(level->map->file);
    struct intern spellings = {.arena = comparison->scratch};
    struct buffer spelling = {.arena = comparison->scratch};
    struct intern arts = {.arena = comparison->scratch};
    /* For each spelling, a chain of the rows that have no twin yet, each plus one. */
    uint32_t *unmatched = NEW(comparison->scratch, uint32_t, built->objects.count);
    uint32_t *next = NEW(comparison->scratch, uint32_t, built->objects.count);
    for (size_t row = built->objects.count; row-- > 0; spelling.size = 0) {
        spell_built_object(&spelling, comparison, row);
        uint32_t *first = &unmatched[intern_add(&spellings, spelling.data, spelling.size)];
        next[row] = *first;
        *first = (uint32_t)row + 1;
    }
    for (size_t i = 0; i < level->objects.count; i++, spelling.size = 0) {
        spell_object(&spelling, comparison, i);
        const uint32_t twin = intern_find(&spellings, spelling.data, spelling.size);
        if (twin != INTERN_NONE && unmatched[twin]) {
            const uint32_t row = unmatched[twin] - 1;
            unmatched[twin] = next[row];
            compare_art(comparison, &arts, row, &level->objects.items[i]);
        } else {
            mismatch(comparison, level->objects.items[i].place, "the object is missing or differs");
        }
    }
    if (built->objects.count > level->objects.count) {
        mismatch(comparison, map,
                 text_format(comparison->scratch, "the level has %zu objects here and %zu",
                             level->objects.count, built->objects.count));
    }
    struct buffer own = {.arena = comparison->scratch};
    spell_built_properties(&spelling, comparison, built->properties);
    spell_properties(&own, level, level->properties);
    if (!bytes_equal(buffer_bytes(&own), buffer_bytes(&spelling))) {
        mismatch(comparison, map, "the map has other properties");
    }
    if (!marks_same(comparison, built->start, LEDGE_OBJECT_PLAYER) ||
        !marks_same(comparison, built->exit, LEDGE_OBJECT_EXIT)) {
        mismatch(comparison, map, "the level has another start or exit");
    }
}

void check_against_source(const struct built_game *game, const struct built_level *built,
                          const struct game *source, const struct level *level) {
    struct arena scratch = arena_scratch(game->build->arena);
    struct comparison comparison = {
        &scratch,
        game,
        built,
        source,
        level,
        NEW(&scratch, uint32_t, (size_t)level->cell * level->cell),
        .colors = {.arena = &scratch},
        .shown = {.arena = &scratch},
    };
    if (built->width != level->width || built->height != level->height ||
        built->set->cell != level->cell) {
        mismatch(&comparison, place_of_file(level->map->file),
                 text_format(&scratch, "the level is %ux%u cells of %u here, and %ux%u of %u",
                             level->width, level->height, level->cell, built->width, built->height,
                             built->set->cell));
    } else {
        compare_cells(&comparison);
        compare_objects(&comparison);
    }
    arena_release(&scratch);
}
