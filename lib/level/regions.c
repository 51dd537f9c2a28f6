/* Sorts a level's objects into regions, patterns and the rest, and fills the regions that scatter.
 */
#include "level/places.h"

#include "base/text.h"
#include "runtime/ledge_region.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

/* An object of up to so many cells a side is a thing to keep off; a larger one marks an area. */
enum { LARGEST_OBSTACLE = 2, MOST_SCATTERED = 4096, MOST_CORNERS = 1024 };

struct found_region {
    struct region region;
    const struct region_setting *setting;
    struct properties properties;
};

struct sorter {
    struct game *game;
    struct diags *diags;
    struct level *level;
    struct level before; /* with all its objects */
    VEC(struct found_region) regions;
    VEC(struct object) patterns;
    struct intern ids; /* of the map's objects, numbered as `sources` */
    VEC(const struct tiled_object *) sources;
};

static bool has_type(const struct game *game, const struct object *object, const char *name) {
    return text_equal_loosely(game->object_kinds.items[object->type].name, name);
}

static const struct region_setting *setting_for(const struct game *game,
                                                const struct object *object) {
    for (size_t i = 0; i < game->project->regions.count; i++) {
        if (has_type(game, object, game->project->regions.items[i].name)) {
            return &game->project->regions.items[i];
        }
    }
    return NULL;
}

static bool is_pattern(const struct game *game, const struct object *object) {
    for (size_t i = 0; i < game->project->regions.count; i++) {
        const struct scatter_setting *scatter = &game->project->regions.items[i].scatter;
        for (size_t j = 0; j < scatter->shapes.count; j++) {
            if (scatter->shapes.items[j].type &&
                has_type(game, object, scatter->shapes.items[j].type)) {
                return true;
            }
        }
    }
    return false;
}

static void index_sources(struct sorter *sorter) {
    const struct tiled_map *map = sorter->level->map;
    for (size_t i = 0; i < map->layer_count; i++) {
        for (size_t j = 0; j < map->layers[i].object_count; j++) {
            const struct tiled_object *source = &map->layers[i].objects[j];
            if (source->id && intern_first(&sorter->ids, &source->id, sizeof source->id)) {
                VEC_PUSH(sorter->game->arena, sorter->sources, source);
            }
        }
    }
}

/* An object keeps only a polygon's points, so an ellipse or a turned rectangle gets its own here.
 */
static struct object with_outline(const struct sorter *sorter, struct object object) {
    struct arena *arena = sorter->game->arena;
    const uint32_t number = intern_find(&sorter->ids, &object.place.object, sizeof(uint32_t));
    if (object.point_count || object.tile || number == INTERN_NONE) {
        return object;
    }
    const struct tiled_object *source = sorter->sources.items[number];
    if (source->shape == SHAPE_RECTANGLE && !object.rotation) {
        return object;
    }
    const struct outline outline = tiled_object_outline(arena, source);
    const struct box box = tiled_object_box(source);
    const double scale = sorter->game->project->scale;
    struct pixel *points = NEW(arena, struct pixel, outline.count);
    for (size_t i = 0; i < outline.count; i++) {
        points[i] = (struct pixel){
            (int32_t)fmin(round((outline.points[i].x - box.x) / scale), object.width),
            (int32_t)fmin(round((outline.points[i].y - box.y) / scale), object.height)};
    }
    object.points = points;
    object.point_count = outline.count;
    return object;
}

static bool can_be_region(const struct sorter *sorter, const struct object *object) {
    const char *name = sorter->game->object_kinds.items[object->type].name;
    const bool flat =
        !object->width || !object->height || (object->point_count && object->point_count < 3);
    if (flat) {
        diag_error(sorter->diags, object->place, "region-shape",
                   "\"%s\" is a region, and has no area", name);
        diag_hint(sorter->diags, "draw it as a rectangle, an ellipse or a polygon");
    } else if (MAX(object->width, object->height) > LEDGE_REGION_SPAN ||
               object->point_count > MOST_CORNERS) {
        diag_error(sorter->diags, object->place, "region-shape",
                   "\"%s\" is %dx%d pixels with %zu corners; a region may span %d, with %d", name,
                   object->width, object->height, MAX(object->point_count, 4), LEDGE_REGION_SPAN,
                   MOST_CORNERS);
        diag_hint(sorter->diags, "cut it in two");
    } else {
        return true;
    }
    return false;
}

static void add_region(struct sorter *sorter, const struct object *object,
                       const struct region_setting *setting) {
    const struct pixel box[] = {
        {0, 0}, {object->width, 0}, {object->width, object->height}, {0, object->height}};
    if (can_be_region(sorter, object)) {
        const struct polygon polygon =
            polygon_of_points(sorter->game->arena, object->point_count ? object->points : box,
                              object->point_count ? object->point_count : COUNT_OF(box),
                              (struct pixel){object->x, object->y});
        VEC_PUSH(sorter->game->arena, sorter->regions,
                 (struct found_region){
                     {object->place, object->type, polygon}, setting, object->properties});
    }
}

static void sort_objects(struct sorter *sorter) {
    struct arena *arena = sorter->game->arena;
    struct level *level = sorter->level;
    memset(&level->objects, 0, sizeof level->objects);
    memset(&level->id_owners, 0, sizeof level->id_owners);
    level->object_ids = (struct intern){.arena = arena};
    for (size_t i = 0; i < sorter->before.objects.count; i++) {
        const struct object *object = &sorter->before.objects.items[i];
        const struct region_setting *setting = setting_for(sorter->game, object);
        const struct object outlined = with_outline(sorter, *object);
        if (is_pattern(sorter->game, object)) {
            VEC_PUSH(arena, sorter->patterns, outlined);
        } else if (setting) {
            add_region(sorter, &outlined, setting);
        } else {
            if (object->place.object &&
                intern_first(&level->object_ids, &object->place.object, sizeof(uint32_t))) {
                VEC_PUSH(arena, level->id_owners, (uint32_t)level->objects.count);
            }
            VEC_PUSH(arena, level->objects, *object);
        }
    }
}

static void add_pattern(const struct sorter *sorter, struct scatter *scatter,
                        struct object object) {
    struct arena *arena = sorter->game->arena;
    const struct pixel size = {object.width, object.height};
    /* A point marks feet, so what it stands for is above it. */
    const struct polygon polygon =
        object.point_count > 2
            ? polygon_of_points(arena, object.points, object.point_count, (struct pixel){0, 0})
            : polygon_in_box(arena, (struct pixel){0, size.y ? 0 : -1}, size);
    if (MAX(size.x, size.y) <= LEDGE_REGION_SPAN) {
        VEC_PUSH(arena, scatter->patterns, (struct pattern){object, polygon});
    }
}

/* It looks like the game's first object of its type, or else fills a cell. */
static struct object usual_object(const struct sorter *sorter, const char *name) {
    const uint32_t type = game_object_type(sorter->game, name);
    for (size_t i = 0; i < sorter->game->levels.count; i++) {
        const struct level *level = &sorter->game->levels.items[i];
        for (size_t j = 0; level->cell == sorter->level->cell && j < level->objects.count; j++) {
            const struct object *object = &level->objects.items[j];
            if (object->type == type) {
                return (struct object){.type = type,
                                       .width = object->width,
                                       .height = object->height,
                                       .tile = object->tile};
            }
        }
    }
    return (struct object){.type = type,
                           .width = (int32_t)sorter->level->cell,
                           .height = (int32_t)sorter->level->cell};
}

static struct object listed_object(const struct sorter *sorter,
                                   const struct pattern_setting *setting, const char *name) {
    struct arena *arena = sorter->game->arena;
    struct pixel *points = NEW(arena, struct pixel, setting->points.count);
    for (size_t i = 0; i < setting->points.count; i++) {
        points[i] = (struct pixel){setting->points.items[i].x, setting->points.items[i].y};
    }
    const struct polygon whole =
        polygon_of_points(arena, points, setting->points.count, (struct pixel){0, 0});
    for (size_t i = 0; i < whole.count; i++) {
        points[i] = (struct pixel){points[i].x - whole.least.x / HALVES,
                                   points[i].y - whole.least.y / HALVES};
    }
    return (struct object){.type = game_object_type(sorter->game, name),
                           .width = (whole.most.x - whole.least.x) / HALVES,
                           .height = (whole.most.y - whole.least.y) / HALVES,
                           .points = points,
                           .point_count = whole.count};
}

static void add_patterns(const struct sorter *sorter, const struct found_region *region,
                         struct scatter *scatter) {
    const struct property *own = properties_find(region->properties, "object");
    const uint32_t model = own && own->kind == PROPERTY_OBJECT
                               ? level_object_with_id(&sorter->before, own->number)
                               : NO_OBJECT;
    const char *name = own && *own->text ? own->text : scatter->setting.object;
    if (model != NO_OBJECT) {
        add_pattern(sorter, scatter, sorter->before.objects.items[model]);
        return;
    }
    if (name && !scatter->setting.shapes.count) {
        add_pattern(sorter, scatter, usual_object(sorter, name));
    }
    for (size_t i = 0; i < scatter->setting.shapes.count; i++) {
        const struct pattern_setting *shape = &scatter->setting.shapes.items[i];
        if (!shape->type) {
            add_pattern(sorter, scatter, listed_object(sorter, shape, name));
        }
        for (size_t j = 0; shape->type && j < sorter->patterns.count; j++) {
            struct object object = sorter->patterns.items[j];
            if (has_type(sorter->game, &object, shape->type)) {
                object.type = name ? game_object_type(sorter->game, name) : object.type;
                add_pattern(sorter, scatter, object);
            }
        }
    }
}

static void add_obstacles(const struct sorter *sorter, size_t self, struct scatter *scatter) {
    struct arena *arena = sorter->game->arena;
    uint64_t work = 0;
    for (size_t i = 0; i < sorter->regions.count; i++) {
        const struct found_region *other = &sorter->regions.items[i];
        if (i != self && other->setting->keeps_out &&
            polygons_meet(&other->region.polygon, &scatter->within, &work)) {
            VEC_PUSH(arena, scatter->outside, other->region.polygon);
        }
    }
    for (size_t i = 0; i < sorter->level->objects.count; i++) {
        const struct object *object = &sorter->level->objects.items[i];
        const bool near = object->x <= scatter->within.most.x / HALVES &&
                          object->x + object->width >= scatter->within.least.x / HALVES &&
                          object->y <= scatter->within.most.y / HALVES &&
                          object->y + object->height >= scatter->within.least.y / HALVES;
        if (near &&
            MAX(object->width, object->height) <= LARGEST_OBSTACLE * (int32_t)sorter->level->cell) {
            VEC_PUSH(arena, scatter->outside,
                     polygon_in_box(arena, (struct pixel){object->x, object->y - !object->height},
                                    (struct pixel){object->width, object->height}));
        }
    }
}

/* A region's own property wins over the project's. */
static int32_t own_number(const struct sorter *sorter, const struct found_region *region,
                          const char *name, int32_t usual, int32_t least, int32_t most) {
    const struct property *property = properties_find(region->properties, name);
    const double number = property ? property_number(property) : usual;
    if (number >= least && number <= most) {
        return (int32_t)number;
    }
    diag_error(sorter->diags, region->region.place, "scatter",
               "property \"%s\" is %g, and must be %d to %d", name, number, least, most);
    diag_hint(sorter->diags, "correct it, or delete it to take the project's");
    return 0;
}

static struct scatter scatter_of(const struct sorter *sorter, size_t index) {
    const struct found_region *region = &sorter->regions.items[index];
    struct scatter scatter = {sorter->game, sorter->level, region->setting->scatter,
                              .within = region->region.polygon};
    struct scatter_setting *setting = &scatter.setting;
    setting->count = own_number(sorter, region, "count", setting->count, 0, MOST_SCATTERED);
    setting->apart = own_number(sorter, region, "apart", setting->apart, 0, LEDGE_REGION_SPAN);
    setting->seed = own_number(sorter, region, "seed", setting->seed, INT32_MIN, INT32_MAX);
    /* So that regions differ from each other, and none changes when something else is edited. */
    const struct bytes name = bytes_of_text(sorter->level->name);
    scatter.seed = (uint64_t)crc32_z(region->region.place.object, name.data, name.size) << 32 |
                   (uint32_t)setting->seed;
    add_patterns(sorter, region, &scatter);
    add_obstacles(sorter, index, &scatter);
    return scatter;
}

static void fill_region(struct sorter *sorter, size_t index) {
    const struct place place = sorter->regions.items[index].region.place;
    const struct scatter scatter = scatter_of(sorter, index);
    if (!scatter.patterns.count) {
        diag_error(sorter->diags, place, "scatter", "the region has nothing to scatter");
        diag_hint(sorter->diags,
                  "give it an \"object\", or draw one of its \"shapes\" in this map");
        return;
    }
    struct scattered *found =
        NEW(sorter->game->arena, struct scattered, (size_t)scatter.setting.count);
    const size_t count = scatter_find(&scatter, found);
    if (count < (size_t)scatter.setting.count) {
        diag_error(sorter->diags, place, "scatter",
                   "the region has room for %zu of the %d that it asks for, %d pixels apart%s",
                   count, scatter.setting.count, scatter.setting.apart,
                   scatter.setting.on_floors ? " on floors" : "");
        diag_hint(sorter->diags, "lower \"count\" or \"apart\", or enlarge it; solid ground, "
                                 "hazards, other objects and keep-out regions are no room");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        struct object object = found[i].pattern->object;
        const struct region_setting *setting = setting_for(sorter->game, &object);
        object.place = place;
        object.x = found[i].x;
        object.y = found[i].y;
        if (setting) {
            add_region(sorter, &object, setting);
        } else {
            VEC_PUSH(sorter->game->arena, sorter->level->objects, object);
        }
    }
}

/* In the project's order, so that what one kind scatters can keep the next kind out. */
static void fill_regions(struct sorter *sorter) {
    const struct project *project = sorter->game->project;
    for (size_t kind = 0; kind < project->regions.count; kind++) {
        const size_t count = project->regions.items[kind].scatters ? sorter->regions.count : 0;
        for (size_t i = 0; i < count; i++) {
            if (sorter->regions.items[i].setting == &project->regions.items[kind]) {
                fill_region(sorter, i);
            }
        }
    }
}

void game_add_regions(struct game *game, struct diags *diags) {
    for (uint32_t i = 0; game->project->regions.count && i < game->levels.count; i++) {
        struct level *level = &game->levels.items[i];
        struct sorter sorter = {game, diags, level, *level, .ids = {.arena = game->arena}};
        index_sources(&sorter);
        sort_objects(&sorter);
        fill_regions(&sorter);
        struct regions *regions = NEW(game->arena, struct regions, 1);
        regions->level = i;
        for (size_t j = 0; j < sorter.regions.count; j++) {
            if (sorter.regions.items[j].setting->has_table) {
                VEC_PUSH(game->arena, regions->list, sorter.regions.items[j].region);
            }
        }
        if (regions->list.count) {
            VEC_PUSH(game->arena, game->assets,
                     (struct asset){LEDGE_ASSET_REGIONS, level->name,
                                    place_of_file(level->map->file), regions});
        }
    }
}
