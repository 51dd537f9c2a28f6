#include "art/sprites.h"

#include "art/census.h"

struct sprite_art sprite_art_new(struct arena *arena, const struct sprite_source *source) {
    return (struct sprite_art){NEW(arena, struct sprite_ref, source->pieces->keys.count),
                               NEW(arena, const char *, source->group_count),
                               .pictures = {.arena = arena}};
}

static uint32_t dac_value(const uint8_t *entry) {
    return (uint32_t)entry[0] << 16 | (uint32_t)entry[1] << 8 | entry[2];
}

/* Entry 0 means clear in a sprite, so it is never the answer. */
static uint8_t entry_for(struct vga_art *vga, uint32_t pixel) {
    const uint32_t wanted = vga_nearest_value(pixel);
    size_t best = 1;
    uint32_t least = UINT32_MAX;
    for (size_t i = 1; i < vga->color_count; i++) {
        const uint32_t distance = color_distance(dac_value(&vga->palette[i * 3]), wanted);
        best = distance < least ? i : best;
        least = MIN(least, distance);
    }
    if (least && vga->color_count < VGA_COLORS) {
        best = vga->color_count++;
        for (size_t channel = 0; channel < 3; channel++) {
            vga->palette[best * 3 + channel] = (uint8_t)(wanted >> (16 - channel * 8));
        }
    }
    return (uint8_t)best;
}

void vga_sprites_convert(struct arena *arena, const struct sprite_source *source,
                         struct vga_art *background, size_t most_bytes, struct sprite_art *art) {
    const size_t area = (size_t)source->size * source->size;
    struct intern colors = {.arena = arena};
    struct buffer entries = {.arena = arena}; /* the palette entry of each of those */
    bool *placed = NEW(arena, bool, source->pieces->keys.count);
    for (size_t i = 0; i < source->group_count; i++) {
        const struct sprite_group *group = &source->groups[i];
        size_t needed = 0;
        for (size_t j = 0; j < group->pieces.count; j++) {
            needed += placed[group->pieces.items[j]] ? 0 : area;
        }
        art->refusals[i] =
            art->pictures.size + needed > most_bytes ? "the sprites' 64 KB are full" : NULL;
        for (size_t j = 0; !art->refusals[i] && j < group->pieces.count; j++) {
            const uint32_t piece = group->pieces.items[j];
            const uint32_t *pixels = intern_key(source->pieces, piece);
            if (placed[piece]) {
                continue;
            }
            placed[piece] = true;
            art->sprites[piece].picture = (uint32_t)(art->pictures.size / area);
            for (size_t at = 0; at < area; at++) {
                const uint32_t color = intern_add(&colors, &pixels[at], sizeof *pixels);
                if (color == entries.size) {
                    buffer_byte(&entries,
                                SPRITE_SHOWS(pixels[at]) ? entry_for(background, pixels[at]) : 0);
                }
                buffer_byte(&art->pictures, buffer_bytes(&entries).data[color]);
            }
        }
    }
}
