#include "lib/runtime/wilds.h"

#include "support/support.h"

#include <string.h>

int wild_between(uint64_t *seed, int least, int most) {
    return least + (int)test_random(seed, (uint32_t)(most - least + 1));
}

static uint8_t wild_shape(struct plan *plan, uint64_t *seed) {
    struct plan_shape shape = {
        .tile_class = (uint8_t)wild_between(seed, LEDGE_CLASS_PLATFORM, LEDGE_CLASS_SOLID)};
    const bool hangs = shape.tile_class == LEDGE_CLASS_SOLID;
    const int roughness = 1 << wild_between(seed, 0, 4);
    int height = wild_between(seed, 0, 16);
    for (size_t x = 0; x < CONTOUR_COLUMNS; x++) {
        height += wild_between(seed, -roughness, roughness);
        height = MAX(MIN(height, 16), x == 8);
        shape.floor[x] = (uint8_t)(hangs ? 16 : height);
        shape.ceiling[x] = (uint8_t)(hangs ? height : 0);
    }
    return plan_shape(plan, &shape);
}

struct plan *wild_plan(struct arena *arena, uint64_t *seed, int width, int height,
                       const char *marks) {
    struct plan *plan = plan_blank(arena, width, height);
    uint8_t shapes[12];
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i] = wild_shape(plan, seed);
    }
    plan_put(plan, width / 2, height / 2, 'P');
    for (int cell = 0; cell < width * height; cell++) {
        const char mark = marks[test_random(seed, (uint32_t)strlen(marks))];
        if (cell >= width * (height - 1)) {
            plan->cells[cell] = '#';
        } else if (mark == '*') {
            plan->cells[cell] = shapes[test_random(seed, COUNT_OF(shapes))];
        } else if (cell % width != width / 2 || cell / width > height / 2) {
            plan_put(plan, cell % width, cell / width, mark);
        }
    }
    for (int row = 0; row <= height / 2; row++) {
        plan_put(plan, width / 2, row, ' ');
    }
    for (size_t i = 1; i < plan->objects.count; i++) {
        struct plan_object *object = &plan->objects.items[i];
        object->target = wild_between(seed, 0, (int)plan->objects.count);
        object->speed = wild_between(seed, -100, 700);
        object->hop = wild_between(seed, 0, 4);
    }
    return plan;
}

ledge_byte wild_pad(uint64_t *seed, ledge_byte pad) {
    if (test_random(seed, 20) == 0) {
        return (ledge_byte)test_random(seed, 256);
    }
    return test_random(seed, 10) ? pad : pad ^ LEDGE_PAD_JUMP;
}

struct bytes wild_pads(struct arena *arena, uint64_t *seed, size_t frames) {
    uint8_t *pads = NEW(arena, uint8_t, frames);
    for (size_t frame = 1; frame < frames; frame++) {
        pads[frame] = wild_pad(seed, pads[frame - 1]);
    }
    return (struct bytes){pads, frames};
}
