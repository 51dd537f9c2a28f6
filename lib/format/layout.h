/* How a table's rows become bytes. Writers follow a description, and the manifest keeps it, so
 * that readers need to know no target's format. */
#ifndef LEDGE_FORMAT_LAYOUT_H
#define LEDGE_FORMAT_LAYOUT_H

#include "base/buffer.h"

struct field {
    const char *name;
    uint32_t bits;
    bool is_signed;
};

/* A row is its fields in order, from the lowest bit of its first byte. As records, rows follow
 * each other. As arrays, byte 0 of every row comes first, then byte 1, which parts low and high. */
struct layout {
    const char *table;
    bool arrays;
    VEC(struct field) fields;
};

size_t layout_row_bytes(const struct layout *layout);
bool layout_equal(const struct layout *a, const struct layout *b);

/* How much room a target gives to numbers. */
enum field_scale { FIELDS_8_BIT, FIELDS_16_BIT, FIELDS_32_BIT, FIELD_SCALES };

enum {
    FIELD_SIGNED = 1,
    FIELD_WIDENS = 2,   /* doubles as often as its column needs */
    FIELD_OPTIONAL = 4, /* an 8-bit target leaves it out if the game has no use for it */
};

struct default_field {
    const char *table, *name;
    uint8_t bits[FIELD_SCALES]; /* 0 where the target has no such field */
    uint8_t traits;
};

/* Every table's fields, in order. Ends with a NULL table. */
extern const struct default_field default_fields[];

#endif
