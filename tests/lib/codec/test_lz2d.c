#include "codec/lz2d.h"
#include "samples.h"
#include "support/support.h"

#include <string.h>

enum { LEVELS = 4, SYMBOLS = 200 };

/* Streams that are well formed but for one thing, each for three cells in a line. */
static const struct {
    uint8_t top;
    bool whole;
    struct lz2d_token first;
} openings[] = {
    {254, true, {LEDGE_LZ2D_NEW, 0, 0}},        {255, false, {LEDGE_LZ2D_NEW, 0, 0}},
    {0, false, {LEDGE_LZ2D_NEW, 0, 0}},         {1, true, {LEDGE_LZ2D_UNDER, 0, 0}},
    {1, false, {LEDGE_LZ2D_UNDER, 3, 0}},       {1, false, {LEDGE_LZ2D_UNDER, LZ2D_REACH, 0}},
    {1, false, {LEDGE_LZ2D_UNDER_EDGES, 0, 0}}, {1, false, {LEDGE_LZ2D_ABOVE_EDGES, 0, 0}},
    {1, false, {LEDGE_LZ2D_COPY, 0, 0}},
};

START_TEST(the_decoder_refuses_what_the_format_forbids) {
    struct lz2d_code code = lz2d_standard_code();
    struct lz2d_plan plan = {.distance_shape = 1, .top = openings[_i].top};
    VEC_PUSH(test_arena, plan.tokens, openings[_i].first);
    VEC_PUSH(test_arena, plan.tokens, (struct lz2d_token){LEDGE_LZ2D_COPY, 1, 0});
    uint8_t cells[3];
    ck_assert_int_eq(codec_lz2d.unpack(lz2d_write(test_arena, &plan, &code), cells, 3, 1),
                     openings[_i].whole);
}

START_TEST(a_level_packs_a_tenth_smaller_than_deflate) {
    struct grid grid = sample_grid(TEXTURE_LEVEL, 200, 30, 1);
    ck_assert_uint_lt(sample_stream(&codec_lz2d, grid).size,
                      sample_stream(&codec_deflate, grid).size * 9 / 10);
}

static struct grid renumbered(struct grid grid, const uint8_t *numbers) {
    uint8_t *cells = NEW(test_arena, uint8_t, grid_size(grid));
    for (size_t at = 0; at < grid_size(grid); at++) {
        cells[at] = numbers[grid.cells[at]];
    }
    return (struct grid){cells, grid.width, grid.height};
}

static const uint8_t *numbers_for(const struct grid *grids, size_t count) {
    uint8_t *numbers = NEW(test_arena, uint8_t, SYMBOLS);
    codec_lz2d.renumber(test_arena, grids, count, SYMBOLS, numbers);
    for (int number = 0; number < SYMBOLS; number++) {
        ck_assert_ptr_nonnull(memchr(numbers, number, SYMBOLS));
    }
    return numbers;
}

START_TEST(renumbering_gives_a_permutation_that_packs_smaller) {
    struct grid grids[LEVELS];
    for (size_t i = 0; i < LEVELS; i++) {
        grids[i] = sample_grid(TEXTURE_LEVEL, 30 + 20 * i, 15, i + 1);
    }
    const uint8_t *numbers = numbers_for(grids, LEVELS);
    size_t before = 0, after = 0;
    for (size_t i = 0; i < LEVELS; i++) {
        before += sample_stream(&codec_lz2d, grids[i]).size;
        after += sample_stream(&codec_lz2d, renumbered(grids[i], numbers)).size;
    }
    ck_assert_uint_lt(after, before);
    numbers_for(grids, 0);
}

START_TEST(the_commonest_cell_is_first_and_then_the_level_that_needs_fewest_numbers) {
    const struct grid grids[] = {
        {(const uint8_t[]){0, 1, 2, 3, 4, 9, 9, 9}, 8, 1},
        {(const uint8_t[]){6, 5, 9, 5, 6, 9, 6, 6, 5, 9}, 10, 1},
    };
    const uint8_t expected[] = {3, 4, 5, 6, 7, 2, 1, 8, 9, 0};
    ck_assert_mem_eq(numbers_for(grids, 2), expected, sizeof expected);
}

START_TEST(a_small_edit_keeps_the_numbers) {
    struct grid grids[] = {sample_grid(TEXTURE_LEVEL, 60, 15, 1),
                           sample_grid(TEXTURE_LEVEL, 200, 15, 2)};
    const uint8_t *before = numbers_for(grids, 2);
    uint8_t *cells = arena_copy(test_arena, grids[1].cells, grid_size(grids[1]));
    cells[grid_size(grids[1]) - 1] = 0;
    grids[1].cells = cells;
    ck_assert_mem_eq(numbers_for(grids, 2), before, SYMBOLS);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_decoder_refuses_what_the_format_forbids, 0, COUNT_OF(openings));
    tcase_add_test(tests, a_level_packs_a_tenth_smaller_than_deflate);
    tcase_add_test(tests, renumbering_gives_a_permutation_that_packs_smaller);
    tcase_add_test(tests, the_commonest_cell_is_first_and_then_the_level_that_needs_fewest_numbers);
    tcase_add_test(tests, a_small_edit_keeps_the_numbers);
}
