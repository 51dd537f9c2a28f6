#include "../../../cmd/dos/joystick.h"
#include "support/support.h"

#include <string.h>

enum { TIMEOUT = 8000 };

/* Those of 200 to 400 were recorded from DOSBox's game port by the player's own timing loop. The
 * others are made up, after the small, spiking stick of Messier's article. */
static const struct {
    int32_t readings[JOYSTICK_SAMPLES], centre; /* 0 for no stick */
} rests[] = {
    {{366, 393, 392, 392, 392, 393, 393, 393, 393, 393}, 393},
    {{393, 392, 392, 393, 393, 393, 395, 394, 393, 393}, 393},
    {{205, 221, 221, 221, 221, 221, 221, 221, 221, 221}, 221},
    {{17, 18, 500, 17, 16, 17, -900, 18, 17, 17}, 17},
    {{1700, 95, 96, 97, 98, 99, 100, 101, 102, 103}, 99},
    {{TIMEOUT, TIMEOUT, TIMEOUT, 60, 61, 60, 59, 62, 60, 58}, 60},
    {{TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT, TIMEOUT}, 0},
    {{0}, 0},
    {{20, 900, 75, 3100, 240, 11, 1500, 460, 5200, 130}, 0},
};

static const struct {
    size_t rest;
    int32_t readings[16];
    const char *directions;
} moves[] = {
    {0, {392, 396, 366, 365, 717, 719, 718, 247, 246, 60, 60, 393}, "....>>><<<<."},
    {2, {206, 205, 366, 377, 206, 25, 45, 220}, "..>>.<<."},
    /* A spike neither moves the stick, nor lets go of it, nor widens the dead zone. */
    {3, {19, 500, 15, -900, 33, 500, 0, 33, 17, 1000, 26, 4, 1700, 17}, "....>>>>..><<."},
    /* One that is small enough to pass leaves the true end in reach. */
    {3, {67, 17, 33, 18}, ">.>."},
    /* The dead zone grows to half of the way that the stick has gone. */
    {4, {130, 99, 190, 130, 150, 70, 9, 70, 50}, ">.>.><<.<"},
};

START_TEST(the_centre_is_the_commonest_sound_reading) {
    struct joystick_axis axis;
    const bool found = joystick_calibrate(&axis, rests[_i].readings, TIMEOUT);
    ck_assert_int_eq(found ? axis.centre : 0, rests[_i].centre);
}

START_TEST(drift_and_spikes_give_no_direction) {
    struct joystick_axis axis;
    char directions[17] = "";
    ck_assert(joystick_calibrate(&axis, rests[moves[_i].rest].readings, TIMEOUT));
    for (size_t i = 0; i < strlen(moves[_i].directions); i++) {
        directions[i] = "<.>"[1 + joystick_direction(&axis, moves[_i].readings[i])];
    }
    ck_assert_str_eq(directions, moves[_i].directions);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_centre_is_the_commonest_sound_reading, 0, COUNT_OF(rests));
    tcase_add_loop_test(tests, drift_and_spikes_give_no_direction, 0, COUNT_OF(moves));
}
