/* A picture in a target's form. ledge-assets(5) gives the bytes. */
#ifndef LEDGE_FORMAT_PICTURE_H
#define LEDGE_FORMAT_PICTURE_H

#include "format/manifest.h"

enum {
    CHR_SIDE = 8,
    CHR_BYTES = 16,
    CHR_PALETTE_BYTES = 16,
    CHR_SCREEN_ROWS = 30,
    PICTURE_PLANES = 4,
};

struct picture_form {
    enum art_format format;
    uint32_t width, height; /* pixels */
    struct bytes palette;   /* none for ART_RGBA */
    struct bytes art;       /* characters, or else pixels */
    uint32_t
        band_rows; /* ART_PLANAR, ART_EGA: each band of so many rows has four planes of its own */
    /* For ART_CHR. A sheet has no map, and its characters follow each other. */
    struct bytes map, attributes;
    uint32_t first_character; /* the map's number for the first of `art` */
    bool is_tall;             /* a sheet's characters are in pairs, for sprites of 8x16 */
    const uint32_t *colors;   /* how the art shows the NES's 64 */
};

/* A form's rows are a multiple of so many pixels, which share a byte of each plane. */
uint32_t picture_group(enum art_format format);
size_t picture_planes(enum art_format format);
/* The bytes in a row of one plane. */
size_t picture_pitch(const struct picture_form *form);
/* The bytes of attributes across and down. They start anew with each screen down. */
size_t picture_attribute_columns(const struct picture_form *form);
size_t picture_attribute_rows(const struct picture_form *form);
/* Where a character's palette is among the attributes, counted in pairs of bits. */
size_t picture_attribute_at(const struct picture_form *form, size_t column, size_t row);
/* Which of a sheet's characters is at this place. */
size_t picture_sheet_at(const struct picture_form *form, size_t column, size_t row);

#endif
