#include "samples.h"
#include "support/support.h"

#include <string.h>

static bool uses_every_byte(struct grid grid) {
    for (int byte = 0; byte < 256; byte++) {
        if (!memchr(grid.cells, byte, grid_size(grid))) {
            return false;
        }
    }
    return true;
}

static bool unpacks(const struct codec *codec, struct bytes stream, size_t width, size_t height) {
    return codec->unpack(stream, NEW(test_arena, uint8_t, width * height), width, height);
}

static void check_round_trips(struct grid grid) {
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        struct bytes stream;
        bool packed = (*codec)->pack(test_arena, grid, &stream);
        ck_assert_int_eq(packed, *codec != &codec_neslib || !uses_every_byte(grid));
        if (!packed) {
            continue;
        }
        uint8_t *cells = NEW(test_arena, uint8_t, grid_size(grid));
        memset(cells, 0xA5, grid_size(grid));
        ck_assert_msg((*codec)->unpack(stream, cells, grid.width, grid.height) &&
                          memcmp(cells, grid.cells, grid_size(grid)) == 0,
                      "%s, %zux%zu", (*codec)->name, grid.width, grid.height);
        ck_assert(*codec != &codec_lz2d || stream.size <= grid_size(grid) + 3);
    }
}

START_TEST(awkward_shapes_come_back) {
    check_round_trips(sample(_i));
}

START_TEST(small_grids_of_any_shape_come_back) {
    uint64_t seed = (uint64_t)_i + 1;
    for (int round = 0; round < 100; round++) {
        size_t width = 1 + test_random(&seed, 20), height = 1 + test_random(&seed, 12);
        check_round_trips(sample_grid(_i, width, height, seed));
    }
}

/* lz2d parses 65,536 cells at a time, and no run or copy spans more than half of that. */
START_TEST(large_grids_come_back) {
    check_round_trips(sample_grid(_i, 400, 330, 1));
    check_round_trips(sample_grid(_i, 66000, 2, 2));
}

START_TEST(an_empty_grid_comes_back) {
    check_round_trips(sample_grid(TEXTURE_BLANK, 0, 0, 1));
    check_round_trips(sample_grid(TEXTURE_BLANK, 5, 0, 1));
}

START_TEST(a_stream_of_the_wrong_size_is_refused) {
    struct grid grid = sample_grid(TEXTURE_LEVEL, 30, 20, 1);
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        struct bytes stream = sample_stream(*codec, grid);
        for (size_t size = 0; size < stream.size; size++) {
            struct bytes part = {arena_copy(test_arena, stream.data, size), size};
            ck_assert(!unpacks(*codec, part, 30, 20));
        }
        struct buffer longer = {.arena = test_arena};
        buffer_append(&longer, stream.data, stream.size);
        buffer_byte(&longer, 0);
        ck_assert(!unpacks(*codec, buffer_bytes(&longer), 30, 20));
        ck_assert(!unpacks(*codec, stream, 30, 19));
        ck_assert(!unpacks(*codec, stream, 30, 21));
        ck_assert(!unpacks(*codec, stream, 0, 0));
    }
}

START_TEST(a_damaged_stream_stays_inside_the_cells) {
    enum { SIDE = 24, SIZE = SIDE * SIDE, GUARD = 300 };
    static const uint8_t untouched[GUARD];
    uint64_t seed = 1;
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        struct bytes stream = sample_stream(*codec, sample_grid(TEXTURE_LEVEL, SIDE, SIDE, seed));
        for (int round = 0; round < 1000; round++) {
            uint8_t cells[GUARD + SIZE + GUARD] = {0};
            (*codec)->unpack(sample_damaged(stream, &seed), cells + GUARD, SIDE, SIDE);
            ck_assert_mem_eq(cells, untouched, GUARD);
            ck_assert_mem_eq(cells + GUARD + SIZE, untouched, GUARD);
        }
    }
}

/* Tries every packet at every cell. */
static size_t fewest_packbits_bytes(struct grid grid) {
    size_t *cost = NEW(test_arena, size_t, grid_size(grid) + 1);
    for (size_t at = grid_size(grid); at-- > 0;) {
        cost[at] = SIZE_MAX;
        bool equal = true;
        for (size_t count = 1; count <= 128 && at + count <= grid_size(grid); count++) {
            equal = equal && grid.cells[at + count - 1] == grid.cells[at];
            cost[at] = MIN(cost[at], 1 + (equal ? 1 : count) + cost[at + count]);
        }
    }
    return cost[0];
}

START_TEST(rle_takes_the_fewest_bytes) {
    struct grid grid = sample_grid(_i, 129, 23, 1);
    ck_assert_uint_eq(sample_stream(&codec_rle, grid).size, fewest_packbits_bytes(grid));
}

START_TEST(rle_passes_over_the_header_128) {
    ck_assert(unpacks(&codec_rle, (struct bytes){(uint8_t[]){0x80, 0xFF, 7, 0x80}, 4}, 2, 1));
}

START_TEST(neslib_cannot_repeat_before_a_first_cell) {
    ck_assert(!unpacks(&codec_neslib, (struct bytes){(uint8_t[]){9, 9, 2, 9, 0}, 5}, 2, 1));
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, awkward_shapes_come_back, 0, SAMPLES);
    tcase_add_loop_test(tests, small_grids_of_any_shape_come_back, 0, TEXTURES);
    tcase_add_loop_test(tests, large_grids_come_back, 0, TEXTURES);
    tcase_add_test(tests, an_empty_grid_comes_back);
    tcase_add_test(tests, a_stream_of_the_wrong_size_is_refused);
    tcase_add_test(tests, a_damaged_stream_stays_inside_the_cells);
    tcase_add_loop_test(tests, rle_takes_the_fewest_bytes, 0, TEXTURES);
    tcase_add_test(tests, rle_passes_over_the_header_128);
    tcase_add_test(tests, neslib_cannot_repeat_before_a_first_cell);
}
