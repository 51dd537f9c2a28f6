#include "format/picture.h"

enum { IN_BYTE = 4, ROWS_A_SCREEN = 8 };

uint32_t picture_group(enum art_format format) {
    return format == ART_CHR || format == ART_EGA ? 8 : format == ART_PLANAR ? PICTURE_PLANES : 1;
}

size_t picture_planes(enum art_format format) {
    return format == ART_PLANAR || format == ART_EGA ? PICTURE_PLANES : 1;
}

size_t picture_pitch(const struct picture_form *form) {
    return form->format == ART_RGBA ? (size_t)form->width * 4
                                    : form->width / picture_group(form->format);
}

size_t picture_attribute_columns(const struct picture_form *form) {
    return (form->width / CHR_SIDE + IN_BYTE - 1) / IN_BYTE;
}

size_t picture_attribute_rows(const struct picture_form *form) {
    const size_t rows = form->height / CHR_SIDE;
    return rows / CHR_SCREEN_ROWS * ROWS_A_SCREEN +
           (rows % CHR_SCREEN_ROWS + IN_BYTE - 1) / IN_BYTE;
}

size_t picture_attribute_at(const struct picture_form *form, size_t column, size_t row) {
    const size_t in_screen = row % CHR_SCREEN_ROWS;
    const size_t line = row / CHR_SCREEN_ROWS * ROWS_A_SCREEN + in_screen / IN_BYTE;
    return (line * picture_attribute_columns(form) + column / IN_BYTE) * IN_BYTE + (in_screen & 2) +
           column / 2 % 2;
}

size_t picture_sheet_at(const struct picture_form *form, size_t column, size_t row) {
    const size_t columns = form->width / CHR_SIDE;
    return form->is_tall ? (row / 2 * columns + column) * 2 + row % 2 : row * columns + column;
}
