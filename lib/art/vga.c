#include "art/vga.h"

#include <string.h>

/* A cube of DAC values that reaches this far holds the 256 nearest, even in a corner. */
enum { DAC_LEVELS = 64, REACH = 10 };

/* The DAC while it is filled. A value is its three channels, packed as a pixel's are. */
struct dac {
    struct intern taken;
    uint32_t values[VGA_COLORS];
    bool placed[VGA_COLORS];
};

/* Each channel repeats its top bits below. */
uint32_t vga_shown_by(uint32_t value) {
    return value << 2 | (value >> 4 & 0x030303);
}

uint32_t vga_nearest_value(uint32_t pixel) {
    uint32_t value = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const uint32_t channel = pixel >> shift & 255;
        uint32_t best = channel >> 2;
        for (uint32_t level = MAX(best, 1) - 1; level <= MIN((channel >> 2) + 1, 63); level++) {
            if (color_distance(vga_shown_by(level), channel) <
                color_distance(vga_shown_by(best), channel)) {
                best = level;
            }
        }
        value |= best << shift;
    }
    return value;
}

static uint32_t nearest_free_value(const struct dac *dac, uint32_t pixel) {
    const uint32_t side = 2 * REACH + 1;
    const uint32_t centre = vga_nearest_value(pixel);
    uint32_t best = centre;
    uint32_t least = UINT32_MAX;
    for (uint32_t step = 0; step < side * side * side; step++) {
        /* A level below zero wraps, and is then too large. */
        const uint32_t red = (centre >> 16) + step / (side * side) - REACH;
        const uint32_t green = (centre >> 8 & 255) + step / side % side - REACH;
        const uint32_t blue = (centre & 255) + step % side - REACH;
        if ((red | green | blue) >= DAC_LEVELS) {
            continue;
        }
        const uint32_t value = red << 16 | green << 8 | blue;
        const uint32_t distance = color_distance(vga_shown_by(value), pixel);
        if (distance < least && intern_find(&dac->taken, &value, sizeof value) == INTERN_NONE) {
            least = distance;
            best = value;
        }
    }
    return best;
}

static void claim(struct dac *dac, size_t entry, uint32_t value) {
    if (!dac->placed[entry] && intern_first(&dac->taken, &value, sizeof value)) {
        dac->values[entry] = value;
        dac->placed[entry] = true;
    }
}

/* Colours that the DAC shows exactly choose first, and those that must move choose last, so that
 * one collision does not set off a chain of them. */
static void fill_palette(struct arena *scratch, struct census entries, uint8_t *palette) {
    struct dac dac = {.taken.arena = scratch};
    for (size_t i = 0; i < entries.count; i++) {
        const uint32_t value = vga_nearest_value(entries.colors[i].pixel);
        if (vga_shown_by(value) == RGB_OF(entries.colors[i].pixel)) {
            claim(&dac, i, value);
        }
    }
    for (size_t i = 0; i < entries.count; i++) {
        claim(&dac, i, vga_nearest_value(entries.colors[i].pixel));
    }
    for (size_t i = 0; i < entries.count; i++) {
        if (!dac.placed[i]) {
            claim(&dac, i, nearest_free_value(&dac, entries.colors[i].pixel));
        }
        palette[i * 3] = (uint8_t)(dac.values[i] >> 16);
        palette[i * 3 + 1] = (uint8_t)(dac.values[i] >> 8);
        palette[i * 3 + 2] = (uint8_t)dac.values[i];
    }
}

/* `chosen` has the entry of each colour, and the first colour is the backdrop. */
static void fill_tiles(struct arena *scratch, const struct art_source *source,
                       struct census entries, const uint8_t *chosen, uint8_t *tiles) {
    struct intern numbers = {.arena = scratch};
    for (size_t i = 0; i < entries.count; i++) {
        intern_add(&numbers, &entries.colors[i].pixel, sizeof(uint32_t));
    }
    const size_t area = (size_t)source->size * source->size;
    for (size_t i = 0; i < source->count; i++) {
        const uint32_t *pixels = source->pictures[i].pixels;
        uint8_t entry = 0;
        for (size_t at = 0; at < area; at++) {
            if (!at || pixels[at] != pixels[at - 1]) {
                const uint32_t pixel = color_blend(pixels[at], entries.colors[0].pixel);
                entry = chosen[intern_find(&numbers, &pixel, sizeof pixel)];
            }
            *tiles++ = entry;
        }
    }
}

/* The palette's colours, backdrop first, counted no further than `limit` needs. */
static struct census entries_on(struct arena *scratch, struct census values, uint32_t backdrop,
                                size_t limit) {
    return census_led_by(scratch, census_blend(scratch, values, backdrop, limit), backdrop);
}

/* The entries on the first backdrop that fits; failing that, all of them on the commonest. */
static struct census choose_entries(struct arena *scratch, const struct art_source *source) {
    const struct census values = census_take(scratch, source);
    const struct census backdrops = census_backdrops(scratch, source, values);
    for (size_t i = 0; i < backdrops.count; i++) {
        const struct census entries =
            entries_on(scratch, values, backdrops.colors[i].pixel, VGA_COLORS);
        if (entries.count <= VGA_COLORS) {
            return entries;
        }
    }
    return entries_on(scratch, values, backdrops.colors[0].pixel, SIZE_MAX);
}

static const uint8_t *choose_palette(struct arena *scratch, struct census entries,
                                     struct vga_art *art) {
    uint8_t *chosen = NEW(scratch, uint8_t, entries.count);
    *art = (struct vga_art){.color_count = entries.count, .backdrop = entries.colors[0].pixel};
    fill_palette(scratch, entries, art->palette);
    for (size_t i = 0; i < entries.count; i++) {
        art->entries[i] = ENTRY_FIXED;
        chosen[i] = (uint8_t)i;
    }
    return chosen;
}

static const uint8_t *match_given(struct arena *scratch, struct diags *diags,
                                  const struct art_source *source, struct census colors,
                                  struct vga_art *art) {
    uint8_t *chosen = NEW(scratch, uint8_t, colors.count);
    for (size_t i = 0; i < colors.count; i++) {
        const struct vga_match match = vga_match(art, colors.colors[i].pixel, 0);
        if (match.is_stray) {
            vga_report_stray(diags, source->pictures[colors.colors[i].picture].place,
                             i ? "the colour" : "the backdrop", match);
        }
        chosen[i] = match.entry;
    }
    return chosen;
}

bool vga_art_convert(struct arena *arena, struct diags *diags, const struct art_source *source,
                     struct vga_art *art) {
    struct arena scratch = arena_scratch(arena);
    const struct census colors =
        source->given ? vga_start_given(&scratch, source, art) : choose_entries(&scratch, source);
    const bool fits = source->given || colors.count <= VGA_COLORS;
    if (fits) {
        uint8_t *tiles = arena_alloc(arena, source->count, (size_t)source->size * source->size);
        fill_tiles(&scratch, source, colors,
                   source->given ? match_given(&scratch, diags, source, colors, art)
                                 : choose_palette(&scratch, colors, art),
                   tiles);
        art->tiles = tiles;
    } else {
        census_report_excess(diags, source, colors, "VGA", VGA_COLORS);
    }
    arena_release(&scratch);
    return fits;
}

/* Where no entry is free, fewer pictures would fare no better. */
static bool fits_given(struct arena *scratch, const struct art_source *source) {
    if (!memchr(source->given->entries, ENTRY_FREE, VGA_COLORS)) {
        return true;
    }
    struct vga_art art;
    const struct census colors = vga_start_given(scratch, source, &art);
    size_t matched = 0;
    while (matched < colors.count && !vga_match(&art, colors.colors[matched].pixel, 0).is_stray) {
        matched++;
    }
    return matched == colors.count;
}

bool vga_art_fits(const struct arena *arena, const struct art_source *source) {
    struct arena scratch = arena_scratch(arena);
    const bool fits = source->given ? fits_given(&scratch, source)
                                    : choose_entries(&scratch, source).count <= VGA_COLORS;
    arena_release(&scratch);
    return fits;
}
