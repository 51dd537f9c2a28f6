#include "base/source.h"

#include "base/text.h"

#include <string.h>

const char *source_start(struct bytes text) {
    const char *start = (const char *)text.data;
    return text_starts_with(start, "\xEF\xBB\xBF") ? start + 3 : start;
}

struct place source_place(const char *file, struct bytes text, const char *at) {
    struct place place = {.file = file, .line = 1, .column = 1};
    for (const char *c = source_start(text); c < at; c++) {
        if (*c == '\n' || (*c == '\r' && c[1] != '\n')) {
            place.line++;
            place.column = 1;
        } else if ((*c & 0xC0) != 0x80) {
            place.column++;
        }
    }
    return place;
}

bool source_is_lfs_pointer(struct bytes file) {
    static const char opening[] = "version https://git-lfs";
    return file.size >= strlen(opening) && memcmp(file.data, opening, strlen(opening)) == 0;
}

/* Known by its byte order mark, or else by the zero half of its first character. */
static bool is_utf16(struct bytes text) {
    const uint8_t *b = text.data;
    return text.size >= 2 &&
           ((b[0] == 0xFF && b[1] == 0xFE) || (b[0] == 0xFE && b[1] == 0xFF) || !b[0] != !b[1]);
}

static const char *find_conflict(const char *text) {
    if (text_starts_with(text, "<<<<<<<")) {
        return text;
    }
    const char *marker = strstr(text, "\n<<<<<<<");
    return marker ? marker + 1 : NULL;
}

bool source_explain(struct diags *diags, const char *file, struct bytes text) {
    const char *start = source_start(text);
    const char *conflict = find_conflict(start);
    if (start + strspn(start, " \t\r\n") == (const char *)text.data + text.size) {
        diag_error(diags, place_of_file(file), "file-empty", "the file is empty");
        diag_hint(diags, "save it again, or restore it from version control");
    } else if (is_utf16(text)) {
        diag_error(diags, place_of_file(file), "file-encoding", "the file is UTF-16, not UTF-8");
        diag_hint(diags, "save it as UTF-8");
    } else if (source_is_lfs_pointer(text)) {
        diag_error(diags, place_of_file(file), "file-unreadable",
                   "the file is a Git LFS pointer, not its contents");
        diag_hint(diags, "run \"git lfs pull\"");
    } else if (conflict) {
        diag_error(diags, source_place(file, text, conflict), "merge-conflict",
                   "unresolved merge conflict");
        diag_hint(diags, "keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines");
    } else {
        return false;
    }
    return true;
}

bool source_check_utf8(struct diags *diags, const char *file, struct bytes text) {
    for (size_t i = 0; i < text.size;) {
        const char *at = (const char *)text.data + i;
        uint32_t character = text.data[i];
        const size_t length = character < 0x80 ? 1 : text_decode(at, &character);
        if (length && character) {
            i += length;
            continue;
        }
        if (!source_explain(diags, file, text)) {
            diag_error(diags, source_place(file, text, at), "file-encoding",
                       "byte 0x%02X is not UTF-8 text", text.data[i]);
            diag_hint(diags, "save the file as UTF-8");
        }
        return false;
    }
    return true;
}
