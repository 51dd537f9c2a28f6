/* A set's metatiles, and its art turned back into pixels. */
#include "inspect/built.h"

#include "base/image.h"

enum { LARGEST_CELL = 256, CHARACTER_BYTES = 16, NES_PALETTES = 4, MOST_METATILES = 65536 };

static uint32_t from_dac(uint8_t value) {
    return (uint32_t)(value << 2 | value >> 4) & 0xFF;
}

static void read_palette(const struct built_game *game, size_t part, size_t set_index,
                         struct built_set *set) {
    const struct manifest *manifest = game->manifest;
    const struct bytes bytes = build_unpack(game->build, part);
    const bool nes = manifest->art == ART_CHR;
    bool good = nes ? bytes.size == 16 && set_index < manifest->color_tables.count
                    : bytes.size % 3 == 0 && bytes.size / 3 <= COUNT_OF(set->colors);
    for (size_t i = 0; i < bytes.size; i++) {
        good = good && bytes.data[i] < 64 && !(nes && bytes.data[i] == 0x0D);
    }
    if (!good) {
        build_fault(game->build, part, "build-bounds", "it is not a palette that %s can take",
                    manifest->target);
        return;
    }
    set->color_count = nes ? bytes.size : bytes.size / 3;
    for (size_t i = 0; i < set->color_count; i++) {
        /* Colour 0 of every NES palette shows the backdrop, whatever is written there. */
        const uint32_t rgb =
            nes ? manifest->color_tables.items[set_index][bytes.data[i % 4 ? i : 0]]
                : from_dac(bytes.data[i * 3]) << 16 | from_dac(bytes.data[i * 3 + 1]) << 8 |
                      from_dac(bytes.data[i * 3 + 2]);
        set->colors[i] = PIXEL_OPAQUE | rgb;
    }
}

static void count_pictures(const struct built_game *game, size_t part, struct built_set *set) {
    const size_t area = (size_t)set->cell * set->cell;
    if (game->manifest->art == ART_CHR) {
        set->picture_count = set->cell == 16 ? set->art.size / CHARACTER_BYTES : 0;
    } else if (game->manifest->art == ART_RGBA) {
        const size_t pitch = game->manifest->parts.items[part].at.width;
        set->atlas_columns = pitch % ((size_t)set->cell * 4) ? 0 : pitch / set->cell / 4;
        set->picture_count =
            set->atlas_columns ? set->art.size / pitch / set->cell * set->atlas_columns : 0;
    } else {
        set->picture_count =
            game->manifest->art == ART_PLANAR && set->cell % 4 ? 0 : set->art.size / area;
        for (size_t i = 0; i < set->art.size; i++) {
            if (set->art.data[i] >= set->color_count) {
                build_fault(game->build, part, "build-bounds",
                            "byte %zu is colour %u, and the palette has %zu", i, set->art.data[i],
                            set->color_count);
                return;
            }
        }
    }
}

static void read_art(const struct built_game *game, const struct table_view *sets, size_t row,
                     struct built_set *set) {
    const size_t parts = game->manifest->parts.count;
    const size_t first = view_index(sets, row, "first_art", parts);
    const size_t count = view_index(sets, row, "art_count", parts - first + 1);
    struct buffer joined = {.arena = game->build->arena};
    for (size_t i = first; i < first + count && joined.size < LARGEST_BUILD_FILE; i++) {
        set->art = build_unpack(game->build, i);
        buffer_append(&joined, set->art.data, count > 1 ? set->art.size : 0);
    }
    set->art = count > 1 ? buffer_bytes(&joined) : set->art;
    count_pictures(game, first, set);
}

static struct built_metatile read_metatile(const struct built_game *game,
                                           const struct built_set *set,
                                           const struct table_view *view, size_t row) {
    static const char *const quarters[] = {"quarter0", "quarter1", "quarter2", "quarter3"};
    static const char *const corners[] = {"top_left", "top_right", "bottom_left", "bottom_right"};
    struct built_metatile metatile = {
        .type = view_index(view, row, "type", game->tile_types.count),
        .taken = view_value(view, row, "taken", -1) < 0
                     ? (uint32_t)row
                     : view_index(view, row, "taken", view->rows),
        .picture = view_index(view, row, "picture", set->picture_count),
        .attribute = view_index(view, row, "attribute", NES_PALETTES),
    };
    for (size_t i = 0; i < BUILT_QUARTERS; i++) {
        metatile.quarters[i] = view_value(view, row, quarters[i], -1) < 0
                                   ? metatile.type
                                   : view_index(view, row, quarters[i], game->tile_types.count);
        metatile.characters[i] = view_index(view, row, corners[i], set->picture_count);
    }
    return metatile;
}

struct built_set built_set_read(const struct built_game *game, const struct table_view *sets,
                                size_t row) {
    const size_t parts = game->manifest->parts.count;
    struct built_set set = {.cell = view_index(sets, row, "cell", LARGEST_CELL + 1)};
    if (!set.cell) {
        build_fault(game->build, sets->part, "build-bounds", "row %zu has no cell size", row);
        return set;
    }
    if (game->manifest->art != ART_RGBA) {
        read_palette(game, view_index(sets, row, "palette", parts), row, &set);
    }
    read_art(game, sets, row, &set);
    const struct table_view view =
        build_table(game->build, view_index(sets, row, "metatiles", parts), "metatiles");
    for (size_t i = 0; i < MIN(view.rows, MOST_METATILES); i++) {
        VEC_PUSH(game->build->arena, set.metatiles, read_metatile(game, &set, &view, i));
        set.pictures_used = MAX(set.pictures_used, set.metatiles.items[i].picture + 1U);
    }
    set.pictures_used = set.atlas_columns ? set.pictures_used : set.picture_count;
    return set;
}

static uint32_t pixel_of(enum art_format format, const struct built_set *set,
                         const struct built_metatile *metatile, size_t x, size_t y) {
    const size_t size = set->cell;
    const size_t picture = metatile->picture;
    if (format == ART_CHR) {
        const size_t character = metatile->characters[y / 8 * 2 + x / 8];
        const uint8_t *low = set->art.data + character * CHARACTER_BYTES + y % 8;
        const uint32_t shift = 7 - (uint32_t)(x % 8);
        return set
            ->colors[metatile->attribute * 4 + (low[0] >> shift & 1U) + (low[8] >> shift & 1U) * 2];
    }
    if (format == ART_RGBA) {
        const size_t line = picture / set->atlas_columns * size + y;
        const uint8_t *rgba =
            set->art.data +
            ((line * set->atlas_columns + picture % set->atlas_columns) * size + x) * 4;
        return (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
    }
    const size_t at = format == ART_PLANAR ? (x % 4 * size + y) * (size / 4) + x / 4 : y * size + x;
    return set->colors[set->art.data[picture * size * size + at]];
}

void built_picture(const struct built_game *game, const struct built_set *set, size_t metatile,
                   uint32_t *pixels) {
    for (size_t y = 0; y < set->cell; y++) {
        for (size_t x = 0; x < set->cell; x++) {
            *pixels++ = pixel_of(game->manifest->art, set, &set->metatiles.items[metatile], x, y);
        }
    }
}
