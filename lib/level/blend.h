/* Lays one pixel on another, as Tiled's layers do. */
#ifndef LEDGE_LEVEL_BLEND_H
#define LEDGE_LEVEL_BLEND_H

#include "base/image.h"
#include "tiled/document.h"

struct blend {
    double opacity;
    uint32_t tint;
    const struct blend_mode *mode; /* NULL for normal */
};

/* Sets `known` to false, and blends normally, for a mode that we have not heard of. */
struct blend blend_of_layer(const struct tiled_layer *layer, bool *known);
/* For blend_pixel, when neither pixel simply wins. */
uint32_t blend_mixed(const struct blend *blend, uint32_t above, uint32_t below);

static inline uint32_t blend_pixel(const struct blend *blend, uint32_t above, uint32_t below) {
    if (!above) {
        return below;
    }
    const bool covers =
        above >= PIXEL_OPAQUE && blend->opacity >= 1 && blend->tint == UINT32_MAX && !blend->mode;
    return covers ? above : blend_mixed(blend, above, below);
}

#endif
