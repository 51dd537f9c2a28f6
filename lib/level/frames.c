/* Objects' pictures: from a tile, its animation, or the project's sheet. */
#include "level/builder.h"

/* Past these, objects go without art rather than let a map of stretched tiles take all memory. */
enum { MOST_FRAMES = 255, MOST_FRAME_BYTES = 32 << 20, MOST_SHAPES = 4096 };

static uint32_t add_frame(struct game *game, const struct tiled_tile *tile, uint8_t flips,
                          struct rect box) {
    struct arena scratch = arena_scratch(game->arena);
    const size_t size = sizeof(struct frame) + (size_t)(box.width * box.height) * sizeof(uint32_t);
    struct frame *frame = arena_alloc(&scratch, size, 1);
    *frame =
        (struct frame){(int32_t)box.x, (int32_t)box.y, (uint32_t)box.width, (uint32_t)box.height};
    for (int64_t y = 0; y < box.height; y++) {
        for (int64_t x = 0; x < box.width; x++) {
            frame->pixels[y * box.width + x] =
                tile_pixel(tile, flips, (struct rect){x, y, box.width, box.height});
        }
    }
    const uint32_t number = intern_add(&game->frames, frame, size);
    game->frame_bytes += size;
    arena_release(&scratch);
    return number;
}

static uint32_t add_shape(struct game *game, const struct tiled_frame *frames, size_t count,
                          uint8_t flips, struct rect box) {
    count = MIN(count, MOST_FRAMES);
    if (box.width < 1 || box.height < 1 || MAX(box.width, box.height) > LARGEST_FRAME ||
        game->frame_bytes > MOST_FRAME_BYTES || game->shapes.keys.count == MOST_SHAPES) {
        return 0;
    }
    struct shape_step steps[MOST_FRAMES] = {0};
    for (size_t i = 0; i < count; i++) {
        const uint64_t ticks = ((uint64_t)frames[i].milliseconds * 60 + 500) / 1000;
        steps[i] = (struct shape_step){
            add_frame(game, frames[i].tile, flips, box),
            frames[i].milliseconds ? (uint32_t)MAX(MIN(ticks, UINT8_MAX), 1) : 0};
    }
    return intern_add(&game->shapes, steps, count * sizeof *steps) + 1;
}

uint32_t shape_of_sheet(struct game *game, const struct sheet_setting *sheet) {
    const int64_t scale = game->project->scale;
    const struct rect box = {-sheet->hot_x / scale, -sheet->hot_y / scale,
                             sheet->frames[0].tile->width / scale,
                             sheet->frames[0].tile->height / scale};
    return add_shape(game, sheet->frames, sheet->frame_count, 0, box);
}

uint32_t shape_of_tile_object(struct game *game, const struct object *object, uint8_t drawn_flips) {
    /* Art faces right, and the engine mirrors it for an object that faces left. */
    const uint8_t flips = drawn_flips ^ (object->flips & FLIP_HORIZONTAL);
    const struct tiled_tile *tile = object->tile;
    const uint64_t key[] = {(uintptr_t)tile, flips, (uint64_t)object->width,
                            (uint64_t)object->height};
    const uint32_t number = intern_add(&game->shape_keys, key, sizeof key);
    if (number >= game->known_shapes.count) {
        const struct tiled_frame still = {tile, 0};
        const struct rect box = {-(object->width / 2), -object->height, object->width,
                                 object->height};
        VEC_PUSH(game->arena, game->known_shapes,
                 add_shape(game, tile->frame_count ? tile->frames : &still,
                           MAX(tile->frame_count, 1), flips, box));
    }
    return game->known_shapes.items[number];
}
