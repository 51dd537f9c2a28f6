/* Finds the way that a designer would expect, by floors where there are any and through walls if
 * need be, and names the first thing on it that stops the player. */
#include "solve/explain.h"

#include "base/text.h"

#include <stdlib.h>

enum { COST_FOOTING = 1, COST_FALL = 2, COST_AIR = 4, COST_HAZARD = 40, COST_WALL = 400 };

struct cell {
    int32_t column, row;
};

static uint8_t type_at(const struct world *world, struct cell cell) {
    return cell.row < world->rows ? world->taken[world_cell(world, cell.column, cell.row)] : 0;
}

static bool is_wall(const struct world *world, struct cell cell) {
    const uint8_t type = type_at(world, cell);
    return type_blocks(world, type, LEDGE_SIDE_UP) &&
           world->types->contour[type] <= LEDGE_CONTOUR_FULL;
}

static bool is_hazard(const struct world *world, struct cell cell) {
    return type_has_handler(world, type_at(world, cell), LEDGE_HANDLER_HURT);
}

/* What one could stand on or hold to in a cell, or NULL. */
static const char *footing(const struct world *world, struct cell cell) {
    const uint8_t type = type_at(world, cell);
    if (is_wall(world, cell) || is_hazard(world, cell)) {
        return NULL;
    }
    if (type_has_handler(world, type, LEDGE_HANDLER_SWIM)) {
        return "water";
    }
    if (type_has_handler(world, type, LEDGE_HANDLER_CLIMB)) {
        return "ladder";
    }
    const struct cell under = {cell.column, cell.row + 1};
    const bool has_floor =
        under.row < world->rows && !is_hazard(world, under) &&
        type_blocks(world, world->cells[world_cell(world, under.column, under.row)],
                    LEDGE_SIDE_DOWN);
    return has_floor ? "ledge" : NULL;
}

/* The row of the floor under a cell, which a contour may lower. */
static int32_t floor_under(const struct world *world, struct cell cell) {
    const uint8_t type = type_at(world, (struct cell){cell.column, cell.row + 1});
    const uint8_t *floor = world->bench.contours.floor + (size_t)world->types->contour[type] * 16;
    const bool is_shaped = world->types->contour[type] > LEDGE_CONTOUR_FULL;
    const int32_t height = is_shaped ? MIN(floor[0], floor[CELL_PIXELS - 1]) : CELL_PIXELS;
    return (cell.row + 2) * CELL_PIXELS - height;
}

static struct cell cell_numbered(const struct world *world, uint32_t number) {
    return (struct cell){(int32_t)number % world->columns, (int32_t)number / world->columns};
}

static struct solve_point point_of(struct cell cell) {
    return solve_cell_point(cell.column, cell.row);
}

static const char *words(const struct explainer *explainer, struct cell cell) {
    return solution_words(explainer->results, explainer->solution, point_of(cell));
}

static uint32_t cost_of(const struct world *world, struct cell into, bool falls) {
    if (is_wall(world, into)) {
        return COST_WALL;
    }
    if (is_hazard(world, into)) {
        return COST_HAZARD;
    }
    return footing(world, into) ? COST_FOOTING : falls ? COST_FALL : COST_AIR;
}

struct route {
    uint32_t *costs, *next; /* by cell; the costs plus one, and 0 where none is known */
    struct heap heap;
};

static void lower(struct route *route, size_t cell, uint32_t cost, uint32_t next) {
    if (!route->costs[cell] || cost < route->costs[cell]) {
        route->costs[cell] = cost;
        route->next[cell] = next;
        heap_push(&route->heap, (struct ranked){cost, (uint32_t)cell});
    }
}

/* Works back from the goal to the first cell from which the player sets out. */
static uint32_t trace(const struct explainer *explainer, struct route *route) {
    static const struct cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const struct world *world = explainer->model->world;
    while (route->heap.entries.count) {
        const struct ranked at = heap_pop(&route->heap);
        const struct cell cell = cell_numbered(world, at.item);
        if (explainer->origins[at.item] && route->next[at.item] != NOT_FOUND) {
            return at.item;
        }
        for (size_t i = 0; at.rank == route->costs[at.item] && i < COUNT_OF(steps); i++) {
            const struct cell from = {cell.column + steps[i].column, cell.row + steps[i].row};
            if (from.column >= 0 && from.column < world->columns && from.row >= 0 &&
                from.row < world->rows) {
                lower(route, world_cell(world, from.column, from.row),
                      at.rank + cost_of(world, cell, from.row < cell.row), at.item);
            }
        }
    }
    return NOT_FOUND;
}

/* Pixels as the map's tiles, to a tenth. */
static const char *tiles(const struct explainer *explainer, int32_t pixels, bool upright) {
    const struct solve_grid grid = explainer->solution->grid;
    const int32_t tenths =
        (pixels * (int32_t)(upright ? grid.down : grid.across) * 10 + CELL_PIXELS / 2) /
        CELL_PIXELS;
    return tenths % 10 ? text_format(explainer->results, "%d.%d", tenths / 10, tenths % 10)
                       : text_format(explainer->results, "%d", tenths / 10);
}

static const char *with_unit(const struct explainer *explainer, int32_t pixels, bool upright) {
    const char *number = tiles(explainer, pixels, upright);
    const bool is_cell = explainer->solution->grid.across * explainer->solution->grid.down == 1;
    return text_format(explainer->results, "%s %s%s", number, is_cell ? "cell" : "tile",
                       text_equal(number, "1") ? "" : "s");
}

struct leap {
    const char *name;
    int32_t height, width; /* pixels: of the feet, and of the widest gap that it crosses */
};

/* In the open, to a ledge that is so many pixels up. */
static struct leap measure(const struct explainer *explainer, bool is_bounce, int32_t rise) {
    const struct world *world = explainer->model->world;
    const struct ledge_settings *settings = &world->engine->settings;
    const int32_t late = is_bounce ? 0 : settings->late_jump_frames;
    int32_t speed = 0, y = 0, top = 0, frames = 0;
    for (int32_t i = 1; i < late; i++) {
        speed = MIN(speed + settings->gravity, settings->fall_speed);
        y += speed;
    }
    const int32_t start = y;
    speed = is_bounce ? -settings->spring_speed : -settings->jump_speed;
    for (; speed < 0 || y < (LEDGE_STEP + 1 - rise) * FINE; frames++) {
        speed = MIN(speed + settings->gravity, settings->fall_speed);
        y += speed;
        top = MIN(top, y - start);
    }
    const int32_t body = world->player->shape.right - world->player->shape.left;
    return (struct leap){is_bounce ? "bounce" : "jump", (FINE - 1 - top) / FINE,
                         (frames + late) * explainer->model->phases->gait.in_air / FINE + body};
}

static const char *explain_passage(const struct explainer *explainer, struct cell cell) {
    const struct rect body = explainer->model->world->player->shape;
    return text_format(explainer->results,
                       "the way at %s is too low or too narrow for the player, who is %s tall and "
                       "%s wide",
                       words(explainer, cell), with_unit(explainer, -body.top, true),
                       tiles(explainer, body.right - body.left + 1, false));
}

/* `floats` says that `to` has only to be touched. */
static const char *explain_leap(const struct explainer *explainer, uint32_t origin, struct cell to,
                                const char *name, bool floats) {
    const struct world *world = explainer->model->world;
    const struct cell from = cell_numbered(world, origin);
    const int32_t reach = floats ? -world->player->shape.top : 0;
    const int32_t floor = floats ? (to.row + 1) * CELL_PIXELS : floor_under(world, to);
    const int32_t rise = explainer->origins[origin] - floor;
    const int32_t gap = (abs(to.column - from.column) - 1) * CELL_PIXELS;
    const struct leap leap = measure(explainer, explainer->springs[origin], rise - reach);
    if (rise >= leap.height + reach) {
        return text_format(explainer->results, "the %s at %s is %s up; the highest %s %s %s", name,
                           words(explainer, to), with_unit(explainer, rise, true), leap.name,
                           floats ? "reaches" : "is", tiles(explainer, leap.height + reach, true));
    }
    if (gap <= 0 && abs(rise) <= CELL_PIXELS) {
        return explain_passage(explainer, to);
    }
    const char *slope =
        rise ? text_format(explainer->results, " and %s %s", tiles(explainer, abs(rise), true),
                           rise > 0 ? "up" : "down")
             : "";
    const char *gulf =
        text_format(explainer->results, "the %s at %s is %s across%s", name, words(explainer, to),
                    with_unit(explainer, MAX(gap, 0), false), slope);
    if (gap < leap.width - CELL_PIXELS / 4) {
        return text_format(explainer->results,
                           "%s, but a ceiling or a hazard is in the way of "
                           "every %s",
                           gulf, leap.name);
    }
    return text_format(explainer->results, "%s; the longest %s%s is %s", gulf, leap.name,
                       rise ? " to there" : "", tiles(explainer, MIN(leap.width, gap - 1), false));
}

static const char *follow(const struct explainer *explainer, const struct route *route,
                          uint32_t origin, const char *name) {
    const struct world *world = explainer->model->world;
    uint32_t end = origin;
    while (route->next[end] != NOT_FOUND) {
        end = route->next[end];
    }
    const char *goal = words(explainer, cell_numbered(world, end));
    for (uint32_t at = route->next[origin];; at = route->next[at]) {
        const struct cell cell = cell_numbered(world, at);
        const char *hold = footing(world, cell);
        explainer->solution->obstacle = point_of(cell);
        if (is_wall(world, cell) && at == end) {
            return text_format(explainer->results, "the %s at %s is inside a wall", name, goal);
        }
        if (is_wall(world, cell) || is_hazard(world, cell)) {
            return text_format(explainer->results, "the %s at %s shuts off the %s at %s",
                               is_wall(world, cell) ? "wall" : "hazard", words(explainer, cell),
                               name, goal);
        }
        if (hold || at == end) {
            return explain_leap(explainer, origin, cell, hold && at != end ? hold : name,
                                !hold || !text_equal(hold, "ledge"));
        }
    }
}

const char *explain_obstacle(const struct explainer *explainer, const struct rect *boxes,
                             size_t count, const char *name) {
    const struct world *world = explainer->model->world;
    const size_t cells = world_cell(world, 0, world->rows);
    struct route route = {NEW(world->arena, uint32_t, cells),
                          NEW(world->arena, uint32_t, cells),
                          {.arena = world->arena}};
    for (size_t i = 0; i < count; i++) {
        const struct rect box = boxes[i];
        const int32_t right = MIN(box.right, world->width - 1);
        const int32_t bottom = MIN(box.bottom, world->rows * CELL_PIXELS - 1);
        for (int32_t y = MAX(box.top, 0) & -CELL_PIXELS; y <= bottom; y += CELL_PIXELS) {
            for (int32_t x = MAX(box.left, 0) & -CELL_PIXELS; x <= right; x += CELL_PIXELS) {
                lower(&route, world_cell(world, x / CELL_PIXELS, y / CELL_PIXELS), 1, NOT_FOUND);
            }
        }
    }
    if (!route.heap.entries.count) {
        return text_format(explainer->results, "the %s is off the map", name);
    }
    const uint32_t origin = trace(explainer, &route);
    if (origin == NOT_FOUND) {
        const struct solve_point start = {world->player->x, world->player->y, false};
        return text_format(explainer->results, "from the start at %s the player finds no footing",
                           solution_words(explainer->results, explainer->solution, start));
    }
    struct solution *solution = explainer->solution;
    solution->has_nearest = solution->has_obstacle = true;
    solution->nearest = point_of(cell_numbered(world, origin));
    solution->nearest.y = explainer->origins[origin];
    return follow(explainer, &route, origin, name);
}
