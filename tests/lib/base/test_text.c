#include "base/text.h"
#include "support/support.h"

static const struct {
    const char *text;
    size_t length;
    uint32_t character;
} characters[] = {
    {"a", 1, 'a'},
    {"\xC3\xA9", 2, 0xE9},
    {"\xE3\x82\xBF", 3, 0x30BF},
    {"\xF4\x8F\xBF\xBF", 4, 0x10FFFF},
    {"\x80", 0, 0},
    {"\xC0\xAF", 0, 0},         /* longer than it need be */
    {"\xE0\x9F\xBF", 0, 0},     /* likewise */
    {"\xED\xA0\x80", 0, 0},     /* a surrogate */
    {"\xF4\x90\x80\x80", 0, 0}, /* past the last character */
    {"\xE3\x82", 0, 0},         /* cut short */
};

START_TEST(only_well_formed_utf8_decodes) {
    uint32_t character = 0;
    ck_assert_uint_eq(text_decode(characters[_i].text, &character), characters[_i].length);
    ck_assert(!characters[_i].length || character == characters[_i].character);
}

START_TEST(printable_text_cannot_steer_a_terminal) {
    ck_assert_str_eq(text_printable(test_arena, "caf\xC3\xA9"), "caf\xC3\xA9");
    ck_assert_str_eq(text_lower(test_arena, text_printable(test_arena, "\033[m\n\x7F\xFF\xC2\x9B")),
                     "\\x1b[m\\x0a\\x7f\\xff\\xc2\\x9b");
}

START_TEST(case_is_ascii_only) {
    ck_assert(text_equal_any_case("SOLID", "solid"));
    ck_assert(!text_equal_any_case("\xC3\x89", "\xC3\xA9"));
    ck_assert(!text_equal_any_case("[", "{"));
    ck_assert(text_equal_loosely("One-Way ", "one_way"));
    ck_assert(!text_equal_loosely("one", "oneway"));
}

START_TEST(natural_order_counts_as_people_do) {
    static const char *const sorted[] = {"",
                                         "2",
                                         "10",
                                         "a",
                                         "a1",
                                         "a2",
                                         "a2b",
                                         "a10",
                                         "a99999999999999999999",
                                         "a100000000000000000000",
                                         "b"};
    for (size_t i = 0; i < COUNT_OF(sorted); i++) {
        for (size_t j = 0; j < COUNT_OF(sorted); j++) {
            const int order = text_compare_items_naturally(&sorted[i], &sorted[j]);
            ck_assert_int_eq((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
    /* A tie would leave the order of two files to qsort. */
    static const char *const padded[] = {"a01", "a1"};
    ck_assert_int_ne(text_compare_items_naturally(&padded[0], &padded[1]), 0);
}

START_TEST(digits_are_grouped_in_threes) {
    ck_assert_str_eq(text_grouped(test_arena, 0), "0");
    ck_assert_str_eq(text_grouped(test_arena, 999), "999");
    ck_assert_str_eq(text_grouped(test_arena, 1002003), "1,002,003");
    ck_assert_str_eq(text_grouped(test_arena, UINT64_MAX), "18,446,744,073,709,551,615");
}

static const char *const slips[][2] = {{"lveels", "levels"},
                                       {"layer", "layers"},
                                       {"SCALE", "scale"},
                                       {"music", "nothing"},
                                       {"", "nothing"}};

START_TEST(only_a_near_word_is_suggested) {
    static const char *const known[] = {"levels", "layers", "scale"};
    struct suggestion suggestion = {.typed = slips[_i][0]};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        suggestion_offer(&suggestion, known[i]);
    }
    ck_assert_str_eq(suggestion.nearest ? suggestion.nearest : "nothing", slips[_i][1]);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_well_formed_utf8_decodes, 0, COUNT_OF(characters));
    tcase_add_test(tests, printable_text_cannot_steer_a_terminal);
    tcase_add_test(tests, case_is_ascii_only);
    tcase_add_test(tests, natural_order_counts_as_people_do);
    tcase_add_test(tests, digits_are_grouped_in_threes);
    tcase_add_loop_test(tests, only_a_near_word_is_suggested, 0, COUNT_OF(slips));
}
