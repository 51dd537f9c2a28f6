/* Unpacks a build's parts, and reads their tables through the manifest's layouts. */
#include "inspect/build.h"

#include "base/text.h"
#include "codec/codec.h"

static int unpack_deflate(const unsigned char *stream, ledge_size size, unsigned char *cells,
                          ledge_size width, ledge_size height) {
    return codec_with_id(LEDGE_CODEC_DEFLATE)
        ->unpack((struct bytes){stream, size}, cells, width, height);
}

struct bytes build_unpack(const struct build *build, size_t part) {
    static const ledge_decoder decoders[] = {
        [LEDGE_CODEC_RAW] = ledge_unpack_raw,       [LEDGE_CODEC_RLE] = ledge_unpack_rle,
        [LEDGE_CODEC_NESLIB] = ledge_unpack_neslib, [LEDGE_CODEC_DEFLATE] = unpack_deflate,
        [LEDGE_CODEC_LZ2D] = ledge_unpack_lz2d,
    };
    const struct ledge_part *at = &build->manifest.parts.items[part].at;
    const struct bytes stream = build_stream(build, part);
    const size_t size = at->width * at->height;
    if (at->codec == LEDGE_CODEC_RAW && !at->by_columns && stream.size == size) {
        return stream;
    }
    struct arena scratch = arena_scratch(build->arena);
    uint8_t *bytes = NEW(build->arena, uint8_t, size);
    const bool whole = size && ledge_part_unpack(at, stream.data, decoders[at->codec], bytes,
                                                 at->width, NEW(&scratch, uint8_t, size));
    arena_release(&scratch);
    if (!whole) {
        build_fault(build, part, "build-stream",
                    "its %zu bytes of %s do not unpack to exactly %lux%lu", stream.size,
                    codec_with_id(at->codec)->name, at->width, at->height);
    }
    return whole ? (struct bytes){bytes, size} : (struct bytes){0};
}

struct table_view build_table(const struct build *build, size_t part, const char *name) {
    const struct manifest *manifest = &build->manifest;
    const struct manifest_part *entry = &manifest->parts.items[part];
    struct table_view view = {build, .part = part};
    view.layout = entry->layout == NO_INDEX ? NULL : &manifest->layouts.items[entry->layout];
    const bool arrays = view.layout && view.layout->arrays;
    const size_t row_bytes = arrays ? entry->at.height : entry->at.width;
    if (!view.layout || !text_equal(view.layout->table, name) ||
        row_bytes != layout_row_bytes(view.layout)) {
        build_fault(build, part, "build-bounds", "it is used as a table of %s, and is not one",
                    name);
        return view;
    }
    const size_t rows = arrays ? entry->at.width : entry->at.height;
    view.table = (struct ledge_table){build_unpack(build, part).data, arrays ? 1 : row_bytes,
                                      arrays ? rows : 1};
    view.rows = view.table.bytes ? rows : 0;
    return view;
}

int32_t view_value(const struct table_view *view, size_t row, const char *field,
                   int32_t otherwise) {
    unsigned first_bit = 0;
    for (size_t i = 0; row < view->rows && i < view->layout->fields.count; i++) {
        const struct field *known = &view->layout->fields.items[i];
        if (text_equal(known->name, field)) {
            const struct ledge_field bits = {first_bit, (uint8_t)known->bits, known->is_signed};
            return (int32_t)ledge_table_read(&view->table, &bits, row);
        }
        first_bit += known->bits;
    }
    return otherwise;
}

uint32_t view_index(const struct table_view *view, size_t row, const char *field, size_t limit) {
    const int32_t value = view_value(view, row, field, 0);
    if (value >= 0 && (size_t)value < limit) {
        return (uint32_t)value;
    }
    build_fault(view->build, view->part, "build-bounds",
                "%s in row %zu is %d, and must be below %zu", field, row, value, limit);
    return 0;
}
