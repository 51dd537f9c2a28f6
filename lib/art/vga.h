/* Square pictures into a VGA palette and tiles of one byte a pixel. */
#ifndef LEDGE_ART_VGA_H
#define LEDGE_ART_VGA_H

#include "art/art.h"

enum { VGA_COLORS = 256 };

struct vga_art {
    uint8_t palette[VGA_COLORS * 3]; /* 6 bits a channel; entry 0 is the backdrop */
    size_t color_count;
    const uint8_t *tiles; /* size * size bytes for each of the source's pictures, row by row */
};

/* Returns false after reporting why the art cannot fit. */
bool vga_art_convert(struct arena *arena, struct diags *diags, const struct art_source *source,
                     struct vga_art *art);
bool vga_art_fits(const struct arena *arena, const struct art_source *source);

/* The DAC value that shows a pixel best, its channels packed as the pixel's are. */
uint32_t vga_nearest_value(uint32_t pixel);

/* Reorders one tile, whose size is a multiple of 4, into Mode X's four planes. */
void vga_tile_to_planes(const uint8_t *tile, uint32_t size, uint8_t *planes);

#endif
