/* Each built-in object type. */
#include "lib/runtime/play.h"

#include <string.h>

/* A floor of this many cells at row 2, with the player at its left end. */
static struct plan *corridor(int width) {
    struct plan *plan = plan_blank(test_arena, width, 3);
    memset(plan->cells + (size_t)2 * (size_t)width, '#', (size_t)width);
    plan_put(plan, 0, 1, 'P');
    return plan;
}

START_TEST(a_walker_turns_at_walls_and_ledges) {
    struct ledge_game *game = start("P#  w     \n"
                                    "####### ##\n");
    int least = 1000, most = 0;
    for (int frame = 0; frame < 600; frame++) {
        hold(game, 0, 1);
        least = MIN(least, x_of(game, 1));
        most = MAX(most, x_of(game, 1));
        ck_assert_int_eq(y_of(game, 1), 16);
    }
    ck_assert_int_eq(least, 32 + 5);
    ck_assert_int_eq(most, 112);
}

START_TEST(a_walker_has_its_speed_and_facing) {
    struct plan *plan = plan_draw(test_arena, "P     w   W       \n##################\n");
    plan->objects.items[2].speed = 384;
    struct ledge_game *game = plan_start(plan);
    hold(game, 0, 20);
    ck_assert_int_eq(x_of(game, 1), 104 - 10);
    ck_assert_int_eq(x_of(game, 2), 168 + 30);
    ck_assert_int_eq(game->state.slots.facing[1], LEDGE_SIDE_LEFT);
    ck_assert_int_eq(game->state.slots.tick[1], 20);
}

START_TEST(walkers_turn_each_other_round) {
    struct ledge_game *game = start("P#W  w#\n#######\n");
    for (int frame = 0; frame < 600; frame++) {
        hold(game, 0, 1);
        ck_assert_int_gt(x_of(game, 2) - x_of(game, 1), 7);
    }
}

START_TEST(an_enemy_kills_from_the_side) {
    ck_assert_int_eq(hold(start(_i ? "P F\n###\n" : "P w\n###\n"), RIGHT, 40), LEDGE_DIED);
}

START_TEST(the_player_stomps_at_any_speed) {
    struct plan *plan = plan_blank(test_arena, 1, 40);
    plan_put(plan, 0, 38 - 2 - _i * 3, 'P');
    plan_put(plan, 0, 38, 'W');
    plan_put(plan, 0, 38, 'w');
    plan_put(plan, 0, 39, '#');
    plan->settings.fall_speed = LEDGE_MOST_SPEED;
    plan->settings.view_height = 2048;
    struct ledge_game *game = plan_start(plan);
    while (count_of(game, LEDGE_OBJECT_WALKER)) {
        ck_assert_int_eq(hold(game, 0, 1), LEDGE_PLAYING);
    }
    ck_assert_int_lt(game->state.slots.y_speed[0], 0);
}

START_TEST(a_hopper_hops_its_height) {
    struct plan *plan = plan_blank(test_arena, 4, 9);
    memset(plan->cells + 32, '#', 4);
    plan_put(plan, 0, 7, 'P');
    plan_put(plan, 3, 7, 'F');
    plan->objects.items[1].hop = _i;
    struct ledge_game *game = plan_start(plan);
    const int over = 128 - highest(game, 1, 0, 300) - (_i ? _i : 2) * 16;
    ck_assert(over >= 0 && over <= 7);
    ck_assert_int_eq(x_of(game, 1), 56);
}

START_TEST(a_pickup_stays_until_it_is_taken_and_then_stays_gone) {
    struct plan *plan = corridor(60);
    plan_put(plan, 3, 1, 'K');
    plan_put(plan, 4, 0, 'K');
    struct ledge_game *game = plan_start(plan);
    run_to(game, RIGHT, 900);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_PICKUP), 0);
    run_to(game, LEFT, 8);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_PICKUP), 1);
    ck_assert_int_eq(game->state.coins, 1);
}

START_TEST(an_exit_says_which_it_is) {
    struct ledge_game *game = start("E P E\n#####\n");
    ck_assert_int_eq(hold(game, _i ? RIGHT : LEFT, 60), LEDGE_FINISHED);
    ck_assert_int_eq(game->state.exit, _i ? 2 : 0);
}

START_TEST(a_door_bars_the_way_until_its_far_switch_or_key_is_used) {
    struct plan *plan = corridor(80);
    plan_put(plan, 2, 1, 'D');
    plan_put(plan, 70, 1, _i & 2 ? 'K' : 'S');
    plan->objects.items[0].x = 64;
    plan->objects.items[_i & 1 ? 1 : 2].target = _i & 1 ? 3 : 2;
    struct ledge_game *game = plan_start(plan);
    hold(game, LEFT, 60);
    ck_assert_int_eq(x_of(game, 0), 48 + 5);
    run_to(game, RIGHT, 1130);
    ck_assert_int_eq(game->state.slots.mode[1], _i < 2);
    run_to(game, LEFT, 8);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_DOOR), 0);
}

START_TEST(a_door_is_solid_from_above_and_below_and_to_walkers) {
    struct ledge_game *game =
        start(_i ? "P    \n     \nD    \n  DW#\n#####\n" : "     \nD    \n     \nP DW#\n#####\n");
    hold(game, 0, 40);
    ck_assert_int_eq(y_of(game, 0), _i ? 32 : 64);
    ck_assert_int_eq(highest(game, 0, JUMP, 200), _i ? 1 : 32 + 15);
    ck_assert_int_ge(x_of(game, 3), 48 + 5);
}

START_TEST(a_teleport_does_not_send_the_player_straight_back) {
    struct plan *plan = corridor(200);
    plan_put(plan, 2, 1, 'T');
    plan_put(plan, 150, 1, 'T');
    plan_put(plan, 153, 1, 'U');
    plan->objects.items[1].target = 3;
    plan->objects.items[2].target = 2;
    struct ledge_game *game = plan_start(plan);
    run_to(game, RIGHT, 1000);
    ck_assert(game->report.jumped);
    ck_assert_int_eq(game->state.camera[LEDGE_X], x_of(game, 0) - 128);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_UNKNOWN), 1);
    hold(game, 0, 100);
    ck_assert_int_eq(x_of(game, 0), 150 * 16 + 8);
    hold(game, RIGHT, 20);
    run_to(game, LEFT, 1000);
    ck_assert_int_eq(x_of(game, 0) / 16, 2);
}

START_TEST(a_platform_carries_the_player_round_its_track) {
    struct plan *plan = plan_draw(test_arena, "       \n"
                                              "       \n"
                                              " >   v \n"
                                              "   P   \n"
                                              " ^ L < \n"
                                              "       \n");
    plan->objects.items[1].speed = 100 + 300 * _i;
    struct ledge_game *game = plan_start(plan);
    hold(game, 0, 1);
    const int offset = x_of(game, 0) - x_of(game, 1);
    int top = 1000, right = 0;
    for (int frame = 0; frame < 1500; frame++) {
        hold(game, 0, 1);
        top = MIN(top, y_of(game, 1));
        right = MAX(right, x_of(game, 1));
        ck_assert_int_eq(y_of(game, 0), y_of(game, 1) - 16);
        ck_assert_int_eq(x_of(game, 0) - x_of(game, 1), offset);
    }
    ck_assert(top == 48 && right == 88);
}

START_TEST(a_lift_picks_the_player_up_and_sets_it_down) {
    struct plan *plan = plan_draw(test_arena, "   \n"
                                              "   \n"
                                              " x \n"
                                              " P \n"
                                              "---\n"
                                              " L \n"
                                              " ^ \n");
    plan->objects.items[1].speed = 256 + 300 * _i;
    struct ledge_game *game = plan_start(plan);
    ck_assert_int_eq(highest(game, 0, 0, 300), 32);
    for (int frame = 0; y_of(game, 1) < 100; frame++) {
        ck_assert_int_lt(frame, 300);
        hold(game, 0, 1);
    }
    ck_assert_int_eq(y_of(game, 0), 64);
}

START_TEST(a_platform_never_pushes_the_player_into_a_wall) {
    struct ledge_game *game = start("P  #  \n"
                                    "L    <\n"
                                    "######\n");
    hold(game, 0, 50);
    ck_assert_int_eq(x_of(game, 0), 48 - 6);
    hold(game, 0, 30);
    ck_assert_int_eq(y_of(game, 0), 32);
}

START_TEST(a_platform_comes_back_to_the_far_end_of_a_long_track) {
    struct plan *plan = corridor(100);
    plan_put(plan, 2, 0, 'L');
    plan_put(plan, 2, 0, '>');
    plan_put(plan, 40, 0, '<');
    plan->objects.items[1].speed = 512;
    struct ledge_game *game = plan_start(plan);
    run_to(game, RIGHT, 640);
    hold(game, 0, 2000);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_PLATFORM), 1);
    run_to(game, RIGHT, 1500);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_PLATFORM), 0);
}

static const struct {
    const char *picture;
    int result;
} tracks[] = {
    {" L > #\n", LEDGE_TRACK_BLOCKED},
    {" L >  \n", LEDGE_TRACK_LEAVES_MAP},
    {"x L  x\n", LEDGE_TRACK_PAUSES},
};

START_TEST(a_track_can_be_followed_without_playing) {
    const struct ledge_game *game = start(tracks[_i].picture);
    struct ledge_track track;
    int result = LEDGE_TRACK_GOES;
    ck_assert(ledge_track_start(game, 0, &track));
    for (int leg = 0; leg < 10 && result == LEDGE_TRACK_GOES; leg++) {
        result = ledge_track_next(game, &track);
    }
    ck_assert_int_eq(result, tracks[_i].result);
}

START_TEST(an_unknown_type_and_a_platform_without_guides_just_stand) {
    struct ledge_game *game = start("  L \nP U \n####\n");
    ck_assert_int_eq(hold(game, RIGHT, 100), LEDGE_PLAYING);
    ck_assert_int_eq(x_of(game, 0), 64 - 6);
    ck_assert(x_of(game, 1) == 40 && y_of(game, 1) == 16);
    ck_assert(x_of(game, 2) == 40 && y_of(game, 2) == 32);
}

START_TEST(a_number_is_read_whole_or_fixed_and_held_in_range) {
    static const int cases[][4] = {{3, 768, 300, 300},
                                   {-3, -768, -300, -300},
                                   {70000, 4096, 5000, 4096},
                                   {-17, -4096, -1, -1}};
    struct plan *plan = corridor(4);
    plan->objects.items[0].hop = cases[_i][0];
    plan->objects.items[0].speed = cases[_i][2];
    const struct ledge_game *game = plan_start(plan);
    const ledge_word *keys = game->level.properties.known;
    ck_assert_int_eq(ledge_number(game, 0, keys[LEDGE_KEY_HEIGHT], 7), cases[_i][1]);
    ck_assert_int_eq(ledge_number(game, 0, keys[LEDGE_KEY_SPEED], 7), cases[_i][3]);
    ck_assert_int_eq(ledge_number(game, 0, keys[LEDGE_KEY_NEXT], 7), 7);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_walker_turns_at_walls_and_ledges);
    tcase_add_test(tests, a_walker_has_its_speed_and_facing);
    tcase_add_test(tests, walkers_turn_each_other_round);
    tcase_add_loop_test(tests, an_enemy_kills_from_the_side, 0, 2);
    tcase_add_loop_test(tests, the_player_stomps_at_any_speed, 0, 12);
    tcase_add_loop_test(tests, a_hopper_hops_its_height, 0, 6);
    tcase_add_test(tests, a_pickup_stays_until_it_is_taken_and_then_stays_gone);
    tcase_add_loop_test(tests, an_exit_says_which_it_is, 0, 2);
    tcase_add_loop_test(tests, a_door_bars_the_way_until_its_far_switch_or_key_is_used, 0, 4);
    tcase_add_loop_test(tests, a_door_is_solid_from_above_and_below_and_to_walkers, 0, 2);
    tcase_add_test(tests, a_teleport_does_not_send_the_player_straight_back);
    tcase_add_loop_test(tests, a_platform_carries_the_player_round_its_track, 0, 4);
    tcase_add_loop_test(tests, a_lift_picks_the_player_up_and_sets_it_down, 0, 4);
    tcase_add_test(tests, a_platform_never_pushes_the_player_into_a_wall);
    tcase_add_test(tests, a_platform_comes_back_to_the_far_end_of_a_long_track);
    tcase_add_loop_test(tests, a_track_can_be_followed_without_playing, 0, COUNT_OF(tracks));
    tcase_add_test(tests, an_unknown_type_and_a_platform_without_guides_just_stand);
    tcase_add_loop_test(tests, a_number_is_read_whole_or_fixed_and_held_in_range, 0, 4);
}
