/* A picture as a name table, with palettes that we choose. */
#include "art/picture.h"

#include "art/nes_scheme.h"
#include "base/text.h"

#include <string.h>

/* The picture's different cells of 16x16, each of which has one palette. */
struct cells {
    size_t columns, rows;
    uint32_t *numbers; /* for each place, among the pictures */
    struct intern by_indices, by_pixels;
    VEC(uint32_t) pictures_of_indices;
    VEC(struct art_picture) pictures;
    bool has_clear;
};

/* Past an edge a cell repeats its first half, which adds neither colours nor characters. */
static void cut_cell(const struct raster *raster, size_t left, size_t top, uint8_t *cell) {
    const size_t right = left + CHR_SIDE < raster->width ? CHR_SIDE : 0;
    const size_t rows = top + CHR_SIDE < raster->height ? NES_CELL : CHR_SIDE;
    for (size_t y = 0; y < NES_CELL; y++, cell += NES_CELL) {
        const uint8_t *row = raster->indices + (top + (y & (rows - 1))) * raster->width + left;
        memcpy(cell, row, CHR_SIDE);
        memcpy(cell + CHR_SIDE, row + right, CHR_SIDE);
    }
}

static uint32_t add_cell(const struct picture_work *work, struct cells *cells, size_t x, size_t y) {
    struct arena *arena = work->job->arena;
    uint8_t indices[NES_CELL_PIXELS];
    cut_cell(&work->raster, x, y, indices);
    const uint32_t known = intern_add(&cells->by_indices, indices, sizeof indices);
    if (known < cells->pictures_of_indices.count) {
        return cells->pictures_of_indices.items[known];
    }
    uint32_t pixels[NES_CELL_PIXELS];
    uint32_t alphas = PIXEL_OPAQUE;
    for (size_t at = 0; at < NES_CELL_PIXELS; at++) {
        pixels[at] = work->raster.palette[indices[at]];
        alphas &= pixels[at];
    }
    cells->has_clear = cells->has_clear || alphas != PIXEL_OPAQUE;
    const uint32_t number = intern_add(&cells->by_pixels, pixels, sizeof pixels);
    if (number == cells->pictures.count) {
        VEC_PUSH(arena, cells->pictures,
                 (struct art_picture){intern_key(&cells->by_pixels, number), 0,
                                      picture_place(work->job->source, x, y)});
    }
    VEC_PUSH(arena, cells->pictures_of_indices, number);
    return number;
}

static struct cells cut_cells(const struct picture_work *work) {
    struct arena *arena = work->job->arena;
    struct cells cells = {(work->raster.width + CHR_SIDE) / NES_CELL,
                          (work->raster.height + CHR_SIDE) / NES_CELL, .by_indices.arena = arena,
                          .by_pixels.arena = arena};
    cells.numbers = NEW(arena, uint32_t, cells.columns * cells.rows);
    for (size_t i = 0; i < cells.columns * cells.rows; i++) {
        cells.numbers[i] =
            add_cell(work, &cells, i % cells.columns * NES_CELL, i / cells.columns * NES_CELL);
        cells.pictures.items[cells.numbers[i]].uses++;
    }
    return cells;
}

static void fill_map(const struct picture_work *work, const struct cells *cells,
                     const struct nes_art *art) {
    struct picture_form *form = work->form;
    const size_t columns = form->width / CHR_SIDE;
    const size_t rows = form->height / CHR_SIDE;
    const size_t attribute_bytes = picture_attribute_columns(form) * picture_attribute_rows(form);
    uint8_t *map = NEW(work->job->arena, uint8_t, columns * rows);
    uint8_t *attributes = NEW(work->job->arena, uint8_t, attribute_bytes);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++) {
            const struct nes_picture *cell =
                &art->pictures[cells->numbers[y / 2 * cells->columns + x / 2]];
            map[y * columns + x] =
                (uint8_t)(cell->characters[y % 2 * 2 + x % 2] + form->first_character);
            if (x % 2 == 0 && y % 2 == 0) {
                const size_t at = picture_attribute_at(form, x, y);
                attributes[at / 4] |= (uint8_t)(cell->palette << at % 4 * 2);
            }
        }
    }
    form->map = (struct bytes){map, columns * rows};
    form->attributes = (struct bytes){attributes, attribute_bytes};
}

/* A picture is finished art, so advice on leaving room for more does not apply. */
static bool convert(const struct picture_job *job, const struct art_source *source,
                    struct nes_art *art) {
    struct diags found = {.arena = job->arena};
    const bool fits = nes_art_convert(job->arena, &found, source, &job->nes, art);
    size_t kept = 0;
    for (size_t i = 0; i < found.list.count; i++) {
        if (!text_equal(found.list.items[i].rule, "characters-nearly-full")) {
            found.list.items[kept++] = found.list.items[i];
        }
    }
    found.list.count = kept;
    diags_merge(job->diags, &found);
    return fits;
}

static bool choose_palettes(const struct picture_work *work) {
    const struct cells cells = cut_cells(work);
    const struct art_source source = {.pictures = cells.pictures.items,
                                      .count = cells.pictures.count,
                                      .size = NES_CELL,
                                      .backdrop = work->job->source->backdrop |
                                                  (cells.has_clear ? PIXEL_OPAQUE : 0)};
    struct nes_art *art = NEW(work->job->arena, struct nes_art, 1);
    if (!convert(work->job, &source, art)) {
        return false;
    }
    work->form->palette = (struct bytes){art->palettes, sizeof art->palettes};
    work->form->art = art->chr;
    work->form->colors = art->table;
    fill_map(work, &cells, art);
    return true;
}

bool picture_to_nes(const struct picture_work *work) {
    const struct picture_source *source = work->job->source;
    struct picture_form *form = work->form;
    form->first_character = source->first_character;
    form->is_tall = source->is_tall;
    const bool chosen = source->palette == PALETTE_CHOSEN && !source->is_sheet;
    if (!(chosen ? choose_palettes(work) : picture_to_nes_as_told(work))) {
        return false;
    }
    const size_t count = form->art.size / CHR_BYTES;
    const size_t room = NES_CHARACTERS - form->first_character;
    if (count > room && !source->is_sheet) {
        diag_error(work->job->diags, place_of_file(source->file), "too-many-characters",
                   "the picture needs %zu characters, %zu more than the %zu from number %u on",
                   count, count - room, room, form->first_character);
        diag_hint(work->job->diags, "redraw rare characters as copies of others%s",
                  form->first_character ? ", or start at a lower number" : "");
        return false;
    }
    return true;
}
