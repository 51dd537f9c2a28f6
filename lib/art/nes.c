#include "art/nes.h"

#include "art/nes_colors.h"
#include "art/nes_explain.h"

#include <string.h>

struct plan {
    struct nes_scheme scheme;
    struct nes_layout layout;
    struct nes_colors colors;
};

/* Takes the first scheme whose characters fit, or else the one that comes nearest. False if none
 * has palettes. */
static bool find_layout(struct arena *scratch, const struct art_source *source, struct plan *plan) {
    struct nes_schemes schemes = nes_schemes_start(scratch, source);
    struct nes_scheme scheme;
    size_t least = SIZE_MAX;
    while (least > NES_CHARACTERS && nes_schemes_next(&schemes, &scheme)) {
        struct nes_layout layout;
        if (nes_layout_find(scratch, source, &scheme, &layout) && layout.character_count < least) {
            least = layout.character_count;
            plan->scheme = scheme;
            plan->layout = layout;
        }
    }
    return least != SIZE_MAX;
}

/* `diags` is NULL if nobody wants the reasons. */
static bool make_plan(struct arena *scratch, struct diags *diags, const struct art_source *source,
                      const struct nes_options *options, struct plan *plan) {
    if (!find_layout(scratch, source, plan)) {
        if (diags) {
            nes_explain_colors(scratch, diags, source);
        }
        return false;
    }
    if (diags) {
        nes_explain_characters(scratch, diags, source, &plan->layout);
    }
    return nes_colors_choose(scratch, diags, source, plan->scheme.colors, options, &plan->colors) &&
           plan->layout.character_count <= NES_CHARACTERS;
}

static struct bytes chr_of(struct arena *arena, const struct nes_layout *layout) {
    const size_t size = layout->character_count * NES_CHARACTER_BYTES;
    uint8_t *chr = NEW(arena, uint8_t, size);
    for (size_t at = 0; at < size; at++) {
        const uint64_t plane = layout->characters[at / NES_CHARACTER_BYTES].planes[at / 8 % 2];
        chr[at] = (uint8_t)(plane >> (56 - at % 8 * 8));
    }
    return (struct bytes){chr, size};
}

static void carry_out(struct arena *arena, const struct plan *plan, size_t count,
                      struct nes_art *art) {
    struct nes_picture *pictures = NEW(arena, struct nes_picture, count);
    for (size_t i = 0; i < count; i++) {
        pictures[i].palette = plan->layout.pictures[i].palette;
        for (size_t q = 0; q < NES_QUARTERS; q++) {
            pictures[i].characters[q] = (uint8_t)plan->layout.pictures[i].characters[q];
        }
    }
    for (size_t at = 0; at < sizeof art->palettes; at++) {
        const uint8_t number = plan->layout.palettes.slots[at / NES_SLOTS][at % NES_SLOTS];
        art->palettes[at] = number == NES_SLOT_FREE ? NES_BLACK : plan->colors.of[number];
    }
    art->pictures = pictures;
    art->chr = chr_of(arena, &plan->layout);
    memcpy(art->table, plan->colors.table, sizeof art->table);
}

bool nes_art_convert(struct arena *arena, struct diags *diags, const struct art_source *source,
                     const struct nes_options *options, struct nes_art *art) {
    struct arena scratch = arena_scratch(arena);
    struct plan plan;
    const bool fits = make_plan(&scratch, diags, source, options, &plan);
    if (fits) {
        carry_out(arena, &plan, source->count, art);
    }
    arena_release(&scratch);
    return fits;
}

bool nes_art_fits(const struct arena *arena, const struct art_source *source,
                  const struct nes_options *options) {
    struct arena scratch = arena_scratch(arena);
    struct plan plan;
    const bool fits = make_plan(&scratch, NULL, source, options, &plan);
    arena_release(&scratch);
    return fits;
}
