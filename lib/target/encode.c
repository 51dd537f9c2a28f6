#include "target/compilation.h"

#include "base/text.h"

#include <inttypes.h>

static int64_t largest(const struct field *field) {
    /* The runtime reads a field into a long, which may have only 32 bits. */
    return ((int64_t)1 << MIN(field->bits - field->is_signed, 31)) - 1;
}

static int64_t smallest(const struct field *field) {
    return field->is_signed ? -largest(field) - 1 : 0;
}

static void widen(struct field *field, const struct table *table, size_t column) {
    int64_t reach = table->columns[column].reach;
    for (size_t i = column; i < table->values.count; i += table->column_count) {
        reach = MAX(reach, table->values.items[i]);
    }
    while (field->bits < 32 && reach > largest(field)) {
        field->bits *= 2;
    }
}

static struct layout default_layout(const struct compilation *compilation,
                                    const struct table *table) {
    const enum field_scale scale = compilation->limits->fields;
    struct layout layout = {.table = table->name, .arrays = compilation->limits->arrays};
    for (const struct default_field *known = default_fields; known->table; known++) {
        if (!known->bits[scale] || !text_equal(known->table, table->name)) {
            continue;
        }
        const size_t column = table_column(table, known->name);
        struct field field = {known->name, known->bits[scale], known->traits & FIELD_SIGNED};
        if (known->traits & FIELD_WIDENS) {
            widen(&field, table, column);
        }
        if (!(known->traits & FIELD_OPTIONAL) || scale != FIELDS_8_BIT ||
            !table->columns[column].unused) {
            VEC_PUSH(compilation->arena, layout.fields, field);
        }
    }
    return layout;
}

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

static void report_overflow(const struct compilation *compilation, const struct table *table,
                            const struct field *field, size_t row, int64_t value) {
    diag_error(compilation->diags, table->places.items[row], "field-overflow",
               "%s in the %s table is %" PRId64 "; its %u bits on %s hold %" PRId64 " to %" PRId64,
               field->name, table->name, value, field->bits, compilation->target->name,
               smallest(field), largest(field));
    diag_hint(compilation->diags, "%s",
              text_equal(field->name, "type") || text_equal(field->name, "contour")
                  ? "use fewer types, or build the game in several parts"
                  : "bring the value into range, or split the level");
}

struct part encode_table(struct compilation *compilation, const struct table *table) {
    const struct layout layout = default_layout(compilation, table);
    const size_t rows = table_rows(table);
    const size_t row_bytes = layout_row_bytes(&layout);
    const size_t row_step = layout.arrays ? 1 : row_bytes;
    const size_t byte_step = layout.arrays ? rows : 1;
    uint8_t *bytes = NEW(compilation->arena, uint8_t, rows * row_bytes);
    size_t first_bit = 0;
    for (size_t i = 0; i < layout.fields.count; i++) {
        const struct field *field = &layout.fields.items[i];
        const size_t column = table_column(table, field->name);
        for (size_t row = 0; row < rows; row++) {
            const int64_t value = table->values.items[row * table->column_count + column];
            if (value < smallest(field) || value > largest(field)) {
                report_overflow(compilation, table, field, row, value);
            }
            uint64_t bits = ((uint64_t)value & (((uint64_t)1 << field->bits) - 1)) << first_bit % 8;
            for (size_t byte = first_bit / 8; bits; byte++, bits >>= 8) {
                bytes[row * row_step + byte * byte_step] |= (uint8_t)bits;
            }
        }
        first_bit += field->bits;
    }
    return (struct part){
        .entry = {.name = table->name, .layout = layout_number(compilation, &layout)},
        .grid = layout.arrays ? (struct grid){bytes, rows, row_bytes}
                              : (struct grid){bytes, row_bytes, rows},
    };
}
