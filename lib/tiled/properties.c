#include "tiled/document.h"

#include <stdlib.h>
#include <string.h>

static int compare_with_name(const void *name, const void *property) {
    return strcmp(name, ((const struct property *)property)->name);
}

const struct property *properties_find(struct properties properties, const char *name) {
    if (!properties.count) {
        return NULL;
    }
    return bsearch(name, properties.items, properties.count, sizeof *properties.items,
                   compare_with_name);
}
