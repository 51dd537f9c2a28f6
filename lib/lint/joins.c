/* Looks at each end of each slope for a step onto the next floor. */
#include "lint/checks.h"

#include <stdlib.h>

enum { LAST = CONTOUR_COLUMNS - 1, SMOOTH = 2, WALL = CONTOUR_COLUMNS - SMOOTH };

struct column {
    const struct game *game;
    const struct level *level;
    int64_t x;
    size_t within;
};

static int32_t height_at(struct column column, int64_t y) {
    const struct tile_type *type = level_type_at(column.game, column.level, column.x, y);
    return game_contour(column.game, type->contour)->floor[column.within];
}

static bool is_covered(struct column column, int64_t y) {
    const struct tile_type *above = level_type_at(column.game, column.level, column.x, y - 1);
    return height_at(column, y) == CONTOUR_COLUMNS && above->tile_class >= LEDGE_CLASS_SLOPE &&
           height_at(column, y - 1);
}

/* How far above `height` in row `y` the nearest floor of the next column is. False if there is
 * only a cliff or a wall. */
static bool step_to(struct column next, int64_t y, int32_t height, int32_t *step) {
    bool found = false;
    for (int32_t up = -1; up <= 1; up++) {
        const int32_t rise = up * CONTOUR_COLUMNS + height_at(next, y - up) - height;
        const uint32_t tile_class =
            level_type_at(next.game, next.level, next.x, y - up)->tile_class;
        const int32_t most = tile_class == LEDGE_CLASS_SLOPE ? CONTOUR_COLUMNS : WALL - 1;
        if (height_at(next, y - up) && !is_covered(next, y - up) && abs(rise) <= most &&
            (!found || abs(rise) < abs(*step))) {
            *step = rise;
            found = true;
        }
    }
    return found;
}

static void check_end(const struct lint *lint, const struct level *level, size_t cell,
                      int64_t way) {
    const int64_t x = (int64_t)(cell % level->width);
    const int64_t y = (int64_t)(cell / level->width);
    const struct column own = {lint->game, level, x, way > 0 ? LAST : 0};
    const struct column inner = {lint->game, level, x, way > 0 ? LAST - 1 : 1};
    const struct column next = {lint->game, level, x + way, way > 0 ? 0 : LAST};
    const int32_t height = height_at(own, y);
    int32_t step = 0;
    /* A join of two slopes in one row is reported from the left one. */
    const bool reported =
        way < 0 && level_type_at(lint->game, level, x - 1, y)->tile_class == LEDGE_CLASS_SLOPE;
    if (reported || is_covered(own, y) || !step_to(next, y, height, &step) ||
        abs(step) <= MAX(SMOOTH, abs(height - height_at(inner, y)) + 1)) {
        return;
    }
    diag_warning(lint->diags, level_place(level, cell), "contour-join",
                 "the slope's %s end is %d high, and the floor beside it is %d %s",
                 way > 0 ? "right" : "left", height, abs(step), step > 0 ? "higher" : "lower");
    diag_hint(lint->diags, "flip or replace one of the tiles, or correct its collision shape");
}

/* A half-high block has a contour too, but nobody expects to walk onto it. */
static bool is_sloping(const struct game *game, const struct tile_type *type) {
    const uint8_t *floor = game_contour(game, type->contour)->floor;
    size_t changes = 0;
    for (size_t x = 0; x < LAST; x++) {
        changes += floor[x] != floor[x + 1];
    }
    return type->tile_class == LEDGE_CLASS_SLOPE && changes > 2;
}

void check_contour_joins(const struct lint *lint) {
    const struct game *game = lint->game;
    bool *sloping = NEW(lint->scratch, bool, game->metatiles.keys.count);
    for (size_t i = 0; i < game->metatiles.keys.count; i++) {
        sloping[i] = is_sloping(game, game_tile_type(game, game_metatile(game, i)->type));
    }
    for (size_t i = 0; i < game->levels.count; i++) {
        const struct level *level = &game->levels.items[i];
        for (size_t cell = 0; cell < (size_t)level->width * level->height; cell++) {
            if (sloping[level->cells[cell]]) {
                check_end(lint, level, cell, -1);
                check_end(lint, level, cell, 1);
            }
        }
    }
}
