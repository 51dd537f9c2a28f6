/* A set's metatiles and their pictures. */
#include "inspect/built.h"

enum { LARGEST_CELL = 256, NES_PALETTES = 4, MOST_METATILES = 65536 };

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
        .picture = view_index(view, row, "picture", set->art.picture_count),
        .attribute = view_index(view, row, "attribute", NES_PALETTES),
    };
    for (size_t i = 0; i < BUILT_QUARTERS; i++) {
        metatile.quarters[i] = view_value(view, row, quarters[i], -1) < 0
                                   ? metatile.type
                                   : view_index(view, row, quarters[i], game->tile_types.count);
        metatile.characters[i] = view_index(view, row, corners[i], set->art.picture_count);
    }
    return metatile;
}

struct built_set built_set_read(const struct built_game *game, const struct table_view *sets,
                                size_t row) {
    const size_t parts = game->manifest->parts.count;
    struct built_set set = {.cell = view_index(sets, row, "cell", LARGEST_CELL + 1)};
    const bool characters = game->manifest->art == ART_CHR;
    if (!set.cell || (characters && set.cell != 16)) {
        build_fault(game->build, sets->part, "build-bounds", "row %zu has cells of %u pixels", row,
                    set.cell);
        return set;
    }
    if (game->manifest->art != ART_RGBA) {
        built_art_read_palette(game, view_index(sets, row, "palette", parts), row, &set.art);
    }
    const size_t first_art = view_index(sets, row, "first_art", parts);
    set.art.size = characters ? set.cell / 2 : set.cell;
    built_art_read(game, first_art, view_index(sets, row, "art_count", parts - first_art + 1),
                   &set.art);
    const struct table_view view =
        build_table(game->build, view_index(sets, row, "metatiles", parts), "metatiles");
    for (size_t i = 0; i < MIN(view.rows, MOST_METATILES); i++) {
        VEC_PUSH(game->build->arena, set.metatiles, read_metatile(game, &set, &view, i));
        set.pictures_used = MAX(set.pictures_used, set.metatiles.items[i].picture + 1U);
    }
    set.pictures_used = set.art.atlas_columns ? set.pictures_used : set.art.picture_count;
    built_shapes_read(game, sets, row, &set);
    return set;
}

void built_picture(const struct built_game *game, const struct built_set *set, size_t metatile,
                   uint32_t *pixels) {
    const struct built_metatile *own = &set->metatiles.items[metatile];
    const size_t size = set->art.size;
    const bool characters = game->manifest->art == ART_CHR;
    for (size_t quarter = 0; quarter < (characters ? BUILT_QUARTERS : 1); quarter++) {
        built_art_draw(game, &set->art, characters ? own->characters[quarter] : own->picture,
                       own->attribute, pixels + (quarter / 2 * set->cell + quarter % 2) * size,
                       set->cell);
    }
}
