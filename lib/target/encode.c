/* Writes a table's rows as its layout says. */
#include "target/compilation.h"

#include "base/text.h"

#include <inttypes.h>

struct encoder {
    const struct compilation *compilation;
    const struct table *table;
    const struct layout *layout;
    uint8_t *bytes; /* the first row's first */
    size_t row_step, byte_step;
};

static uint32_t layout_number(struct compilation *compilation, const struct layout *layout) {
    struct manifest *manifest = &compilation->output->manifest;
    for (uint32_t i = 0; i < manifest->layouts.count; i++) {
        if (layout_equal(&manifest->layouts.items[i], layout)) {
            return i;
        }
    }
    VEC_PUSH(compilation->arena, manifest->layouts, *layout);
    return (uint32_t)manifest->layouts.count - 1;
}

static bool is_top_piece(const struct layout *layout, const struct field *field) {
    for (size_t i = 0; i < layout->fields.count; i++) {
        const struct field *other = &layout->fields.items[i];
        if (other->source == field->source && text_equal(other->name, field->name) &&
            other->divisor > field->divisor) {
            return false;
        }
    }
    return true;
}

static const char *way_out(const struct encoder *encoder, const struct field *field) {
    if (field->modulus && is_top_piece(encoder->layout, field)) {
        return "add the field for the rest of it: its \"screen\" or its \"high\" part";
    }
    if (data_layout(encoder->compilation->data, encoder->table->name)) {
        return "bring the value into range, or give the field more \"bits\" in \"layouts\"";
    }
    return text_equal(field->name, "type") || text_equal(field->name, "contour")
               ? "use fewer types, or build the game in several parts"
               : "bring the value into range, or split the level";
}

/* Gives the range as the author would see the value: in pixels, whatever the field's unit. */
static void report_overflow(const struct encoder *encoder, const struct field *field, size_t row,
                            const int64_t *value_least_most) {
    const struct compilation *compilation = encoder->compilation;
    diag_error(compilation->diags, encoder->table->places.items[row], "field-overflow",
               "%s in the %s table is %" PRId64 "; its %u bits on %s hold %" PRId64 " to %" PRId64,
               field->name, encoder->table->name, value_least_most[0], field->bits,
               compilation->target->name, value_least_most[1], value_least_most[2]);
    diag_hint(compilation->diags, "%s", way_out(encoder, field));
}

static void put_field(const struct encoder *encoder, const struct field *field, size_t first_bit) {
    const struct table *table = encoder->table;
    const size_t column = field->source == SOURCE_PROPERTY
                              ? table_property_column(table, field->name)
                              : table_column(table, field->name);
    const int64_t divisor = field->divisor;
    const int64_t most = MIN(field_largest(field), field->modulus ? field->modulus - 1 : INT64_MAX);
    const int64_t least = field->is_signed ? -most - 1 : 0;
    const bool wraps = field->modulus && !is_top_piece(encoder->layout, field);
    for (size_t row = 0; row < table_rows(table); row++) {
        const int64_t value = field->source == SOURCE_CONSTANT
                                  ? field->value
                                  : table->values.items[row * table->column_count + column];
        int64_t piece = divisor == 1 ? value : floor_divide(value, divisor);
        const int64_t base = wraps ? floor_divide(piece, field->modulus) * field->modulus : 0;
        piece -= base;
        if (piece < least || piece > most) {
            report_overflow(encoder, field, row,
                            (const int64_t[]){value, (base + least) * divisor,
                                              (base + most + 1) * divisor - 1});
        }
        uint64_t bits = ((uint64_t)piece & (((uint64_t)1 << field->bits) - 1)) << first_bit % 8;
        for (size_t byte = first_bit / 8; bits; byte++, bits >>= 8) {
            encoder->bytes[row * encoder->row_step + byte * encoder->byte_step] |= (uint8_t)bits;
        }
    }
}

static void put_count(const struct encoder *encoder) {
    const size_t size = encoder->layout->count_bytes;
    const size_t rows = table_rows(encoder->table);
    const size_t most = ((size_t)1 << size * 8) - 1;
    if (rows > most) {
        struct diags *diags = encoder->compilation->diags;
        diag_error(diags, encoder->table->places.items[most], "field-overflow",
                   "the %s table has %zu rows, and its count of %zu bits holds %zu",
                   encoder->table->name, rows, size * 8, most);
        diag_hint(diags, "make \"count_bytes\" 2, or end the table with a \"terminator\"");
    }
    for (size_t i = 0; i < size; i++) {
        (encoder->bytes - size)[i] = (uint8_t)(rows >> i * 8);
    }
}

static void put_terminators(const struct encoder *encoder) {
    const struct layout *layout = encoder->layout;
    const size_t rows = table_rows(encoder->table);
    for (size_t row = 0; row < rows; row++) {
        if (encoder->bytes[row * encoder->row_step] == layout->terminator) {
            struct diags *diags = encoder->compilation->diags;
            diag_error(diags, encoder->table->places.items[row], "field-overflow",
                       "this row of the %s table starts with %u, which would end the table",
                       layout->table, layout->terminator);
            diag_hint(diags, "change its %s, or the layout's \"terminator\"",
                      layout->fields.items[0].name);
        }
    }
    for (size_t i = 0; i < (layout->arrays ? layout_row_bytes(layout) : 1); i++) {
        encoder->bytes[rows * encoder->row_step + i * encoder->byte_step] = layout->terminator;
    }
}

struct part encode_table(struct compilation *compilation, const struct table *table) {
    const struct layout layout = layout_of_table(compilation, table);
    const size_t rows = table_rows(table);
    const size_t row_bytes = layout_row_bytes(&layout);
    const size_t ends = layout.arrays ? row_bytes : 1;
    const size_t size = layout.count_bytes + rows * row_bytes + layout.terminated * ends;
    uint8_t *bytes = NEW(compilation->arena, uint8_t, size);
    const struct encoder encoder = {compilation,
                                    table,
                                    &layout,
                                    bytes + layout.count_bytes,
                                    layout.arrays ? 1 : row_bytes,
                                    layout.arrays ? rows + layout.terminated : 1};
    for (size_t i = 0, bit = 0; i < layout.fields.count; bit += layout.fields.items[i++].bits) {
        put_field(&encoder, &layout.fields.items[i], bit);
    }
    if (layout.count_bytes) {
        put_count(&encoder);
    }
    if (layout.terminated) {
        put_terminators(&encoder);
    }
    struct grid grid = {bytes, size, 1};
    if (!layout.count_bytes && !layout.terminated) {
        grid = layout.arrays ? (struct grid){bytes, rows, row_bytes}
                             : (struct grid){bytes, row_bytes, rows};
    }
    return (struct part){{.name = table->name, .layout = layout_number(compilation, &layout)},
                         .grid = grid};
}
