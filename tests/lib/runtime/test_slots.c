/* Introduction, slots, flags, collisions, the camera and a game's own object types. */
#include "lib/runtime/play.h"
#include "lib/runtime/wilds.h"

#include <string.h>

enum { OWN = LEDGE_OBJECT_UNKNOWN };

static bool overlaps(int first, int size, int camera, int view, int margin) {
    return first + MAX(size, 1) - 1 >= camera - margin && first <= camera + view + margin - 1;
}

static bool in_window(const struct ledge_game *game, size_t object, const int *camera) {
    const struct ledge_level *level = &game->level;
    return overlaps(LEDGE_SIGNED(level->objects.x, object),
                    LEDGE_WORD(level->variants.width, object), camera[0], game->settings.view_width,
                    game->settings.margin) &&
           overlaps(LEDGE_SIGNED(level->objects.y, object),
                    LEDGE_WORD(level->variants.height, object), camera[1],
                    game->settings.view_height, game->settings.margin);
}

static int edges_passed(int at, const int *was, const int *now, int axis, int view, int margin) {
    return ((at < was[axis] - margin) != (at < now[axis] - margin)) +
           ((at < was[axis] + view + margin) != (at < now[axis] + view + margin));
}

static struct ledge_game *scattered(uint64_t *seed, int width, int height, int largest) {
    struct plan *plan = plan_blank(test_arena, 1, 1);
    plan->settings.margin = (ledge_short)wild_between(seed, 16, 64);
    for (int count = wild_between(seed, 0, 800); count; count--) {
        const int grid = count % 2 ? 1 : 16;
        plan_add(plan, (struct plan_object){OWN, wild_between(seed, -200, width) / grid * grid,
                                            wild_between(seed, -200, height) / grid * grid,
                                            wild_between(seed, 0, largest),
                                            wild_between(seed, 0, largest), .flipped = false});
    }
    return plan_start(plan);
}

START_TEST(what_enters_is_what_a_brute_force_window_finds) {
    uint64_t seed = (uint64_t)_i;
    const int size[] = {_i & 1 ? LEDGE_MOST_PIXEL : 900, _i & 2 ? LEDGE_MOST_PIXEL : 700};
    struct ledge_game *game = scattered(&seed, size[0], size[1], _i & 4 ? 700 : 32);
    const struct ledge_settings *settings = &game->settings;
    int now[2] = {0, 0}, speed[2] = {0, 0};
    ledge_intro_reset(game);
    for (int frame = 0; frame < 1500; frame++) {
        const int was[] = {now[0], now[1]};
        const bool seats = frame % 97 == 0, leaps = seats || frame % 61 == 0;
        for (size_t axis = 0; axis < 2; axis++) {
            speed[axis] = test_random(&seed, 12) ? speed[axis] : wild_between(&seed, -3, 3) * 5;
            now[axis] = leaps ? wild_between(&seed, 0, size[axis])
                              : MAX(MIN(now[axis] + speed[axis], size[axis]), 0);
        }
        (seats ? ledge_intro_seat : ledge_intro_move)(game, now[0], now[1]);
        int crossed = 0;
        for (ledge_word object = 0; object < game->level.objects.count; object++) {
            if (in_window(game, object, now) && (seats || !in_window(game, object, was))) {
                ck_assert_int_eq(ledge_intro_next(game), object);
                ledge_set_bit(game, object, LEDGE_BIT_ACTIVE, 0);
            }
            crossed += edges_passed(LEDGE_SIGNED(game->level.objects.x, object), was, now, 0,
                                    settings->view_width, settings->margin) +
                       edges_passed(LEDGE_SIGNED(game->level.objects.y, object), was, now, 1,
                                    settings->view_height, settings->margin);
        }
        ck_assert_uint_eq(ledge_intro_next(game), LEDGE_NONE);
        ck_assert_int_eq(game->report.crossed, seats ? 0 : crossed);
    }
}

/* A free camera over one object, four pixels a frame. */
static struct plan *one_object(int flags) {
    struct plan *plan = plan_blank(test_arena, 64, 64);
    plan_put(plan, 1, 1, 'U');
    plan->kinds[OWN].flags = (uint8_t)flags;
    return plan;
}

START_TEST(an_object_is_removed_four_cells_off_screen) {
    struct ledge_game *game = plan_start(one_object(LEDGE_FLAG_HAS_BIT | LEDGE_FLAG_REMOVE));
    hold(game, _i ? DOWN : RIGHT, 23);
    ck_assert_int_eq(count_of(game, OWN), 1);
    hold(game, _i ? DOWN : RIGHT, 1);
    ck_assert_int_eq(game->state.camera[_i], 32 + 64);
    ck_assert_int_eq(count_of(game, OWN), 0);
}

static const int after_a_return[][2] = {
    {LEDGE_FLAG_HAS_BIT | LEDGE_FLAG_REMOVE, 1},
    {LEDGE_FLAG_HAS_BIT | LEDGE_FLAG_REMOVE | LEDGE_FLAG_ONCE, 0},
    {LEDGE_FLAG_HAS_BIT, 1},
    {0, 2},
};

START_TEST(flags_decide_what_comes_back) {
    struct ledge_game *game = plan_start(one_object(after_a_return[_i][0]));
    hold(game, RIGHT | DOWN, 100);
    hold(game, LEFT | UP, 100);
    ck_assert_int_eq(count_of(game, OWN), after_a_return[_i][1]);
}

START_TEST(an_object_that_found_no_slot_gets_the_next) {
    struct plan *plan = plan_draw(test_arena, "P KKKKKKE\n#########\n");
    plan->settings.slots = 3;
    struct ledge_game *game = plan_start(plan);
    ck_assert_int_eq(count_of(game, LEDGE_OBJECT_PICKUP), 2);
    ck_assert_int_eq(hold(game, RIGHT, 100), LEDGE_FINISHED);
    ck_assert_int_eq(game->state.coins, 6);
}

START_TEST(a_fifth_early_object_removes_the_oldest) {
    struct ledge_game *game = plan_start(plan_blank(test_arena, 8, 8));
    ((ledge_byte *)game->level.object_types.flags)[OWN] = LEDGE_FLAG_EARLY;
    for (int x = 1; x <= 6; x++) {
        ledge_spawn(game, OWN, x, 20);
    }
    ck_assert_int_eq(count_of(game, OWN), 4);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(x_of(game, game->state.early[i]), 3 + i);
    }
    for (int i = 0; i < 15; i++) {
        ck_assert_int_ne(ledge_spawn(game, LEDGE_OBJECT_EXIT, 0, 20), LEDGE_NO_SLOT);
    }
    ck_assert_int_eq(ledge_spawn(game, LEDGE_OBJECT_EXIT, 0, 20), LEDGE_NO_SLOT);
}

START_TEST(a_removed_object_leaves_nothing_behind) {
    struct ledge_game *game = start("P  \n###\n");
    const struct ledge_slots before = game->state.slots;
    const ledge_byte slot = ledge_spawn(game, LEDGE_OBJECT_HOPPER, 40, 16);
    ledge_remove(game, slot);
    ck_assert_mem_eq(&before, &game->state.slots, sizeof before);
}

START_TEST(the_camera_stays_on_a_map_smaller_than_the_view) {
    struct ledge_game *game = start(_i ? "P  \n###\n" : "   \n###\n");
    hold(game, RIGHT | DOWN, 50);
    ck_assert(game->state.camera[LEDGE_X] == 0 && game->state.camera[LEDGE_Y] == 0);
}

START_TEST(the_largest_level_has_its_far_corner_and_its_pit) {
    struct plan *plan = plan_blank(test_arena, LEDGE_MOST_SIDE, LEDGE_MOST_SIDE);
    plan_put(plan, LEDGE_MOST_SIDE - 2, 0, 'P');
    struct ledge_game *game = plan_start(plan);
    ck_assert_int_eq(hold(game, RIGHT, 3000), LEDGE_DIED);
    ck_assert_int_eq(x_of(game, 0), LEDGE_MOST_SIDE * 16 - 6);
    ck_assert_int_eq(game->state.camera[LEDGE_X], LEDGE_MOST_SIDE * 16 - 256);
    ck_assert_int_eq(game->state.camera[LEDGE_Y], LEDGE_MOST_SIDE * 16 - 240);
}

static char calls[4096];

static void note(char call) {
    calls[strlen(calls)] = call;
}

#define ROUTINE(name, call, action)                                                                \
    static void name(struct ledge_game *game, ledge_byte slot) {                                   \
        note(call);                                                                                \
        game->state.slots.action;                                                                  \
    }

ROUTINE(own_init, 'i', y_speed[slot] = -1024)
ROUTINE(own_act, '.', timer[slot]++)
ROUTINE(own_left, 'l', x_speed[slot] = 0)
ROUTINE(own_right, 'r', x_speed[slot] = -2048)
ROUTINE(own_up, 'u', mode[slot] = 1)
ROUTINE(own_down, 'd', x_speed[slot] = 2048)
ROUTINE(own_ground, 'g', mode[slot] = 2)

static void own_collide(struct ledge_game *game, ledge_byte slot, ledge_byte other) {
    ck_assert_int_ne(slot, other);
    note((char)('0' + game->state.slots.behavior[other]));
    ledge_remove(game, other);
}

static struct ledge_game *with_own_type(struct plan *plan, int flags) {
    static const struct ledge_object_routines own = {
        own_init, own_act, own_collide, {own_left, own_right, own_up, own_down, own_ground}};
    static const struct ledge_object_routines *const objects[] = {[OWN] = &own};
    plan->kinds[OWN].flags = (uint8_t)flags;
    plan->kinds[OWN].group = LEDGE_GROUP_PLAYER;
    plan->kinds[OWN].collides = LEDGE_GROUP_PICKUP | LEDGE_GROUP_TRIGGER;
    struct ledge_game *game = plan_start(plan);
    game->routines = (struct ledge_routines){.objects = objects, .object_count = 1};
    memset(calls, 0, sizeof calls);
    ledge_start(game);
    return game;
}

START_TEST(a_game_adds_an_object_type_with_eight_routines) {
    const int flags =
        LEDGE_FLAG_X_PHYSICS | LEDGE_FLAG_Y_PHYSICS | LEDGE_FLAG_X_CHECK | LEDGE_FLAG_Y_CHECK;
    hold(with_own_type(plan_draw(test_arena, "###\nUK#\n###\n"), flags), 0, 11);
    ck_assert_str_eq(calls, "i.u..d.5g.g.rg.g.g.lg.g.g");
}

START_TEST(one_collision_a_frame_goes_by_priority_and_the_matrix) {
    struct plan *plan = plan_draw(test_arena, "U\n#\n");
    for (const char *mark = "KLET"; *mark; mark++) {
        plan_put(plan, 0, 0, *mark);
    }
    hold(with_own_type(plan, 0), 0, 5);
    ck_assert_str_eq(calls, "i.2.7.5..");
}

START_TEST(without_checks_an_object_goes_through_terrain) {
    struct plan *plan = plan_draw(test_arena, "###\n#U#\n###\n###\n###\n");
    struct ledge_game *game = with_own_type(plan, _i ? LEDGE_FLAG_X_PHYSICS : LEDGE_FLAG_Y_PHYSICS);
    game->state.slots.x_speed[1] = 128;
    hold(game, 0, 32);
    ck_assert_int_eq(x_of(game, 1), _i ? 40 : 24);
    ck_assert_int_eq(y_of(game, 1), _i ? 32 : 32 + (80 * 32 * 33 / 2 - 1024 * 32) / 256);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_enters_is_what_a_brute_force_window_finds, 0, 24);
    tcase_add_loop_test(tests, an_object_is_removed_four_cells_off_screen, 0, 2);
    tcase_add_loop_test(tests, flags_decide_what_comes_back, 0, COUNT_OF(after_a_return));
    tcase_add_test(tests, an_object_that_found_no_slot_gets_the_next);
    tcase_add_test(tests, a_fifth_early_object_removes_the_oldest);
    tcase_add_test(tests, a_removed_object_leaves_nothing_behind);
    tcase_add_loop_test(tests, the_camera_stays_on_a_map_smaller_than_the_view, 0, 2);
    tcase_add_test(tests, the_largest_level_has_its_far_corner_and_its_pit);
    tcase_add_test(tests, a_game_adds_an_object_type_with_eight_routines);
    tcase_add_test(tests, one_collision_a_frame_goes_by_priority_and_the_matrix);
    tcase_add_loop_test(tests, without_checks_an_object_goes_through_terrain, 0, 2);
}
