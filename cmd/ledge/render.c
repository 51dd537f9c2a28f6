#include "command.h"

#include "format/words.h"
#include "inspect/render.h"

static enum status run(struct invocation *call) {
    struct names names = {0};
    const char *path = option_value(call, "output");
    if (!option_words(call, "overlay", overlay_words, &names)) {
        return STATUS_USAGE;
    }
    if (!path) {
        return usage_error(call, "name the picture to write with -o");
    }
    uint32_t overlays = 0;
    for (size_t i = 0; i < names.count; i++) {
        overlays |= 1U << words_index(overlay_words, names.items[i]);
    }
    enum status status = STATUS_DONE;
    const struct built_game *game = open_operand(call, &status);
    const struct built_level *level =
        game ? built_level_named(game, option_value(call, "level")) : NULL;
    struct image image;
    if (!level || !render_level(game, level, overlays, &image)) {
        return status;
    }
    return write_picture(call, path, &image) ? STATUS_DONE : STATUS_FAULT;
}

const struct command command_render = {
    "render",
    "BUILD",
    "Draw one level of a build as its target shows it",
    "ledge render out/nes --level cave --overlay contours,objects -o cave.png",
    (const struct option[]){
        OPTION_LEVEL,
        {"output", 'o', "FILE", "the PNG to write"},
        {"overlay", 0, "LIST", "types, contours and objects, with commas between"},
        {0}},
    run,
};
