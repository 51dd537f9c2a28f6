#include "base/embedded.h"
#include "codec/codec.h"
#include "support/support.h"

START_TEST(every_codec_is_found_by_name_and_id) {
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        ck_assert_ptr_eq(codec_named((*codec)->name), *codec);
        ck_assert_ptr_eq(codec_with_id((*codec)->id), *codec);
    }
    ck_assert_ptr_null(codec_named("zip"));
    ck_assert_ptr_null(codec_with_id(256));
}

START_TEST(every_decoder_source_is_embedded) {
    ck_assert_uint_gt(embedded_file(DECODER_6502_ARGUMENTS).size, 0);
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        for (const char *const *name = (*codec)->c_sources; *name; name++) {
            ck_assert_uint_gt(embedded_file(*name).size, 0);
        }
        const struct decoder_6502 *decoder = (*codec)->decoder_6502;
        if (decoder && decoder->source) {
            ck_assert_uint_gt(embedded_file(decoder->source).size, 0);
        }
    }
}

START_TEST(transposing_turns_columns_into_lines) {
    struct grid turned =
        grid_transposed(test_arena, (struct grid){(const uint8_t *)"abcdef", 3, 2});
    ck_assert_uint_eq(turned.width, 2);
    ck_assert_uint_eq(turned.height, 3);
    ck_assert_mem_eq(turned.cells, "adbecf", 6);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_codec_is_found_by_name_and_id);
    tcase_add_test(tests, every_decoder_source_is_embedded);
    tcase_add_test(tests, transposing_turns_columns_into_lines);
}
