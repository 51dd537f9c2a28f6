/* Draws levels with their findings marked. Each level is at the left edge, with its name and a
 * numbered list beneath it, so that a single level's pixels keep their coordinates. */
#include "report/findings.h"

#include "base/text.h"
#include "report/marks.h"

#include <string.h>

enum { ZOOM = 2, LINE = (LETTER_HEIGHT + 1) * ZOOM, MOST_LISTED = 40, NARROWEST = 256 };
enum { NUMBER_WIDTH = LETTER_WIDTH * ZOOM * 3, LONGEST_LINE = 200 };

#define PAGE 0xFF20242CU

struct panel {
    const struct level *level;
    VEC(const struct diag *) findings;
    int64_t top;
};

static uint32_t color_of(enum severity severity) {
    return severity == SEVERITY_ERROR     ? 0xFFE0102CU
           : severity == SEVERITY_WARNING ? 0xFFD86000U
                                          : 0xFF1070D0U;
}

static int64_t level_height(const struct level *level) {
    return (int64_t)level->height * level->cell;
}

static int64_t panel_height(const struct panel *panel) {
    return level_height(panel->level) +
           (2 + (int64_t)MIN(panel->findings.count, MOST_LISTED + 1)) * LINE;
}

static int64_t panel_width(const struct panel *panel) {
    int64_t width = MAX((int64_t)panel->level->width * panel->level->cell, NARROWEST);
    for (size_t i = 0; i < MIN(panel->findings.count, MOST_LISTED); i++) {
        const struct diag *diag = panel->findings.items[i];
        const size_t letters = MIN(strlen(diag->rule) + strlen(diag->message) + 3, LONGEST_LINE);
        width = MAX(width, NUMBER_WIDTH + (int64_t)letters * LETTER_WIDTH * ZOOM);
    }
    return width;
}

static void draw_mark(struct image *image, const struct level *level, struct area area,
                      const char *number, uint32_t color) {
    /* What is off the map is shown at the nearest edge. */
    area.x = MAX(MIN(area.x, (int64_t)level->width * level->cell - 8), 8 - area.width);
    area.y = MAX(MIN(area.y, level_height(level) - 8), 8 - area.height);
    for (int64_t ring = 0; ring < 3; ring++) {
        draw_outline(image,
                     (struct area){area.x - ring, area.y - ring, area.width + ring * 2,
                                   area.height + ring * 2},
                     ring < 2 ? color : UINT32_MAX);
    }
    const int64_t above = area.y - 2 - (int64_t)LETTER_HEIGHT * ZOOM;
    draw_label(image, MAX(area.x - 2, 0), above >= 0 ? above : area.y + area.height + 2, number,
               ZOOM, color);
}

static void draw_object(struct image *image, const struct game *game, const struct object *object) {
    const uint32_t shape = level_shape_of(game, object);
    if (!shape) {
        const struct area box = {object->x, object->y, MAX(object->width, 2),
                                 MAX(object->height, 2)};
        draw_outline(image, (struct area){box.x + 1, box.y + 1, box.width, box.height},
                     0x80000000U);
        draw_outline(image, box, 0xC0FFFFFFU);
        return;
    }
    const struct frame *frame = game_frame(game, game_shape(game, shape).steps[0].frame);
    const int64_t left = (int64_t)object->x + object->width / 2 + frame->left;
    const int64_t top = (int64_t)object->y + object->height + frame->top;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++) {
        const size_t x = object->flips & FLIP_HORIZONTAL ? frame->width - 1 - i % frame->width
                                                         : i % frame->width;
        draw_picture(image, left + (int64_t)x, top + (int64_t)(i / frame->width), &frame->pixels[i],
                     1);
    }
}

static void draw_level(struct image *image, const struct game *game, const struct level *level) {
    const int64_t size = level->cell;
    draw_fill(image, (struct area){0, 0, level->width * size, level_height(level)},
              level->backdrop ? level->backdrop : 0xFF707884U);
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        draw_picture(image, (int64_t)(i % level->width) * size, (int64_t)(i / level->width) * size,
                     game_picture(game, game_metatile(game, level->cells[i])->picture),
                     level->cell);
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        draw_object(image, game, &level->objects.items[i]);
    }
}

static void draw_panel(struct arena *arena, struct image *page, const struct game *game,
                       const struct panel *panel) {
    const struct level *level = panel->level;
    struct image image = {page->width, (uint32_t)level_height(level),
                          page->pixels + panel->top * page->width};
    draw_level(&image, game, level);
    int64_t y = panel->top + level_height(level) + ZOOM;
    draw_label(page, 0, y,
               text_format(arena, "%s: %zu finding%s", level->name, panel->findings.count,
                           text_plural(panel->findings.count)),
               ZOOM, PAGE);
    for (size_t i = 0; i < panel->findings.count; i++) {
        const struct diag *diag = panel->findings.items[i];
        const char *number = text_format(arena, "%zu", i + 1);
        for (size_t j = 0; j <= diag->related.count; j++) {
            const struct place place = j ? diag->related.items[j - 1].place : diag->place;
            struct area area;
            if (place.file && text_equal(place.file, level->map->file) &&
                area_of_place(level, place, &area)) {
                draw_mark(&image, level, area, number, color_of(diag->severity));
            }
        }
        y += LINE;
        if (i < MOST_LISTED) {
            draw_label(page, 0, y, number, ZOOM, color_of(diag->severity));
            draw_label(page, NUMBER_WIDTH, y,
                       text_format(arena, "%s: %s", diag->rule, diag->message), ZOOM, PAGE);
        } else if (i == MOST_LISTED) {
            draw_label(page, 0, y, "and more, as the text output lists", ZOOM, PAGE);
        }
    }
}

static bool concerns(const struct diag *diag, const struct level *level) {
    for (size_t i = 0; i <= diag->related.count; i++) {
        const char *file = i ? diag->related.items[i - 1].place.file : diag->place.file;
        if (diag->severity != SEVERITY_OFF && file && text_equal(file, level->map->file)) {
            return true;
        }
    }
    return false;
}

struct image findings_picture(struct arena *arena, const struct diags *diags,
                              const struct game *game) {
    struct panel *panels = NEW(arena, struct panel, game->levels.count);
    bool any = false;
    for (size_t i = 0; i < game->levels.count; i++) {
        panels[i].level = &game->levels.items[i];
        for (size_t j = 0; j < diags->list.count; j++) {
            if (concerns(&diags->list.items[j], panels[i].level)) {
                VEC_PUSH(arena, panels[i].findings, &diags->list.items[j]);
                any = true;
            }
        }
    }
    int64_t width = 0;
    int64_t height = 0;
    for (size_t i = 0; i < game->levels.count; i++) {
        const int64_t own_width = MAX(width, panel_width(&panels[i]));
        const bool fits = own_width * (height + panel_height(&panels[i])) <= MOST_PIXELS;
        panels[i].top = fits && (panels[i].findings.count || !any) ? height : -1;
        height += panels[i].top < 0 ? 0 : panel_height(&panels[i]);
        width = panels[i].top < 0 ? width : own_width;
    }
    if (!height) {
        return (struct image){0};
    }
    struct image page = image_new(arena, (uint32_t)width, (uint32_t)height);
    draw_fill(&page, (struct area){0, 0, width, height}, PAGE);
    for (size_t i = 0; i < game->levels.count; i++) {
        if (panels[i].top >= 0) {
            draw_panel(arena, &page, game, &panels[i]);
        }
    }
    return page;
}
