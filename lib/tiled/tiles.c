#include "tiled/tiles.h"

#include "base/text.h"
#include "tiled/node.h"
#include "tiled/object.h"

/* With more faulty tiles than this, the tileset as a whole is faulty. */
enum { MOST_FAULTY_TILES = 1000 };

struct listed_tile {
    struct tile_record *record;
    const cJSON *node;
};

static struct tile_record *add_record(const struct tiled_tileset *tileset, uint32_t id) {
    struct tileset_tiles *tiles = tileset->tiles;
    struct tile_record *record = NEW(tiles->arena, struct tile_record, 1);
    record->tile = (struct tiled_tile){.tileset = tileset, .id = id, .class_name = ""};
    if (id < tiles->sheet_count) {
        struct tiled_tile *tile = &record->tile;
        tile->image = &tiles->sheet->image;
        tile->width = tileset->tile_width;
        tile->height = tileset->tile_height;
        tile->x = tiles->margin + id % tiles->columns * (tile->width + tiles->spacing);
        tile->y = tiles->margin + id / tiles->columns * (tile->height + tiles->spacing);
    }
    intern_add(&tiles->ids, &id, sizeof id);
    VEC_PUSH(tiles->arena, tiles->records, record);
    return record;
}

struct tile_record *tiles_find(const struct tiled_tileset *tileset, uint32_t id) {
    const struct tileset_tiles *tiles = tileset->tiles;
    const uint32_t number = intern_find(&tiles->ids, &id, sizeof id);
    if (number != INTERN_NONE) {
        return tiles->records.items[number];
    }
    return id < tiles->sheet_count ? add_record(tileset, id) : NULL;
}

const struct tiled_tile *tiled_tileset_tile(const struct tiled_tileset *tileset, uint32_t id) {
    const struct tile_record *record = tiles_find(tileset, id);
    return record && record->tile.image ? &record->tile : NULL;
}

uint32_t tiled_tileset_reach(const struct tiled_tileset *tileset) {
    const struct tileset_tiles *tiles = tileset->tiles;
    uint32_t reach = tiles->sheet_count;
    for (size_t i = 0; i < tiles->records.count; i++) {
        reach = MAX(reach, tiles->records.items[i]->tile.id + 1);
    }
    return reach;
}

/* A scope whose findings stay with the tile. `spare` is used if the tile has none so far, and
 * keep_faults then keeps it if it must. */
static struct scope tile_scope(const struct scope *scope, struct listed_tile listed,
                               struct faults *spare) {
    struct scope inner = scope_at(scope, listed.node);
    *spare = (struct faults){.found.arena = scope->arena};
    if (listed.record->faults) {
        inner.diags = &listed.record->faults->found;
    } else if (listed.record->tile.tileset->tiles->tile_faults.count < MOST_FAULTY_TILES) {
        inner.diags = &spare->found;
    }
    return inner;
}

static void keep_faults(struct tile_record *record, const struct faults *spare) {
    struct tileset_tiles *tiles = record->tile.tileset->tiles;
    if (spare->found.list.count) {
        record->faults = arena_copy(tiles->arena, spare, sizeof *spare);
        VEC_PUSH(tiles->arena, tiles->tile_faults, record->faults);
    }
}

static void read_own_image(const struct scope *scope, const cJSON *node, struct tiled_tile *tile,
                           struct buffer *identity) {
    const struct picture *picture = picture_load(scope, node);
    tile->image = NULL;
    if (!picture) {
        return;
    }
    const struct image *image = &picture->image;
    tile->x = node_count(scope, node, "x", MOST_PIXELS, 0);
    tile->y = node_count(scope, node, "y", MOST_PIXELS, 0);
    tile->width = node_count(scope, node, "width", MOST_PIXELS, 0);
    tile->height = node_count(scope, node, "height", MOST_PIXELS, 0);
    if (!tile->width || !tile->height) {
        tile->width = image->width;
        tile->height = image->height;
    }
    if (tile->x + tile->width > image->width || tile->y + tile->height > image->height) {
        diag_error(scope->diags, scope->place, "image-shrunk",
                   "tile %u of tileset \"%s\" is %ux%u at (%u,%u), but image \"%s\" is %ux%u",
                   tile->id, tile->tileset->name, tile->width, tile->height, tile->x, tile->y,
                   picture->path, image->width, image->height);
        diag_hint(scope->diags, "restore the image, or correct the tile's rectangle in Tiled");
        return;
    }
    tile->image = image;
    buffer_printf(identity, " %u:%u,%u,%u,%u,%u", tile->id, picture->identity, tile->x, tile->y,
                  tile->width, tile->height);
}

static void read_frames(const struct scope *scope, const cJSON *node, struct tiled_tile *tile) {
    VEC(struct tiled_frame) frames = {0};
    NODE_EACH(frame, node_items(scope, node, "animation")) {
        const struct scope at = scope_at(scope, frame);
        const uint32_t id = node_count(&at, frame, "tileid", LAST_TILE_ID, 0);
        const uint32_t duration = node_count(&at, frame, "duration", INT32_MAX, 0);
        const struct tile_record *shown = tiles_find(tile->tileset, id);
        if (shown && shown->tile.image) {
            VEC_PUSH(scope->arena, frames, (struct tiled_frame){&shown->tile, duration});
        } else if (!shown || !shown->faults || faults_report(at.diags, shown->faults)) {
            tileset_report_absent(
                &at, tile->tileset, id,
                text_format(scope->scratch, "a frame of tile %u's animation", tile->id));
        }
    }
    tile->frames = frames.items;
    tile->frame_count = frames.count;
}

/* Before Tiled 1.2, a tile's properties lay apart from it in JSON, by its id. */
struct old_properties {
    struct lookup values, types;
};

static void read_details(const struct scope *scope, struct listed_tile listed,
                         const struct old_properties *old) {
    struct tiled_tile *tile = &listed.record->tile;
    const char *key = listed.node->string;
    const cJSON *values = key ? lookup_get(&old->values, key) : NULL;
    listed.record->own = values ? properties_read(scope, values, lookup_get(&old->types, key))
                                : properties_of(scope, listed.node);
    tile->class_name = values == listed.node ? "" : node_class(scope, listed.node);
    tile->properties =
        properties_resolve(scope, &listed.record->own, 1, USE_TILE, tile->class_name);
    if (values != listed.node) {
        tile->shapes =
            objects_read(scope, json_get(listed.node, "objectgroup"), NULL, &tile->shape_count);
        read_frames(scope, listed.node, tile);
    }
}

struct listing {
    VEC(struct listed_tile) tiles;
    struct intern seen;
};

/* The id is the node's key, in the old form, or its member. The first entry of an id counts. */
static struct tile_record *list_tile(const struct scope *scope, const struct tiled_tileset *tileset,
                                     const cJSON *node, struct listing *listing) {
    const cJSON key = {
        .type = cJSON_String, .valuestring = node->string, .valueint = node->valueint};
    const cJSON *stated = node->string ? &key : json_get(node, "id");
    const uint32_t id = (uint32_t)value_whole(scope, stated, "id", 0, LAST_TILE_ID, 0);
    if (!intern_first(&listing->seen, &id, sizeof id)) {
        return NULL;
    }
    struct tile_record *record = tiles_find(tileset, id);
    record = record ? record : add_record(tileset, id);
    VEC_PUSH(scope->scratch, listing->tiles, (struct listed_tile){record, node});
    return record;
}

void tiles_read(const struct scope *scope, const struct tiled_tileset *tileset, const cJSON *node,
                struct buffer *identity) {
    const cJSON *tiles = json_get(node, "tiles");
    const cJSON *old_values = json_get(node, "tileproperties");
    const struct old_properties old = {
        node_index(scope->scratch, old_values, NULL),
        node_index(scope->scratch, json_get(node, "tilepropertytypes"), NULL),
    };
    struct listing listing = {.seen.arena = scope->scratch};
    struct faults spare;
    NODE_EACH(item, cJSON_IsObject(tiles) ? tiles->child : node_items(scope, node, "tiles")) {
        struct tile_record *record = list_tile(scope, tileset, item, &listing);
        if (record && picture_is_stated(item)) {
            const struct scope inner =
                tile_scope(scope, (struct listed_tile){record, item}, &spare);
            read_own_image(&inner, item, &record->tile, identity);
            keep_faults(record, &spare);
        }
    }
    NODE_EACH(item, cJSON_IsObject(old_values) ? old_values->child : NULL) {
        list_tile(scope, tileset, item, &listing);
    }
    /* Frames may point forward, so all images come first. Tiled keeps the entries of tiles that a
     * sheet has lost, and they mean nothing. */
    for (size_t i = 0; i < listing.tiles.count; i++) {
        const struct listed_tile listed = listing.tiles.items[i];
        if (listed.record->tile.image) {
            const struct scope inner = tile_scope(scope, listed, &spare);
            read_details(&inner, listed, &old);
            keep_faults(listed.record, &spare);
        }
    }
}
