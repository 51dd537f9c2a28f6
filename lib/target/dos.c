#include "target/dos_player.h"
#include "target/emit.h"

enum { MODE_X_PLANES = 4 };

static enum art_format art_format(const struct project *project) {
    return project->dos_planar ? ART_PLANAR : ART_LINEAR;
}

static bool art_fits(struct arena *arena, const struct project *project,
                     const struct art_source *source) {
    (void)project;
    return vga_art_fits(arena, source);
}

/* Square pictures, a row of the grid each, in the order that the project wants their pixels. */
static struct grid pictures_of(const struct compilation *compilation, const uint8_t *linear,
                               uint32_t size, size_t count) {
    const size_t area = (size_t)size * size;
    if (!compilation->project->dos_planar) {
        return (struct grid){linear, area, count};
    }
    uint8_t *planes = NEW(compilation->arena, uint8_t, count * area);
    for (size_t i = 0; i < count; i++) {
        vga_tile_to_planes(linear + i * area, size, planes + i * area);
    }
    return (struct grid){planes, area, count};
}

static void convert_art(const struct compilation *compilation, const struct art_source *source,
                        struct set_art *art) {
    if (compilation->project->dos_planar && source->size % MODE_X_PLANES) {
        diag_error(compilation->diags, place_of_file(source->pictures[0].place.file), "cell-size",
                   "cells of %u pixels do not divide among Mode X's four planes", source->size);
        diag_hint(compilation->diags, "set \"art\" under \"dos\" to \"linear\"");
        return;
    }
    struct vga_art *vga = NEW(compilation->arena, struct vga_art, 1);
    if (!vga_art_convert(compilation->arena, compilation->diags, source, vga)) {
        return;
    }
    art->palette = (struct grid){vga->palette, 3, vga->color_count};
    art->vga = vga;
    art->backdrop = (uint32_t)(vga->palette[0] << 16 | vga->palette[1] << 8 | vga->palette[2]) << 2;
    const size_t tile_bytes = (size_t)source->size * source->size;
    /* A power of two, so that an engine finds a picture's part with a shift. */
    size_t in_part = 1;
    while (in_part * 2 * tile_bytes <= dos_limits.part_bytes) {
        in_part *= 2;
    }
    for (size_t i = 0; i < source->count; i += in_part) {
        VEC_PUSH(compilation->arena, art->parts,
                 pictures_of(compilation, vga->tiles + i * tile_bytes, source->size,
                             MIN(in_part, source->count - i)));
    }
    for (size_t i = 0; i < source->count; i++) {
        art->rows[i][0] = (int64_t)i;
    }
}

static void convert_sprites(const struct compilation *compilation,
                            const struct sprite_source *source, struct sprite_art *sprites,
                            struct set_art *art) {
    vga_sprites_convert(compilation->arena, source, art->vga, dos_limits.part_bytes, sprites);
    art->palette.height = art->vga->color_count;
    const struct bytes pixels = buffer_bytes(&sprites->pictures);
    art->sprites = pictures_of(compilation, pixels.data, source->size,
                               pixels.size / source->size / source->size);
}

static void write(struct compilation *compilation) {
    if (compilation->project->playable) {
        dos_add_player_part(compilation);
    }
    emit_build(compilation, &(struct platform){"pack", .packed = true, .short_names = true});
    if (compilation->project->playable) {
        dos_add_player(compilation);
    }
}

const struct target target_dos = {
    .name = "dos",
    .limits = &dos_limits,
    .art_columns = "picture",
    .art_format = art_format,
    .art_fits = art_fits,
    .convert_art = convert_art,
    .convert_sprites = convert_sprites,
    .write = write,
};
