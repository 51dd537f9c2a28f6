/* The engine's tables that are the same for every target. */
#ifndef LEDGE_TABLES_TABLES_H
#define LEDGE_TABLES_TABLES_H

#include "level/game.h"
#include "tables/table.h"

/* Some rows of another table. */
struct span {
    uint32_t first, count;
};

struct level_tables {
    struct table *objects, *y_order;
    int64_t start, exit; /* rows of `objects`, or -1 */
    struct span properties;
};

struct game_tables {
    struct table *tile_types, *contours, *object_types, *settings;
    /* A variant is all of an object but its place and type. Objects share equal ones. */
    struct table *variants, *properties, *points;
    struct buffer strings;
    struct names property_keys;
    struct level_tables *levels;
};

struct game_tables tables_of_game(struct arena *arena, struct diags *diags,
                                  const struct game *game);

/* The half of that which is about objects. */
void add_object_tables(struct arena *arena, struct diags *diags, const struct game *game,
                       struct game_tables *tables);

#endif
