#include "target/symbols.h"

#include "art/vga.h"

enum { MODE_X_PLANES = 4 };

static enum art_format art_format(const struct project *project) {
    return project->dos_planar ? ART_PLANAR : ART_LINEAR;
}

static bool art_fits(struct arena *arena, const struct project *project,
                     const struct art_source *source) {
    (void)project;
    return vga_art_fits(arena, source);
}

static const uint8_t *in_planes(const struct compilation *compilation,
                                const struct art_source *source, const uint8_t *tiles) {
    if (source->size % MODE_X_PLANES) {
        diag_error(compilation->diags, place_of_file(source->pictures[0].place.file), "cell-size",
                   "cells of %u pixels do not divide among Mode X's four planes", source->size);
        diag_hint(compilation->diags, "set \"art\" under \"dos\" to \"linear\"");
        return tiles;
    }
    const size_t tile_bytes = (size_t)source->size * source->size;
    uint8_t *planes = NEW(compilation->arena, uint8_t, source->count * tile_bytes);
    for (size_t i = 0; i < source->count; i++) {
        vga_tile_to_planes(tiles + i * tile_bytes, source->size, planes + i * tile_bytes);
    }
    return planes;
}

static void convert_art(const struct compilation *compilation, const struct art_source *source,
                        struct set_art *art) {
    struct vga_art *vga = NEW(compilation->arena, struct vga_art, 1);
    if (!vga_art_convert(compilation->arena, compilation->diags, source, vga)) {
        return;
    }
    art->palette = (struct grid){vga->palette, 3, vga->color_count};
    const uint8_t *tiles =
        compilation->project->dos_planar ? in_planes(compilation, source, vga->tiles) : vga->tiles;
    const size_t tile_bytes = (size_t)source->size * source->size;
    /* A power of two, so that an engine finds a picture's part with a shift. */
    size_t in_part = 1;
    while (in_part * 2 * tile_bytes <= dos_limits.part_bytes) {
        in_part *= 2;
    }
    for (size_t i = 0; i < source->count; i += in_part) {
        VEC_PUSH(
            compilation->arena, art->parts,
            (struct grid){tiles + i * tile_bytes, tile_bytes, MIN(in_part, source->count - i)});
    }
    for (size_t i = 0; i < source->count; i++) {
        art->rows[i][0] = (int64_t)i;
    }
}

static void write(struct compilation *compilation) {
    add_pack(compilation, "GAME.PAK");
    const struct symbols symbols = symbols_of(compilation);
    add_file(compilation, "GAME.H", write_c_header(compilation, &symbols));
    add_file(compilation, "GAME.INC", write_nasm_include(compilation, &symbols));
    /* In lower case, since compilers on other systems take LEDGE.C for C++. */
    add_c_runtime(compilation, "ledge.c", "ledge.h");
}

const struct target target_dos = {
    .name = "dos",
    .limits = &dos_limits,
    .art_columns = "picture",
    .art_format = art_format,
    .art_fits = art_fits,
    .convert_art = convert_art,
    .write = write,
};
