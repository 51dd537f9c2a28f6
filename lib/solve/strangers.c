#include "solve/strangers.h"

#include "solve/route.h"

/* An object does nothing until the camera has brought it into play. */
static bool may_be_in_play(const struct reach *reach, struct rect box) {
    const struct ledge_settings *settings = &reach->model->world->engine->settings;
    return reach_touches(reach, rect_grown(box, settings->view_width, settings->view_height),
                         settings->margin);
}

static bool stands_on_floor(const struct world *world, const struct thing *thing) {
    const struct cell under = {thing->x / CELL_PIXELS, thing->y / CELL_PIXELS};
    return cell_is_on_map(world, under) &&
           type_blocks(world, world->cells[world_cell(world, under.column, under.row)],
                       LEDGE_SIDE_DOWN);
}

/* Whether it comes to the player, or to a guide that may lead anywhere, by going straight on. */
static bool has_way_out(const struct reach *reach, const struct thing *thing, struct cell step) {
    const struct world *world = reach->model->world;
    struct cell cell = {thing->x / CELL_PIXELS, (thing->y - 1) / CELL_PIXELS};
    struct rect box = rect_joined(thing->range, thing->home);
    while (cell_is_on_map(world, cell) && !cell_is_wall(world, cell)) {
        if (type_is_guide(world, world->cells[world_cell(world, cell.column, cell.row)]) ||
            reach_touches(reach, box, 1)) {
            return true;
        }
        cell = (struct cell){cell.column + step.column, cell.row + step.row};
        box = rect_moved(box, step.column * CELL_PIXELS, step.row * CELL_PIXELS);
    }
    return false;
}

/* A lift is drawn out of reach, and comes to the player. Only what stands on a floor, with no
 * straight way to the player, is taken to be no lift. */
static enum nearness nearness_of(const struct reach *reach, const struct thing *thing) {
    static const struct cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const struct rect box = rect_joined(thing->range, thing->home);
    if (reach_touches(reach, box, 1)) {
        return NEARNESS_WITHIN_REACH;
    }
    if (!may_be_in_play(reach, box)) {
        return NEARNESS_DISTANT;
    }
    bool may_come = !stands_on_floor(reach->model->world, thing);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        may_come = may_come || has_way_out(reach, thing, steps[i]);
    }
    return may_come ? NEARNESS_MAY_COME : NEARNESS_DISTANT;
}

static void note(struct strangers *strangers, uint8_t *type, enum nearness nearness) {
    *type = MAX(*type, (uint8_t)nearness);
    strangers->cast_doubt |= nearness > NEARNESS_DISTANT;
}

/* A pixel of margin takes in what the player stands on or pushes against. */
static void note_tile(struct strangers *strangers, const struct reach *reach, uint8_t type,
                      struct rect cell) {
    if (strangers->tiles[type] != NEARNESS_WITHIN_REACH &&
        type_is_unknown(reach->model->world, type)) {
        note(strangers, &strangers->tiles[type],
             reach_touches(reach, cell, 1) ? NEARNESS_WITHIN_REACH : NEARNESS_DISTANT);
    }
}

struct strangers strangers_find(const struct reach *reach) {
    const struct world *world = reach->model->world;
    struct strangers strangers = {0};
    for (int32_t row = 0; row < world->rows; row++) {
        for (int32_t column = 0; column < world->columns; column++) {
            const size_t cell = world_cell(world, column, row);
            note_tile(&strangers, reach, world->cells[cell], rect_of_cell(column, row));
            note_tile(&strangers, reach, world->taken[cell], rect_of_cell(column, row));
        }
    }
    for (uint32_t i = 0; i < world->thing_count; i++) {
        const struct thing *thing = &world->things[i];
        if (thing->behavior == LEDGE_OBJECT_UNKNOWN) {
            note(&strangers, &strangers.objects[thing->type], nearness_of(reach, thing));
        }
    }
    return strangers;
}
