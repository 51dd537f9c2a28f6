/* A stream from which any one line can be fetched, with no more RAM than that line. */
#ifndef LEDGE_CODEC_STRIPS_H
#define LEDGE_CODEC_STRIPS_H

#include "codec/codec.h"

enum { STRIPS_WIDEST = 255, STRIPS_USUAL_CYCLES = 3000 };

/* The smallest stream whose every line takes at most `cycles` to fetch, or else the quickest.
 * False if the grid is empty or too wide, or the stream is past the reach of its index. */
bool strips_pack(struct arena *arena, struct grid grid, uint64_t cycles, struct bytes *stream);
/* The most that the 6502 reader takes for any of the `height` lines of a whole stream, wherever
 * the two are in memory. */
uint64_t strips_worst_cycles(struct bytes stream, size_t height);

#endif
