/* Picks tiles or objects by something other than their class. */
#ifndef LEDGE_PROJECT_SELECTOR_H
#define LEDGE_PROJECT_SELECTOR_H

#include "tiled/document.h"

struct tile_range {
    uint32_t first, last;
};

struct property_test {
    const char *name;
    const char *text; /* NULL to compare `number`, where false is 0 and true is 1 */
    double number;
};

/* All that is given must hold. */
struct selector {
    struct place place;          /* in the project file */
    const char *tileset, *layer; /* or NULL */
    VEC(struct tile_range) tiles;
    VEC(struct property_test) properties;
};

/* `tile` may be NULL. A selector that asks for nothing picks nothing. */
bool selector_picks(const struct selector *selector, const struct tiled_layer *layer,
                    const struct tiled_tile *tile, struct properties properties);

/* Tiled's names for the kinds of property, in their order. */
extern const char *const property_type_words[];
/* NULL if there is no such property in any letter case. */
const struct property *property_any_case(struct properties properties, const char *name);
/* Also reads "true" and "3", since old versions of Tiled saved every value as text. */
double property_number(const struct property *property);
/* A property that names something, as text: its string or its whole number; else "". */
const char *property_word(struct arena *arena, struct properties properties, const char *name);

#endif
