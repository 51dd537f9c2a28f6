/* Slopes, ledges and ceilings, held against a plain reading of the level pixel by pixel. */
#include "lib/runtime/play.h"
#include "lib/runtime/wilds.h"

#include <string.h>

static int class_at(const struct plan *plan, int x, int y) {
    if (x < 0 || y < 0 || x >= plan->width * 16 || y >= plan->height * 16) {
        return LEDGE_CLASS_SKY;
    }
    const struct plan_shape *shape = &plan->shapes[plan->cells[y / 16 * plan->width + x / 16]];
    const struct plan_shape plain = {shape->tile_class, {0}, {0}};
    if (memcmp(shape, &plain, sizeof plain) == 0) {
        return shape->tile_class;
    }
    const bool inside = shape->tile_class == LEDGE_CLASS_SOLID
                            ? y % 16 < shape->ceiling[x % 16]
                            : y % 16 >= 16 - shape->floor[x % 16];
    return inside ? shape->tile_class : LEDGE_CLASS_SKY;
}

static bool is_solid(const struct plan *plan, int x, int y) {
    return class_at(plan, x, y) >= LEDGE_CLASS_SLOPE;
}

static bool is_floor(const struct plan *plan, int x, int y) {
    return class_at(plan, x, y) && !class_at(plan, x, y - 1);
}

static int ground_under(const struct plan *plan, int x) {
    int y = 0;
    while (!class_at(plan, x, y)) {
        y++;
    }
    return y;
}

/* Crosses the level on its topmost ground, using the terrain part alone. */
static void walk_across(const struct plan *plan, struct ledge_game *game, const ledge_byte *points,
                        int speed) {
    const int first = 32, last = plan->width * 16 - 32;
    const int from = speed > 0 ? first : last;
    ledge_set_points(game, 1, points);
    ledge_place(game, 1, from, ground_under(plan, from));
    ck_assert(ledge_stand(game, 1));
    for (int x = from; x >= first && x <= last; x = x_of(game, 1)) {
        if (y_of(game, 1) != ground_under(plan, x) || !ledge_stand(game, 1) ||
            ledge_move_x(game, 1, ledge_advance(game, 1, LEDGE_X, speed))) {
            ck_abort_msg("at speed %d it left the ground or snagged at %d,%d", speed, x,
                         y_of(game, 1));
        }
    }
}

static const ledge_byte bodies[][LEDGE_POINTS] = {
    {5, 5, 15, 12, 7, 0}, {8, 7, 31, 26, 3, 0}, {2, 2, 6, 4, 2, 0}, {12, 3, 20, 15, 9, 4}};

static void walk_every_way(const struct plan *plan) {
    static const int speeds[] = {64, 256, 333, 512, 1500, LEDGE_MOST_SPEED};
    struct ledge_game *game = plan_start(plan);
    for (size_t body = 0; body < COUNT_OF(bodies); body++) {
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            walk_across(plan, game, bodies[body], speeds[i]);
            walk_across(plan, game, bodies[body], -speeds[i]);
        }
    }
}

/* The foot of a hill, its top, and a ledge in the sky that goes on as a slope. */
static const char *const hills[] = {
    "          \n"
    "     /####\n"
    "    /#####\n"
    "##########\n",

    "           \n"
    "    /\\     \n"
    "   /##\\/\\  \n"
    "###########\n",

    "          \n"
    "---#\\     \n"
    "     \\    \n"
    "      ####\n",

    "              \n"
    "     ab#cd    \n"
    "   ab#####cd  \n"
    "##############\n",
};

START_TEST(none_of_the_three_slope_faults_occurs) {
    walk_every_way(plan_draw(test_arena, hills[_i]));
}

/* Cuts ground whose height changes by up to `steepest` a pixel into cells. */
static struct plan *rolling_ground(uint64_t *seed, int steepest) {
    struct plan *plan = plan_blank(test_arena, 20, 24);
    int height = 100, grade = 0;
    for (int column = 0; column < plan->width; column++) {
        int heights[CONTOUR_COLUMNS];
        for (size_t x = 0; x < CONTOUR_COLUMNS; x++) {
            grade = test_random(seed, 4) ? grade : wild_between(seed, -steepest, steepest);
            height = heights[x] = MAX(MIN(height + grade, 300), 1);
        }
        for (int row = 0; row < plan->height; row++) {
            struct plan_shape shape = {LEDGE_CLASS_SLOPE, {0}, {0}};
            int area = 0;
            for (size_t x = 0; x < CONTOUR_COLUMNS; x++) {
                shape.floor[x] = (uint8_t)MAX(MIN(heights[x] - row * 16, 16), 0);
                area += shape.floor[x];
            }
            plan->cells[(plan->height - 1 - row) * plan->width + column] =
                area % 256 ? plan_shape(plan, &shape) : (area ? '#' : 0);
        }
    }
    return plan;
}

START_TEST(ground_of_any_contour_is_followed_exactly) {
    uint64_t seed = (uint64_t)_i;
    walk_every_way(rolling_ground(&seed, 1 + _i % LEDGE_STEP));
}

START_TEST(a_foot_holds_the_player_on_a_ledge) {
    struct ledge_game *game = start(_i ? " P  \n /  \n##  \n####\n" : " P  \n##  \n##  \n####\n");
    hold(game, 0, 30);
    while (stance_of(game, 0) == LEDGE_ON_GROUND) {
        ck_assert(x_of(game, 0) < 31 || y_of(game, 0) == 16);
        ck_assert(!ledge_move_x(game, 0, 1));
    }
    ck_assert_int_eq(x_of(game, 0), 31 + 6);
}

START_TEST(the_back_of_a_slope_is_a_wall_and_its_underside_a_ceiling) {
    struct ledge_game *game = start("     \n"
                                    "    /\n"
                                    "     \n"
                                    "/   P\n"
                                    "#####\n");
    ck_assert_int_eq(highest(game, 0, JUMP, 60), 32 + 15);
    hold(game, LEFT, 60);
    ck_assert_int_eq(x_of(game, 0), 16 + 5);
}

START_TEST(a_sloping_tunnel_can_be_walked_both_ways) {
    struct ledge_game *game = start("####r   \n"
                                    "###r    \n"
                                    "##r /###\n"
                                    " P /####\n"
                                    "########\n");
    run_to(game, RIGHT, 110);
    ck_assert_int_eq(y_of(game, 0), 32);
    run_to(game, LEFT, 8);
}

START_TEST(an_object_drawn_in_the_ground_starts_on_it) {
    struct plan *plan = plan_draw(test_arena, "   \n / \n###\n");
    plan_add(plan, (struct plan_object){LEDGE_OBJECT_PLAYER, .x = 24, .y = 35});
    const struct ledge_game *game = plan_start(plan);
    ck_assert_int_eq(y_of(game, 0), ground_under(plan, 24));
    ck_assert_int_eq(stance_of(game, 0), LEDGE_ON_GROUND);
}

static struct plan *rough_country(uint64_t *seed, bool fastest, const char *marks) {
    struct plan *plan = wild_plan(test_arena, seed, 24, 24, marks);
    if (fastest) {
        plan->settings.run_speed = plan->settings.fall_speed = LEDGE_MOST_SPEED;
        plan->settings.jump_speed = plan->settings.spring_speed = LEDGE_MOST_SPEED;
        plan->settings.acceleration = plan->settings.gravity = 600;
    }
    return plan;
}

START_TEST(the_player_never_ends_a_frame_inside_solid_ground) {
    uint64_t seed = (uint64_t)_i;
    struct plan *plan = rough_country(
        &seed, _i & 1, "                                      ####******/\\abcdr7-Ji}HH~L<>^v");
    struct ledge_game *game = plan_start(plan);
    ledge_byte pad = 0;
    for (int frame = 0; frame < 3000; frame++) {
        pad = wild_pad(&seed, pad);
        ledge_step(game, pad);
        for (int up = 1; up <= 15; up++) {
            if (is_solid(plan, x_of(game, 0), y_of(game, 0) - up)) {
                ck_abort_msg("frame %d: inside at %d,%d", frame, x_of(game, 0), y_of(game, 0));
            }
        }
    }
    ck_assert_int_eq(game->state.outcome, LEDGE_PLAYING);
}

START_TEST(among_whole_blocks_the_side_points_stay_out_too) {
    uint64_t seed = (uint64_t)_i;
    struct plan *plan = rough_country(&seed, _i & 1, "           ###-");
    struct ledge_game *game = plan_start(plan);
    ledge_byte pad = 0;
    for (int frame = 0; frame < 3000; frame++) {
        pad = wild_pad(&seed, pad);
        ledge_step(game, pad);
        const int x = x_of(game, 0), y = y_of(game, 0);
        const int low = game->state.slots.y_speed[0] < 0 ? LEDGE_STEP + 1 : 7;
        if (is_solid(plan, x - 5, y - 12) || is_solid(plan, x + 5, y - 12) ||
            is_solid(plan, x - 5, y - low) || is_solid(plan, x + 5, y - low)) {
            ck_abort_msg("frame %d: a side is inside at %d,%d", frame, x, y);
        }
    }
}

/* The floor is one unbroken line across the level, of jump-through or of solid slopes. */
START_TEST(the_player_never_passes_through_a_floor_at_top_speed) {
    uint64_t seed = (uint64_t)_i;
    struct plan *plan = rolling_ground(&seed, 1 + _i / 2 % 4);
    for (size_t type = FIRST_SHAPE; _i & 1 && type < plan->shape_end; type++) {
        plan->shapes[type].tile_class = LEDGE_CLASS_PLATFORM;
    }
    plan->shapes['#'].tile_class = _i & 1 ? LEDGE_CLASS_PLATFORM : LEDGE_CLASS_SOLID;
    plan->settings.run_speed = plan->settings.fall_speed = LEDGE_MOST_SPEED;
    plan->settings.jump_speed = LEDGE_MOST_SPEED;
    plan->settings.acceleration = plan->settings.gravity = 600;
    plan_put(plan, 10, 0, 'P');
    struct ledge_game *game = plan_start(plan);
    ledge_byte pad = 0;
    int landed = 0;
    for (int frame = 0; frame < 3000; frame++) {
        pad = wild_pad(&seed, pad);
        ledge_step(game, pad);
        const int x = x_of(game, 0), y = y_of(game, 0);
        const bool stands = stance_of(game, 0) == LEDGE_ON_GROUND;
        if (y > ground_under(plan, x) || (stands && !is_floor(plan, x, y))) {
            ck_abort_msg("frame %d: off the floor at %d,%d", frame, x, y);
        }
        landed += stands;
    }
    ck_assert_int_gt(landed, 100);
}

START_TEST(a_fall_at_top_speed_stops_on_the_first_floor) {
    uint64_t seed = (uint64_t)_i;
    struct plan *plan = rough_country(&seed, true, "                        #-****");
    struct ledge_game *game = plan_start(plan);
    for (int x = 0; x < plan->width * 16; x++) {
        const int from = wild_between(&seed, 16, 300);
        int floor = from;
        while (!is_floor(plan, x, floor) && !is_solid(plan, x, floor)) {
            floor++;
        }
        ledge_place(game, 0, x, from);
        while (!is_solid(plan, x, from) && !ledge_move_y(game, 0, 17)) {
            ck_assert_int_lt(y_of(game, 0), floor);
        }
        ck_assert_int_le(y_of(game, 0), floor);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, none_of_the_three_slope_faults_occurs, 0, COUNT_OF(hills));
    tcase_add_loop_test(tests, ground_of_any_contour_is_followed_exactly, 0, 40);
    tcase_add_loop_test(tests, a_foot_holds_the_player_on_a_ledge, 0, 2);
    tcase_add_test(tests, the_back_of_a_slope_is_a_wall_and_its_underside_a_ceiling);
    tcase_add_test(tests, a_sloping_tunnel_can_be_walked_both_ways);
    tcase_add_test(tests, an_object_drawn_in_the_ground_starts_on_it);
    tcase_add_loop_test(tests, the_player_never_ends_a_frame_inside_solid_ground, 0, 100);
    tcase_add_loop_test(tests, among_whole_blocks_the_side_points_stay_out_too, 0, 40);
    tcase_add_loop_test(tests, the_player_never_passes_through_a_floor_at_top_speed, 0, 48);
    tcase_add_loop_test(tests, a_fall_at_top_speed_stops_on_the_first_floor, 0, 20);
}
