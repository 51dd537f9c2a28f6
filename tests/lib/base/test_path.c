#include "base/path.h"
#include "support/support.h"

static const char *const joins[][3] = {
    {"maps", "../art/a.png", "art/a.png"},
    {".", "art\\a.png", "art/a.png"},
    {"..", "../a", "../../a"},
    {"a/b", "../../..", ".."},
    {"a", "..", "."},
    {"/a", "../../b", "/b"},
    {"maps", "/a//./b/", "/a/b"},
    {"maps", "C:\\art\\..\\a.png", "C:/a.png"},
};

START_TEST(joining_folds_dots_as_text) {
    ck_assert_str_eq(path_join(test_arena, joins[_i][0], joins[_i][1]), joins[_i][2]);
}

START_TEST(a_path_splits_into_folder_and_stem) {
    ck_assert_str_eq(path_folder(test_arena, "a.tmx"), ".");
    ck_assert_str_eq(path_folder(test_arena, "/a.tmx"), "/");
    ck_assert_str_eq(path_folder(test_arena, "maps/a.tmx"), "maps");
    ck_assert_str_eq(path_stem(test_arena, "v1.0/level.1.tmx"), "level.1");
}

START_TEST(a_relative_path_climbs_whole_folders) {
    ck_assert_str_eq(path_relative(test_arena, "/game", "/game/maps/a"), "maps/a");
    ck_assert_str_eq(path_relative(test_arena, "/game/map", "/game/maps/a"), "../maps/a");
    ck_assert_str_eq(path_relative(test_arena, "/", "/a"), "a");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, joining_folds_dots_as_text, 0, COUNT_OF(joins));
    tcase_add_test(tests, a_path_splits_into_folder_and_stem);
    tcase_add_test(tests, a_relative_path_climbs_whole_folders);
}
