/* Two pages of cells, each a cell wider and taller than the screen, which slide through their
 * halves of video memory. Scrolling moves a page's start and draws only the cells that come in;
 * whatever is drawn on top marks its cells as stale, and they are drawn again two frames later. */
#include "player.h"

enum { HALF = 0x8000, MOST_ROWS = HEIGHT / 16 + 1, ALL_PLANES = 15 };
#define ALL_STALE UINT32_MAX

struct page {
    int start;       /* from the start of its half */
    int column, row; /* the cell at its top left */
    uint32_t stale[MOST_ROWS];
};

struct area screen;

static struct page pages[2];
static struct page *hidden = &pages[1];
static int cell, columns, rows;
/* Where the level's first pixel would be in video memory. */
static int origin;

/* Rounded down, also left of a map that is smaller than the screen. */
static int cell_of(int pixel) {
    return (pixel + WIDTH * cell) / cell - WIDTH;
}

void screen_forget(void) {
    cell = looks.cell;
    columns = cell_of(WIDTH + cell - 2) + 1;
    rows = cell_of(HEIGHT + cell - 2) + 1;
    for (size_t row = 0; row < MOST_ROWS; row++) {
        pages[0].stale[row] = pages[1].stale[row] = ALL_STALE;
    }
}

void screen_touch(int column, int row) {
    for (struct page *page = pages; page < pages + 2; page++) {
        if (row >= page->row && row < page->row + rows && column >= page->column &&
            column < page->column + columns) {
            page->stale[row - page->row] |= 1U << (column - page->column);
        }
    }
}

static uint32_t in_half(int offset) {
    return (uint32_t)(offset + (hidden == pages ? 0 : HALF));
}

static uint32_t shifted(uint32_t stale, int across) {
    stale |= ALL_STALE << columns;
    return across < 0 ? ~(~stale << -across) : ~(~stale >> across);
}

/* A page that comes to an end of its half is copied to the other end, and goes on from there. */
static void slide(int across, int down) {
    const int size = rows * cell * PITCH;
    const int step = down * cell * PITCH + across * cell / 4;
    const bool near = across > -columns && across < columns && down > -rows && down < rows;
    const struct page old = *hidden;
    for (int row = 0; row < rows; row++) {
        hidden->stale[row] = near && row + down >= 0 && row + down < rows
                                 ? shifted(old.stale[row + down], across)
                                 : ALL_STALE;
    }
    hidden->column += across;
    hidden->row += down;
    hidden->start += near ? step : 0;
    if (hidden->start < 0 || hidden->start > HALF - size) {
        hidden->start = step < 0 ? HALF - size : 0;
        video_move(in_half(hidden->start + MOST(-step, 0)), in_half(old.start + MOST(step, 0)),
                   (uint32_t)(size - MOST(step, -step)));
    }
}

static void draw_stale_row(int row) {
    const int map_row = hidden->row + row;
    const bool on_map = map_row >= 0 && map_row < LEVEL.cells.height;
    uint32_t to = in_half(hidden->start + row * cell * PITCH);
    uint32_t stale = hidden->stale[row] & ~(ALL_STALE << columns);
    for (int column = hidden->column; stale; stale >>= 1, column++, to += (uint32_t)cell / 4) {
        if (stale & 1) {
            draw_cell(to,
                      on_map && column >= 0 && column < LEVEL.cells.width
                          ? art_of_metatile(ledge_metatile_at(column, map_row))
                          : art.black_cell,
                      (uint32_t)cell);
        }
    }
    hidden->stale[row] = 0;
}

void screen_begin(int x, int y) {
    screen = (struct area){x, y, WIDTH, HEIGHT};
    slide(cell_of(x) - hidden->column, cell_of(y) - hidden->row);
    origin = ((int)in_half(hidden->start) - hidden->row * cell * PITCH) * 4 - hidden->column * cell;
    for (int row = 0; row < rows; row++) {
        draw_stale_row(row);
    }
}

static uint32_t pixel_at(int x, int y) {
    return (uint32_t)(origin + y * PITCH * 4 + x);
}

/* Cuts an area down to the screen, and marks its cells. False if nothing is left. */
static bool claim(struct area *area) {
    const int right = LEAST(area->x + area->width, screen.x + WIDTH);
    const int bottom = LEAST(area->y + area->height, screen.y + HEIGHT);
    area->x = MOST(area->x, screen.x);
    area->y = MOST(area->y, screen.y);
    area->width = right - area->x;
    area->height = bottom - area->y;
    if (area->width <= 0 || area->height <= 0) {
        return false;
    }
    const uint32_t marks =
        (2U << (cell_of(right - 1) - hidden->column)) - (1U << (cell_of(area->x) - hidden->column));
    for (int row = cell_of(area->y); row <= cell_of(bottom - 1); row++) {
        hidden->stale[row - hidden->row] |= marks;
    }
    return true;
}

/* A sprite that shows its whole width takes a quarter of the calls. */
static void stamp_planes(uint32_t to, uint32_t top, uint32_t rows_shown, bool mirrored) {
    for (uint32_t plane = 0; plane < 4; plane++, to++) {
        draw_plane(to / 4, top + (mirrored ? 3 - plane : plane) * (SPRITE * SPRITE / 4),
                   COLUMN(rows_shown, (uint32_t)mirrored, 1U << to % 4));
    }
}

void screen_stamp(uint16_t picture, int size, int x, int y, bool mirrored) {
    struct area area = {x, y, size, size};
    if (!claim(&area)) {
        return;
    }
    const uint32_t stride = (uint32_t)size / 4;
    const uint32_t plane_bytes = stride * (uint32_t)size;
    const uint32_t top = FAR(picture, (uint32_t)(area.y - y) * stride);
    const uint32_t shape = COLUMN((uint32_t)area.height, stride, 0);
    const uint32_t step = mirrored ? UINT32_MAX : 1;
    uint32_t from = (uint32_t)(mirrored ? x + size - 1 - area.x : area.x - x);
    uint32_t to = pixel_at(area.x, area.y);
    if (size == SPRITE && area.width == SPRITE) {
        stamp_planes(to, top, (uint32_t)area.height, mirrored);
        return;
    }
    for (const uint32_t end = to + (uint32_t)area.width; to != end; to++, from += step) {
        draw_column(to / 4, top + from % 4 * plane_bytes + from / 4,
                    shape | COLUMN(0, 0, 1) << to % 4);
    }
}

void screen_fill(struct area area, enum ink ink) {
    if (!claim(&area)) {
        return;
    }
    uint32_t at = pixel_at(area.x, area.y);
    for (uint32_t left = (uint32_t)area.width; left;) {
        const bool whole = at % 4 == 0 && left >= 4;
        const uint32_t pixels = whole ? left / 4 * 4 : LEAST(left, 4 - at % 4);
        const uint32_t planes = whole ? ALL_PLANES : ((1U << pixels) - 1) << at % 4;
        draw_block(at / 4, BLOCK((pixels + 3) / 4, (uint32_t)area.height),
                   INK(art.inks[ink], planes));
        at += pixels;
        left -= pixels;
    }
}

void screen_label(int x, int y, const char *text) {
    screen_fill((struct area){x - 1, y - 1, (int)text_length(text) * LETTER + 1, LETTER + 1},
                INK_BLACK);
    for (; *text; text++, x += LETTER) {
        const int letter = *text >= ' ' && *text <= '~' ? *text : '?';
        screen_stamp((uint16_t)(art.font + letter * LETTER * LETTER / PARAGRAPH), LETTER, x, y,
                     false);
    }
}

void screen_clear(void) {
    screen = (struct area){0, 0, WIDTH, HEIGHT};
    origin = (int)in_half(0) * 4;
    draw_block(in_half(0), BLOCK(PITCH, HEIGHT), INK(art.inks[INK_BLACK], ALL_PLANES));
}

void screen_put_line(int x, int y, const uint8_t *pixels, int width) {
    for (int first = 0; first < 4; first++) {
        const uint32_t to = pixel_at(x + first, y);
        uint8_t plane[WIDTH / 4];
        size_t count = 0;
        for (int at = first; at < width; at += 4) {
            plane[count++] = pixels[at];
        }
        video_set(PORT_SEQUENCER, SEQUENCER_PLANES, 1U << to % 4);
        far_copy(FAR(VIDEO_SEGMENT, to / 4), FAR_OF(plane), count);
    }
}

unsigned screen_hold(bool paced) {
    return video_show(pixel_at(screen.x, screen.y), paced);
}

unsigned screen_flip(bool paced) {
    hidden = &pages[hidden == pages];
    return screen_hold(paced);
}
