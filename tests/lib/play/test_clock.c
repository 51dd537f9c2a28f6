#include "play/clock.h"
#include "support/support.h"

enum { LONGEST_SLEEP = 40000, MINUTE = 60 * CLOCK_SECOND, START = 123456789 };

/* The ticks of a host that wakes at uneven times. */
static uint32_t run(struct clock *clock, uint64_t time, uint64_t seed) {
    const uint64_t end = clock->read_at + time;
    uint32_t ticks = 0;
    while (clock->read_at < end) {
        const uint64_t now = clock->read_at + test_random(&seed, LONGEST_SLEEP);
        ticks += clock_advance(clock, MIN(now, end));
    }
    return ticks;
}

START_TEST(a_minute_has_3600_ticks_however_it_is_cut) {
    struct clock clock = {.read_at = START};
    ck_assert_uint_eq(run(&clock, MINUTE, (uint64_t)_i + 1), 3600);
}

START_TEST(slow_motion_loses_nothing_to_rounding) {
    struct clock clock = {.read_at = START, .slow = true};
    ck_assert_uint_eq(run(&clock, MINUTE, (uint64_t)_i + 1), 900);
}

START_TEST(a_pause_is_not_caught_up_and_keeps_the_part_of_a_tick) {
    struct clock clock = {.read_at = START};
    ck_assert_uint_eq(run(&clock, 10000, 1), 0);
    clock.paused = true;
    ck_assert_uint_eq(run(&clock, MINUTE, 1), 0);
    clock.paused = false;
    ck_assert_uint_eq(run(&clock, 6666, 1), 0);
    ck_assert_uint_eq(run(&clock, 1, 1), 1);
}

START_TEST(a_long_gap_is_cut_and_not_made_up_later) {
    struct clock clock = {.read_at = START};
    ck_assert_uint_eq(clock_advance(&clock, START + MINUTE), 6);
    ck_assert_uint_eq(run(&clock, CLOCK_SECOND, 1), 60);
}

START_TEST(a_step_first_pauses_and_then_gives_one_tick) {
    struct clock clock = {.read_at = START};
    clock_step(&clock);
    ck_assert_uint_eq(run(&clock, CLOCK_SECOND, 1), 0);
    clock_step(&clock);
    clock_step(&clock);
    ck_assert_uint_eq(run(&clock, CLOCK_SECOND, 1), 2);
}

START_TEST(a_host_that_rests_as_told_wakes_for_each_tick) {
    struct clock clock = {.read_at = START};
    for (int tick = 0; tick < CLOCK_RATE; tick++) {
        const uint64_t busy_until = clock.read_at + 3000;
        const uint64_t wakes = busy_until + clock_rest(&clock, busy_until);
        ck_assert_uint_eq(clock_advance(&clock, wakes - 1), 0);
        ck_assert_uint_eq(clock_advance(&clock, wakes), 1);
    }
    ck_assert_uint_eq(clock_rest(&clock, clock.read_at + CLOCK_SECOND), 0);
    clock.slow = true;
    ck_assert_uint_eq(clock_rest(&clock, clock.read_at), CLOCK_SECOND / CLOCK_RATE);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_minute_has_3600_ticks_however_it_is_cut, 0, 4);
    tcase_add_loop_test(tests, slow_motion_loses_nothing_to_rounding, 0, 4);
    tcase_add_test(tests, a_pause_is_not_caught_up_and_keeps_the_part_of_a_tick);
    tcase_add_test(tests, a_long_gap_is_cut_and_not_made_up_later);
    tcase_add_test(tests, a_step_first_pauses_and_then_gives_one_tick);
    tcase_add_test(tests, a_host_that_rests_as_told_wakes_for_each_tick);
}
