#include "target/symbols.h"

static enum art_format art_format(const struct project *project) {
    (void)project;
    return ART_RGBA;
}

/* One atlas, as near to square as a power of two of columns makes it. */
static void convert_art(const struct compilation *compilation, const struct art_source *source,
                        struct set_art *art) {
    const size_t size = source->size;
    size_t columns = 1;
    while (columns * columns < source->count) {
        columns *= 2;
    }
    const size_t pitch = columns * size * 4;
    const size_t lines = (source->count + columns - 1) / columns * size;
    uint8_t *atlas = NEW(compilation->arena, uint8_t, pitch * lines);
    for (size_t i = 0; i < source->count; i++) {
        const uint32_t *pixel = source->pictures[i].pixels;
        for (size_t y = 0; y < size; y++) {
            uint8_t *out = atlas + (i / columns * size + y) * pitch + i % columns * size * 4;
            for (size_t x = 0; x < size; x++, pixel++) {
                *out++ = (uint8_t)(*pixel >> 16);
                *out++ = (uint8_t)(*pixel >> 8);
                *out++ = (uint8_t)*pixel;
                *out++ = (uint8_t)(*pixel >> 24);
            }
        }
        art->rows[i][0] = (int64_t)i;
    }
    VEC_PUSH(compilation->arena, art->parts, (struct grid){atlas, pitch, lines});
}

static void write(struct compilation *compilation) {
    add_pack(compilation, "game.pak");
    const struct symbols symbols = symbols_of(compilation);
    add_file(compilation, "game.h", write_c_header(compilation, &symbols));
    add_c_runtime(compilation, "ledge.c", "ledge.h");
}

const struct target target_sdl = {
    .name = "sdl",
    .limits = &sdl_limits,
    .art_columns = "picture",
    .art_format = art_format,
    .convert_art = convert_art,
    .write = write,
};
