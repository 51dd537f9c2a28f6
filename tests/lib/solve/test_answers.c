/* Levels whose answers are known without the solver: each has one obstacle, sized by what the real
 * engine was measured to clear under that physics, or built so that the answer is plain. */
#include "lib/solve/judging.h"

#include <stdio.h>

enum { WIDTH = 36, HEIGHT = 20, FLOOR = 15, EDGE = 12, BUDGET = 300000 };

struct physics {
    ledge_short gravity, fall_speed, run_speed, acceleration, jump_speed, release, spring, late;
    uint8_t side, top; /* of the player's body */
};

static const struct physics physics[] = {{80, 1536, 512, 32, 1504, 512, 2080, 4, 5, 15},
                                         {64, 1024, 384, 24, 1152, 256, 1664, 0, 5, 15},
                                         {128, 1792, 768, 64, 1792, 768, 2048, 6, 6, 28},
                                         {47, 1101, 435, 19, 1075, 300, 1500, 2, 3, 12},
                                         {96, 1280, 640, 48, 1400, 1400, 2000, 8, 7, 22},
                                         {160, 2048, 300, 40, 1700, 0, 2200, 3, 4, 14},
                                         {33, 700, 290, 12, 777, 200, 1100, 1, 5, 18},
                                         {73, 1450, 555, 28, 1601, 450, 1900, 5, 7, 31}};

struct tally {
    int levels, unknown;
};

static struct plan *empty_level(const struct physics *with) {
    struct plan *plan = plan_blank(test_arena, WIDTH, HEIGHT);
    struct ledge_settings *settings = &plan->settings;
    uint8_t *points = plan->kinds[LEDGE_OBJECT_PLAYER].points;
    settings->gravity = with->gravity;
    settings->fall_speed = with->fall_speed;
    settings->run_speed = with->run_speed;
    settings->acceleration = with->acceleration;
    settings->jump_speed = with->jump_speed;
    settings->jump_release_speed = with->release;
    settings->spring_speed = with->spring;
    settings->late_jump_frames = with->late;
    points[LEDGE_POINT_LEFT] = points[LEDGE_POINT_RIGHT] = with->side;
    points[LEDGE_POINT_TOP] = with->top;
    points[LEDGE_POINT_HIGH] = (uint8_t)(with->top - 3);
    put(plan, 2, FLOOR - 1, 'P');
    fill(plan, 0, FLOOR, WIDTH - 1, HEIGHT - 1, '#');
    return plan;
}

/* Ground that is `height` pixels high in all but its first `skipped` columns; or, if `hangs`, a
 * ceiling that is so deep. */
static void put_shape(struct plan *plan, int column, int row, int height, int skipped, bool hangs) {
    struct plan_shape shape = {.tile_class = hangs ? LEDGE_CLASS_SOLID : LEDGE_CLASS_SLOPE};
    for (int x = skipped; x < CONTOUR_COLUMNS; x++) {
        shape.floor[x] = (uint8_t)(hangs ? 16 : height);
        shape.ceiling[x] = (uint8_t)(hangs ? height : 0);
    }
    plan->cells[row * WIDTH + column] = plan_shape(plan, &shape);
}

static struct plan *wall(const struct physics *with, int pixels, int has_spring) {
    struct plan *plan = empty_level(with);
    fill(plan, EDGE, FLOOR - pixels / 16, EDGE + 1, FLOOR - 1, '#');
    for (int column = EDGE; column <= EDGE + 1 && pixels % 16; column++) {
        put_shape(plan, column, FLOOR - pixels / 16 - 1, pixels % 16, 0, false);
    }
    plan_put(plan, EDGE - 1, FLOOR, has_spring ? 'J' : '#');
    put(plan, WIDTH - 1, FLOOR - 1, 'E');
    return plan;
}

/* The far side is `rise` cells higher. */
static struct plan *gap(const struct physics *with, int pixels, int rise) {
    struct plan *plan = empty_level(with);
    const int far = EDGE + pixels / 16;
    fill(plan, EDGE, FLOOR, WIDTH - 1, HEIGHT - 1, ' ');
    fill(plan, far + (pixels % 16 != 0), FLOOR - rise, WIDTH - 1, HEIGHT - 1, '#');
    for (int row = FLOOR - rise; row < HEIGHT && pixels % 16; row++) {
        put_shape(plan, far, row, 16, pixels % 16, false);
    }
    put(plan, WIDTH - 1, FLOOR - rise - 1, 'E');
    return plan;
}

static struct plan *spikes(const struct physics *with, int pixels, int unused) {
    struct plan *plan = empty_level(with);
    (void)unused;
    fill(plan, EDGE, FLOOR, EDGE + pixels / 16 - 1, FLOOR, '!');
    put(plan, WIDTH - 1, FLOOR - 1, 'E');
    return plan;
}

/* Runs at the obstacle, and jumps on each frame in turn with the button held. Nothing goes higher
 * or further. With `any_fraction` it also sets out from every eighth of a pixel that a frame can
 * add, and otherwise only from the start. */
static bool clears(const struct plan *plan, bool any_fraction) {
    struct ledge_game *game = plan_start(plan);
    const struct ledge_state start = game->state;
    const int speed = plan->settings.run_speed;
    for (int fine = 0; fine < (any_fraction ? speed : 1); fine += 32) {
        game->state = start;
        game->state.slots.x[0] = (ledge_word)(start.slots.x[0] + fine / 64);
        game->state.slots.x_fraction[0] = (ledge_byte)(fine % 64);
        run_to(game, RIGHT, (EDGE - 3) * 16);
        for (int frames = 0; frames < 4 * 16 * 256 / speed + 10; frames++) {
            const struct ledge_state before = game->state;
            for (int i = 0; i < 200 && !hold(game, RIGHT | JUMP, 1); i++) {
                const bool is_down = stance_of(game, 0) == LEDGE_ON_GROUND;
                if (is_down && x_of(game, 0) < EDGE * 16 - 8) {
                    break;
                }
                if (is_down && hold(game, RIGHT, 600) == LEDGE_FINISHED) {
                    return true;
                }
            }
            game->state = before;
            hold(game, RIGHT, 1);
        }
    }
    return false;
}

static void expect(struct tally *tally, const struct plan *plan, bool can_finish, const char *what,
                   int size) {
    const struct solution solution = judge(plan, BUDGET);
    tally->levels++;
    if (solution.verdict == VERDICT_UNKNOWN) {
        tally->unknown++;
        return;
    }
    ck_assert_msg(solution.verdict == (can_finish ? VERDICT_FINISHABLE : VERDICT_UNFINISHABLE),
                  "%s of %d with gravity %d: %s", what, size, plan->settings.gravity,
                  solution.reason);
    ck_assert(!can_finish || replay_wins(plan, &solution));
}

struct obstacle {
    const char *name;
    struct plan *(*draw)(const struct physics *with, int pixels, int variant);
    int variant;
    int grain; /* it is drawn in steps of so many pixels */
    int slack; /* "just outside" is this much more than was cleared */
};

/* The largest that is cleared, and the next that is not; and the whole cells either side. */
static void try_obstacle(struct tally *tally, const struct physics *with, struct obstacle it) {
    int cleared = 0, failed = 14 * 16;
    while (failed - cleared > it.grain) {
        const int middle = (cleared + failed) / 2 / it.grain * it.grain;
        *(clears(it.draw(with, middle, it.variant), false) ? &cleared : &failed) = middle;
    }
    const int sizes[] = {cleared, cleared + it.slack, (cleared - 1) / 16 * 16,
                         (cleared / 16 + 1) * 16};
    ck_assert_int_ge(cleared, 16);
    for (size_t i = 0; i < (it.grain == 1 ? 4 : 2); i++) {
        const struct plan *plan = it.draw(with, sizes[i], it.variant);
        const bool is_inside = sizes[i] <= cleared;
        /* What some fraction of a pixel clears, and the start's does not, is not known. */
        if (is_inside == clears(plan, !is_inside)) {
            expect(tally, plan, is_inside, it.name, sizes[i]);
        }
    }
}

/* The only way is under a roof that leaves so many pixels. */
static void try_tunnel(struct tally *tally, const struct physics *with, int room) {
    struct plan *plan = empty_level(with);
    const int roof = FLOOR - 1 - room / 16;
    fill(plan, EDGE, 0, EDGE + 3, roof, '#');
    for (int column = EDGE; column <= EDGE + 3 && room % 16; column++) {
        put_shape(plan, column, roof, 16 - room % 16, 0, true);
    }
    put(plan, EDGE + 6, FLOOR - 1, 'E');
    expect(tally, plan, room >= with->top, "a tunnel", room);
}

/* Two doors in a row. Each key is before both (0), between them (1) or behind both (2). */
static void try_doors(struct tally *tally, const struct physics *with, int first, int second) {
    struct plan *plan = empty_level(with);
    const int rooms[] = {first, second};
    for (int i = 0; i < 2; i++) {
        fill(plan, EDGE + 8 * i, 0, EDGE + 8 * i, FLOOR - 4, '#');
        const int door = put(plan, EDGE + 8 * i, FLOOR - 3, 'D');
        named(plan, door)->height = 48;
        const int key = put(plan, EDGE - 5 + 8 * rooms[i] + 2 * i, FLOOR - 2, i ? 'S' : 'K');
        named(plan, key)->target = door;
    }
    put(plan, WIDTH - 1, FLOOR - 1, 'E');
    expect(tally, plan, first == 0 && second <= 1, "doors", 10 * first + second);
}

START_TEST(no_verdict_is_wrong_and_few_are_unknown) {
    static const struct obstacle obstacles[] = {
        {"a wall", wall, 0, 1, 1},     {"a wall with a spring", wall, 1, 1, 1},
        {"a gap", gap, 0, 1, 4},       {"a gap up", gap, 1, 1, 4},
        {"a gap down", gap, -2, 1, 4}, {"spikes", spikes, 0, 16, 16}};
    struct tally tally = {0};
#ifdef LEDGE_SANITIZE
    const size_t count = 1;
#else
    const size_t count = COUNT_OF(physics);
#endif
    for (const struct physics *with = physics; with < physics + count; with++) {
        for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
            try_obstacle(&tally, with, obstacles[i]);
        }
        for (int spare = -1; spare <= 1; spare++) {
            try_tunnel(&tally, with, with->top + spare);
        }
        try_doors(&tally, with, 0, 0);
        try_doors(&tally, with, 0, 1);
        try_doors(&tally, with, 1, 0);
        try_doors(&tally, with, 0, 2);
    }
    printf("%d levels of known answer, %d unknown\n", tally.levels, tally.unknown);
    ck_assert((size_t)tally.levels >= 27 * count);
    ck_assert_int_le(tally.unknown, tally.levels / 20);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, no_verdict_is_wrong_and_few_are_unknown);
}
