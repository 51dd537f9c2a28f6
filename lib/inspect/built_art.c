/* Palettes and pictures in each target's form, turned back into pixels. */
#include "inspect/built.h"

#include "base/image.h"

enum { CHARACTER_BYTES = 16, CHARACTER_SIDE = 8 };

static uint32_t from_dac(uint8_t value) {
    return (uint32_t)(value << 2 | value >> 4) & 0xFF;
}

void built_art_read_palette(const struct built_game *game, size_t part, size_t set_index,
                            struct built_art *art) {
    const struct manifest *manifest = game->manifest;
    const struct bytes bytes = build_unpack(game->build, part);
    const bool nes = manifest->art == ART_CHR;
    bool good = nes ? bytes.size == 16 && set_index < manifest->color_tables.count
                    : bytes.size % 3 == 0 && bytes.size / 3 <= COUNT_OF(art->colors);
    for (size_t i = 0; i < bytes.size; i++) {
        good = good && bytes.data[i] < 64 && !(nes && bytes.data[i] == 0x0D);
    }
    if (!good) {
        build_fault(game->build, part, "build-bounds", "it is not a palette that %s can take",
                    manifest->target);
        return;
    }
    art->color_count = nes ? bytes.size : bytes.size / 3;
    for (size_t i = 0; i < art->color_count; i++) {
        /* Colour 0 of every NES palette shows the backdrop, whatever is written there. */
        const uint32_t rgb =
            nes ? manifest->color_tables.items[set_index][bytes.data[i % 4 ? i : 0]]
                : from_dac(bytes.data[i * 3]) << 16 | from_dac(bytes.data[i * 3 + 1]) << 8 |
                      from_dac(bytes.data[i * 3 + 2]);
        art->colors[i] = PIXEL_OPAQUE | rgb;
    }
}

static void count_pictures(const struct built_game *game, size_t part, struct built_art *art) {
    const enum art_format format = game->manifest->art;
    if (format == ART_CHR) {
        art->picture_count = art->size == CHARACTER_SIDE ? art->bytes.size / CHARACTER_BYTES : 0;
        return;
    }
    if (format == ART_RGBA) {
        const size_t pitch = game->manifest->parts.items[part].at.width;
        art->atlas_columns = pitch % ((size_t)art->size * 4) ? 0 : pitch / art->size / 4;
        art->picture_count =
            art->atlas_columns ? art->bytes.size / pitch / art->size * art->atlas_columns : 0;
        return;
    }
    art->picture_count =
        format == ART_PLANAR && art->size % 4 ? 0 : art->bytes.size / art->size / art->size;
    for (size_t i = 0; i < art->bytes.size; i++) {
        if (art->bytes.data[i] >= art->color_count) {
            build_fault(game->build, part, "build-bounds",
                        "byte %zu is colour %u, and the palette has %zu", i, art->bytes.data[i],
                        art->color_count);
            return;
        }
    }
}

void built_art_read(const struct built_game *game, size_t first, size_t count,
                    struct built_art *art) {
    struct buffer joined = {.arena = game->build->arena};
    for (size_t i = first; count > 1 && i < first + count && joined.size < LARGEST_BUILD_FILE;
         i++) {
        const struct bytes part = build_unpack(game->build, i);
        buffer_append(&joined, part.data, part.size);
    }
    art->bytes = count == 1 ? build_unpack(game->build, first) : buffer_bytes(&joined);
    count_pictures(game, first, art);
}

uint32_t built_art_value(const struct built_game *game, const struct built_art *art, size_t picture,
                         size_t x, size_t y) {
    const enum art_format format = game->manifest->art;
    const size_t size = art->size;
    if (format == ART_CHR) {
        const uint8_t *low = art->bytes.data + picture * CHARACTER_BYTES + y;
        return (low[0] >> (7 - x) & 1U) + (low[CHARACTER_SIDE] >> (7 - x) & 1U) * 2;
    }
    if (format == ART_RGBA) {
        const size_t line = picture / art->atlas_columns * size + y;
        const uint8_t *rgba =
            art->bytes.data +
            ((line * art->atlas_columns + picture % art->atlas_columns) * size + x) * 4;
        return (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    const size_t at = format == ART_PLANAR ? (x % 4 * size + y) * (size / 4) + x / 4 : y * size + x;
    return art->bytes.data[picture * size * size + at];
}

uint32_t built_art_color(const struct built_game *game, const struct built_art *art,
                         uint32_t palette, uint32_t value) {
    const enum art_format format = game->manifest->art;
    return format == ART_RGBA ? value : art->colors[(format == ART_CHR ? palette * 4 : 0) + value];
}

void built_art_draw(const struct built_game *game, const struct built_art *art, size_t picture,
                    uint32_t palette, uint32_t *pixels, size_t stride) {
    for (size_t y = 0; y < art->size; y++) {
        for (size_t x = 0; x < art->size; x++) {
            pixels[y * stride + x] =
                built_art_color(game, art, palette, built_art_value(game, art, picture, x, y));
        }
    }
}
