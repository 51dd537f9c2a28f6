#include "driver/replace.h"

#include "base/path.h"
#include "base/source.h"
#include "base/text.h"

#include <string.h>

#define REPLAY_START "ledge-replay"

/* A whole chunk: length, type, keyword, text and CRC. It follows the PNG's header chunk. */
static const char png_signature[] = "\0\0\0\x0E"
                                    "tEXtSoftware\0ledge"
                                    "\xA0\xD2\x8C\xB4";
enum { PNG_HEADER_BYTES = 33, PNG_SIGNATURE_BYTES = sizeof png_signature - 1 };

struct bytes signed_png(struct arena *arena, const struct image *image) {
    const struct bytes plain = image_encode_png(arena, image);
    struct buffer png = {.arena = arena};
    if (plain.size) {
        buffer_append(&png, plain.data, PNG_HEADER_BYTES);
        buffer_append(&png, png_signature, PNG_SIGNATURE_BYTES);
        buffer_append(&png, plain.data + PNG_HEADER_BYTES, plain.size - PNG_HEADER_BYTES);
    }
    return buffer_bytes(&png);
}

static bool holds_at(struct bytes contents, size_t at, const char *wanted, size_t size) {
    return contents.size >= at + size && memcmp(contents.data + at, wanted, size) == 0;
}

enum output_kind output_kind_of(struct bytes contents) {
    return holds_at(contents, PNG_HEADER_BYTES, png_signature, PNG_SIGNATURE_BYTES) ? OUTPUT_PICTURE
           : holds_at(contents, 0, REPLAY_START, strlen(REPLAY_START))              ? OUTPUT_REPLAY
                                                                                    : OUTPUT_DATA;
}

/* One that was typed may start with comments. */
static bool is_replay(struct bytes contents) {
    const char *text = source_start(contents);
    for (text += strspn(text, " \t\r\n"); *text == '#'; text += strspn(text, " \t\r\n")) {
        text += strcspn(text, "\r\n");
    }
    return text_starts_with(text, REPLAY_START);
}

static bool ends_with_any(const char *name, const char *const *endings) {
    while (*endings && !text_ends_with(name, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

static bool holds_any(const char *text, const char *const *words) {
    while (*words && !strstr(text, *words)) {
        words++;
    }
    return *words != NULL;
}

static bool belongs_to_a_build(struct arena *arena, const char *path) {
    struct bytes manifest = {0};
    if (file_read(arena, path_join(arena, path_folder(arena, path), MANIFEST_FILE),
                  LARGEST_BUILD_FILE, &manifest)) {
        return false;
    }
    const struct names files = manifest_file_names(arena, manifest);
    bool listed = files.count && text_equal(path_name(path), MANIFEST_FILE);
    for (size_t i = 0; i < files.count; i++) {
        listed = listed || text_equal(files.items[i], path_name(path));
    }
    return listed;
}

/* A report has "levels" too, beside its "kinds". */
static bool is_project(const char *name, const char *text) {
    static const char *const keys[] = {"\"levels\"",     "\"targets\"",      "\"layers\"",
                                       "\"tile_types\"", "\"object_types\"", NULL};
    return text_equal(name, "ledge.json") ||
           (text_ends_with(name, ".json") && holds_any(text, keys) && !strstr(text, "\"kinds\""));
}

/* What a file is that no output may replace, or NULL. */
static const char *source_kind(struct arena *arena, const char *path, struct bytes contents) {
    static const char *const tiled[] = {".tmx", ".tmj",   ".tsx",           ".tsj", ".tx",
                                        ".tj",  ".world", ".tiled-project", NULL};
    static const char *const tiled_words[] = {"\"tilewidth\"", "tilewidth=\"", "<objecttypes",
                                              NULL};
    static const char *const images[] = {".png", ".bmp", ".gif", ".ase", ".aseprite", NULL};
    static const char *const programs[] = {".c",   ".h",  ".cpp", ".s",       ".asm",
                                           ".inc", ".py", ".mk",  "makefile", NULL};
    const char *name = text_lower(arena, path_name(path));
    const char *text = source_start(contents);
    const char first = text[strspn(text, " \t\r\n")];
    if (belongs_to_a_build(arena, path)) {
        return "a file of a build";
    }
    if (ends_with_any(name, tiled) ||
        ((first == '{' || first == '<') && holds_any(text, tiled_words) &&
         !text_starts_with(text, "<!DOCTYPE html>"))) {
        return "a file of Tiled's";
    }
    if (is_project(name, text)) {
        return "a project file";
    }
    if (ends_with_any(name, programs) && !strstr(text, SIGNATURE)) {
        return "source code";
    }
    const bool ours = output_kind_of(contents) == OUTPUT_PICTURE;
    return ends_with_any(name, images) && !ours ? "an image that ledge did not draw" : NULL;
}

static const char *what_would_be_lost(struct arena *arena, const char *path, struct bytes contents,
                                      enum output_kind kind) {
    static const char *const strangers[] = {
        [OUTPUT_PICTURE] = "not a picture that ledge drew", [OUTPUT_REPLAY] = "not a replay"};
    const char *source = source_kind(arena, path, contents);
    const enum output_kind old = is_replay(contents) ? OUTPUT_REPLAY : output_kind_of(contents);
    if (source || old == kind) {
        return source;
    }
    return kind != OUTPUT_DATA ? strangers[kind] : old == OUTPUT_REPLAY ? "a replay" : "a picture";
}

static bool is_among(struct arena *arena, const char *path, struct names paths) {
    const char *whole = file_absolute(arena, path);
    for (size_t i = 0; i < paths.count; i++) {
        if (text_equal(whole, file_absolute(arena, paths.items[i]))) {
            return true;
        }
    }
    return false;
}

bool job_may_replace(const struct job *job, struct names inputs, const char *path,
                     enum output_kind kind) {
    if (text_equal(path, "-") || file_kind(path) != FILE_REGULAR) {
        return true;
    }
    struct arena scratch = arena_scratch(job->arena);
    struct bytes contents = {0};
    const char *lost = NULL;
    if (is_among(&scratch, path, inputs) || is_among(&scratch, path, job->sources)) {
        lost = "an input of this command";
    } else if (file_read(&scratch, path, LARGEST_BUILD_FILE, &contents)) {
        lost = "one that cannot be read";
    } else if (contents.size) {
        lost = what_would_be_lost(&scratch, path, contents, kind);
    }
    if (lost) {
        diag_error(job->diags, place_of_file(path), "write-failed",
                   "the output would replace this file, which is %s", lost);
        diag_hint(job->diags, "give the output a name of its own, or remove the file first");
    }
    arena_release(&scratch);
    return !lost;
}
