#include "format/layout.h"

#include "base/text.h"

const char *const sort_words[] = {"x", "y", "type", "screen", "map", NULL};

size_t layout_row_bytes(const struct layout *layout) {
    size_t bits = 0;
    for (size_t i = 0; i < layout->fields.count; i++) {
        bits += layout->fields.items[i].bits;
    }
    return (bits + 7) / 8;
}

bool layout_has(const struct layout *layout, enum field_source source, const char *name) {
    for (size_t i = 0; i < layout->fields.count; i++) {
        if (layout->fields.items[i].source == source &&
            text_equal(layout->fields.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

/* All else about a table's layout is the same throughout a build. */
bool layout_equal(const struct layout *a, const struct layout *b) {
    bool equal = text_equal(a->table, b->table) && a->fields.count == b->fields.count;
    for (size_t i = 0; equal && i < a->fields.count; i++) {
        const struct field *left = &a->fields.items[i];
        const struct field *right = &b->fields.items[i];
        equal = text_equal(left->name, right->name) && left->bits == right->bits &&
                left->divisor == right->divisor && left->modulus == right->modulus;
    }
    return equal;
}

int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}
