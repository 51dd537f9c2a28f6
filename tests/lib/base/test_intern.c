#include "base/intern.h"
#include "support/support.h"

START_TEST(keys_are_numbered_as_first_seen_and_stay_put) {
    enum { KEYS = 5000 };
    struct intern intern = {.arena = test_arena};
    uint32_t *numbers = NEW(test_arena, uint32_t, KEYS); /* plus one */
    const void *first = intern_key(&intern, intern_add_text(&intern, "first"));
    uint32_t count = 1;
    uint64_t seed = 1;
    size_t wrong = 0;
    for (size_t i = 0; i < (size_t)KEYS * 4; i++) {
        const uint32_t key = test_random(&seed, KEYS);
        wrong += intern_find(&intern, &key, sizeof key) != numbers[key] - 1;
        numbers[key] = numbers[key] ? numbers[key] : ++count;
        wrong += intern_add(&intern, &key, sizeof key) != numbers[key] - 1;
        wrong += *(const uint32_t *)intern_key(&intern, numbers[key] - 1) != key;
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(intern.keys.count, count);
    ck_assert_ptr_eq(intern_key(&intern, 0), first);
}

START_TEST(keys_that_differ_only_in_length_differ) {
    static const uint8_t zeros[40];
    struct intern intern = {.arena = test_arena};
    ck_assert_uint_eq(intern_find(&intern, zeros, 0), INTERN_NONE);
    for (size_t size = 0; size <= sizeof zeros; size++) {
        ck_assert(intern_first(&intern, zeros, size));
        ck_assert(!intern_first(&intern, zeros, size));
    }
}

START_TEST(a_key_is_copied) {
    struct intern intern = {.arena = test_arena};
    char word[] = "cave";
    intern_add_text(&intern, word);
    word[0] = 'w';
    ck_assert_str_eq(intern_key(&intern, 0), "cave");
    ck_assert_uint_eq(intern_find_text(&intern, word), INTERN_NONE);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, keys_are_numbered_as_first_seen_and_stay_put);
    tcase_add_test(tests, keys_that_differ_only_in_length_differ);
    tcase_add_test(tests, a_key_is_copied);
}
