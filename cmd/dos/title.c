/* The first screen: the project's title, if it has one. */
#include "player.h"

static _Noreturn void refuse(void) {
    pack_check();
    pack_refuse("its title is not one that this program shows");
}

/* Every band but the last has as many rows as the first. */
static struct area title_area(const struct ledge_asset *title, unsigned planes) {
    const unsigned group = art_format == LEDGE_DOS_EGA ? 8 : planes;
    struct ledge_part first;
    struct ledge_part last;
    ledge_load_entry(&loader, title->first_part + 1, &first);
    ledge_load_entry(&loader, title->first_part + title->part_count - 1, &last);
    const uint32_t height =
        (uint32_t)(first.height * (title->part_count - 2) + last.height) / planes;
    if (loader.fault || first.width > WIDTH / group || height > HEIGHT) {
        refuse();
    }
    const int width = (int)(first.width * group);
    return (struct area){(WIDTH - width) / 2, (HEIGHT - (int)height) / 2, width, (int)height};
}

static void read_line(const struct ledge_opened *band, unsigned planes, uint32_t row,
                      uint8_t *pixels, size_t width) {
    const size_t pitch = band->part.width;
    uint8_t stored[WIDTH];
    if (pitch * planes > sizeof stored) {
        refuse();
    }
    for (size_t plane = 0; plane < planes; plane++) {
        ledge_load_bytes(&loader, band, (plane * (band->part.height / planes) + row) * pitch,
                         stored + plane * pitch, pitch);
    }
    for (size_t x = 0; x < width; x++) {
        pixels[x] = art_pixel(stored, width, x);
    }
}

static void draw_title(const struct ledge_asset *title) {
    const unsigned planes = art_format == LEDGE_DOS_LINEAR ? 1 : 4;
    const struct area area = title_area(title, planes);
    int y = area.y;
    art_load_palette((uint32_t)title->first_part);
    screen_clear();
    for (uint32_t part = 1; part < title->part_count; part++) {
        struct ledge_opened band;
        loader.scratch = 0;
        ledge_load_rows(&loader, title->first_part + part, NULL, &band);
        for (uint32_t row = 0; row < band.part.height / planes && y < HEIGHT; row++) {
            uint8_t pixels[WIDTH];
            read_line(&band, planes, row, pixels, (size_t)area.width);
            screen_put_line(area.x, y++, pixels, area.width);
        }
    }
    pack_check();
    video_rest();
    screen_flip(session.options.paced);
}

void show_title(void) {
    struct ledge_asset title;
    if (!ledge_load_asset(&loader, LEDGE_ASSET_PICTURE, LEDGE_IS_TITLE, LEDGE_ANY_LINK, &title)) {
        pack_check();
        return;
    }
    draw_title(&title);
    while (!session.is_over && !(session.pressed & ONWARD_BUTTONS)) {
        session_read_pad();
        session_end_tick(NULL);
        session.is_over = session.is_over || input_command() == COMMAND_QUIT;
    }
}
