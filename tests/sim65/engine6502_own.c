/* A game's own routines, which between them make every call that either engine offers. */
#include "sim65/engine6502_own.h"

#include <stddef.h>

enum { SPEED_KEY = 8, HEIGHT_KEY = 7 }; /* as world.c numbers them */

/* ---- An imp is a hopper that now and then does something else, drawn from its `mode`. ---- */

static ledge_byte draw(GAME_ ledge_byte slot) {
    BYTE(mode) = (ledge_byte)(BYTE(mode) * 5 + 1);
    return (ledge_byte)(BYTE(mode) ^ BYTE(mode) >> 3 ^ X);
}

static void imp_init(GAME_ ledge_byte slot) {
    BUILTIN(init, LEDGE_ROUTINE_INIT);
    BYTE(mode) = (ledge_byte)(X + Y * 3 + NUMBER(SPEED_KEY) + NUMBER(HEIGHT_KEY) / 256);
    BYTE(solid) = BYTE(mode) % 7 ? LEDGE_SOLID_NOWHERE : LEDGE_SOLID_ON_TOP;
    if (BYTE(mode) % 32 == 1) {
        ledge_remove(PASS_ slot);
    }
}

static void reshape(GAME_ ledge_byte slot, ledge_byte how) {
    BYTE(solid) = how % 3;
    BYTE(collides) |= how;
    POINT(left, LEDGE_POINT_LEFT) = how % 24;
    POINT(top, LEDGE_POINT_TOP) = 1 + how % 40;
    SET(box_right, how % 8 ? how % 20 : how * 2);
    if (how % 16 == 0) {
        BYTE(type) = BYTE(behavior) = LEDGE_OBJECT_WALKER;
    }
    REVIEW();
}

static void imp_moves(GAME_ ledge_byte slot, ledge_byte what, int offset) {
    const int x = X, y = Y;
    if (what < 3) {
        COINS += ledge_move_x(PASS_ slot, (signed char)offset);
    } else if (what < 6) {
        COINS += ledge_move_y(PASS_ slot, (signed char)offset);
    } else if (what < 8) {
        ledge_carry(PASS_ slot, (ledge_byte)(offset & 3));
    } else if (what < 10) {
        ledge_put(PASS_ slot, x + offset, y - offset);
    } else if (what == 10) {
        ledge_place(PASS_ slot, x + offset * 3, y + offset);
        COINS += ledge_settle(PASS_ slot);
    } else if (what == 11) {
        COINS += ledge_stand(PASS_ slot);
    } else if (what == 12) {
        SET(x_speed, offset * 1900);
    } else if (what == 13) {
        SET(y_speed, offset * 300);
    } else if (offset < -12) {
        ledge_put(PASS_ slot, offset & 1 ? 20000 : x, offset & 2 ? 20000 : -y);
    } else if (offset > 0) {
        ledge_put(PASS_ slot, x + (offset & 1) * 300, (y + (offset & 2) * 100) & ~15);
        BYTE(stance) = LEDGE_ON_GROUND;
        COINS += ledge_move_x(PASS_ slot, offset & 4 ? 1 : -1);
    }
}

static void imp_act(GAME_ ledge_byte slot) {
    const ledge_byte what = draw(PASS_ slot), how = draw(PASS_ slot);
    const int offset = how % 35 - 17, x = X + offset, y = Y - offset;
    if (what < 15) {
        imp_moves(PASS_ slot, what, offset);
    } else if (what < 25) {
        COINS += TAKE(x, y) + ledge_type_at(PASS_ x, y) * 2;
    } else if (what < 27) {
        COINS += ledge_spawn(PASS_ how % 3 ? how % 11 : LEDGE_OBJECT_HOPPER, x, y);
    } else if (what == 27) {
        reshape(PASS_ slot, how);
    } else if (what == 28) {
        COINS += IS_USED(TARGET);
        USE(how % 2 ? TARGET : BYTE(object));
    } else if (what == 29 && how < 8) {
        ledge_remove(PASS_ slot);
        ledge_remove(PASS_ slot);
        REVIEW();
    } else if (what > 240) {
        BYTE(stance) = how % 4;
    }
}

static void imp_collide(GAME_ ledge_byte slot OTHER_) {
    COINS += OTHER;
    if (OTHER != LEDGE_PLAYER_SLOT || BYTE(mode) < 8) {
        BUILTIN_COLLIDE();
    }
}

static void imp_stand(GAME_ ledge_byte slot) {
    BUILTIN(meet[LEDGE_SIDE_GROUND], LEDGE_ROUTINE_MEET + LEDGE_SIDE_GROUND);
}

static void count(GAME_ ledge_byte slot) {
    COINS += slot + 100;
}

static const struct ledge_object_routines imp = {
    imp_init, imp_act, imp_collide, {count, NULL, count, count, imp_stand}};

/* ---- The player is the built-in one, but is sent back by some that it meets. ---- */

static void player_act(GAME_ ledge_byte slot) {
    BUILTIN(act, LEDGE_ROUTINE_ACT);
}

static void player_collide(GAME_ ledge_byte slot OTHER_) {
    if (OTHER % 4 == 3) {
        ledge_teleport(PASS_ X - 256, Y - 40);
    }
}

static const struct ledge_object_routines player = {NULL, player_act, player_collide, {NULL}};

/* ---- A gate stops some objects on some sides, and does one of several things at a touch. ---- */

static ANSWER gate_blocks(CONST_GAME_ ledge_byte slot CELL_) {
    const int above = ledge_type_at(PASS_ COLUMN * 16, ROW * 16 - 1);
    return (slot + SIDE + COLUMN + ROW + above) % 3 == 0;
}

static void gate_touch(GAME_ ledge_byte slot CELL_) {
    COINS += SIDE + COLUMN * 5 + ROW * 3 + slot;
    if (COINS % 64 == 0 && slot != LEDGE_PLAYER_SLOT) {
        ledge_remove(PASS_ slot);
    } else if (COINS % 256 == 1) {
        END(LEDGE_FINISHED);
    }
}

static const struct ledge_tile_routines gate = {gate_blocks, gate_touch};
static const struct ledge_tile_routines only_touch = {NULL, gate_touch};
static const struct ledge_tile_routines harmless = {NULL, NULL};

#ifndef FOR_6502
static void bounce(GAME_ ledge_byte slot) {
    ledge_launch(game, slot, 1024);
}

static void go_right(GAME_ ledge_byte slot) {
    SET(x_speed, 256);
}

static void go_left(GAME_ ledge_byte slot) {
    SET(x_speed, -256);
}

static const struct ledge_object_routines ball = {
    go_right, NULL, NULL, {go_right, go_left, NULL, bounce, bounce}};
#endif

const struct ledge_object_routines *const ledge_own_objects[] = {&ball, &player, NULL, NULL, &imp};

/* The last is more than a page into the list. */
#define FOUR(entry) entry, entry, entry, entry
const struct ledge_tile_routines *const ledge_own_tiles[] = {FOUR(NULL),
                                                             NULL,
                                                             &only_touch,
                                                             &harmless,
                                                             NULL,
                                                             NULL,
                                                             &gate,
                                                             &gate,
                                                             FOUR(FOUR(FOUR(NULL))),
                                                             FOUR(FOUR(FOUR(NULL))),
                                                             &gate};
const ledge_byte ledge_own_object_count = 5, ledge_own_tile_count = 140;
