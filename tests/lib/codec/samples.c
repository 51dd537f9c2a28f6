#include "samples.h"

#include "support/support.h"

static const size_t shapes[SAMPLE_SHAPES][2] = {
    {1, 1},   {2, 1},   {1, 2},   {3, 3},   {1, 700}, {700, 1},  {16, 15},
    {15, 64}, {255, 9}, {256, 9}, {257, 9}, {512, 4}, {1000, 7}, {27, 300},
};

static void draw_level(uint8_t *cells, size_t width, size_t height, uint64_t *seed) {
    for (size_t x = 0, ground = height * 3 / 4; x < width; x++) {
        if (test_random(seed, 9) == 0) {
            ground = height / 2 + test_random(seed, (uint32_t)(height + 1) / 2);
        }
        for (size_t y = ground; y < height; y++) {
            cells[y * width + x] = y == ground ? 1 : 2;
        }
    }
    for (size_t count = width * height / 60; count > 0; count--) {
        size_t object = test_random(seed, 12);
        size_t left = test_random(seed, (uint32_t)width), top = test_random(seed, (uint32_t)height);
        for (size_t y = 0; y <= object % 3 && top + y < height; y++) {
            for (size_t x = 0; x <= object % 4 && left + x < width; x++) {
                cells[(top + y) * width + left + x] = (uint8_t)(3 + object * 12 + y * 4 + x);
            }
        }
    }
}

struct grid sample_grid(enum texture texture, size_t width, size_t height, uint64_t seed) {
    uint8_t *cells = NEW(test_arena, uint8_t, width * height);
    size_t period = 2 + test_random(&seed, 40);
    for (size_t at = 0; at < width * height; at++) {
        uint8_t random = (uint8_t)test_random(&seed, 256);
        const uint8_t choices[TEXTURES] = {
            [TEXTURE_EQUAL] = 255,
            [TEXTURE_RANDOM] = random,
            [TEXTURE_FEW] = random % 3,
            [TEXTURE_PERIODIC] = at < period ? random : cells[at - period],
            [TEXTURE_COUNTING] = (uint8_t)at,
            [TEXTURE_RUNS] = at && test_random(&seed, period * period) ? cells[at - 1] : random,
        };
        cells[at] = choices[texture];
    }
    if (texture == TEXTURE_LEVEL) {
        draw_level(cells, width, height, &seed);
    }
    return (struct grid){cells, width, height};
}

struct grid sample(int index) {
    const size_t *shape = shapes[index / TEXTURES];
    return sample_grid(index % TEXTURES, shape[0], shape[1], (uint64_t)index + 1);
}

struct bytes sample_stream(const struct codec *codec, struct grid grid) {
    struct bytes stream;
    ck_assert(codec->pack(test_arena, grid, &stream));
    return stream;
}

struct bytes sample_damaged(struct bytes stream, uint64_t *seed) {
    uint8_t *copy = arena_copy(test_arena, stream.data, stream.size);
    uint32_t size = (uint32_t)stream.size;
    for (uint32_t flips = test_random(seed, 3) + 1; flips > 0; flips--) {
        copy[test_random(seed, size)] ^= (uint8_t)(1 << test_random(seed, 8));
    }
    return (struct bytes){copy, test_random(seed, 4) ? size : test_random(seed, size)};
}
