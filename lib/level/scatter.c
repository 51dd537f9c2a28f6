/* Lists the spots in a region and tries them in a seeded order. Random places leave gaps, so a
 * request that they do not meet is tried again with the spots in a row, which packs tighter. */
#include "level/scatter.h"

/* A larger region has its spots further apart. Work is counted in steps and not in time, so that
 * every host gives up at the same point. */
enum { MOST_SPOTS = 1 << 18, MOST_WORK = 100000000, SHUFFLES = 3 };

struct search {
    const struct scatter *scatter;
    struct arena *arena;
    VEC(struct pixel) spots; /* for the middle of a thing's bottom edge */
    struct scattered *found;
    struct polygon *placed;
    struct pixel *room;
    size_t count;
    uint64_t random, work;
};

/* SplitMix64, by Steele, Lea and Flood. */
static size_t random_below(struct search *search, size_t limit) {
    uint64_t bits = search->random += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (size_t)((bits ^ bits >> 31) % MAX(limit, 1));
}

static const struct tile_type *type_at(const struct scatter *scatter, int64_t column, int64_t row) {
    return level_type_at(scatter->game, scatter->level, column, row);
}

/* In pixels, up from the bottom of the cell. */
static int32_t floor_at(const struct scatter *scatter, int32_t x, int32_t row,
                        uint32_t least_class) {
    const int32_t cell = (int32_t)scatter->level->cell;
    const struct tile_type *type = type_at(scatter, x / cell, row);
    const uint8_t height =
        game_contour(scatter->game, type->contour)->floor[x % cell * CONTOUR_COLUMNS / cell];
    return type->tile_class >= least_class ? height * cell / CONTOUR_COLUMNS : 0;
}

static void add_floors(struct search *search, int32_t x, int32_t top, int32_t bottom) {
    const struct scatter *scatter = search->scatter;
    const int32_t cell = (int32_t)scatter->level->cell;
    for (int32_t row = top / cell; row <= bottom / cell; row++) {
        const int32_t height = floor_at(scatter, x, row, LEDGE_CLASS_PLATFORM);
        const bool covered = height == cell && floor_at(scatter, x, row - 1, LEDGE_CLASS_SLOPE);
        if (height && !covered &&
            type_at(scatter, x / cell, row)->kind->behavior != LEDGE_TILE_HAZARD) {
            VEC_PUSH(search->arena, search->spots, (struct pixel){x, (row + 1) * cell - height});
        }
    }
}

static void list_spots(struct search *search) {
    const struct scatter *scatter = search->scatter;
    const int32_t cell = (int32_t)scatter->level->cell;
    const int32_t left = MAX(scatter->within.least.x / HALVES, 0);
    const int32_t top = MAX(scatter->within.least.y / HALVES, 0);
    const int32_t right =
        MIN(scatter->within.most.x / HALVES, (int32_t)scatter->level->width * cell - 1);
    const int32_t bottom =
        MIN(scatter->within.most.y / HALVES, (int32_t)scatter->level->height * cell);
    const bool floors = scatter->setting.on_floors;
    int32_t step = scatter->setting.snaps ? cell : 1;
    while ((int64_t)((right - left) / step) * ((bottom - top) / (floors ? cell : step)) >
           MOST_SPOTS) {
        step *= 2;
    }
    for (int32_t x = scatter->setting.snaps ? left / cell * cell + cell / 2 : left / step * step;
         x <= right; x += step) {
        if (floors) {
            add_floors(search, x, top, bottom);
        }
        for (int32_t y = top / step * step; !floors && y <= bottom; y += step) {
            VEC_PUSH(search->arena, search->spots, (struct pixel){x, y});
        }
    }
}

/* What stands on a slope has a corner in it. */
static bool is_clear(struct search *search, const struct polygon *shape, struct pixel spot) {
    const struct scatter *scatter = search->scatter;
    const int32_t size = (int32_t)scatter->level->cell * HALVES;
    const bool floors = scatter->setting.on_floors;
    if (shape->least.x < 0 || shape->least.y < 0 ||
        shape->most.x > (int32_t)scatter->level->width * size ||
        shape->most.y > (int32_t)scatter->level->height * size) {
        return false;
    }
    for (int32_t row = shape->least.y / size; row * size < shape->most.y; row++) {
        for (int32_t column = shape->least.x / size; column * size < shape->most.x;
             column++, search->work++) {
            const struct tile_type *type = type_at(scatter, column, row);
            const bool underfoot =
                floors &&
                (type->tile_class == LEDGE_CLASS_SLOPE ? row + 1 : row) >= spot.y * HALVES / size;
            if ((type->tile_class != LEDGE_CLASS_SKY &&
                 !(underfoot && type->contour != CONTOUR_FULL)) ||
                type->kind->behavior == LEDGE_TILE_HAZARD) {
                return false;
            }
        }
    }
    return true;
}

static bool is_too_near(const struct scatter *scatter, const struct scattered *a,
                        const struct scattered *b) {
    const struct object *first = &a->pattern->object, *second = &b->pattern->object;
    const int64_t across = (int64_t)(a->x - b->x) * HALVES + first->width - second->width;
    const int64_t down = (int64_t)(a->y - b->y) * HALVES + first->height - second->height;
    const int64_t apart = (int64_t)scatter->setting.apart * HALVES;
    return across * across + down * down < apart * apart;
}

static bool try_spot(struct search *search, const struct pattern *pattern, struct pixel spot) {
    const struct scatter *scatter = search->scatter;
    const int32_t cell = (int32_t)scatter->level->cell;
    struct scattered here = {pattern, spot.x - pattern->object.width / 2,
                             spot.y - pattern->object.height};
    if (scatter->setting.snaps && pattern->object.width % cell == 0 && pattern->object.width) {
        here.x = (int32_t)floor_divide(here.x, cell) * cell;
    }
    const struct polygon shape =
        polygon_moved(pattern->polygon, (struct pixel){here.x, here.y}, search->room);
    bool fits =
        is_clear(search, &shape, spot) && polygon_holds(&scatter->within, &shape, &search->work);
    /* The latest first, as spots in a row are most often turned away by that one. */
    for (size_t i = search->count; fits && i-- > 0;) {
        fits = !is_too_near(scatter, &here, &search->found[i]) &&
               !polygons_meet(&search->placed[i], &shape, &search->work);
    }
    for (size_t i = 0; fits && i < scatter->outside.count; i++) {
        fits = !polygons_meet(&scatter->outside.items[i], &shape, &search->work);
    }
    if (fits) {
        search->placed[search->count] = polygon_moved(
            shape, (struct pixel){0, 0}, NEW(search->arena, struct pixel, shape.count));
        search->found[search->count++] = here;
    }
    search->work += shape.count;
    return fits;
}

static void fill(struct search *search, bool shuffles) {
    const struct scatter *scatter = search->scatter;
    struct pixel *spots =
        arena_copy(search->arena, search->spots.items, search->spots.count * sizeof *spots);
    size_t pattern = random_below(search, scatter->patterns.count);
    search->count = 0;
    search->work = 0;
    for (size_t i = 0; i < search->spots.count && search->count < (size_t)scatter->setting.count &&
                       search->work < MOST_WORK / SHUFFLES;
         i++) {
        const size_t pick = shuffles ? i + random_below(search, search->spots.count - i) : i;
        const struct pixel spot = spots[pick];
        spots[pick] = spots[i];
        /* Waiting for room for the pattern that was drawn keeps the large ones as likely as the
         * small. */
        if (try_spot(search, &scatter->patterns.items[pattern], spot) || !shuffles) {
            pattern = random_below(search, scatter->patterns.count);
        }
    }
}

size_t scatter_find(const struct scatter *scatter, struct scattered *found) {
    struct arena scratch = arena_scratch(scatter->game->arena);
    const size_t wanted = (size_t)scatter->setting.count;
    size_t corners = 0;
    for (size_t i = 0; i < scatter->patterns.count; i++) {
        corners = MAX(corners, scatter->patterns.items[i].polygon.count);
    }
    struct search search = {scatter,
                            &scratch,
                            .found = found,
                            .placed = NEW(&scratch, struct polygon, wanted),
                            .room = NEW(&scratch, struct pixel, corners),
                            .random = scatter->seed};
    list_spots(&search);
    size_t most = 0;
    for (size_t round = 0; round <= SHUFFLES && most < wanted; round++) {
        fill(&search, round < SHUFFLES);
        most = MAX(most, search.count);
    }
    arena_release(&scratch);
    return most;
}
