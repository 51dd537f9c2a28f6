/* Shared by the files that sort out a level's regions and fill them. */
#ifndef LEDGE_LEVEL_SCATTER_H
#define LEDGE_LEVEL_SCATTER_H

#include "level/places.h"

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

/* regions.c */
bool object_has_type(const struct game *game, const struct object *object, const char *name);
/* NULL unless the object is a region. */
const struct region_setting *region_setting_for(const struct game *game,
                                                const struct object *object);
void sorter_add_region(struct sorter *sorter, const struct object *object,
                       const struct region_setting *setting);

/* scatter_requests.c */
void fill_regions(struct sorter *sorter);

/* scatter.c */
struct pattern {
    struct object object;
    struct polygon polygon; /* from the corner of the object's box */
};

struct scatter {
    const struct game *game;
    const struct level *level;
    struct scatter_setting setting;
    uint64_t seed;
    struct polygon within;
    VEC(struct pattern) patterns;
    VEC(struct polygon) outside;
};

struct scattered {
    const struct pattern *pattern;
    int32_t x, y;
};

/* Fills in up to `setting.count` places, and returns how many it found. */
size_t scatter_find(const struct scatter *scatter, struct scattered *found);

#endif
