/* A bat swoops to and fro, and fights as a walker does. Give it this in ledge.json:
 *
 *     "object_types": {"bat": {"like": "walker", "flags": ["has_bit", "remove"]}}
 */
#include "ledge_calls6502.h"

enum { HALF_A_SWOOP = 32, ONE_WAY = 128 }; /* frames */

static void fly(ledge_byte slot) {
    ledge_byte time = ++ledge_timer[slot];
    if (time % ONE_WAY == 0) {
        ledge_facing[slot] ^= LEDGE_SIDE_LEFT ^ LEDGE_SIDE_RIGHT;
    }
    ledge_carry(slot, ledge_facing[slot]);
    ledge_carry(slot, time & HALF_A_SWOOP ? LEDGE_SIDE_UP : LEDGE_SIDE_DOWN);
}

static void collide(ledge_byte slot) {
    ledge_builtin(slot, LEDGE_ROUTINE_COLLIDE);
}

const struct ledge_object_routines bat_routines = {0, fly, collide, {0}};
