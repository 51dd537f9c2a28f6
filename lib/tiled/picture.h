/* The image of a tileset, a tile or an image layer. */
#ifndef LEDGE_TILED_PICTURE_H
#define LEDGE_TILED_PICTURE_H

#include "base/json.h"
#include "tiled/scope.h"

struct picture {
    struct image image;
    const char *path;  /* of the file that holds it */
    uint32_t identity; /* equal for the same file, or embedded text, with the same colour key */
};

bool picture_is_stated(const cJSON *node);
/* Loads the image that the node states, and clears its colour key. NULL after reporting. */
const struct picture *picture_load(const struct scope *outer, const cJSON *node);

#endif
