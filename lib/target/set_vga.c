/* Moves the entries of a set's VGA palette to where the lock has them. This comes last, once the
 * sprites have added theirs. */
#include "target/set_plan.h"

#include "art/census.h"
#include "base/image.h"
#include "base/text.h"

#include <string.h>

enum { CHANNELS = 3, DAC_LEVELS = 64 };

/* The colour that each entry of the background was made for; 0 for an entry of the sprites. */
static const uint32_t *colors_of(struct arena *arena, const struct set *set, uint32_t backdrop) {
    uint32_t *colors = NEW(arena, uint32_t, VGA_COLORS);
    const size_t area = (size_t)set->cell * set->cell;
    for (size_t i = 0; i < set->art_pictures.count * area; i++) {
        colors[set->art.vga->tiles[i]] =
            color_blend(set->art_pictures.items[i / area].pixels[i % area], backdrop);
    }
    colors[0] = backdrop;
    return colors;
}

/* The converter took a colour of the art that it did not tell us. */
static uint32_t backdrop_of(const struct compilation *compilation, const struct set *set) {
    const size_t area = (size_t)set->cell * set->cell;
    uint32_t backdrop = set->backdrop ? set->backdrop : set_kept_backdrop(compilation, set);
    for (size_t i = 0; !backdrop && i < set->art_pictures.count * area; i++) {
        const uint32_t pixel = set->art_pictures.items[i / area].pixels[i % area];
        backdrop = !set->art.vga->tiles[i] && pixel >= PIXEL_OPAQUE ? pixel : 0;
    }
    const uint8_t *dac = set->art.vga->palette;
    return backdrop ? backdrop
                    : PIXEL_OPAQUE | (uint32_t)(dac[0] << 16 | dac[1] << 8 | dac[2]) << 2;
}

static const char *dac_text(struct arena *arena, const uint8_t *dac) {
    return set_hex_text(arena, dac, CHANNELS, " ");
}

/* Two colours of the art must not look the same, so a new one steps aside for an old. */
static void step_aside(struct intern *taken, uint8_t *dac) {
    const uint32_t start = (uint32_t)(dac[0] << 12 | dac[1] << 6 | dac[2]);
    for (uint32_t step = 1; !intern_first(taken, dac, CHANNELS); step++) {
        /* Each bit of the step flips the next lowest bit of one channel. */
        uint32_t value = start;
        for (uint32_t bit = 0; step >> bit; bit++) {
            value ^= (step >> bit & 1) << (bit % CHANNELS * 6 + bit / CHANNELS);
        }
        dac[0] = (uint8_t)(value >> 12);
        dac[1] = (uint8_t)(value >> 6) % DAC_LEVELS;
        dac[2] = (uint8_t)value % DAC_LEVELS;
    }
}

/* Entries that the lock has keep their values. */
static void fill_palette(const struct compilation *compilation, const struct set *set,
                         const uint32_t *colors, struct pins *pins, uint8_t *palette) {
    struct arena *arena = compilation->arena;
    const size_t count = set->art.vga->color_count;
    struct intern taken = {.arena = arena};
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < pins->count; i++) {
            struct pin *pin = &pins->items[i];
            uint8_t *dac = palette + (size_t)(pin->number % VGA_COLORS) * CHANNELS;
            if (pass == 0 && pin->holds &&
                (pin->number >= VGA_COLORS || !set_read_hex(pin->holds, dac, CHANNELS) ||
                 (dac[0] | dac[1] | dac[2]) >= DAC_LEVELS)) {
                pinner_reject(&compilation->output->pinner, compilation->diags, pin);
                return;
            }
            if (pass == 1 && !pin->holds && i < count) {
                memcpy(dac, set->art.vga->palette + i * CHANNELS, CHANNELS);
            }
            if (pass == !pin->holds && i < count && colors[i]) {
                step_aside(&taken, dac);
            }
            pin->holds = pass ? dac_text(arena, dac) : pin->holds;
        }
    }
}

static struct grid moved(struct arena *arena, struct grid grid, const struct pins *pins) {
    uint8_t *cells = NEW(arena, uint8_t, grid_size(grid));
    for (size_t i = 0; i < grid_size(grid); i++) {
        cells[i] = (uint8_t)pins->items[grid.cells[i]].number;
    }
    return (struct grid){cells, grid.width, grid.height};
}

void set_pin_vga(const struct compilation *compilation, struct set *set) {
    struct arena *arena = compilation->arena;
    const struct vga_art *vga = set->art.vga;
    const uint32_t *colors = colors_of(arena, set, backdrop_of(compilation, set));
    struct pins wanted = set_new_list(compilation, set, "palette");
    for (size_t i = 0; i < vga->color_count; i++) {
        /* A colour that tiles and sprites share goes by either name as they come and go. */
        const char *dac = dac_text(arena, vga->palette + i * CHANNELS);
        VEC_PUSH(arena, wanted,
                 (struct pin){i ? NO_NUMBER : 0,
                              colors[i] ? set_color_text(arena, colors[i])
                                        : text_format(arena, "sprites' %s", dac),
                              .from = i ? dac : NULL});
    }
    struct pins *pins = pinner_number(&compilation->output->pinner,
                                      set_old_list(compilation, set, "palette"), wanted, 1);
    const size_t reach = pins_reach(pins, pins->count);
    if (pins_reach(pins, wanted.count) > VGA_COLORS) {
        diag_error(compilation->diags, set->art_pictures.items[0].place, "level-colors",
                   "the art has %zu colours and the lock keeps %zu more, but VGA shows %d",
                   wanted.count, pins->count - wanted.count, VGA_COLORS);
        diag_hint(compilation->diags, PRUNE_HINT);
        return;
    }
    uint8_t *palette = NEW(arena, uint8_t, (size_t)VGA_COLORS * CHANNELS);
    fill_palette(compilation, set, colors, pins, palette);
    set->art.palette = (struct grid){palette, CHANNELS, MIN(reach, VGA_COLORS)};
    set->art.sprites = moved(arena, set->art.sprites, pins);
    for (size_t i = 0; i < set->art.parts.count; i++) {
        set->art.parts.items[i] = moved(arena, set->art.parts.items[i], pins);
    }
    struct pins backdrop = set_new_list(compilation, set, "backdrop");
    VEC_PUSH(arena, backdrop, (struct pin){0, .is = wanted.items[0].is});
    pinner_keep(&compilation->output->pinner, backdrop);
}
