#include "play/walk.h"

static ledge_short centred(int at, int view, int cells) {
    return (ledge_short)MAX(MIN(at - view / 2, cells * ENGINE_CELL - view), 0);
}

int walk_step(const struct ledge_rows *stops, struct ledge_walker *walker,
              struct ledge_game *engine, uint8_t pad) {
    struct ledge_slots *slots = &engine->state.slots;
    slots->tick[LEDGE_PLAYER_SLOT] += walker->is_walking;
    const int door = ledge_world_step(stops, walker, pad);
    slots->x[LEDGE_PLAYER_SLOT] = (ledge_word)(walker->x * 4);
    slots->y[LEDGE_PLAYER_SLOT] = (ledge_word)(walker->y * 4);
    slots->facing[LEDGE_PLAYER_SLOT] = walker->faces_left ? LEDGE_SIDE_LEFT : LEDGE_SIDE_RIGHT;
    engine->state.camera[LEDGE_X] =
        centred(walker->x, engine->settings.view_width, engine->level.cells.width);
    engine->state.camera[LEDGE_Y] =
        centred(walker->y, engine->settings.view_height, engine->level.cells.height);
    return door;
}

void walk_resume(const struct ledge_rows *stops, struct ledge_walker *walker,
                 struct ledge_game *engine, uint8_t pad) {
    engine->state.slots.point[LEDGE_POINT_FEET][LEDGE_PLAYER_SLOT] = 0;
    walker->stop = walker->stop < stops->count ? walker->stop : 0;
    walker->is_walking = 0;
    walk_step(stops, walker, engine, 0);
    walker->pad = pad;
}

int walk_door(const struct ledge_rows *stops, const struct ledge_walker *walker) {
    return walker->is_walking ? -1 : LEDGE_ROW_SHORT(stops, walker->stop, LEDGE_STOP_LEVEL);
}
