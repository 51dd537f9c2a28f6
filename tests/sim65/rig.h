/* Runs a decoder in sim65, in memory that is otherwise full of junk. */
#ifndef LEDGE_TESTS_SIM65_RIG_H
#define LEDGE_TESTS_SIM65_RIG_H

#include "codec/codec.h"

struct rig_job {
    const struct codec *codec;
    bool in_c; /* the C decoder as cc65 compiles it, and not the one in assembly */
    struct bytes stream;
    size_t width, height;
    uint8_t skew;        /* moves the stream and the cells within their pages */
    const char *scratch; /* a file that the rig may write */
};

struct rig_run {
    const char *fault; /* NULL if it ran, and wrote only to the cells and to its own RAM */
    const uint8_t *cells;
    bool whole;  /* what the C decoder returned */
    size_t read; /* how far an assembly decoder moved ledge_src */
    uint64_t cycles;
    uint32_t code_bytes, ram_bytes, zero_page_bytes;
};

struct rig_run rig_run(struct arena *arena, struct rig_job job);

#endif
