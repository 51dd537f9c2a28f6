#include "tiled/layers.h"

#include "tiled/node.h"

#include <math.h>
#include <string.h>

struct flattening {
    struct layer_entries entries;
    struct diags ignored; /* takes the findings of layers that do not count */
};

static uint32_t multiply_colors(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

static double read_factor(const struct scope *scope, const cJSON *node, const char *key) {
    return value_number(scope, json_get(node, key), key, MOST_FACTOR, 1);
}

/* Before Tiled 0.15, an image layer kept its offset in x and y. */
static struct point read_offset(const struct scope *scope, const cJSON *node, bool is_image) {
    struct point offset = {0};
    offset.x = node_pixels(scope, node, "offsetx");
    offset.y = node_pixels(scope, node, "offsety");
    if (is_image && offset.x == 0 && offset.y == 0) {
        offset.x = node_pixels(scope, node, "x");
        offset.y = node_pixels(scope, node, "y");
    }
    return offset;
}

/* Folds the node's own settings into those that `layer` has from its groups. */
static void fold_settings(const struct scope *scope, const cJSON *node, struct tiled_layer *layer) {
    const struct point offset = read_offset(scope, node, layer->kind == LAYER_IMAGE);
    layer->offset_x += offset.x;
    layer->offset_y += offset.y;
    layer->parallax_x *= read_factor(scope, node, "parallaxx");
    layer->parallax_y *= read_factor(scope, node, "parallaxy");
    layer->tint = multiply_colors(
        layer->tint, value_color(scope, json_get(node, "tintcolor"), "tintcolor", UINT32_MAX));
    const char *mode = node_text(scope, node, "mode");
    layer->mode = *mode ? mode : "normal";
    if (MAX(fabs(layer->offset_x), fabs(layer->offset_y)) > MOST_PIXELS ||
        MAX(fabs(layer->parallax_x), fabs(layer->parallax_y)) > MOST_FACTOR) {
        diag_error(scope->diags, scope->place, "input-limit",
                   "with its groups', the layer's offset is over %d pixels or its parallax over %d",
                   MOST_PIXELS, MOST_FACTOR);
        diag_hint(scope->diags, "reduce them in Tiled");
    }
}

static void fold_visibility(const struct scope *scope, const cJSON *node,
                            struct tiled_layer *layer) {
    const double opacity = read_factor(scope, node, "opacity");
    layer->opacity *= MAX(MIN(opacity, 1), 0);
    layer->visible = node_flag(scope, node, "visible", true) && layer->visible && opacity > 0;
}

static void enter_group(const struct scope *scope, struct tiled_layer *group) {
    const char **names = NEW(scope->arena, const char *, group->group_count + 1);
    names[0] = group->name;
    if (group->group_count) {
        memcpy(names + 1, group->groups, group->group_count * sizeof *names);
    }
    group->groups = names;
    group->group_count++;
}

static void flatten(const struct scope *outer, const cJSON *first, const struct tiled_layer *group,
                    enum tiled_wish group_wish, struct flattening *flattening) {
    /* In the order of enum tiled_layer_kind. */
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    enum { GROUP = 3 };
    const struct tiled_options *options = &outer->reader->options;
    NODE_EACH(node, first) {
        struct scope scope = scope_at(outer, node);
        struct layer_entry entry = {*group, node, .fate = LAYER_WANTED};
        struct tiled_layer *layer = &entry.layer;
        layer->name = scope.place.layer = node_text(&scope, node, "name");
        layer->place = scope.place;
        enum tiled_wish wish =
            options->wish ? options->wish(options->context, layer->name) : WISH_NONE;
        wish = wish == WISH_NONE ? group_wish : wish;
        if (wish == WISH_SKIP) {
            entry.fate = LAYER_SKIPPED;
            scope.diags = &flattening->ignored;
        }
        if (!*json_text(node, "type", "")) {
            report_value(&scope, NULL, "type", "the kind of layer, such as tilelayer");
        }
        const size_t type = node_choice(&scope, node, "type", types);
        layer->kind = type == GROUP ? LAYER_TILES : (enum tiled_layer_kind)type;
        fold_visibility(&scope, node, layer);
        if (type == GROUP) {
            fold_settings(&scope, node, layer);
            enter_group(&scope, layer);
            flatten(outer, node_items(&scope, node, "layers"), layer, wish, flattening);
            continue;
        }
        if (wish == WISH_NONE && !layer->visible && layer->kind != LAYER_OBJECTS) {
            entry.fate = LAYER_GIVEN_EMPTY;
            scope.diags = &flattening->ignored;
        }
        fold_settings(&scope, node, layer);
        layer->class_name = node_text(&scope, node, "class");
        layer->repeat_x = node_flag(&scope, node, "repeatx", false);
        layer->repeat_y = node_flag(&scope, node, "repeaty", false);
        if (entry.fate != LAYER_SKIPPED) {
            const struct property_set own = properties_of(&scope, node);
            layer->properties = properties_resolve(&scope, &own, 1, USE_LAYER, layer->class_name);
        }
        VEC_PUSH(scope.scratch, flattening->entries, entry);
    }
}

struct layer_entries layers_flatten(const struct scope *scope, const cJSON *map) {
    static const struct tiled_layer top = {
        .visible = true, .opacity = 1, .tint = UINT32_MAX, .parallax_x = 1, .parallax_y = 1};
    struct flattening flattening = {.ignored.arena = scope->scratch};
    flatten(scope, node_items(scope, map, "layers"), &top, WISH_NONE, &flattening);
    return flattening.entries;
}
