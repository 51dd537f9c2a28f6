/* Seeded grids for the codecs' tests. */
#ifndef LEDGE_TESTS_CODEC_SAMPLES_H
#define LEDGE_TESTS_CODEC_SAMPLES_H

#include "codec/codec.h"

enum texture {
    TEXTURE_BLANK,
    TEXTURE_EQUAL,
    TEXTURE_RANDOM,
    TEXTURE_FEW, /* random, of three values */
    TEXTURE_PERIODIC,
    TEXTURE_COUNTING,
    TEXTURE_RUNS,
    TEXTURE_LEVEL, /* sky, ground and repeated objects */
    TEXTURES,
};

enum { SAMPLE_SHAPES = 14, SAMPLES = SAMPLE_SHAPES * TEXTURES };

struct grid sample_grid(enum texture texture, size_t width, size_t height, uint64_t seed);
/* Each texture in each of some awkward shapes, all small enough for a 6502. */
struct grid sample(int index);
/* The stream of a codec that must be able to hold the grid. */
struct bytes sample_stream(const struct codec *codec, struct grid grid);
/* A copy with a few bits flipped, and now and then cut short. */
struct bytes sample_damaged(struct bytes stream, uint64_t *seed);

#endif
