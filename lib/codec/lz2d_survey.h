/* The decoder's tables depend on the cells and not on the tokens, so every guess that it will make
 * is known before any token is chosen. */
#ifndef LEDGE_CODEC_LZ2D_SURVEY_H
#define LEDGE_CODEC_LZ2D_SURVEY_H

#include "codec/codec.h"

/* The decoder's state between tokens. */
struct lz2d_model {
    uint8_t under[256], after[256];
    uint8_t left, top;
};

/* Positions count from the start of the survey. */
struct lz2d_cell {
    uint8_t value, top;
    uint8_t above, under, after;   /* the guesses */
    uint32_t above_end, under_end; /* where those two first go wrong */
    uint32_t edges, last_edge;     /* the count and the last of the edges up to this cell */
};

/* Its `top` is the least above which the cells first appear in order, so that each can be new. */
struct lz2d_model lz2d_first_model(struct grid grid);
/* Takes `model` over the `size` cells from `start`, and fills as many of `cells`. */
void lz2d_survey(struct grid grid, size_t start, uint32_t size, struct lz2d_model *model,
                 struct lz2d_cell *cells);

#endif
