#include "target/symbols.h"

#include "base/text.h"

enum { NO_KEY = 0xFFFF };

static void write_engine_keys(struct buffer *out, struct names keys) {
    static const char *const wanted[] = {LEDGE_KEY_NAMES};
    buffer_puts(out, "\n/* The key of each property that the reference engine reads */\n"
                     "#define GAME_ENGINE_KEYS {");
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        size_t key = 0;
        while (key < keys.count && !text_equal(keys.items[key], wanted[i])) {
            key++;
        }
        buffer_printf(out, "%s0x%04zX", i ? ", " : "", key < keys.count ? key : NO_KEY);
    }
    buffer_puts(out, "}\n");
}

/* An initialiser for an array of ledge_decoder, by codec, that links only what the build uses. */
static void write_decoders(struct buffer *out, const struct compilation *compilation) {
    buffer_puts(out, "\n/* The decoder for each codec; deflate is zlib's uncompress */\n"
                     "#define GAME_DECODERS {");
    for (uint32_t id = 0; codec_with_id(id); id++) {
        const struct codec *codec = codec_with_id(id);
        const bool ours = parts_use(compilation->parts, codec) && !codec->needs_zlib;
        buffer_printf(out, "%s%s%s", id ? ", " : "", ours ? "ledge_unpack_" : "0",
                      ours ? codec->name : "");
    }
    buffer_puts(out, "}\n");
}

static void write_externs(struct buffer *out, const struct symbols *symbols) {
    buffer_puts(out, "\n/* Data, from game.s */\n");
    for (size_t i = 0; i < DIRECTORY_ARRAYS + symbols->labels.count; i++) {
        buffer_printf(out, "extern const unsigned char %s[];\n", label_name(symbols, i));
    }
}

struct bytes write_c_header(const struct compilation *compilation, const struct symbols *symbols) {
    static const struct constant_syntax syntax = {"#define ", " ", "/* ", " */"};
    struct buffer out = {.arena = compilation->arena};
    buffer_puts(&out, "/* " SIGNATURE "; ledge-tables(5) explains the tables. */\n"
                      "#ifndef LEDGE_GAME_H\n#define LEDGE_GAME_H\n");
    write_constants(&out, symbols, &syntax);
    if (compilation->output->manifest.packed) {
        write_decoders(&out, compilation);
        write_engine_keys(&out, compilation->output->manifest.properties);
    } else {
        write_externs(&out, symbols);
    }
    buffer_puts(&out, "\n#endif\n");
    return buffer_bytes(&out);
}
