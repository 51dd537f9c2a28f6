/* How full each thing is that has a limit: a card of gauges for each subject. */
#include "report/page.h"

#include "art/nes.h"
#include "art/nes_cover.h"
#include "base/text.h"
#include "report/savings.h"
#include "target/target.h"

enum { NEARLY_FULL_PERCENT = 90, MOST_LEVELS_NAMED = 3 };

static void open_card(struct buffer *out, const char *heading) {
    buffer_printf(out, "<div class=\"card\" tabindex=\"0\"><h3>%s</h3>\n",
                  page_text(out->arena, heading));
}

static void close_card(struct buffer *out) {
    buffer_puts(out, "</div>\n");
}

/* With a limit of 0 there is only the figure. */
static void put_gauge(struct buffer *out, const char *name, uint64_t used, uint64_t limit) {
    struct arena *arena = out->arena;
    const bool over = limit && used > limit;
    /* To use all four palettes is no cause for worry. */
    const bool nearly = limit > NES_PALETTES && used * 100 > limit * NEARLY_FULL_PERCENT;
    buffer_printf(out, "<p class=\"gauge%s\"><bdi>%s</bdi> <span>%s",
                  over     ? " error"
                  : nearly ? " warning"
                           : "",
                  page_text(arena, name), text_grouped(arena, used));
    if (limit) {
        buffer_printf(out, " of %s, <b>%s %s</b></span><span><i style=\"width:%.1f%%\"></i>",
                      text_grouped(arena, limit),
                      text_grouped(arena, over ? used - limit : limit - used),
                      over ? "over" : "free", over ? 100 : 100.0 * (double)used / (double)limit);
    }
    buffer_puts(out, "</span></p>\n");
}

/* The sheet's first columns are a name, a limit and what is used. */
static void put_sheet_card(struct buffer *out, const struct sheet *sheet, const char *heading) {
    if (!sheet->rows.count) {
        return;
    }
    open_card(out, heading);
    for (size_t i = 0; i < sheet->rows.count; i++) {
        const struct figure *figures = sheet->rows.items[i].figures;
        put_gauge(out, figures[0].text, (uint64_t)figures[2].number, (uint64_t)figures[1].number);
    }
    close_card(out);
}

static void put_level_cards(struct buffer *out, const struct survey *survey) {
    const struct built_game *game = survey->game;
    if (manifest_holds(game->manifest, "cells", NULL)) {
        open_card(out, "Level RAM, in bytes");
        for (size_t i = 0; i < survey->levels.count; i++) {
            put_gauge(out, game->manifest->levels.items[i], packing_of_level(game, i).ram,
                      game->manifest->level_ram);
        }
        close_card(out);
    }
    if (!built_lacks(game, NEED_PLACES)) {
        open_card(out, "Object slots, on the worst screen");
        for (size_t i = 0; i < survey->levels.count; i++) {
            put_gauge(out, game->manifest->levels.items[i], survey->levels.items[i].run.crowd.slots,
                      (uint64_t)game->settings.slots);
        }
        close_card(out);
    }
}

/* With `palettes`, only the NES palettes whose bits are set. */
static void put_swatches(struct buffer *out, const struct built_art *art, uint32_t palettes) {
    buffer_printf(out, "<p class=\"swatches%s\">", palettes ? " fours" : "");
    for (size_t i = 0; i < art->color_count; i++) {
        const uint32_t rgb = art->colors[i] & ~PIXEL_OPAQUE;
        if (!palettes || palettes >> i / (NES_OWN_COLORS + 1) & 1) {
            buffer_printf(out, "<i style=\"background:#%06x\" title=\"%zu: #%06x\"></i>", rgb, i,
                          rgb);
        }
    }
    buffer_puts(out, "</p>\n");
}

static void put_nes_art(struct buffer *out, const char *owner, const struct built_art *art,
                        uint32_t palettes) {
    if (art->picture_count) {
        put_gauge(out, text_format(out->arena, "%s characters", owner), art->picture_count,
                  NES_CHARACTERS);
    }
    if (palettes) {
        put_gauge(out, text_format(out->arena, "%s palettes", owner),
                  (uint64_t)__builtin_popcount(palettes), NES_PALETTES);
        put_swatches(out, art, palettes);
    }
}

static void put_art(struct buffer *out, const struct built_game *game,
                    const struct built_set *set) {
    if (game->manifest->art == ART_CHR) {
        uint32_t background = 0;
        uint32_t sprites = 0;
        for (size_t i = 0; set->has_art && i < set->metatiles.count; i++) {
            background |= 1U << set->metatiles.items[i].attribute;
        }
        for (size_t i = 0; i < set->sprites.count; i++) {
            sprites |= 1U << set->sprites.items[i].attribute % NES_PALETTES;
        }
        put_nes_art(out, "background", &set->art, background);
        put_nes_art(out, "sprite", &set->sprite_art, sprites);
        return;
    }
    put_gauge(out, "pictures", set->pictures_used, 0);
    if (set->art.color_count) {
        put_gauge(out, "palette colours", set->art.color_count, VGA_COLORS);
        put_swatches(out, &set->art, 0);
    }
}

static const char *heading_of_set(struct arena *arena, const struct survey *survey, size_t set) {
    struct buffer text = {.arena = arena};
    buffer_printf(&text, "Set %zu", set);
    size_t count = 0;
    for (size_t i = 0; i < survey->levels.count; i++) {
        const struct built_level *level = survey->levels.items[i].level;
        if (level->set == &survey->game->sets.items[set] && count++ < MOST_LEVELS_NAMED) {
            buffer_printf(&text, "%s %s", count > 1 ? "," : ":", level->name);
        }
    }
    if (count > MOST_LEVELS_NAMED) {
        buffer_printf(&text, " and %zu more", count - MOST_LEVELS_NAMED);
    }
    return buffer_text(&text);
}

void page_put_budgets(struct buffer *out, const struct survey *survey,
                      const struct report *report) {
    const struct built_game *game = survey->game;
    const struct target *target = target_named(report->target);
    put_sheet_card(out, report_sheet(report, "banks"), "ROM banks, in bytes");
    put_sheet_card(out, report_sheet(report, "budgets"), "The project's budgets, in bytes");
    put_level_cards(out, survey);
    const bool has_metatiles = manifest_holds(game->manifest, "metatiles", NULL);
    const bool has_art = manifest_holds(game->manifest, "art", NULL);
    for (size_t i = 0; (has_metatiles || has_art) && i < game->sets.count; i++) {
        open_card(out, heading_of_set(out->arena, survey, i));
        if (has_metatiles) {
            put_gauge(out, "metatiles", game->sets.items[i].metatiles.count,
                      target ? target->limits->metatiles : 0);
        }
        if (has_art) {
            put_art(out, game, &game->sets.items[i]);
        }
        close_card(out);
    }
}
