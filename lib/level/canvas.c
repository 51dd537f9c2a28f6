#include "level/canvas.h"

#include <string.h>

enum { NEW_STACK_WORK = 4 };

struct stack {
    uint32_t below, sprite;
    int32_t x, y; /* the sprite's corner, from the cell's */
};

static void draw(struct canvas *canvas, size_t sprite, int64_t x, int64_t y) {
    struct builder *builder = canvas->builder;
    const int64_t size = builder->cell;
    struct rect box = canvas->sprites.items[sprite].box;
    box.x += x;
    box.y += y;
    const struct rect seen =
        rect_overlap(box, (struct rect){0, 0, (int64_t)builder->columns * builder->map->tile_width,
                                        (int64_t)builder->rows * builder->map->tile_height});
    for (int64_t row = seen.y / size; row * size < seen.y + seen.height; row++) {
        for (int64_t column = seen.x / size; column * size < seen.x + seen.width; column++) {
            uint32_t *cell = &canvas->cells[row * builder->level->width + column];
            const struct stack stack = {*cell, (uint32_t)sprite, (int32_t)(box.x - column * size),
                                        (int32_t)(box.y - row * size)};
            const size_t known = canvas->stacks.keys.count;
            *cell = intern_add(&canvas->stacks, &stack, sizeof stack) + 1;
            if (!builder_spend(builder, *cell > known ? NEW_STACK_WORK : 1)) {
                return;
            }
        }
    }
}

static size_t add_sprite(struct canvas *canvas, struct sprite sprite) {
    struct builder *builder = canvas->builder;
    const struct tiled_tileset *tileset = sprite.tile->tileset;
    if (tileset && intern_first(&canvas->tilesets, tileset->identity, strlen(tileset->identity))) {
        VEC_PUSH(builder->game->arena, builder->level->tilesets, tileset->identity);
    }
    VEC_PUSH(builder->scratch, canvas->sprites, sprite);
    return canvas->sprites.count - 1;
}

static struct sprite sprite_of_cell(const struct builder *builder, const struct tiled_layer *layer,
                                    size_t index, const struct blend *blend) {
    const uint32_t cell = layer->cells[index];
    const struct place place = tile_place(layer, index);
    const struct tiled_tile *tile = builder->map->tiles[CELL_TILE(cell)];
    const struct tile_kind *kind = classify_tile(builder, layer, tile, CELL_FLIPS(cell), place);
    struct sprite sprite = {tile_shown(tile), tile_shown(tile), blend, CELL_FLIPS(cell),
                            tile_box(builder->map, layer, tile_shown(tile), CELL_FLIPS(cell))};
    if (kind && tile_kind_is_taken(kind)) {
        sprite.when_taken = kind->has_replacement
                                ? tiled_tileset_tile(tile->tileset, kind->replacement)
                                : builder->empty_tile;
    }
    if (tile->frame_count > 1 && builder_first_time(builder, "animation", &tile, sizeof tile)) {
        diag_warning(builder->diags, place, "animation",
                     "tile %u of \"%s\" has %zu frames, and only the first is kept", tile->id,
                     tile->tileset->name, tile->frame_count);
        diag_hint(builder->diags, "animate it in the engine by swapping its art");
    }
    return sprite;
}

static void draw_tiles(struct canvas *canvas, const struct tiled_layer *layer,
                       const struct blend *blend) {
    struct builder *builder = canvas->builder;
    const struct tiled_map *map = builder->map;
    const size_t first_sprite = canvas->sprites.count;
    struct intern distinct = {.arena = builder->scratch};
    for (size_t down = 0; down < layer->height && builder->work_left; down++) {
        const size_t row = map->draws_upward ? layer->height - 1 - down : down;
        for (size_t along = 0; along < layer->width; along++) {
            const size_t column = map->draws_leftward ? layer->width - 1 - along : along;
            const size_t index = row * layer->width + column;
            if (!layer->cells[index]) {
                continue;
            }
            const size_t sprite =
                first_sprite + intern_add(&distinct, &layer->cells[index], sizeof *layer->cells);
            if (sprite >= canvas->sprites.count) {
                add_sprite(canvas, sprite_of_cell(builder, layer, index, blend));
            }
            draw(canvas, sprite,
                 ((int64_t)column + layer->x - builder->level->left) * map->tile_width,
                 ((int64_t)row + layer->y - builder->level->top) * map->tile_height);
        }
    }
}

static void draw_image(struct canvas *canvas, const struct tiled_layer *layer,
                       const struct blend *blend) {
    struct builder *builder = canvas->builder;
    struct tiled_tile *tile = NEW(builder->scratch, struct tiled_tile, 1);
    *tile = (struct tiled_tile){
        .image = layer->image, .width = layer->image->width, .height = layer->image->height};
    const size_t sprite = add_sprite(
        canvas, (struct sprite){tile, tile, blend, 0, {0, 0, tile->width, tile->height}});
    const struct point origin = layer_origin(builder, layer);
    int64_t left = round_half_up(origin.x);
    int64_t top = round_half_up(origin.y);
    left -= layer->repeat_x ? (divide_down(left, tile->width) + 1) * tile->width : 0;
    top -= layer->repeat_y ? (divide_down(top, tile->height) + 1) * tile->height : 0;
    const int64_t right = layer->repeat_x ? (int64_t)builder->level->width * builder->cell : left;
    const int64_t bottom = layer->repeat_y ? (int64_t)builder->level->height * builder->cell : top;
    for (int64_t y = top; y <= bottom && builder->work_left; y += tile->height) {
        for (int64_t x = left; x <= right; x += tile->width) {
            draw(canvas, sprite, x, y);
        }
    }
}

static void draw_object(struct canvas *canvas, const struct tiled_layer *layer,
                        const struct tiled_object *object, const struct blend *blend) {
    struct builder *builder = canvas->builder;
    if (!object->tile || round_half_up(object->rotation) % 90) {
        diag_warning(
            builder->diags, object->place, "layer-role",
            "it is left out: an art layer draws only tile objects, turned by right angles");
        diag_hint(builder->diags, "move it to a layer of objects");
        return;
    }
    const struct box box = tiled_object_box(object);
    const struct point origin = layer_origin(builder, layer);
    const struct tiled_tile *tile = tile_shown(object->tile);
    const struct rect size = {0, 0, round_half_up(box.width), round_half_up(box.height)};
    draw(canvas, add_sprite(canvas, (struct sprite){tile, tile, blend, object_flips(object), size}),
         round_half_up(origin.x + box.x), round_half_up(origin.y + box.y));
}

static void draw_layer(struct canvas *canvas, const struct tiled_layer *layer) {
    const struct builder *builder = canvas->builder;
    struct blend *blend = NEW(builder->scratch, struct blend, 1);
    bool known = false;
    *blend = blend_of_layer(layer, &known);
    if (!known) {
        diag_warning(builder->diags, layer->place, "blend-mode",
                     "blend mode \"%s\" is unknown, so the layer is drawn normally", layer->mode);
        diag_hint(builder->diags, "choose another mode in the layer's properties");
    }
    if (layer->parallax_x != 1 || layer->parallax_y != 1) {
        diag_warning(builder->diags, layer->place, "parallax",
                     "its parallax of %g,%g is lost: the layer is flattened into the cells",
                     layer->parallax_x, layer->parallax_y);
        diag_hint(builder->diags, "give it the role \"ignore\" if the engine draws it apart");
    }
    if (layer->kind == LAYER_TILES) {
        draw_tiles(canvas, layer, blend);
    } else if (layer->image) {
        draw_image(canvas, layer, blend);
    }
    for (size_t i = 0; i < layer->object_count; i++) {
        if (layer->objects[i].visible) {
            draw_object(canvas, layer, &layer->objects[i], blend);
        }
    }
}

struct canvas canvas_of_layers(struct builder *builder) {
    struct arena *scratch = builder->scratch;
    struct canvas canvas = {
        builder,
        NEW(scratch, uint32_t, (size_t)builder->level->width * builder->level->height),
        .stacks = {.arena = scratch},
        .tilesets = {.arena = scratch},
        .pixels = NEW(scratch, uint32_t, (size_t)builder->cell * builder->cell),
    };
    for (size_t i = 0; i < builder->map->layer_count; i++) {
        if (builder->roles[i] == ROLE_ART) {
            draw_layer(&canvas, &builder->map->layers[i]);
        }
    }
    return canvas;
}

static void paint(struct canvas *canvas, const struct stack *stack, struct rect inside,
                  bool taken) {
    const struct sprite *sprite = &canvas->sprites.items[stack->sprite];
    const struct tiled_tile *tile = taken ? sprite->when_taken : sprite->tile;
    const struct rect box = {stack->x, stack->y, sprite->box.width, sprite->box.height};
    const struct rect seen = rect_overlap(box, inside);
    for (int64_t y = seen.y; tile && y < seen.y + seen.height; y++) {
        uint32_t *row = canvas->pixels + y * canvas->builder->cell;
        for (int64_t x = seen.x; x < seen.x + seen.width; x++) {
            const struct rect at = {x - box.x, y - box.y, box.width, box.height};
            row[x] = blend_pixel(sprite->blend, tile_pixel(tile, sprite->flips, at), row[x]);
        }
    }
}

/* Reduces the painted cell in place. False if its art was not drawn enlarged. */
static bool reduce(struct canvas *canvas) {
    const size_t size = canvas->builder->cell;
    const size_t scale = canvas->builder->project->scale;
    uint32_t *pixels = canvas->pixels;
    bool even = true;
    for (size_t i = 0; i < size * size; i++) {
        const size_t x = i % size;
        const size_t y = i / size;
        even = even && pixels[i] == pixels[(y - y % scale) * size + x - x % scale];
    }
    const size_t small = size / scale;
    for (size_t i = 0; i < small * small; i++) {
        pixels[i] = pixels[i / small * scale * size + i % small * scale];
    }
    return even;
}

uint32_t canvas_picture(struct canvas *canvas, size_t cell, bool taken) {
    struct builder *builder = canvas->builder;
    const struct level *level = builder->level;
    const int64_t size = builder->cell;
    /* An odd number of small tiles leaves part of the last cells outside the map. */
    const struct rect inside =
        rect_overlap((struct rect){0, 0, size, size},
                     (struct rect){-(int64_t)(cell % level->width) * size,
                                   -(int64_t)(cell / level->width) * size,
                                   (int64_t)builder->columns * builder->map->tile_width,
                                   (int64_t)builder->rows * builder->map->tile_height});
    VEC(const struct stack *) order = {0};
    for (uint32_t at = canvas->cells[cell]; at && builder_spend(builder, NEW_STACK_WORK);
         at = order.items[order.count - 1]->below) {
        VEC_PUSH(builder->scratch, order, intern_key(&canvas->stacks, at - 1));
    }
    memset(canvas->pixels, 0, (size_t)(size * size) * sizeof *canvas->pixels);
    while (order.count) {
        paint(canvas, order.items[--order.count], inside, taken);
    }
    if (builder->project->scale > 1 && !reduce(canvas)) {
        diag_error(builder->diags, level_place(level, cell), "scale-mismatch",
                   "the art here has detail finer than the scale, %u, which would be lost",
                   builder->project->scale);
        diag_hint(builder->diags,
                  "correct \"scale\", or give the layer another role if it is not art");
    }
    struct game *game = builder->game;
    const size_t bytes = (size_t)level->cell * level->cell * sizeof *canvas->pixels;
    const size_t known = game->pictures.keys.count;
    const uint32_t picture = intern_add(&game->pictures, canvas->pixels, bytes);
    game->picture_bytes += picture == known ? bytes : 0;
    return picture;
}
