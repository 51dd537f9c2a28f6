/* Finds each colour an entry in a palette that is partly filled already. */
#include "art/vga.h"

#include "art/census.h"
#include "base/image.h"

#include <string.h>

static uint32_t value_of(const struct vga_art *art, size_t entry) {
    const uint8_t *channels = &art->palette[entry * 3];
    return (uint32_t)channels[0] << 16 | (uint32_t)channels[1] << 8 | channels[2];
}

static uint32_t color_of(const struct vga_art *art, size_t entry) {
    return PIXEL_OPAQUE | vga_shown_by(value_of(art, entry));
}

static uint8_t take_entry(struct vga_art *art, size_t entry, uint32_t value) {
    for (size_t channel = 0; channel < 3; channel++) {
        art->palette[entry * 3 + channel] = (uint8_t)(value >> (16 - channel * 8));
    }
    art->entries[entry] = ENTRY_FIXED;
    art->color_count = MAX(art->color_count, entry + 1);
    return (uint8_t)entry;
}

/* Most tools make a palette's 6 bits by dropping two, and not by rounding. */
static bool is_entry_for(const struct vga_art *art, size_t entry, uint32_t pixel) {
    return art->entries[entry] == ENTRY_FIXED &&
           (value_of(art, entry) == vga_nearest_value(pixel) ||
            (art->is_given && value_of(art, entry) == (pixel >> 2 & 0x3F3F3F)));
}

struct vga_match vga_match(struct vga_art *art, uint32_t pixel, size_t first) {
    size_t best = first;
    uint64_t least = UINT64_MAX;
    for (size_t i = first; i < art->color_count; i++) {
        const uint64_t distance = color_distance(color_of(art, i), pixel) +
                                  (is_entry_for(art, i, pixel) ? 0 : (uint64_t)UINT32_MAX);
        if (art->entries[i] == ENTRY_FIXED && distance < least) {
            best = i;
            least = distance;
        }
    }
    const uint8_t *spare = memchr(art->entries + first, ENTRY_FREE, VGA_COLORS - first);
    if (least >= UINT32_MAX && spare) {
        best = take_entry(art, (size_t)(spare - art->entries), vga_nearest_value(pixel));
    }
    return (struct vga_match){pixel, color_of(art, best), (uint8_t)best,
                              .is_stray = least >= UINT32_MAX && !spare};
}

void vga_report_stray(struct diags *diags, struct place place, const char *owner,
                      struct vga_match match) {
    diag_warning(diags, place, "palette-color",
                 "%s #%06X is not in the palette, and became entry %u (#%06X)", owner,
                 RGB_OF(match.pixel), match.entry, RGB_OF(match.shown));
    diag_hint(diags, "repaint it, or list \"free\" entries under \"dos\" for ledge to fill");
}

struct census vga_start_given(struct arena *scratch, const struct art_source *source,
                              struct vga_art *art) {
    const struct census values = census_take(scratch, source);
    *art = (struct vga_art){.color_count = source->given->count, .is_given = true};
    memcpy(art->palette, source->given->channels, art->color_count * 3);
    memcpy(art->entries, source->given->entries, sizeof art->entries);
    art->backdrop = !source->backdrop && art->entries[0] == ENTRY_FIXED
                        ? color_of(art, 0)
                        : census_backdrops(scratch, source, values).colors[0].pixel;
    if (art->entries[0] == ENTRY_FREE) {
        take_entry(art, 0, vga_nearest_value(art->backdrop));
    }
    return census_led_by(scratch, census_blend(scratch, values, art->backdrop, SIZE_MAX),
                         art->backdrop);
}
