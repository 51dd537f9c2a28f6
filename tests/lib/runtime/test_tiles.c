/* The player's moves, and each built-in tile type. */
#include "lib/runtime/play.h"

#include <string.h>

/* The player on a floor at row 10, with columns 10 on raised by `wall` cells after a `gap`. */
static struct plan *course(int gap, int wall) {
    struct plan *plan = plan_blank(test_arena, 40, 11);
    for (int column = 0; column < plan->width; column++) {
        for (int row = column < 10 ? 10 : 10 - wall; row <= 10; row++) {
            plan_put(plan, column, row, column >= 10 && column < 10 + gap ? ' ' : '#');
        }
    }
    plan_put(plan, 1, 9, 'P');
    return plan;
}

static bool some_jump_clears(int gap, int wall) {
    struct ledge_game *game = plan_start(course(gap, wall));
    for (int run = 0; run < 100; run++) {
        ledge_start(game);
        hold(game, RIGHT, run);
        if (hold(game, RIGHT | JUMP, 200) == LEDGE_PLAYING && x_of(game, 0) > (10 + gap) * 16) {
            return true;
        }
    }
    return false;
}

START_TEST(the_jump_clears_three_up_and_four_across) {
    ck_assert(some_jump_clears(0, 3));
    ck_assert(!some_jump_clears(0, 4));
    ck_assert(some_jump_clears(4, 0));
    ck_assert(!some_jump_clears(7, 0));
}

START_TEST(a_longer_press_jumps_higher) {
    struct ledge_game *game = plan_start(course(0, 0));
    int last = 160;
    for (int frames = 1; frames < 12; frames += 3) {
        hold(game, JUMP, frames);
        const int top = highest(game, 0, 0, 60);
        ck_assert_int_lt(top, last);
        last = top;
    }
    ck_assert_int_eq(y_of(game, 0), 160);
}

START_TEST(a_held_button_jumps_once) {
    struct ledge_game *game = plan_start(course(0, 0));
    hold(game, JUMP, 60);
    ck_assert_int_eq(highest(game, 0, JUMP, 60), 160);
}

START_TEST(a_jump_counts_just_after_the_ledge) {
    struct ledge_game *game = plan_start(course(20, 0));
    while (stance_of(game, 0) == LEDGE_ON_GROUND) {
        hold(game, RIGHT, 1);
    }
    hold(game, RIGHT, game->settings.late_jump_frames - 1 + _i);
    ck_assert_int_eq(highest(game, 0, JUMP, 30) < 150, _i == 0);
}

START_TEST(a_jump_counts_just_before_landing) {
    struct ledge_game *game = plan_start(course(0, 0));
    hold(game, JUMP, 25);
    while (y_of(game, 0) < 150) {
        hold(game, 0, 1);
    }
    ck_assert_int_lt(highest(game, 0, JUMP, 30), 120);
}

START_TEST(settings_change_the_physics) {
    struct plan *plan = course(0, 0);
    plan->settings.run_speed = 768;
    plan->settings.gravity = 40;
    struct ledge_game *game = plan_start(plan);
    ck_assert_int_lt(highest(game, 0, JUMP, 100), 160 - 96);
    hold(game, RIGHT, 40);
    const int x = x_of(game, 0);
    hold(game, RIGHT, 10);
    ck_assert_int_eq(x_of(game, 0), x + 30);
}

START_TEST(walls_ceilings_and_the_maps_edge_stop_the_player) {
    struct ledge_game *game = start("#####\n"
                                    "    #\n"
                                    " P  #\n"
                                    "#####\n");
    hold(game, RIGHT, 60);
    ck_assert_int_eq(x_of(game, 0), 64 - 6);
    hold(game, LEFT, 60);
    ck_assert_int_eq(x_of(game, 0), 5);
    ck_assert_int_eq(highest(game, 0, JUMP, 60), 16 + 15);
}

START_TEST(a_platform_is_solid_only_from_above) {
    struct ledge_game *game = start("     \n"
                                    "     \n"
                                    "  -  \n"
                                    "P -  \n"
                                    "#####\n");
    run_to(game, RIGHT, 36);
    hold(game, 0, 20);
    ck_assert_int_eq(y_of(game, 0), 64);
    hold(game, JUMP, 60);
    ck_assert_int_eq(y_of(game, 0), 32);
}

static int slide_on(char mark) {
    struct plan *plan = course(0, 0);
    memset(plan->cells + (size_t)10 * 40, mark, 40);
    struct ledge_game *game = plan_start(plan);
    run_to(game, RIGHT, 160);
    hold(game, 0, 300);
    return x_of(game, 0) - 160;
}

START_TEST(ice_is_slippery) {
    ck_assert_int_lt(slide_on('#'), 20);
    ck_assert_int_gt(slide_on('i'), 100);
}

START_TEST(a_conveyor_carries_at_its_speed) {
    struct ledge_game *game = start(_i ? "   P   \n}}}}}}}\n" : "   P   \n{{{{{{{\n");
    hold(game, 0, 40);
    ck_assert_int_eq(x_of(game, 0), 56 + (_i ? 30 : -30));
}

START_TEST(extra_acceleration_pushes_the_player) {
    struct plan *plan = course(0, 0);
    plan->tiles['#'].acceleration = 40;
    struct ledge_game *game = plan_start(plan);
    hold(game, 0, 100);
    ck_assert_int_eq(game->state.slots.x_speed[0], 512);
}

START_TEST(a_spring_throws_six_cells_whatever_is_pressed) {
    struct plan *plan = course(0, 0);
    plan_put(plan, 1, 10, 'J');
    struct ledge_game *game = plan_start(plan);
    hold(game, 0, 1);
    const int rise = 160 - highest(game, 0, _i ? JUMP : 0, 50);
    ck_assert(rise >= 96 && rise < 104);
}

static const char shaft[] = "     \n"
                            "     \n"
                            "##H##\n"
                            "  H  \n"
                            "P H  \n"
                            "#####\n";

START_TEST(a_ladder_goes_up_through_a_floor_and_down_again) {
    struct ledge_game *game = start(shaft);
    run_to(game, RIGHT, 32);
    hold(game, UP, 20);
    const int y = y_of(game, 0);
    hold(game, 0, 20);
    ck_assert_int_eq(y_of(game, 0), y);
    ck_assert_int_eq(stance_of(game, 0), LEDGE_ON_LADDER);
    hold(game, UP, 60);
    hold(game, 0, 20);
    ck_assert_int_eq(y_of(game, 0), 32);
    ck_assert_int_eq(stance_of(game, 0), LEDGE_ON_GROUND);
    hold(game, LEFT, 7);
    hold(game, 0, 20);
    ck_assert(x_of(game, 0) >= 32 && x_of(game, 0) < 36);
    hold(game, DOWN, 80);
    ck_assert_int_eq(y_of(game, 0), 80);
    ck_assert_int_eq(stance_of(game, 0), LEDGE_ON_GROUND);
}

START_TEST(the_player_can_jump_or_step_off_a_ladder) {
    struct ledge_game *game = start(shaft);
    run_to(game, RIGHT, 32);
    hold(game, UP, 12);
    hold(game, _i ? JUMP | UP : RIGHT, _i ? 3 : 12);
    ck_assert_int_eq(stance_of(game, 0), LEDGE_IN_AIR);
}

START_TEST(the_player_sinks_swims_and_leaps_out_of_water) {
    struct ledge_game *game = start("      \n"
                                    "      \n"
                                    " P    \n"
                                    "~~~###\n"
                                    "~~~###\n"
                                    "~~~###\n"
                                    "~~~###\n"
                                    "######\n");
    hold(game, 0, 40);
    ck_assert_int_eq(game->state.slots.y_speed[0], game->settings.sink_speed);
    hold(game, 0, 80);
    ck_assert_int_eq(y_of(game, 0), 112);
    for (int stroke = 0; stroke < 6; stroke++) {
        hold(game, RIGHT | JUMP, 12);
        hold(game, RIGHT, 2);
    }
    hold(game, RIGHT, 40);
    ck_assert_int_eq(y_of(game, 0), 48);
}

static const struct {
    const char *picture;
    int outcome;
} endings[] = {
    {"P !  \n#####\n", LEDGE_DIED},
    {"P    \n##  #\n", LEDGE_DIED},
    {"P |  \n#####\n", LEDGE_FINISHED},
    {"P :  \n#####\n", LEDGE_PLAYING},
};

START_TEST(hazards_pits_and_the_ending_line_end_a_level) {
    struct ledge_game *game = start(endings[_i].picture);
    ck_assert_int_eq(hold(game, RIGHT, 100), endings[_i].outcome);
    ck_assert_uint_eq(game->state.exit, LEDGE_NONE);
    const unsigned long hash = ledge_hash(game);
    hold(game, LEFT, 1);
    ck_assert_int_eq(ledge_hash(game) == hash, endings[_i].outcome != LEDGE_PLAYING);
}

START_TEST(a_solid_hazard_hurts_whoever_it_stops) {
    struct plan *plan = plan_draw(test_arena, "P  !\n####\n");
    plan->shapes['!'].tile_class = LEDGE_CLASS_SOLID;
    struct ledge_game *game = plan_start(plan);
    ck_assert_int_eq(hold(game, RIGHT, 100), LEDGE_DIED);
    ck_assert_int_eq(x_of(game, 0), 48 - 6);
}

START_TEST(no_coin_comes_back) {
    struct plan *plan = plan_blank(test_arena, LEDGE_MOST_SIDE, 3);
    memset(plan->cells, 'o', (size_t)2 * LEDGE_MOST_SIDE);
    memset(plan->cells + (size_t)2 * LEDGE_MOST_SIDE, '#', LEDGE_MOST_SIDE);
    plan_put(plan, 0, 1, 'P');
    struct ledge_game *game = plan_start(plan);
    int reported = 0;
    for (int frame = 0; frame < 17000; frame++) {
        hold(game, frame < 8500 ? RIGHT : LEFT, 1);
        reported += game->report.changes;
    }
    ck_assert_int_eq(x_of(game, 0), 5);
    ck_assert_int_eq(game->state.coins, LEDGE_MOST_SIDE);
    ck_assert_int_eq(reported, LEDGE_MOST_SIDE);
    for (int column = 0; column < LEDGE_MOST_SIDE; column++) {
        ck_assert_int_eq(ledge_metatile_at(game, column, 0), 'o');
        ck_assert_int_eq(ledge_metatile_at(game, column, 1), 0);
    }
}

START_TEST(coins_past_a_frames_changes_are_taken_next) {
    struct plan *plan = plan_draw(test_arena, "ooo\nooo\nooo\n###\n");
    plan_add(plan, (struct plan_object){LEDGE_OBJECT_PLAYER, .x = 16, .y = 48});
    plan->kinds[LEDGE_OBJECT_PLAYER].points[LEDGE_POINT_TOP] = 40;
    struct ledge_game *game = plan_start(plan);
    hold(game, 0, 1);
    ck_assert_int_eq(game->state.coins, LEDGE_MOST_CHANGES);
    hold(game, 0, 1);
    ck_assert_int_eq(game->state.coins, 6);
}

START_TEST(go_behind_tiles_hide_the_player) {
    struct ledge_game *game = start("P :  \n#####\n");
    ck_assert(!ledge_is_behind(game, 0));
    run_to(game, RIGHT, 28);
    ck_assert(ledge_is_behind(game, 0));
    run_to(game, RIGHT, 54);
    ck_assert(!ledge_is_behind(game, 0));
}

static const char bridge[] = "P              \n"
                             "##==========###\n"
                             "               \n"
                             "               \n"
                             "               \n";

START_TEST(a_bridge_bears_a_runner_in_four_slots_at_most) {
    struct ledge_game *game = start(bridge);
    int most = 0;
    for (int frame = 0; frame < 200; frame++) {
        hold(game, RIGHT, 1);
        ck_assert_int_eq(y_of(game, 0), 16);
        most = MAX(most, count_of(game, LEDGE_OBJECT_BRIDGE));
    }
    ck_assert_int_eq(most, LEDGE_MOST_EARLY);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_BRIDGE), 0);
    ck_assert_int_eq(hold(game, LEFT, 100), LEDGE_DIED);
}

START_TEST(a_bridge_drops_whoever_stays) {
    struct ledge_game *game = start(bridge);
    run_to(game, RIGHT, 64);
    ck_assert_int_eq(hold(game, 0, 100), LEDGE_DIED);
}

static int touches[LEDGE_SIDES];

static int blocks_leftwards(const struct ledge_game *game, ledge_byte slot, ledge_byte side,
                            int column, int row) {
    return side == LEDGE_SIDE_LEFT && x_of(game, slot) > column * 16 + 20 && row == 0;
}

static void count_touch(struct ledge_game *game, ledge_byte slot, ledge_byte side, int column,
                        int row) {
    ck_assert(game && slot == 0 && column == 2 && row == 0);
    touches[side]++;
}

START_TEST(a_game_adds_a_tile_handler) {
    static const struct ledge_tile_routines gate = {blocks_leftwards, count_touch};
    static const struct ledge_tile_routines *const tiles[] = {[OWN_HANDLER] = &gate};
    struct ledge_game *game = start("P ?  \n#####\n");
    game->routines = (struct ledge_routines){.tiles = tiles, .tile_count = COUNT_OF(tiles)};
    run_to(game, RIGHT, 70);
    ck_assert(touches[LEDGE_SIDE_RIGHT] == 1 && touches[LEDGE_SIDE_GROUND] > 1);
    hold(game, LEFT, 60);
    ck_assert_int_eq(x_of(game, 0), 48 + 5);
    ck_assert_int_gt(touches[LEDGE_SIDE_LEFT], 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_jump_clears_three_up_and_four_across);
    tcase_add_test(tests, a_longer_press_jumps_higher);
    tcase_add_test(tests, a_held_button_jumps_once);
    tcase_add_loop_test(tests, a_jump_counts_just_after_the_ledge, 0, 2);
    tcase_add_test(tests, a_jump_counts_just_before_landing);
    tcase_add_test(tests, settings_change_the_physics);
    tcase_add_test(tests, walls_ceilings_and_the_maps_edge_stop_the_player);
    tcase_add_test(tests, a_platform_is_solid_only_from_above);
    tcase_add_test(tests, ice_is_slippery);
    tcase_add_loop_test(tests, a_conveyor_carries_at_its_speed, 0, 2);
    tcase_add_test(tests, extra_acceleration_pushes_the_player);
    tcase_add_loop_test(tests, a_spring_throws_six_cells_whatever_is_pressed, 0, 2);
    tcase_add_test(tests, a_ladder_goes_up_through_a_floor_and_down_again);
    tcase_add_loop_test(tests, the_player_can_jump_or_step_off_a_ladder, 0, 2);
    tcase_add_test(tests, the_player_sinks_swims_and_leaps_out_of_water);
    tcase_add_loop_test(tests, hazards_pits_and_the_ending_line_end_a_level, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_solid_hazard_hurts_whoever_it_stops);
    tcase_add_test(tests, no_coin_comes_back);
    tcase_add_test(tests, coins_past_a_frames_changes_are_taken_next);
    tcase_add_test(tests, go_behind_tiles_hide_the_player);
    tcase_add_test(tests, a_bridge_bears_a_runner_in_four_slots_at_most);
    tcase_add_test(tests, a_bridge_drops_whoever_stays);
    tcase_add_test(tests, a_game_adds_a_tile_handler);
}
