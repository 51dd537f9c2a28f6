/* A zlib stream. */
#include "codec/codec.h"
#include "runtime/ledge_unpack.h"

#include <zlib.h>

static bool pack(struct arena *arena, struct grid grid, struct bytes *stream) {
    struct arena scratch = arena_scratch(arena);
    uLongf size = compressBound(grid_size(grid));
    uint8_t *packed = NEW(&scratch, uint8_t, size);
    bool done = compress2(packed, &size, grid.cells, grid_size(grid), Z_BEST_COMPRESSION) == Z_OK;
    if (done) {
        *stream = (struct bytes){arena_copy(arena, packed, size), size};
    }
    arena_release(&scratch);
    return done;
}

static bool unpack(struct bytes stream, uint8_t *cells, size_t width, size_t height) {
    /* Given no room, zlib drops a first byte without a word; so it gets room for one. */
    uint8_t unwanted;
    size_t size = width * height;
    uLongf filled = MAX(size, 1);
    uLong read = stream.size;
    return uncompress2(size ? cells : &unwanted, &filled, stream.data, &read) == Z_OK &&
           filled == size && read == stream.size;
}

const struct codec codec_deflate = {
    .name = "deflate",
    .summary = "a zlib stream",
    .id = LEDGE_CODEC_DEFLATE,
    .pack = pack,
    .unpack = unpack,
    .c_sources = (const char *const[]){NULL},
    .needs_zlib = true,
};
