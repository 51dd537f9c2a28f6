/* Custom properties in all their forms, and how one source of them lies over another. */
#ifndef LEDGE_TILED_PROPERTIES_H
#define LEDGE_TILED_PROPERTIES_H

#include "tiled/classes.h"

/* The properties that one thing states itself. */
struct property_set {
    struct properties leaves;
    /* The names of its class and list values, sorted. Each hides all the leaves of a weaker value
     * of that name, as a shorter list must. */
    struct names compounds;
};

/* `values` is a list of typed entries, or an object of bare values whose types are in the object
 * `types`. Either may be NULL. */
struct property_set properties_read(const struct scope *scope, const cJSON *values,
                                    const cJSON *types);
/* The same for a node's own members. */
struct property_set properties_of(const struct scope *scope, const cJSON *node);

/* The sets, strongest first, over the defaults of a class. */
struct properties properties_resolve(const struct scope *scope, const struct property_set *sets,
                                     size_t count, enum class_use use, const char *class_name);

#endif
