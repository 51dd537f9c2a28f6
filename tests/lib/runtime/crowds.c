#include "lib/runtime/crowds.h"

const struct crowd crowds[CROWDS] = {
    {"the player alone", {"    ", "    ", "####"}, 0, 3600},
    {"7 walkers on open floors", {"    ", " W  ", "####"}, 7, 8000},
    {"15 walkers on open floors", {"    ", " W  ", "####"}, 15, 13200},
    {"15 walkers between walls", {"    ", "#W  ", "####"}, 15, 13800},
    {"15 walkers on ledges", {"    ", " W  ", " ## "}, 15, 14000},
    {"15 walkers on slopes", {"    ", "\\W /", "####"}, 15, 14100},
    {"15 hoppers", {"    ", " F  ", "####"}, 15, 15900},
};

enum { WIDTH = 20, HEIGHT = 24, PENS_ACROSS = 5, PEN_WIDTH = 4, FIRST_ROW = 2, FLOOR_ROW = 16 };

struct ledge_game *crowd_start(struct arena *arena, const struct crowd *crowd) {
    struct plan *plan = plan_blank(arena, WIDTH, HEIGHT);
    for (int pen = 0; pen < MAX(crowd->enemies, 10); pen++) {
        for (int cell = 0; cell < 3 * PEN_WIDTH; cell++) {
            const char mark = crowd->pen[cell / PEN_WIDTH][cell % PEN_WIDTH];
            const bool is_spare = pen >= crowd->enemies && (mark == 'W' || mark == 'F');
            plan_put(plan, pen % PENS_ACROSS * PEN_WIDTH + cell % PEN_WIDTH,
                     FIRST_ROW + pen / PENS_ACROSS * 3 + cell / PEN_WIDTH,
                     (char)(is_spare ? ' ' : mark));
        }
    }
    for (int column = 0; column < WIDTH; column++) {
        plan_put(plan, column, FLOOR_ROW, '#');
    }
    plan_put(plan, 13, FLOOR_ROW - 1, '#');
    plan_put(plan, WIDTH / 2, FLOOR_ROW - 1, 'P');
    plan->settings.margin = 64;
    plan->settings.view_height = 288; /* so that the top pens stay in play */
    return plan_start(plan);
}

struct bytes crowd_pads(struct arena *arena, size_t frames) {
    uint8_t *pads = NEW(arena, uint8_t, frames);
    for (size_t frame = 0; frame < frames; frame++) {
        pads[frame] = (frame + 40) / 80 % 2 ? LEDGE_PAD_LEFT : LEDGE_PAD_RIGHT;
        pads[frame] |= frame % 50 < 25 ? LEDGE_PAD_JUMP : 0;
    }
    return (struct bytes){pads, frames};
}
