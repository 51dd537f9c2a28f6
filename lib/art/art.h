/* The pictures of one set of metatiles, as each converter takes them. */
#ifndef LEDGE_ART_ART_H
#define LEDGE_ART_ART_H

#include "base/diag.h"

struct art_picture {
    const uint32_t *pixels; /* size * size of them, as in struct image */
    uint32_t uses;          /* cells that show it; 0 if it only appears during play */
    struct place place;     /* the first such cell */
};

struct art_source {
    const struct art_picture *pictures; /* no two alike */
    size_t count;
    uint32_t size;
    /* What clear and translucent pixels are laid on, as an opaque pixel. If 0, it is the
     * commonest colour that lets the art fit, or black if the art has no colour at all. */
    uint32_t backdrop;
    const struct nes_kept *kept;     /* what must stay where it is on the NES, or NULL */
    const struct vga_palette *given; /* and on dos, or NULL */
};

#endif
