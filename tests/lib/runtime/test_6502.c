/* The 6502 engine, held to the C frame by frame. */
#include "lib/runtime/play.h"
#include "lib/runtime/wilds.h"
#include "sim65/engine6502_rig.h"

#include <stdlib.h>

static void play_alike(struct ledge_game *game, struct bytes pads) {
    ck_assert_ptr_null(ledge_fault(game));
    const struct engine6502_play play = {test_arena, test_path("game"), game, pads};
    const char *difference = engine6502_lockstep(&play, 16);
    ck_assert_msg(!difference, "%s", difference);
}

START_TEST(random_worlds_play_alike) {
    uint64_t seed = (uint64_t)_i;
    struct ledge_game *game = wild_game(test_arena, &seed);
    play_alike(game, wild_pads(test_arena, &seed, 400));
}

void add_tests(TCase *tests) {
    /* LEDGE_WORLDS asks for a longer search. */
    const char *worlds = getenv("LEDGE_WORLDS");
    tcase_add_loop_test(tests, random_worlds_play_alike, 0,
                        worlds ? (int)strtol(worlds, NULL, 10) : 40);
}
