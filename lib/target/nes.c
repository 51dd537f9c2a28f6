#include "target/symbols.h"

#include "art/nes.h"
#include "base/embedded.h"
#include "base/text.h"

#include <string.h>

static enum art_format art_format(const struct project *project) {
    (void)project;
    return ART_CHR;
}

static struct nes_options options_of(struct arena *arena, const struct project *project) {
    struct nes_named_color *named = NEW(arena, struct nes_named_color, project->nes_colors.count);
    for (size_t i = 0; i < project->nes_colors.count; i++) {
        named[i] = (struct nes_named_color){project->nes_colors.items[i].rgb,
                                            project->nes_colors.items[i].color};
    }
    const char *name = project->nes_table_name;
    return (struct nes_options){name ? nes_table_named(name) : project->nes_table, named,
                                project->nes_colors.count};
}

static bool art_fits(struct arena *arena, const struct project *project,
                     const struct art_source *source) {
    const struct nes_options options = options_of(arena, project);
    return nes_art_fits(arena, source, &options);
}

static void convert_art(const struct compilation *compilation, const struct art_source *source,
                        struct set_art *art) {
    struct arena *arena = compilation->arena;
    const struct project *project = compilation->project;
    const struct nes_options options = options_of(arena, project);
    if (project->nes_table_name && !options.table) {
        diag_error(compilation->diags, place_of_file(project->file), "project",
                   "there is no colour table called \"%s\"", project->nes_table_name);
        diag_hint(compilation->diags, "give fceux, mesen, nesst or the path of a .pal file");
    }
    struct nes_art *nes = NEW(arena, struct nes_art, 1);
    if (!nes_art_convert(arena, compilation->diags, source, &options, nes)) {
        return;
    }
    art->palette = (struct grid){nes->palettes, 4, 4};
    art->color_table = nes->table;
    VEC_PUSH(
        arena, art->parts,
        (struct grid){nes->chr.data, NES_CHARACTER_BYTES, nes->chr.size / NES_CHARACTER_BYTES});
    for (size_t i = 0; i < source->count; i++) {
        for (size_t quarter = 0; quarter < QUARTERS; quarter++) {
            art->rows[i][quarter] = nes->pictures[i].characters[quarter];
        }
        art->rows[i][QUARTERS] = nes->pictures[i].palette;
    }
}

/* Adds one of the runtime's files, once, and those that it includes. */
static void add_assembly(struct compilation *compilation, struct intern *done, const char *name) {
    const struct bytes source = embedded_file(name);
    if (!source.data || !intern_first(done, name, strlen(name))) {
        return;
    }
    add_file(compilation, name, source);
    const char *directive = ".include \"";
    for (const char *at = strstr((const char *)source.data, directive); at;
         at = strstr(at, directive)) {
        at += strlen(directive);
        add_assembly(compilation, done, text_slice(compilation->arena, at, strcspn(at, "\"")));
    }
}

static void write(struct compilation *compilation) {
    struct arena *arena = compilation->arena;
    struct manifest *manifest = &compilation->output->manifest;
    for (size_t i = 0; i < compilation->parts.count; i++) {
        struct part *part = &compilation->parts.items[i];
        const char *name = part->entry.name;
        name = part->entry.kind == KIND_ART
                   ? text_format(arena, "%.*s.chr", (int)strcspn(name, "."), name)
                   : text_format(arena, "%s.bin", name);
        part->entry.file = part->stream.size ? add_file(compilation, name, part->stream) : NO_INDEX;
    }
    manifest->directory_bytes = compilation->parts.count * DIRECTORY_ARRAYS;
    const struct symbols symbols = symbols_of(compilation);
    add_file(compilation, "game.inc", write_ca65_include(compilation, &symbols));
    add_file(compilation, "game.s", write_ca65_data(compilation, &symbols));
    add_file(compilation, "game.h", write_c_header(compilation, &symbols));
    struct intern done = {.arena = arena};
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        const struct decoder_6502 *decoder = (*codec)->decoder_6502;
        if (decoder && decoder->source && parts_use(compilation->parts, *codec)) {
            add_assembly(compilation, &done, decoder->source);
            manifest->decoder_bytes += decoder->code_bytes;
        }
    }
}

const struct target target_nes = {
    .name = "nes",
    .limits = &nes_limits,
    .art_columns = "top_left top_right bottom_left bottom_right attribute",
    .art_format = art_format,
    .art_fits = art_fits,
    .convert_art = convert_art,
    .write = write,
};
