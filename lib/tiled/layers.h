/* A map's layers, with their groups folded in. */
#ifndef LEDGE_TILED_LAYERS_H
#define LEDGE_TILED_LAYERS_H

#include "tiled/cells.h"

/* A layer whose contents are still to be read. */
struct layer_entry {
    struct tiled_layer layer;
    const cJSON *node;
    enum { LAYER_WANTED, LAYER_GIVEN_EMPTY, LAYER_SKIPPED } fate;
    struct cell_plan plan;
};

struct layer_entries {
    struct layer_entry *items;
    size_t count, capacity;
};

/* Bottom to top, in the scope's scratch arena. */
struct layer_entries layers_flatten(const struct scope *scope, const cJSON *map);

#endif
