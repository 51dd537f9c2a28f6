/* Spells an object's frames from either side, so that the two can be compared. A palette may
 * change a sprite's colours, so there only its outline counts. */
#include "check/check.h"

#include "art/sprites.h"
#include "inspect/shapes.h"

static void spell_frame(struct buffer *out, bool exact, uint32_t ticks,
                        struct frame_picture picture, const uint32_t *pixels) {
    buffer_little_endian(out, ticks, 4);
    for (size_t i = 0; i < (size_t)picture.image.width * picture.image.height; i++) {
        const int32_t words[] = {picture.left + (int32_t)(i % picture.image.width),
                                 picture.top + (int32_t)(i / picture.image.width),
                                 exact ? (int32_t)pixels[i] : 0};
        if (exact ? pixels[i] != 0 : SPRITE_SHOWS(pixels[i])) {
            buffer_append(out, words, sizeof words);
        }
    }
}

bool check_same_shape(struct arena *scratch, const struct built_game *game,
                      const struct built_set *set, struct built_shape built,
                      const struct game *source, uint32_t number) {
    const struct shape shape = number ? game_shape(source, number) : (struct shape){0};
    const bool exact = game->manifest->art == ART_RGBA;
    bool same = shape.count == built.frame_count;
    for (uint32_t i = 0; same && i < shape.count; i++) {
        const struct frame *frame = game_frame(source, shape.steps[i].frame);
        const struct frame_picture drawn = {
            {frame->width, frame->height, NULL}, frame->left, frame->top};
        const struct frame_picture shown = shape_frame_picture(game, set, built.first_frame + i);
        struct buffer ours = {.arena = scratch};
        struct buffer theirs = {.arena = scratch};
        spell_frame(&ours, exact, shape.steps[i].ticks, drawn, frame->pixels);
        spell_frame(&theirs, exact, set->frames.items[built.first_frame + i].ticks, shown,
                    shown.image.pixels);
        same = bytes_equal(buffer_bytes(&ours), buffer_bytes(&theirs));
    }
    return same;
}
