/* What the player is told of each level, and what it cannot hold. */
#include "rom/linker.h"

#include "base/path.h"
#include "base/text.h"
#include "format/engine6502.h"

#include <string.h>

enum { NO_OBJECT_BYTE = 0xFF, LEVEL_RECORD_BYTES = 37 };

void rom_check_view(const struct linker *linker) {
    const struct ledge_settings *settings = &linker->game->settings;
    if (settings->view_width != ROM_SCREEN_WIDTH || settings->view_height < ROM_CLEAN_LINES ||
        settings->view_height > ROM_SCREEN_HEIGHT) {
        diag_error(linker->diags, linker->place, "engine-limit",
                   "the view is %dx%d pixels, and the NES player shows %d across by %d to %d down",
                   settings->view_width, settings->view_height, ROM_SCREEN_WIDTH, ROM_CLEAN_LINES,
                   ROM_SCREEN_HEIGHT);
        diag_hint(linker->diags, "leave \"view_width\" and \"view_height\" out of \"engine\"");
    }
}

/* Cells that do not pack may come out a few bytes longer than a bank, and then go in as they are.
 */
static void find_cells(const struct linker *linker, size_t index, struct rom_level *level) {
    const struct built_game *game = linker->game;
    const size_t chunk = view_index(&game->levels, index, "first_chunk", game->chunks.rows);
    const size_t part = view_index(&game->chunks, chunk, "part", game->manifest->parts.count);
    level->cells = game->manifest->parts.items[part].at;
    level->stream = build_stream(game->build, part);
    if (level->stream.size > ROM_BANK) {
        level->stream = build_unpack(game->build, part);
        level->cells.codec = LEDGE_CODEC_RAW;
        level->cells.by_columns = false;
    }
}

static const char *fault_of(const struct linker *linker, const struct rom_level *level) {
    const size_t cells = (size_t)level->built->width * level->built->height;
    if (cells > linker->player.level_ram) {
        return text_format(linker->arena, "it has %s cells, and the player has RAM for %s",
                           text_grouped(linker->arena, cells),
                           text_grouped(linker->arena, linker->player.level_ram));
    }
    return engine6502_fault(linker->arena, level->engine);
}

void rom_open_level(const struct linker *linker, size_t index, struct rom_level *level) {
    const char *why_not = "it is damaged";
    level->place = linker->source ? place_of_file(linker->source->levels.items[index].map->file)
                                  : linker->place;
    level->built = built_level_read(linker->game, index);
    level->engine = level->built ? engine_load(linker->game, level->built, &why_not) : NULL;
    why_not = level->engine ? fault_of(linker, level) : why_not;
    if (why_not) {
        diag_error(linker->diags, level->place, "engine-limit",
                   "the level cannot be played on nes: %s", why_not);
        diag_hint(linker->diags, "split it, or build without --playable for an engine of your own");
        return;
    }
    level->set = &linker->sets[level->built->set - linker->game->sets.items];
    level->shapes = NEW(linker->arena, uint16_t, level->built->objects.count);
    find_cells(linker, index, level);
}

static size_t first_unused_character(const struct built_level *level) {
    bool used[NES_CHARACTERS + 1] = {0};
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        const struct built_metatile *metatiles = level->set->metatiles.items;
        const struct built_metatile *placed = &metatiles[level->cells[i]];
        for (size_t corner = 0; corner < BUILT_QUARTERS; corner++) {
            used[(uint8_t)placed->characters[corner]] = true;
            used[(uint8_t)metatiles[placed->taken].characters[corner]] = true;
        }
    }
    size_t unused = 0;
    while (used[unused]) {
        unused++;
    }
    return unused;
}

/* A level smaller than the screen needs an empty character for the rest. If its set has none, it
 * gets a copy of the set's in which one that it does not use is emptied. */
static uint8_t find_blank(const struct linker *linker, const struct rom_level *level,
                          uint8_t *characters) {
    static const uint8_t empty[NES_CHARACTER_BYTES];
    const struct built_level *built = level->built;
    if (built->width * ENGINE_CELL >= ROM_SCREEN_WIDTH &&
        built->height * ENGINE_CELL >= ROM_SCREEN_HEIGHT) {
        return 0;
    }
    for (size_t i = 0; i < NES_CHARACTERS; i++) {
        if (!memcmp(characters + i * sizeof empty, empty, sizeof empty)) {
            return (uint8_t)i;
        }
    }
    const size_t unused = first_unused_character(built);
    if (unused == NES_CHARACTERS) {
        diag_error(linker->diags, level->place, "engine-limit",
                   "its %ux%u cells do not fill the screen, and use all %d characters, which "
                   "leaves none for the rest",
                   built->width, built->height, NES_CHARACTERS);
        diag_hint(linker->diags, "make it at least 16x15 cells, or use one character fewer");
        return 0;
    }
    memcpy(characters + unused * sizeof empty, empty, sizeof empty);
    return (uint8_t)unused;
}

void rom_add_characters(struct linker *linker, struct rom_level *level) {
    uint8_t tables[2 * ROM_PATTERN_TABLE] = {0};
    const struct bytes background = level->built->set->art.bytes;
    memcpy(tables, background.data, MIN(background.size, ROM_PATTERN_TABLE));
    memcpy(tables + ROM_PATTERN_TABLE, level->set->sprites.characters, ROM_PATTERN_TABLE);
    level->blank = find_blank(linker, level, tables);
    for (size_t i = 0; i < COUNT_OF(level->pages); i++) {
        level->pages[i] =
            (uint8_t)(2 * intern_add(&linker->pages, tables + i * ROM_PAGE, ROM_PAGE));
    }
}

/* The level of this name, or of this map's; `otherwise` if there is none. */
static size_t level_named(const struct linker *linker, const char *name, size_t otherwise) {
    const char *names[] = {name, path_stem(linker->arena, name)};
    for (size_t i = 0; i < COUNT_OF(names) * linker->level_count; i++) {
        if (text_equal(linker->levels[i % linker->level_count].built->name,
                       names[i / linker->level_count])) {
            return i % linker->level_count;
        }
    }
    return otherwise;
}

static void add_exits(const struct linker *linker, const struct rom_level *level,
                      struct buffer *out) {
    const size_t in_order = (size_t)(level - linker->levels + 1) % linker->level_count;
    const uint32_t key = level->engine->level.properties.known[LEDGE_KEY_NEXT];
    for (size_t row = 0; row < level->built->objects.count; row++) {
        const struct built_properties properties =
            linker->game->variants.items[level->built->objects.items[row].variant].properties;
        for (size_t i = 0; i < properties.count; i++) {
            if (properties.items[i].key == key && properties.items[i].kind == LEDGE_VALUE_STRING) {
                buffer_byte(out, (uint8_t)row);
                buffer_byte(out, (uint8_t)level_named(linker, properties.items[i].text, in_order));
            }
        }
    }
    buffer_byte(out, NO_OBJECT_BYTE);
    buffer_byte(out, (uint8_t)in_order);
}

static bool has_cover(const struct built_game *game, const struct built_level *level) {
    const struct built_metatile *metatiles = level->set->metatiles.items;
    bool any = false;
    for (size_t i = 0; !any && i < (size_t)level->width * level->height; i++) {
        const struct built_metatile *placed = &metatiles[level->cells[i]];
        any = game->tile_types.items[placed->type].behavior == LEDGE_TILE_BEHIND ||
              game->tile_types.items[metatiles[placed->taken].type].behavior == LEDGE_TILE_BEHIND;
    }
    return any;
}

static void add_words(struct buffer *out, const size_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        buffer_little_endian(out, words[i], 2);
    }
}

static void add_stream(struct buffer *out, const struct rom_level *level,
                       const struct bank_item *cells) {
    const size_t width = level->built->width;
    const size_t height = level->built->height;
    buffer_byte(out, (uint8_t)cells->bank);
    buffer_little_endian(out, ROM_LOW_WINDOW + cells->offset, 2);
    buffer_byte(out, (uint8_t)level->cells.codec);
    buffer_byte(out, (uint8_t)level->cells.by_columns);
    add_words(out, (const size_t[]){width, height, width * height}, 3);
}

/* The top bit, which a 6502 tests without a register. */
static void add_flag(struct buffer *out, bool flag) {
    buffer_byte(out, (uint8_t)(flag << 7));
}

static void add_looks(const struct linker *linker, const struct rom_level *level,
                      struct buffer *out) {
    const int view_height = linker->game->settings.view_height;
    buffer_byte(out, (uint8_t)level->set->bank_number);
    buffer_append(out, level->pages, sizeof level->pages);
    buffer_byte(out, level->blank);
    buffer_byte(out, (uint8_t)((view_height - ROM_CLEAN_LINES) / 2));
    add_flag(out, view_height < ROM_SCREEN_HEIGHT ||
                      level->built->height * ENGINE_CELL > ROM_SCREEN_HEIGHT);
    add_flag(out, has_cover(linker->game, level->built));
    add_flag(out, level->built->start < 0);
}

/* The record, the objects' shapes, the exits and the engine's block follow each other. */
struct bytes rom_level_tables(const struct linker *linker, const struct rom_level *level,
                              const struct bank_item *cells, uint16_t address) {
    const struct rom_set *set = level->set;
    const size_t objects = level->built->objects.count;
    const size_t shapes = address + (size_t)LEVEL_RECORD_BYTES;
    struct buffer rest = {.arena = linker->arena};
    for (size_t i = 0; i < 2 * objects; i++) {
        buffer_byte(&rest, (uint8_t)(level->shapes[i % objects] >> i / objects * 8));
    }
    add_exits(linker, level, &rest);
    const size_t addresses[] = {shapes + rest.size,
                                shapes + 2 * objects,
                                shapes,
                                shapes + objects,
                                set->type_shapes_at,
                                set->type_shapes_at + linker->game->object_types.count,
                                set->bridge_shapes_at,
                                set->palettes_at};
    const struct bytes block =
        engine6502_level_block(linker->arena, level->engine, (uint16_t)addresses[0]);
    struct buffer out = {.arena = linker->arena};
    add_stream(&out, level, cells);
    add_looks(linker, level, &out);
    add_words(&out, addresses, COUNT_OF(addresses));
    buffer_append(&out, rest.data, rest.size);
    buffer_append(&out, block.data, block.size);
    return buffer_bytes(&out);
}
