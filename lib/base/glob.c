#include "base/glob.h"

#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

bool glob_is_pattern(const char *text) {
    return strpbrk(text, "*?[") != NULL;
}

/* `**` does not follow links, which could lead round in a circle. */
static bool is_own_folder(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void walk(struct arena *arena, const char *at, const char *pattern, struct names *found) {
    if (!*pattern) {
        if (file_kind(at) == FILE_REGULAR) {
            VEC_PUSH(arena, *found, at);
        }
        return;
    }
    const size_t length = strcspn(pattern, "/");
    const char *step = text_slice(arena, pattern, length);
    const char *rest = pattern + length + (pattern[length] == '/');
    const char *literal = path_join(arena, at, step);
    if (!glob_is_pattern(step) || file_kind(literal) != FILE_MISSING) {
        walk(arena, literal, rest, found);
        return;
    }
    const bool any_depth = text_equal(step, "**");
    if (any_depth) {
        walk(arena, at, *rest ? rest : "*", found);
    }
    const struct names names = folder_list(arena, at);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = strchr(names.items[i], '\\')
                               ? text_format(arena, "%s/%s", at, names.items[i])
                               : path_join(arena, at, names.items[i]);
        if (fnmatch(step, names.items[i], FNM_PERIOD) == 0 && (!any_depth || is_own_folder(path))) {
            walk(arena, path, any_depth ? pattern : rest, found);
        }
    }
}

struct names glob_files(struct arena *arena, const char *folder, const char *pattern) {
    struct names found = {0};
    const char *folded = path_join(arena, "", pattern);
    while (text_starts_with(folded, "**/**")) {
        folded += 3;
    }
    walk(arena, *folded == '/' ? "/" : folder, folded + (*folded == '/'), &found);
    sort_items(found.items, found.count, sizeof *found.items, text_compare_items_naturally);
    return found;
}
