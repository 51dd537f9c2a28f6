#include "codec/codec.h"

#include "base/text.h"

const struct codec *const all_codecs[] = {&codec_strips,  &codec_raw,  &codec_rle, &codec_neslib,
                                          &codec_deflate, &codec_lz2d, NULL};
const struct codec *const *const codecs = all_codecs + 1;

const struct codec *codec_named(const char *name) {
    const struct codec *const *codec = all_codecs;
    while (*codec && !text_equal((*codec)->name, name)) {
        codec++;
    }
    return *codec;
}

const struct codec *codec_with_id(uint32_t id) {
    const struct codec *const *codec = all_codecs;
    while (*codec && (*codec)->id != id) {
        codec++;
    }
    return *codec;
}

size_t grid_size(struct grid grid) {
    return grid.width * grid.height;
}

struct grid grid_transposed(struct arena *arena, struct grid grid) {
    uint8_t *cells = NEW(arena, uint8_t, grid_size(grid));
    for (size_t y = 0; y < grid.height; y++) {
        for (size_t x = 0; x < grid.width; x++) {
            cells[x * grid.height + y] = grid.cells[y * grid.width + x];
        }
    }
    return (struct grid){cells, grid.height, grid.width};
}
