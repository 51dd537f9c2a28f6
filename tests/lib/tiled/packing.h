/* Compresses layer data as Tiled does. */
#ifndef LEDGE_TESTS_TILED_PACKING_H
#define LEDGE_TESTS_TILED_PACKING_H

#include "lib/tiled/fixture.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* As base64. `compression` is Tiled's name for it, or "". */
static inline const char *pack(struct bytes plain, const char *compression) {
    size_t size = plain.size + 100;
    uint8_t *packed = NEW(test_arena, uint8_t, size);
    if (text_equal(compression, "zstd")) {
        size = ZSTD_compress(packed, size, plain.data, plain.size, 1);
        ck_assert(!ZSTD_isError(size));
    } else if (*compression) {
        z_stream stream = {.next_in = plain.data,
                           .avail_in = (uInt)plain.size,
                           .next_out = packed,
                           .avail_out = (uInt)size};
        const int bits = text_equal(compression, "gzip") ? MAX_WBITS + 16 : MAX_WBITS;
        ck_assert_int_eq(deflateInit2(&stream, 1, Z_DEFLATED, bits, 8, Z_RLE), Z_OK);
        ck_assert_int_eq(deflate(&stream, Z_FINISH), Z_STREAM_END);
        size = stream.total_out;
        deflateEnd(&stream);
    }
    return to_base64(*compression ? (struct bytes){packed, size} : plain);
}

#endif
