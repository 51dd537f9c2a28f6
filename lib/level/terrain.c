#include "level/terrain.h"

#include <math.h>
#include <stdlib.h>

/* The surfaces that one painted tile gives to the tiles that it covers. */
struct stamp {
    struct rect tiles; /* from its place in the grid; no size if it has no type */
    uint32_t *surfaces;
};

static void lay(struct terrain *terrain, int64_t x, int64_t y, uint32_t surface) {
    const struct builder *builder = terrain->builder;
    if (surface && x >= 0 && y >= 0 && x < builder->columns && y < builder->rows) {
        uint32_t *tile = &terrain->tiles[y * builder->columns + x];
        *tile = surface_on(&terrain->surfaces, surface, *tile);
    }
}

static struct box box_of(struct rect rect) {
    return (struct box){(double)rect.x, (double)rect.y, (double)rect.width, (double)rect.height};
}

static void check_against_art(const struct builder *builder, const struct tiled_tile *tile,
                              struct polygons shape, struct place place) {
    const struct box one_tile = {0, 0, builder->map->tile_width, builder->map->tile_height};
    struct polygons both[] = {shape, outline_of_art(builder->scratch, tile_shown(tile))};
    struct profile profiles[2];
    for (size_t i = 0; i < 2; i++) {
        outline_place(both[i], 0, one_tile);
        outline_sample(builder, both[i], (struct rect){0, 0, 1, 1}, &profiles[i]);
    }
    /* Grass and rounded corners stray a little from the line that feet follow. */
    const int32_t slack = 4 / (int32_t)MIN(builder->level->down, 2);
    const size_t columns = CONTOUR_COLUMNS / builder->level->across;
    size_t astray = 0;
    int32_t worst = 0;
    bool drawn = false;
    for (size_t x = 0; x < columns; x++) {
        const int32_t gap = abs(profiles[0].top[x] - profiles[1].top[x]);
        astray += gap > slack;
        worst = MAX(worst, gap);
        drawn = drawn || profiles[1].top[x];
    }
    if (drawn && astray * 4 > columns) {
        diag_warning(builder->diags, place, "contour-art",
                     "the contour of tile %u of \"%s\" strays from its art in %zu of %zu columns, "
                     "by up to %d",
                     tile->id, tile->tileset->name, astray, columns, worst);
        diag_hint(builder->diags,
                  "redraw its collision shape, or give its type \"floor\": \"art\"");
    }
}

/* In the tile's unit square; none for a tile that is simply filled. */
static struct polygons outline_of_tile(const struct builder *builder, const struct tiled_tile *tile,
                                       const struct tile_kind *kind) {
    if (kind->floor_source == FLOOR_LISTED) {
        return outline_of_heights(builder->scratch, kind->floor);
    }
    const struct polygons drawn = outline_of_objects(builder->scratch, tile);
    const bool from_art = kind->floor_source == FLOOR_FROM_ART ||
                          (!drawn.count && kind->tile_class == LEDGE_CLASS_SLOPE);
    return from_art ? outline_of_art(builder->scratch, tile_shown(tile)) : drawn;
}

static void check_slope(const struct builder *builder, const struct tiled_tile *tile,
                        const struct tile_kind *kind, struct place place) {
    if (kind->floor_source == FLOOR_FROM_ART ||
        !builder_first_time(builder, "contour-art", &tile, sizeof tile)) {
        return;
    }
    if (kind->floor_source == FLOOR_FROM_SHAPES &&
        !outline_of_objects(builder->scratch, tile).count) {
        diag_warning(builder->diags, place, "slope-without-contour",
                     "tile %u of \"%s\" is a slope with no contour, so its art's outline is used",
                     tile->id, tile->tileset->name);
        diag_hint(builder->diags, "draw a polygon in Tiled's collision editor, or give its type a "
                                  "\"floor\" in the project file");
    } else if (tile_has_clear_pixels(tile_shown(tile))) {
        check_against_art(builder, tile, outline_of_tile(builder, tile, kind), place);
    }
}

static struct stamp stamp_of_tile(struct terrain *terrain, const struct tiled_tile *tile,
                                  const struct tile_kind *kind, uint8_t flips, struct rect box) {
    struct builder *builder = terrain->builder;
    const struct rect tiles = tiles_covered(builder->map, box);
    if (!builder_spend(builder, (uint64_t)(tiles.width * tiles.height))) {
        return (struct stamp){0};
    }
    const struct stamp stamp = {
        tiles, NEW(builder->scratch, uint32_t, (size_t)(tiles.width * tiles.height))};
    const struct polygons shape = outline_of_tile(builder, tile, kind);
    /* A shape that is the size of the grid moves with its type, to the nearest tile. */
    if (box.width == tiles.width * builder->map->tile_width &&
        box.height == tiles.height * builder->map->tile_height) {
        box.x = tiles.x * builder->map->tile_width;
        box.y = tiles.y * builder->map->tile_height;
    }
    outline_place(shape, flips, box_of(box));
    struct profile *profiles = NEW(builder->scratch, struct profile, (size_t)tiles.height);
    for (int64_t x = 0; x < tiles.width; x++) {
        outline_sample(builder, shape, (struct rect){tiles.x + x, tiles.y, 1, tiles.height},
                       profiles);
        for (int64_t y = 0; y < tiles.height; y++) {
            stamp.surfaces[y * tiles.width + x] =
                surface_add(&terrain->surfaces, kind, shape.count ? &profiles[y] : NULL);
        }
    }
    return stamp;
}

/* Makes the stamp's surfaces leave those of the kind's replacement tile when they are taken. */
static void add_replacement(struct terrain *terrain, const struct tiled_layer *layer, size_t index,
                            const struct tile_kind *kind, struct stamp stamp) {
    const struct builder *builder = terrain->builder;
    const uint32_t cell = layer->cells[index];
    const struct tiled_tile *tile = builder->map->tiles[CELL_TILE(cell)];
    const struct tiled_tile *other = tiled_tileset_tile(tile->tileset, kind->replacement);
    const struct place place = tile_place(layer, index);
    if (!other) {
        diag_error(builder->diags, place, "project",
                   "the replacement for \"%s\" is tile %u, which \"%s\" does not have", kind->name,
                   kind->replacement, tile->tileset->name);
        return;
    }
    const struct tile_kind *other_kind =
        classify_tile(builder, layer, other, CELL_FLIPS(cell), place);
    const struct stamp left =
        other_kind ? stamp_of_tile(terrain, other, other_kind, CELL_FLIPS(cell),
                                   tile_box(builder->map, layer, tile, CELL_FLIPS(cell)))
                   : (struct stamp){0};
    for (int64_t i = 0; stamp.surfaces && i < left.tiles.width * left.tiles.height; i++) {
        stamp.surfaces[i] = surface_on(&terrain->surfaces, stamp.surfaces[i], left.surfaces[i]);
    }
}

static struct stamp stamp_of_cell(struct terrain *terrain, const struct tiled_layer *layer,
                                  size_t index) {
    const struct builder *builder = terrain->builder;
    const uint8_t flips = CELL_FLIPS(layer->cells[index]);
    const struct tiled_tile *tile = builder->map->tiles[CELL_TILE(layer->cells[index])];
    const struct place place = tile_place(layer, index);
    const struct tile_kind *kind = classify_tile(builder, layer, tile, flips, place);
    if (!kind) {
        return (struct stamp){0};
    }
    const struct stamp stamp =
        stamp_of_tile(terrain, tile, kind, flips, tile_box(builder->map, layer, tile, flips));
    if (kind->tile_class == LEDGE_CLASS_SLOPE ||
        (stamp.surfaces && surface_at(&terrain->surfaces, *stamp.surfaces)->form == FORM_FLOOR)) {
        check_slope(builder, tile, kind, place);
    }
    if (kind->has_replacement) {
        add_replacement(terrain, layer, index, kind, stamp);
    }
    return stamp;
}

uint32_t terrain_of_tile(struct terrain *terrain, const struct tiled_layer *layer,
                         const struct tiled_tile *tile) {
    const struct tile_kind *kind = classify_unpainted(terrain->builder, layer, tile);
    if (!kind) {
        return 0;
    }
    const struct tiled_map *map = terrain->builder->map;
    const struct rect one_tile = {0, 0, map->tile_width, map->tile_height};
    const struct stamp stamp = stamp_of_tile(terrain, tile, kind, 0, one_tile);
    return stamp.surfaces ? *stamp.surfaces : 0;
}

static void lay_tiles(struct terrain *terrain, const struct tiled_layer *layer) {
    struct builder *builder = terrain->builder;
    struct intern distinct = {.arena = builder->scratch};
    VEC(struct stamp) stamps = {0};
    for (size_t i = 0; i < (size_t)layer->width * layer->height && builder->work_left; i++) {
        if (!layer->cells[i]) {
            continue;
        }
        const uint32_t number = intern_add(&distinct, &layer->cells[i], sizeof *layer->cells);
        if (number >= stamps.count) {
            VEC_PUSH(builder->scratch, stamps, stamp_of_cell(terrain, layer, i));
        }
        const struct stamp *stamp = &stamps.items[number];
        const struct place at = tile_place(layer, i);
        builder_spend(builder, (uint64_t)(stamp->tiles.width * stamp->tiles.height));
        for (int64_t y = 0; y < stamp->tiles.height; y++) {
            for (int64_t x = 0; x < stamp->tiles.width; x++) {
                lay(terrain, at.x + stamp->tiles.x + x - builder->level->left,
                    at.y + stamp->tiles.y + y - builder->level->top,
                    stamp->surfaces[y * stamp->tiles.width + x]);
            }
        }
    }
}

/* In the level's pixels; none for an upright box, which fills the tiles nearest to it. */
static struct polygons outline_of_object(const struct builder *builder,
                                         const struct tiled_object *object,
                                         const struct tile_kind *kind, struct point origin,
                                         struct box box) {
    struct polygons shape = {0};
    const bool is_box = object->shape == SHAPE_RECTANGLE || object->shape == SHAPE_TILE;
    if (is_box && round_half_up(object->rotation) % 90 == 0) {
        if (object->tile) {
            shape = outline_of_tile(builder, object->tile, kind);
        } else if (kind->floor_source == FLOOR_LISTED) {
            shape = outline_of_heights(builder->scratch, kind->floor);
        }
        outline_place(shape, object_flips(object), box);
        return shape;
    }
    struct outline outline = tiled_object_outline(builder->scratch, object);
    for (size_t i = 0; i < outline.count; i++) {
        outline.points[i].x += origin.x;
        outline.points[i].y += origin.y;
    }
    if (object->shape == SHAPE_POLYLINE) {
        /* A line is the top of ground that goes down to the end of its lowest row. */
        const double row = builder->map->tile_height;
        const double bottom = MAX(box.y + box.height, box.y + 1);
        outline = outline_close(builder->scratch, outline, ceil(bottom / row) * row);
    }
    VEC_PUSH(builder->scratch, shape, outline);
    return shape;
}

static void lay_object(struct terrain *terrain, const struct tiled_layer *layer,
                       const struct tiled_object *object, const struct tile_kind *kind) {
    struct builder *builder = terrain->builder;
    const struct point origin = layer_origin(builder, layer);
    struct box box = tiled_object_box(object);
    box.x += origin.x;
    box.y += origin.y;
    const struct polygons shape = outline_of_object(builder, object, kind, origin, box);
    struct rect tiles = tiles_covered(
        builder->map, (struct rect){round_half_up(box.x), round_half_up(box.y),
                                    round_half_up(box.width), round_half_up(box.height)});
    if (shape.count) {
        tiles = (struct rect){tiles.x - 1, tiles.y - 1, tiles.width + 2, tiles.height + 2};
    } else if (kind->tile_class == LEDGE_CLASS_SLOPE) {
        diag_warning(builder->diags, object->place, "slope-without-contour",
                     "this rectangle is a slope with no contour, so it is flat");
        diag_hint(builder->diags, "draw a polygon, or give \"%s\" a \"floor\" in the project file",
                  kind->name);
    }
    tiles = rect_overlap(tiles, (struct rect){0, 0, builder->columns, builder->rows});
    /* Walls round a finite map are usual. An infinite one has no edge that its author can see. */
    if (!tiles.width && builder->map->infinite) {
        diag_warning(builder->diags, object->place, "object-off-map",
                     "this shape lies outside the painted tiles, which the map is cropped to");
        diag_hint(builder->diags, "paint a tile there, even a clear one, or delete the shape");
    }
    struct profile *profiles = NEW(builder->scratch, struct profile, (size_t)tiles.height);
    const uint64_t work = (uint64_t)tiles.height + object->point_count;
    for (int64_t x = tiles.x; x < tiles.x + tiles.width && builder_spend(builder, work); x++) {
        if (shape.count) {
            outline_sample(builder, shape, (struct rect){x, tiles.y, 1, tiles.height}, profiles);
        }
        for (int64_t y = 0; y < tiles.height; y++) {
            uint32_t *tile = &terrain->shapes[(tiles.y + y) * builder->columns + x];
            *tile = surface_with(
                &terrain->surfaces,
                surface_add(&terrain->surfaces, kind, shape.count ? &profiles[y] : NULL), *tile);
        }
    }
}

static void lay_objects(struct terrain *terrain, const struct tiled_layer *layer) {
    struct builder *builder = terrain->builder;
    const size_t count = (size_t)builder->columns * builder->rows;
    terrain->shapes = terrain->shapes ? terrain->shapes : NEW(builder->scratch, uint32_t, count);
    for (size_t i = 0; i < layer->object_count; i++) {
        const struct tiled_object *object = &layer->objects[i];
        const struct tile_kind *kind =
            object->visible ? classify_shape(builder, layer, object) : NULL;
        if (kind) {
            lay_object(terrain, layer, object, kind);
        }
    }
    const bool affordable = builder_spend(builder, count / 4);
    for (size_t i = 0; affordable && i < count; i++) {
        /* Where a ramp sinks into the ground of a lower layer, it takes none of that away. */
        const bool sinks = terrain->shapes[i] &&
                           surface_at(&terrain->surfaces, terrain->shapes[i])->form == FORM_CEILING;
        terrain->tiles[i] = (sinks ? surface_with : surface_on)(
            &terrain->surfaces, terrain->shapes[i], terrain->tiles[i]);
        terrain->shapes[i] = 0;
    }
}

struct terrain terrain_of_layers(struct builder *builder) {
    struct terrain terrain = {
        builder, surfaces_new(builder),
        NEW(builder->scratch, uint32_t, (size_t)builder->columns * builder->rows), NULL};
    for (size_t i = 0; i < builder->map->layer_count; i++) {
        const struct tiled_layer *layer = &builder->map->layers[i];
        const enum layer_role role = builder->roles[i];
        if (layer->kind == LAYER_TILES && (role == ROLE_ART || role == ROLE_COLLISION)) {
            lay_tiles(&terrain, layer);
        }
        if (role == ROLE_COLLISION && layer->object_count) {
            lay_objects(&terrain, layer);
        }
    }
    return terrain;
}

void terrain_of_cell(const struct terrain *terrain, size_t x, size_t y, uint32_t *numbers) {
    const struct builder *builder = terrain->builder;
    const struct level *level = builder->level;
    for (size_t row = y * level->down; row < (y + 1) * level->down; row++) {
        for (size_t column = x * level->across; column < (x + 1) * level->across; column++) {
            const bool inside = column < builder->columns && row < builder->rows;
            *numbers++ = inside ? terrain->tiles[row * builder->columns + column] : 0;
        }
    }
}
