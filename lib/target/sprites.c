/* A set's shape tables: each shape's frames, and each frame's list of sprites. */
#include "target/set_plan.h"

#include "base/text.h"

struct placed_piece {
    int32_t x, y;
    uint32_t piece;
};

struct cut_frame {
    bool is_cut;
    VEC(struct placed_piece) pieces;
    struct span sprites; /* once they are in the table */
};

/* A shape that the set's levels use, and the first object that shows it. */
struct wanted_shape {
    uint32_t shape, type;
    struct place place;
};

struct cutter {
    struct compilation *compilation;
    const struct game *game;
    struct intern pieces;
    struct cut_frame *frames;  /* by the game's numbers */
    uint32_t *groups_by_shape; /* plus one */
    VEC(struct wanted_shape) wanted;
    VEC(struct sprite_group) groups;
};

static const struct cut_frame *cut(struct cutter *cutter, uint32_t number) {
    struct arena *arena = cutter->compilation->arena;
    const struct frame *frame = game_frame(cutter->game, number);
    const uint32_t size = cutter->compilation->limits->sprite_size;
    const bool alpha = cutter->compilation->limits->shows_alpha;
    struct cut_frame *result = &cutter->frames[number];
    for (uint32_t top = 0; !result->is_cut && top < frame->height; top += size) {
        for (uint32_t left = 0; left < frame->width; left += size) {
            uint32_t pixels[LARGEST_SPRITE * LARGEST_SPRITE] = {0};
            bool shows = false;
            for (uint32_t i = 0; i < size * size; i++) {
                const uint32_t x = left + i % size;
                const uint32_t y = top + i / size;
                pixels[i] =
                    x < frame->width && y < frame->height ? frame->pixels[y * frame->width + x] : 0;
                shows = shows || (alpha ? pixels[i] != 0 : SPRITE_SHOWS(pixels[i]));
            }
            if (shows) {
                VEC_PUSH(arena, result->pieces,
                         (struct placed_piece){
                             frame->left + (int32_t)left, frame->top + (int32_t)top,
                             intern_add(&cutter->pieces, pixels, sizeof *pixels * size * size)});
            }
        }
    }
    result->is_cut = true;
    return result;
}

static void want(struct cutter *cutter, struct wanted_shape wanted) {
    struct arena *arena = cutter->compilation->arena;
    if (!wanted.shape || cutter->groups_by_shape[wanted.shape - 1]) {
        return;
    }
    struct sprite_group group = {0};
    struct intern listed = {.arena = arena};
    const struct shape shape = game_shape(cutter->game, wanted.shape);
    for (size_t i = 0; i < shape.count; i++) {
        const struct cut_frame *frame = cut(cutter, shape.steps[i].frame);
        for (size_t j = 0; j < frame->pieces.count; j++) {
            if (intern_first(&listed, &frame->pieces.items[j].piece, sizeof(uint32_t))) {
                VEC_PUSH(arena, group.pieces, frame->pieces.items[j].piece);
            }
        }
    }
    VEC_PUSH(arena, cutter->wanted, wanted);
    VEC_PUSH(arena, cutter->groups, group);
    cutter->groups_by_shape[wanted.shape - 1] = (uint32_t)cutter->groups.count;
}

static void report_refusal(const struct cutter *cutter, const struct wanted_shape *wanted,
                           const char *reason) {
    const struct compilation *compilation = cutter->compilation;
    /* An engine of the user's own has its own sprites, and need not hear of ours. */
    (compilation->project->uses_engine ? diag_warning : diag_advice)(
        compilation->diags, wanted->place, "sprite-art", "\"%s\" has no sprites on %s: %s",
        cutter->game->object_kinds.items[wanted->type].name, compilation->target->name, reason);
    diag_hint(compilation->diags,
              "simplify its art or that of others; until then it shows as a marker");
}

/* For art that never became a shape. */
static void report_loss(const struct cutter *cutter, uint32_t type, struct place place,
                        int64_t width, int64_t height) {
    report_refusal(cutter, &(struct wanted_shape){0, type, place},
                   MAX(width, height) > LARGEST_FRAME
                       ? text_format(cutter->compilation->arena,
                                     "its art is %lldx%lld pixels, and may be %d a side",
                                     (long long)width, (long long)height, LARGEST_FRAME)
                       : "the game has too many different pictures of objects");
}

static void want_object(struct cutter *cutter, const struct object *object) {
    if (object->lost_art) {
        report_loss(cutter, object->type, object->place, object->width, object->height);
    }
    want(cutter,
         (struct wanted_shape){level_shape_of(cutter->game, object), object->type, object->place});
}

/* The player's comes first, so that it is the last to be left out. */
static void want_all(struct cutter *cutter, const struct set *set) {
    const struct game *game = cutter->game;
    for (size_t i = 0; i < set->levels.count; i++) {
        const struct level *level = &game->levels.items[set->levels.items[i]];
        const uint32_t start = level_find_object(game, level, LEDGE_OBJECT_PLAYER);
        if (start != NO_OBJECT) {
            want_object(cutter, &level->objects.items[start]);
        }
    }
    for (size_t i = 0; i < set->levels.count; i++) {
        const struct level *level = &game->levels.items[set->levels.items[i]];
        for (size_t j = 0; j < level->objects.count; j++) {
            want_object(cutter, &level->objects.items[j]);
        }
    }
    /* A type with a sheet may be one that only play makes. */
    for (uint32_t type = 0; type < game->object_kinds.count; type++) {
        const struct sheet_setting *sheet = &game->object_kinds.items[type].sheet;
        const struct place place = place_of_file(game->project->file);
        if (sheet->frame_count && game->type_shapes.items[type]) {
            want(cutter, (struct wanted_shape){game->type_shapes.items[type], type, place});
        } else if (sheet->frame_count && game->project->shapes) {
            const struct tiled_tile *tile = sheet->frames[0].tile;
            report_loss(cutter, type, place, tile->width / game->project->scale,
                        tile->height / game->project->scale);
        }
    }
}

static void add_frames(const struct cutter *cutter, struct set *set,
                       const struct wanted_shape *wanted, const struct sprite_art *art) {
    const struct shape shape = game_shape(cutter->game, wanted->shape);
    for (size_t i = 0; i < shape.count; i++) {
        struct cut_frame *frame = &cutter->frames[shape.steps[i].frame];
        if (frame->sprites.count != frame->pieces.count) {
            frame->sprites =
                (struct span){(uint32_t)table_rows(set->sprites), (uint32_t)frame->pieces.count};
            for (size_t j = 0; j < frame->pieces.count; j++) {
                const struct placed_piece *piece = &frame->pieces.items[j];
                TABLE_ADD(set->sprites, wanted->place, piece->x, piece->y,
                          art->sprites[piece->piece].picture, art->sprites[piece->piece].attribute);
            }
        }
        TABLE_ADD(set->frames, wanted->place, shape.steps[i].ticks, frame->sprites.first,
                  frame->sprites.count);
    }
}

/* No table may outgrow a part, and their rows are at most 8 bytes. */
static bool has_room(const struct cutter *cutter, const struct set *set, uint32_t number) {
    const struct shape shape = game_shape(cutter->game, number);
    size_t rows = MAX(table_rows(set->sprites), table_rows(set->frames));
    for (size_t i = 0; i < shape.count; i++) {
        rows += MAX(cutter->frames[shape.steps[i].frame].pieces.count, 1);
    }
    return rows * 8 <= cutter->compilation->limits->part_bytes;
}

void make_sprites(struct compilation *compilation, struct set *set) {
    struct arena *arena = compilation->arena;
    const struct game *game = compilation->job.game;
    struct cutter cutter = {compilation,
                            game,
                            {.arena = arena},
                            NEW(arena, struct cut_frame, game->frames.keys.count),
                            .groups_by_shape = NEW(arena, uint32_t, game->shapes.keys.count)};
    want_all(&cutter, set);
    if (!cutter.groups.count) {
        return;
    }
    const struct sprite_source source = {&cutter.pieces, compilation->limits->sprite_size,
                                         cutter.groups.items, cutter.groups.count};
    struct sprite_art *art = NEW(arena, struct sprite_art, 1);
    *art = sprite_art_new(arena, &source);
    set_convert_sprites(compilation, set, &source, art);
    set->shapes = table_new(arena, "shapes", "first_frame frame_count");
    set->frames = table_new(arena, "frames", "ticks first_sprite sprite_count");
    set->sprites = table_new(arena, "sprites", "x y picture attribute");
    for (uint32_t shape = 1; shape <= game->shapes.keys.count; shape++) {
        const uint32_t group = cutter.groups_by_shape[shape - 1];
        const size_t first = table_rows(set->frames);
        if (group && (art->refusals[group - 1] || !has_room(&cutter, set, shape))) {
            report_refusal(&cutter, &cutter.wanted.items[group - 1],
                           art->refusals[group - 1] ? art->refusals[group - 1]
                                                    : "the sprite table is full");
        } else if (group) {
            add_frames(&cutter, set, &cutter.wanted.items[group - 1], art);
        }
        TABLE_ADD(set->shapes, place_of_file(game->project->file), (int64_t)first,
                  (int64_t)(table_rows(set->frames) - first));
    }
}
