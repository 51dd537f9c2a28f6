/* The names and numbers that includes define, whatever their language. A user's text reaches
 * source code only through namer_slug. */
#ifndef LEDGE_TARGET_SYMBOLS_H
#define LEDGE_TARGET_SYMBOLS_H

#include "target/compilation.h"

struct namer {
    struct arena *arena;
    struct intern taken;
    VEC(uint32_t) next_suffix; /* for each name that is taken */
};

struct namer namer_new(struct arena *arena);
/* A short name of lower-case letters, digits and underscores that the namer has not given yet. */
const char *namer_slug(struct namer *namer, const char *text);

/* A heading if it has no name. */
struct constant {
    const char *heading, *name;
    size_t value;
};

/* An address in a part: its start, or one of its parallel arrays. */
struct label {
    const char *name;
    size_t part, offset;
};

struct symbols {
    VEC(struct constant) constants;
    VEC(struct label) labels; /* by part; none for a build whose parts are in a pack */
};

struct symbols symbols_of(const struct compilation *compilation);

struct constant_syntax {
    const char *before_name, *before_value, *open_comment, *close_comment;
};
void write_constants(struct buffer *out, const struct symbols *symbols,
                     const struct constant_syntax *syntax);

/* The dialects. */
struct bytes write_c_header(const struct compilation *compilation, const struct symbols *symbols);
struct bytes write_nasm_include(const struct compilation *compilation,
                                const struct symbols *symbols);
struct bytes write_ca65_include(const struct compilation *compilation,
                                const struct symbols *symbols);
struct bytes write_ca65_data(const struct compilation *compilation, const struct symbols *symbols);

/* The arrays, of a byte a part, that stand in for a pack's directory where there is none. */
enum { DIRECTORY_ARRAYS = 7 };
extern const char *const directory_arrays[DIRECTORY_ARRAYS];
/* Those arrays, and then the labels. */
const char *label_name(const struct symbols *symbols, size_t index);

#endif
