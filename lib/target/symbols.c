#include "target/symbols.h"

#include "base/text.h"

#include <string.h>

/* Leaves room for prefix and suffix within the 64 characters that cc65 tells apart. */
enum { LONGEST_SLUG = 28 };

const char *const directory_arrays[DIRECTORY_ARRAYS] = {
    "game_parts_lo",       "game_parts_hi",        "game_parts_codec",    "game_parts_width_lo",
    "game_parts_width_hi", "game_parts_height_lo", "game_parts_height_hi"};

struct namer namer_new(struct arena *arena) {
    return (struct namer){arena, .taken = {.arena = arena}};
}

static const char *unique(struct namer *namer, const char *wanted) {
    const uint32_t first = intern_add_text(&namer->taken, wanted);
    const char *name = wanted;
    for (uint32_t number = first; number < namer->next_suffix.count;) {
        name = text_format(namer->arena, "%s_%u", wanted, namer->next_suffix.items[first]++);
        number = intern_add_text(&namer->taken, name);
    }
    VEC_PUSH(namer->arena, namer->next_suffix, 2);
    return name;
}

const char *namer_slug(struct namer *namer, const char *text) {
    struct buffer slug = {.arena = namer->arena};
    bool gap = false;
    for (text = text_lower(namer->arena, text); *text && slug.size < LONGEST_SLUG; text++) {
        const bool plain = (*text >= 'a' && *text <= 'z') || (*text >= '0' && *text <= '9');
        if (plain) {
            buffer_puts(&slug, gap && slug.size ? "_" : "");
            buffer_append(&slug, text, 1);
        }
        gap = !plain;
    }
    return unique(namer, slug.size ? buffer_text(&slug) : "unnamed");
}

struct lister {
    const struct compilation *compilation;
    struct namer namer;
    struct symbols symbols;
};

/* Constants are upper case and labels lower, so the two never meet. */
static const char *symbol(struct lister *lister, const char *text, bool upper) {
    char *name = arena_copy(lister->namer.arena, text, strlen(text) + 1);
    for (char *c = name; *c; c++) {
        *c = (char)(*c == '.' ? '_' : upper && *c >= 'a' && *c <= 'z' ? *c - 'a' + 'A' : *c);
    }
    return unique(&lister->namer, name);
}

static void add_heading(struct lister *lister, const char *heading) {
    VEC_PUSH(lister->namer.arena, lister->symbols.constants, (struct constant){.heading = heading});
}

static void add_constant(struct lister *lister, const char *first, const char *second,
                         size_t value) {
    const char *name = text_format(lister->namer.arena, "game_%s_%s", first, second);
    VEC_PUSH(lister->namer.arena, lister->symbols.constants,
             (struct constant){NULL, symbol(lister, name, true), value});
}

static void add_names(struct lister *lister, const char *heading, const char *prefix,
                      struct names names) {
    struct namer slugs = namer_new(lister->namer.arena);
    add_heading(lister, heading);
    add_constant(lister, "count", prefix, names.count);
    for (size_t i = 0; i < names.count; i++) {
        add_constant(lister, prefix, namer_slug(&slugs, names.items[i]), i);
    }
}

static void add_level_sizes(struct lister *lister) {
    const struct compilation *compilation = lister->compilation;
    add_heading(lister, "Each level's cells across and down, and its objects");
    for (size_t i = 0; i < compilation->job.game->levels.count; i++) {
        const struct level *level = &compilation->job.game->levels.items[i];
        add_constant(lister, "width", compilation->level_slugs[i], level->width);
        add_constant(lister, "height", compilation->level_slugs[i], level->height);
        add_constant(lister, "object_count", compilation->level_slugs[i], level->objects.count);
    }
}

static void add_layouts(struct lister *lister) {
    const struct manifest *manifest = &lister->compilation->output->manifest;
    add_heading(lister, lister->compilation->limits->arrays
                            ? "Each table's arrays: how many, and the first of each field"
                            : "Each table's records: their size, and the offset of each field");
    for (size_t i = 0; i < manifest->layouts.count; i++) {
        const struct layout *layout = &manifest->layouts.items[i];
        /* Its one field is as wide as each level needs. */
        if (text_equal(layout->table, "y_order")) {
            continue;
        }
        add_constant(lister, layout->table, "row_bytes", layout_row_bytes(layout));
        for (size_t j = 0, bit = 0; j < layout->fields.count;
             bit += layout->fields.items[j++].bits) {
            add_constant(lister, layout->table, layout->fields.items[j].name, bit / 8);
        }
    }
}

static void add_label(struct lister *lister, size_t part, const char *suffix, size_t offset) {
    const char *name = text_format(lister->namer.arena, "game_%s%s",
                                   lister->compilation->parts.items[part].entry.name, suffix);
    VEC_PUSH(lister->namer.arena, lister->symbols.labels,
             (struct label){symbol(lister, name, false), part, offset});
}

static void add_labels(struct lister *lister, size_t index) {
    static const char *const halves[] = {"_lo", "_hi"};
    const struct manifest_part *part = &lister->compilation->parts.items[index].entry;
    add_label(lister, index, "", 0);
    if (part->layout == NO_INDEX || part->at.codec != LEDGE_CODEC_RAW) {
        return;
    }
    struct arena *arena = lister->namer.arena;
    const struct layout *layout =
        &lister->compilation->output->manifest.layouts.items[part->layout];
    for (size_t i = 0, array = 0; i < layout->fields.count; i++) {
        const size_t bytes = layout->fields.items[i].bits / 8;
        for (size_t byte = 0; byte < bytes; byte++, array++) {
            const char *which = bytes == 1   ? ""
                                : bytes == 2 ? halves[byte]
                                             : text_format(arena, "_%zu", byte);
            add_label(lister, index,
                      text_format(arena, "_%s%s", layout->fields.items[i].name, which),
                      array * part->at.width);
        }
    }
}

struct symbols symbols_of(const struct compilation *compilation) {
    const struct manifest *manifest = &compilation->output->manifest;
    struct lister lister = {compilation, .namer = namer_new(compilation->arena)};
    for (size_t i = 0; i < DIRECTORY_ARRAYS; i++) {
        unique(&lister.namer, directory_arrays[i]);
    }
    add_names(&lister, "Levels", "level", manifest->levels);
    add_level_sizes(&lister);
    add_names(&lister, "Tile types", "tile", manifest->tile_types);
    add_names(&lister, "Object types", "object", manifest->object_types);
    add_names(&lister, "Keys of properties", "key", manifest->properties);
    add_layouts(&lister);
    add_heading(&lister, "Parts");
    add_constant(&lister, "count", "part", compilation->parts.count);
    for (size_t i = 0; i < compilation->parts.count; i++) {
        add_constant(&lister, "part", compilation->parts.items[i].entry.name, i);
        if (!manifest->packed) {
            add_labels(&lister, i);
        }
    }
    return lister.symbols;
}

void write_constants(struct buffer *out, const struct symbols *symbols,
                     const struct constant_syntax *syntax) {
    for (size_t i = 0; i < symbols->constants.count; i++) {
        const struct constant *constant = &symbols->constants.items[i];
        if (constant->name) {
            buffer_printf(out, "%s%s%s%zu\n", syntax->before_name, constant->name,
                          syntax->before_value, constant->value);
        } else {
            buffer_printf(out, "\n%s%s%s\n", syntax->open_comment, constant->heading,
                          syntax->close_comment);
        }
    }
}

const char *label_name(const struct symbols *symbols, size_t index) {
    return index < DIRECTORY_ARRAYS ? directory_arrays[index]
                                    : symbols->labels.items[index - DIRECTORY_ARRAYS].name;
}
