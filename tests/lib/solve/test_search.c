/* Levels that are finishable by construction, and hard for a search. */
#include "lib/runtime/wilds.h"
#include "lib/solve/judging.h"

enum { BUDGET = 1000000 };

static void expect_a_way(const struct plan *plan, const char *name) {
    const struct solution solution = judge(plan, BUDGET);
    ck_assert_msg(solution.verdict == VERDICT_FINISHABLE, "%s: %s", name, solution.reason);
    ck_assert(replay_wins(plan, &solution));
}

static struct plan *flat(int width, int height) {
    struct plan *plan = plan_blank(test_arena, width, height);
    put(plan, 1, height - 2, 'P');
    fill(plan, 0, height - 1, width - 1, height - 1, '#');
    return plan;
}

START_TEST(a_long_level_full_of_enemies_and_gaps) {
    struct plan *plan = flat(300, 12);
    uint64_t seed = 1;
    for (int column = 8; column < 280; column += wild_between(&seed, 9, 13)) {
        const int kind = wild_between(&seed, 0, 2);
        if (kind == 2) {
            fill(plan, column, 8, column, 10, '#');
        } else {
            fill(plan, column, 11, column + 3, 11, kind ? ' ' : '!');
        }
        named(plan, put(plan, column + 5, 10, 'w'))->speed = wild_between(&seed, 100, 400);
        named(plan, put(plan, column + 7, 10, 'F'))->speed = wild_between(&seed, 0, 1) * 200;
    }
    put(plan, 299, 10, 'E');
    expect_a_way(plan, "enemies");
}

START_TEST(slow_platforms_that_must_be_waited_for_and_changed_between) {
    struct plan *plan = flat(84, 24);
    fill(plan, 6, 23, 83, 23, ' ');
    for (int i = 0; i < 3; i++) {
        const int left = 8 + 22 * i;
        plan_put(plan, left, 22, '>');
        plan_put(plan, left + 18, 22, '<');
        named(plan, put(plan, left + 3 + i, 22, 'L'))->speed = 90 + 47 * i;
    }
    plan_put(plan, 74, 22, '^');
    plan_put(plan, 74, 4, 'v');
    named(plan, put(plan, 74, 20, 'L'))->speed = 128;
    fill(plan, 77, 5, 83, 5, '#');
    put(plan, 82, 4, 'E');
    expect_a_way(plan, "platforms");
}

/* Each switch lies at the other end of the level from the last. */
START_TEST(eight_doors_that_open_in_one_order) {
    struct plan *plan = flat(120, 8);
    named(plan, 1)->x = 60 * 16;
    int key = put(plan, 58, 4, 'S');
    for (int i = 0; i < 8; i++) {
        const int way = i % 2 ? -1 : 1, column = 60 + way * (8 + 6 * i);
        fill(plan, column, 0, column, 5, '#');
        named(plan, key)->target = (int)plan->objects.count + 1;
        put(plan, column, 6, 'D');
        key = put(plan, column + 3 * way, 4, i == 7 ? 'E' : 'S');
    }
    expect_a_way(plan, "doors");
}

/* The key that is nearest lies below a drop from which there is no way back to the other. */
START_TEST(keys_that_must_be_fetched_before_a_drop) {
    struct plan *plan = flat(70, 16);
    named(plan, 1)->y = 5 * 16;
    named(plan, 1)->x = 8 * 16;
    fill(plan, 6, 6, 69, 6, '#');
    for (int i = 0; i < 2; i++) {
        fill(plan, 20 + 4 * i, 7, 20 + 4 * i, 13, '#');
        const int door = put(plan, 20 + 4 * i, 14, 'D');
        named(plan, put(plan, i ? 68 : 4, i ? 5 : 14, 'K'))->target = door;
    }
    put(plan, 30, 14, 'E');
    expect_a_way(plan, "drop");
}

/* Of a room's three teleports, two lead back to the start. */
START_TEST(a_maze_of_teleports) {
    struct plan *plan = flat(120, 8);
    uint64_t seed = 2;
    for (int room = 0; room < 7; room++) {
        const int left = 15 * room, right = wild_between(&seed, 0, 2);
        fill(plan, left + 14, 0, left + 14, 6, '#');
        const int arrival = put(plan, left + 16, 6, 'P');
        for (int i = 0; i < 3; i++) {
            named(plan, put(plan, left + 4 + 4 * i, 6, 'T'))->target = i == right ? arrival : 1;
        }
    }
    put(plan, 118, 6, 'E');
    expect_a_way(plan, "teleports");
}

START_TEST(single_blocks_at_the_limit_of_the_jump) {
    struct plan *plan = flat(110, 20);
    fill(plan, 4, 19, 109, 19, ' ');
    int column = 3, row = 19;
    for (int i = 0; i < 16; i++) {
        const int rise = i % 4 == 1 ? 3 : i % 4 == 2 ? -2 : i % 4 == 3;
        column += rise == 3 ? 5 : rise < 0 ? 7 : 6;
        row -= rise;
        plan_put(plan, column, row, '#');
    }
    put(plan, column, row - 1, 'E');
    expect_a_way(plan, "blocks");
}

START_TEST(a_pit_that_is_crossed_on_the_heads_of_enemies) {
    struct plan *plan = flat(40, 10);
    fill(plan, 6, 9, 29, 9, ' ');
    for (int column = 10; column < 29; column += 3) {
        plan_put(plan, column, 9, '#');
        plan_put(plan, column, 8, '!');
        named(plan, put(plan, column, 7, 'W'))->speed = 1;
    }
    plan->kinds[LEDGE_OBJECT_WALKER].flags &=
        (uint8_t) ~(LEDGE_FLAG_X_PHYSICS | LEDGE_FLAG_Y_PHYSICS);
    put(plan, 38, 8, 'E');
    expect_a_way(plan, "heads");
}

START_TEST(a_long_fall_that_winds_between_spikes) {
    struct plan *plan = flat(12, 70);
    named(plan, 1)->y = 2 * 16;
    fill(plan, 0, 3, 3, 3, '#');
    for (int i = 0; i < 7; i++) {
        const int hole = i % 2 ? 6 : 4;
        fill(plan, 0, 9 + 8 * i, 11, 9 + 8 * i, '!');
        fill(plan, hole, 9 + 8 * i, hole + 1, 9 + 8 * i, ' ');
    }
    put(plan, 10, 68, 'E');
    expect_a_way(plan, "fall");
}

START_TEST(a_flooded_maze_lined_with_spikes) {
    struct plan *plan = flat(50, 16);
    fill(plan, 0, 0, 49, 14, '~');
    fill(plan, 4, 14, 45, 14, '!');
    fill(plan, 0, 0, 49, 0, '!');
    for (int i = 0; i < 8; i++) {
        fill(plan, 6 + 5 * i, i % 2 ? 3 : 1, 6 + 5 * i, i % 2 ? 13 : 11, '!');
    }
    put(plan, 48, 14, 'E');
    expect_a_way(plan, "water");
}

START_TEST(a_tower_of_bridges_springs_ice_and_ladders) {
    static const char marks[] = "=Ji-H={";
    struct plan *plan = flat(14, 64);
    int row = 63;
    for (int i = 0; row > 9; i++) {
        const char mark = marks[i % 7];
        const int column = i % 2 ? 8 : 4;
        row -= i % 7 == 2 ? 6 : 3;
        fill(plan, column, row, column, row + (mark == 'H'), mark);
    }
    fill(plan, 0, row - 2, 13, row - 2, '|');
    expect_a_way(plan, "tower");
}

/* The gap by the start looks as if it could be jumped, but the player is too slow to get going. */
START_TEST(a_long_way_round_where_the_model_sees_a_short_cut) {
    struct plan *plan = flat(90, 14);
    plan->settings.acceleration = 4;
    named(plan, 1)->y = 4 * 16;
    named(plan, 1)->x = 10 * 16;
    fill(plan, 11, 0, 11, 5, '#');
    plan_put(plan, 10, 5, '#');
    fill(plan, 0, 5, 4, 5, '#');
    fill(plan, 12, 5, 85, 5, '#');
    fill(plan, 88, 5, 88, 12, 'H');
    const int exit = put(plan, 1, 4, 'E');
    named(plan, put(plan, 14, 4, 'T'))->target = exit;
    expect_a_way(plan, "round");
}

/* Whoever walks across leaves a gap that no jump crosses. */
START_TEST(a_key_beyond_a_bridge_that_must_be_spared_for_the_way_back) {
    struct plan *plan = flat(30, 4);
    named(plan, 1)->x = 5 * 16;
    fill(plan, 0, 0, 29, 0, '#');
    fill(plan, 9, 3, 20, 3, '=');
    plan_put(plan, 3, 1, '#');
    put(plan, 1, 2, 'E');
    const int door = put(plan, 3, 2, 'D');
    named(plan, put(plan, 24, 2, 'K'))->target = door;
    expect_a_way(plan, "bridge");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_long_level_full_of_enemies_and_gaps);
    tcase_add_test(tests, slow_platforms_that_must_be_waited_for_and_changed_between);
    tcase_add_test(tests, eight_doors_that_open_in_one_order);
    tcase_add_test(tests, keys_that_must_be_fetched_before_a_drop);
    tcase_add_test(tests, a_key_beyond_a_bridge_that_must_be_spared_for_the_way_back);
    tcase_add_test(tests, a_maze_of_teleports);
    tcase_add_test(tests, single_blocks_at_the_limit_of_the_jump);
    tcase_add_test(tests, a_pit_that_is_crossed_on_the_heads_of_enemies);
    tcase_add_test(tests, a_long_fall_that_winds_between_spikes);
    tcase_add_test(tests, a_flooded_maze_lined_with_spikes);
    tcase_add_test(tests, a_tower_of_bridges_springs_ice_and_ladders);
    tcase_add_test(tests, a_long_way_round_where_the_model_sees_a_short_cut);
}
