#include "target/symbols.h"

struct bytes write_nasm_include(const struct compilation *compilation,
                                const struct symbols *symbols) {
    static const struct constant_syntax syntax = {"", " equ ", "; ", ""};
    struct buffer out = {.arena = compilation->arena};
    buffer_puts(&out, "; " SIGNATURE "; ledge-tables(5) explains the tables.\n"
                      "%ifndef LEDGE_GAME_INC\n%define LEDGE_GAME_INC\n");
    write_constants(&out, symbols, &syntax);
    buffer_puts(&out, "\n%endif\n");
    return buffer_bytes(&out);
}
