#include "samples.h"
#include "sim65/rig.h"
#include "support/support.h"

static struct rig_run run(const struct codec *codec, bool in_c, struct bytes stream,
                          struct grid grid, int skew) {
    struct rig_job job = {codec,       in_c,          stream,          grid.width,
                          grid.height, (uint8_t)skew, test_path("ram")};
    struct rig_run result = rig_run(test_arena, job);
    ck_assert_msg(!result.fault, "%s: %s", codec->name, result.fault);
    return result;
}

START_TEST(assembly_decoders_give_the_cells_at_the_stated_cost) {
    struct grid grid = sample(_i);
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        const struct decoder_6502 *decoder = (*codec)->decoder_6502;
        if (!decoder || !decoder->source) {
            continue;
        }
        struct bytes stream = sample_stream(*codec, grid);
        struct rig_run result = run(*codec, false, stream, grid, _i * 37);
        ck_assert_mem_eq(result.cells, grid.cells, grid_size(grid));
        ck_assert_uint_eq(result.read, stream.size);
        ck_assert_uint_eq(result.code_bytes, decoder->code_bytes);
        ck_assert_uint_eq(result.ram_bytes, decoder->ram_bytes);
        ck_assert_uint_eq(result.zero_page_bytes, decoder->zero_page_bytes);
        uint64_t stated = decoder->cycles(grid, stream);
        ck_assert_msg(MAX(stated, result.cycles) - MIN(stated, result.cycles) <= result.cycles / 50,
                      "%s took %d cycles, not %d", (*codec)->name, (int)result.cycles, (int)stated);
    }
}

/* The longest runs and the furthest copy. */
START_TEST(lz2d_numbers_fill_fifteen_bits) {
    struct grid noise = sample_grid(TEXTURE_RANDOM, 100, 1, 1);
    struct buffer cells = {.arena = test_arena};
    buffer_append(&cells, noise.cells, 100);
    buffer_extend(&cells, _i ? 32768 - 100 : 40000 - 200);
    buffer_append(&cells, noise.cells, 100);
    struct grid grid = {cells.data, 4, cells.size / 4};
    struct bytes stream = sample_stream(&codec_lz2d, grid);
    for (int in_c = 0; in_c < 2; in_c++) {
        ck_assert_mem_eq(run(&codec_lz2d, in_c, stream, grid, 1).cells, grid.cells, cells.size);
    }
}

START_TEST(c_decoders_agree_under_cc65) {
    struct grid grid = sample_grid(_i, 260, 3, 1);
    uint8_t *cells = NEW(test_arena, uint8_t, grid_size(grid));
    uint64_t seed = (uint64_t)_i + 1;
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        struct bytes stream;
        if ((*codec)->needs_zlib || !(*codec)->pack(test_arena, grid, &stream)) {
            continue;
        }
        for (int round = 0; round < 4; round++) {
            struct bytes given = round ? sample_damaged(stream, &seed) : stream;
            struct rig_run result = run(*codec, true, given, grid, round);
            ck_assert_int_eq(result.whole, (*codec)->unpack(given, cells, 260, 3));
            ck_assert(result.whole || round > 0);
            ck_assert_mem_eq(result.cells, cells, result.whole ? grid_size(grid) : 0);
        }
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, assembly_decoders_give_the_cells_at_the_stated_cost, 0, SAMPLES);
    tcase_add_loop_test(tests, lz2d_numbers_fill_fifteen_bits, 0, 2);
    tcase_add_loop_test(tests, c_decoders_agree_under_cc65, 0, TEXTURES);
}
