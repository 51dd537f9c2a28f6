/* Looks at each end of each slope for a step or a gap before the next floor. Heights are in
 * sixteenths of a cell. */
#include "lint/checks.h"

#include <stdlib.h>

enum { LAST = CONTOUR_COLUMNS - 1, SMOOTH = 2, WALL = CONTOUR_COLUMNS - SMOOTH, NO_FLOOR = 99 };

/* One column of pixels. */
struct column {
    const struct game *game;
    const struct level *level;
    int64_t x;
    size_t within;
};

struct slope_end {
    const char *side;
    int32_t height;
    int32_t climb; /* the slope's rise from its other end to this one */
    int32_t step;  /* up to the nearest floor beside it, or NO_FLOOR */
    bool smooth, onto_slope, resumes;
};

static const struct tile_type *type_at(struct column column, int64_t y) {
    return level_type_at(column.game, column.level, column.x, y);
}

static int32_t height_at(struct column column, int64_t y) {
    return game_contour(column.game, type_at(column, y)->contour)->floor[column.within];
}

static bool is_covered(struct column column, int64_t y) {
    return height_at(column, y) == CONTOUR_COLUMNS &&
           type_at(column, y - 1)->tile_class >= LEDGE_CLASS_SLOPE && height_at(column, y - 1);
}

static struct slope_end end_of(const struct game *game, const struct level *level, size_t cell,
                               int64_t way) {
    const int64_t x = (int64_t)(cell % level->width);
    const int64_t y = (int64_t)(cell / level->width);
    const size_t near = way > 0 ? LAST : 0;
    const struct column own = {game, level, x, near};
    const struct column next = {game, level, x + way, LAST - near};
    const struct column beyond = {game, level, x + way * 2, LAST - near};
    struct slope_end end = {way > 0 ? "right" : "left", height_at(own, y), .step = NO_FLOOR};
    end.climb = end.height - height_at((struct column){game, level, x, LAST - near}, y);
    for (int32_t up = -2; up <= 2; up++) {
        const int32_t rise = up * CONTOUR_COLUMNS + height_at(next, y - up) - end.height;
        if (height_at(next, y - up) && !is_covered(next, y - up) && abs(rise) <= CONTOUR_COLUMNS &&
            abs(rise) < abs(end.step)) {
            end.step = rise;
            end.onto_slope = type_at(next, y - up)->tile_class == LEDGE_CLASS_SLOPE;
        }
        const int32_t off_line =
            up * CONTOUR_COLUMNS + height_at(beyond, y - up) - end.height - end.climb;
        end.resumes = end.resumes || (type_at(beyond, y - up)->tile_class == LEDGE_CLASS_SLOPE &&
                                      abs(off_line) <= SMOOTH);
    }
    const int32_t last_rise =
        end.height - height_at((struct column){game, level, x, way > 0 ? LAST - 1 : 1}, y);
    /* Where a slope leaves a column empty, that column's floor is the business of the cell below.
     */
    const bool is_lower = !end.height && height_at(own, y + 1) != CONTOUR_COLUMNS;
    end.smooth = is_lower || is_covered(own, y) || abs(end.step) <= MAX(SMOOTH, abs(last_rise) + 1);
    return end;
}

/* A cliff or a whole wall at one end is ordinary. */
static bool is_step(const struct slope_end *end) {
    return !end->smooth && end->step != NO_FLOOR && (end->onto_slope || abs(end->step) < WALL);
}

static bool goes_against_ground(const struct slope_end *end) {
    return !end->smooth && end->step != NO_FLOOR && end->step * end->climb < 0;
}

static void check_slope(const struct lint *lint, const struct level *level, size_t cell) {
    const struct slope_end ends[] = {end_of(lint->game, level, cell, -1),
                                     end_of(lint->game, level, cell, 1)};
    const struct place place = level_place(level, cell);
    if (goes_against_ground(&ends[0]) && goes_against_ground(&ends[1])) {
        diag_warning(lint->diags, place, "contour-join",
                     "the slope has a step at both ends, of %d and %d", abs(ends[0].step),
                     abs(ends[1].step));
        diag_hint(lint->diags,
                  "it runs against the ground beside it, so flip it or use the other tile");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const struct slope_end *end = &ends[i];
        /* A step between two slopes is reported from the left one. */
        if (is_step(end) && (i || !end->onto_slope)) {
            diag_warning(lint->diags, place, "contour-join",
                         "the slope's %s end is %d high, and the floor beside it is %d %s",
                         end->side, end->height, abs(end->step),
                         end->step > 0 ? "higher" : "lower");
            diag_hint(lint->diags,
                      "flip or replace one of the tiles, or correct its collision shape");
        } else if (!end->smooth && !is_step(end) && end->resumes && end->climb < 0) {
            diag_warning(lint->diags, place, "contour-join",
                         "there is a gap of one cell at the slope's %s end, and then it goes on",
                         end->side);
            diag_hint(lint->diags, "paint the missing tile");
        }
    }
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
                check_slope(lint, level, cell);
            }
        }
    }
}
