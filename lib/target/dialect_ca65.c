#include "target/symbols.h"

enum { PATTERN_TABLE_BYTES = 4096, BY_COLUMNS_BIT = 0x80 };

struct bytes write_ca65_include(const struct compilation *compilation,
                                const struct symbols *symbols) {
    static const struct constant_syntax syntax = {"", " = ", "; ", ""};
    struct buffer out = {.arena = compilation->arena};
    buffer_puts(&out, "; " SIGNATURE "; ledge-nes(5) explains the files.\n"
                      ".ifndef LEDGE_GAME_INC\nLEDGE_GAME_INC = 1\n");
    write_constants(&out, symbols, &syntax);
    buffer_puts(&out, "\n; Data, from game.s\n");
    for (size_t i = 0; i < DIRECTORY_ARRAYS + symbols->labels.count; i++) {
        buffer_printf(&out, ".global %s\n", label_name(symbols, i));
    }
    buffer_puts(&out, "\n.endif\n");
    return buffer_bytes(&out);
}

static void write_part(struct buffer *out, const struct compilation *compilation,
                       const struct label *label) {
    const struct manifest_part *part = &compilation->parts.items[label->part].entry;
    const bool characters = compilation->parts.items[label->part].is_pictures;
    buffer_printf(out, "\n.segment \"%s\"\n%s:\n", characters ? "CHARS" : "RODATA", label->name);
    if (part->file != NO_INDEX) {
        buffer_printf(out, "    .incbin \"%s\"\n",
                      compilation->output->files.items[part->file].name);
    }
    if (characters && part->at.size < PATTERN_TABLE_BYTES) {
        buffer_printf(out, "    .res %lu\n", PATTERN_TABLE_BYTES - part->at.size);
    }
}

static void write_directory(struct buffer *out, const struct compilation *compilation,
                            const char *const *part_labels) {
    buffer_puts(out, "\n.segment \"RODATA\"\n");
    for (size_t array = 0; array < DIRECTORY_ARRAYS; array++) {
        buffer_printf(out, "%s:\n", directory_arrays[array]);
        for (size_t i = 0; i < compilation->parts.count; i++) {
            const struct ledge_part *at = &compilation->parts.items[i].entry.at;
            const uint64_t numbers[] = {at->codec | (at->by_columns ? BY_COLUMNS_BIT : 0U),
                                        at->width, at->width >> 8, at->height, at->height >> 8};
            if (array < 2) {
                buffer_printf(out, "    .byte %c%s\n", "<>"[array], part_labels[i]);
            } else {
                buffer_printf(out, "    .byte %u\n", (uint8_t)numbers[array - 2]);
            }
        }
    }
}

struct bytes write_ca65_data(const struct compilation *compilation, const struct symbols *symbols) {
    struct buffer out = {.arena = compilation->arena};
    const char **part_labels = NEW(compilation->arena, const char *, compilation->parts.count);
    buffer_puts(&out, "; " SIGNATURE ". Assemble it, and link it with your game.\n"
                      ".include \"game.inc\"\n");
    for (size_t i = 0; i < symbols->labels.count; i++) {
        const struct label *label = &symbols->labels.items[i];
        if (part_labels[label->part]) {
            buffer_printf(&out, "%s := %s + %zu\n", label->name, part_labels[label->part],
                          label->offset);
        } else {
            part_labels[label->part] = label->name;
            write_part(&out, compilation, label);
        }
    }
    write_directory(&out, compilation, part_labels);
    buffer_puts(&out, "\n; The same under the names that cc65's C uses\n");
    for (size_t i = 0; i < DIRECTORY_ARRAYS + symbols->labels.count; i++) {
        buffer_printf(&out, ".export _%s := %s\n", label_name(symbols, i), label_name(symbols, i));
    }
    return buffer_bytes(&out);
}
