/* The cycles that ledge_lz2d6502.s takes, counted from its source while the C decoder walks the
 * stream. */
#include "codec/lz2d.h"

enum {
    START_AND_END = 5730,
    BIT = 20,
    BYTE = 34,
    PAGE_OF_CELLS = 19,
};

/* Beside the reading of its bits. */
static uint64_t number_cycles(uint32_t number, uint32_t shape) {
    return shape ? 28 + 14 * shape + 6 * (lz2d_number_size(number, shape) - shape) : 26;
}

static uint64_t kind_cycles(struct lz2d_bits code) {
    return 41 + 19 * code.size + 7 * (uint32_t)__builtin_popcount(code.value);
}

static uint64_t first_cell_cycles(const struct ledge_lz2d *state) {
    static const uint8_t dispatch[LZ2D_KINDS] = {11, 21, 19, 20, 20, 28, 33, 33};
    uint64_t cycles = dispatch[state->kind];
    if (state->kind == LEDGE_LZ2D_LITERAL) {
        struct lz2d_bits literal = lz2d_literal(state->left, state->top);
        cycles += 10 * literal.size + (literal.value > 255 ? 2 : 8);
    } else if (state->kind >= LEDGE_LZ2D_COPY) {
        cycles += number_cycles((uint32_t)state->distance - 1, state->distance_shape);
    }
    return cycles;
}

/* Of 256 reads at this distance behind the cells, how many cross a page. */
static uint64_t crossings(size_t distance) {
    return (uint8_t)-distance;
}

/* For the token that has just written the cells from `start` on. */
static uint64_t run_cycles(const struct ledge_lz2d *state, size_t start) {
    const uint8_t *cells = state->cells;
    uint32_t mode = lz2d_mode(state->kind);
    uint32_t count = (uint32_t)(state->filled - start), edges = 0;
    for (size_t at = start + 1; at < state->filled; at++) {
        edges += cells[at] != cells[at - 1];
    }
    bool every_cell = mode & LEDGE_LZ2D_EVERY_CELL, copies = !(mode & LEDGE_LZ2D_FROM_UNDER);
    uint64_t crossed = crossings(start < state->width ? 1 : state->width) +
                       (copies ? crossings(state->distance) : 0);
    return (every_cell ? 2u : 0) + (cells[start] == (start ? cells[start - 1] : 0) ? 47 : 63) +
           number_cycles(every_cell ? count - 1 : edges, lz2d_length_shape(state->kind)) +
           (uint64_t)count * (copies ? 39 : 35) + count * crossed / 256 + (uint64_t)edges * 33 +
           (uint64_t)(count - 1 - edges) * (every_cell ? 12 : 5);
}

uint64_t lz2d_cycles(struct grid grid, struct bytes stream) {
    struct arena scratch = {0};
    struct lz2d_code code = lz2d_standard_code();
    struct ledge_lz2d state;
    ledge_lz2d_begin(&state, stream.data, stream.size, NEW(&scratch, uint8_t, grid_size(grid)),
                     grid.width, grid.height);
    uint64_t cycles = START_AND_END + grid_size(grid) * PAGE_OF_CELLS / 256;
    uint8_t before = state.kind;
    for (size_t start = 0; ledge_lz2d_step(&state) && !state.damaged; start = state.filled) {
        cycles += state.distance_shape ? kind_cycles(code.kinds[before][state.kind]) : 41;
        cycles += first_cell_cycles(&state) + run_cycles(&state, start);
        before = state.kind;
    }
    arena_release(&scratch);
    return cycles + stream.size * BYTE + (stream.size * 8 - state.bits_left) * BIT;
}
