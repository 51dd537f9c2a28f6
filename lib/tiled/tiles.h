/* What a tileset says of single tiles: class, properties, image, shapes and animation. */
#ifndef LEDGE_TILED_TILES_H
#define LEDGE_TILED_TILES_H

#include "tiled/tileset.h"

/* The tile's record, made if it lies in the sheet; otherwise NULL if it is not listed. */
struct tile_record *tiles_find(const struct tiled_tileset *tileset, uint32_t id);
/* Reads the tiles that `node` lists, and appends to `identity` what sets their art apart. */
void tiles_read(const struct scope *scope, const struct tiled_tileset *tileset, const cJSON *node,
                struct buffer *identity);

#endif
