#include "format/layout.h"

#include "base/text.h"

size_t layout_row_bytes(const struct layout *layout) {
    size_t bits = 0;
    for (size_t i = 0; i < layout->fields.count; i++) {
        bits += layout->fields.items[i].bits;
    }
    return (bits + 7) / 8;
}

bool layout_equal(const struct layout *a, const struct layout *b) {
    bool equal = text_equal(a->table, b->table) && a->arrays == b->arrays &&
                 a->fields.count == b->fields.count;
    for (size_t i = 0; equal && i < a->fields.count; i++) {
        const struct field *left = &a->fields.items[i];
        const struct field *right = &b->fields.items[i];
        equal = text_equal(left->name, right->name) && left->bits == right->bits &&
                left->is_signed == right->is_signed;
    }
    return equal;
}

const struct default_field default_fields[] = {
    {"levels", "width", {16, 16, 16}, 0},
    {"levels", "height", {16, 16, 16}, 0},
    {"levels", "set", {8, 16, 16}, FIELD_WIDENS},
    {"levels", "first_chunk", {8, 16, 32}, FIELD_WIDENS},
    {"levels", "chunk_count", {8, 16, 16}, FIELD_WIDENS},
    {"levels", "objects", {8, 16, 32}, FIELD_WIDENS},
    {"levels", "y_order", {8, 16, 32}, FIELD_WIDENS},
    {"levels", "start", {16, 16, 32}, FIELD_SIGNED},
    {"levels", "exit", {16, 16, 32}, FIELD_SIGNED},
    {"levels", "first_property", {16, 16, 32}, FIELD_OPTIONAL},
    {"levels", "property_count", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"levels", "background", {0, 0, 32}, FIELD_SIGNED},
    {"levels", "world_x", {32, 32, 32}, FIELD_SIGNED | FIELD_OPTIONAL},
    {"levels", "world_y", {32, 32, 32}, FIELD_SIGNED | FIELD_OPTIONAL},

    {"sets", "cell", {8, 16, 16}, 0},
    {"sets", "metatiles", {8, 16, 32}, FIELD_WIDENS},
    {"sets", "palette", {8, 16, 0}, FIELD_WIDENS},
    {"sets", "first_art", {8, 16, 32}, FIELD_WIDENS},
    {"sets", "art_count", {8, 16, 16}, 0},
    {"sets", "shapes", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"sets", "frames", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"sets", "sprites", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"sets", "sprite_art", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"sets", "sprite_palette", {8, 0, 0}, FIELD_OPTIONAL | FIELD_WIDENS},

    {"chunks", "x", {16, 16, 16}, FIELD_OPTIONAL},
    {"chunks", "y", {16, 16, 16}, FIELD_OPTIONAL},
    {"chunks", "plane", {8, 16, 16}, FIELD_OPTIONAL},
    {"chunks", "part", {8, 16, 32}, FIELD_WIDENS},

    {"metatiles", "top_left", {8, 0, 0}, 0},
    {"metatiles", "top_right", {8, 0, 0}, 0},
    {"metatiles", "bottom_left", {8, 0, 0}, 0},
    {"metatiles", "bottom_right", {8, 0, 0}, 0},
    {"metatiles", "attribute", {8, 0, 0}, 0},
    {"metatiles", "picture", {0, 16, 16}, 0},
    {"metatiles", "type", {8, 16, 16}, 0},
    {"metatiles", "taken", {8, 16, 16}, FIELD_OPTIONAL},
    {"metatiles", "quarter0", {8, 16, 16}, FIELD_OPTIONAL},
    {"metatiles", "quarter1", {8, 16, 16}, FIELD_OPTIONAL},
    {"metatiles", "quarter2", {8, 16, 16}, FIELD_OPTIONAL},
    {"metatiles", "quarter3", {8, 16, 16}, FIELD_OPTIONAL},

    {"tile_types", "class", {8, 8, 8}, 0},
    {"tile_types", "behavior", {8, 8, 8}, 0},
    {"tile_types", "contour", {8, 16, 16}, 0},
    {"tile_types", "max_speed", {16, 16, 16}, FIELD_SIGNED},
    {"tile_types", "acceleration", {16, 16, 16}, FIELD_SIGNED},
    {"tile_types", "friction", {16, 16, 16}, FIELD_SIGNED},
    {"tile_types", "turn_speed", {16, 16, 16}, FIELD_SIGNED},
    {"tile_types", "left", {8, 8, 8}, 0},
    {"tile_types", "right", {8, 8, 8}, 0},
    {"tile_types", "up", {8, 8, 8}, 0},
    {"tile_types", "down", {8, 8, 8}, 0},
    {"tile_types", "ground", {8, 16, 16}, 0},

    {"contours", "floor", {8, 8, 8}, 0},
    {"contours", "left", {8, 8, 8}, FIELD_SIGNED},
    {"contours", "right", {8, 8, 8}, FIELD_SIGNED},
    {"contours", "ceiling", {8, 8, 8}, FIELD_OPTIONAL},

    {"object_types", "behavior", {8, 8, 8}, 0},
    {"object_types", "flags", {8, 8, 8}, 0},
    {"object_types", "priority", {8, 8, 8}, 0},
    {"object_types", "group", {8, 8, 8}, 0},
    {"object_types", "collides", {8, 8, 8}, 0},
    {"object_types", "left", {8, 8, 8}, 0},
    {"object_types", "right", {8, 8, 8}, 0},
    {"object_types", "top", {8, 8, 8}, 0},
    {"object_types", "high", {8, 8, 8}, 0},
    {"object_types", "low", {8, 8, 8}, 0},
    {"object_types", "feet", {8, 16, 16}, 0},
    {"object_types", "shape", {8, 16, 16}, FIELD_OPTIONAL | FIELD_WIDENS},

    {"objects", "x", {16, 16, 32}, FIELD_SIGNED},
    {"objects", "y", {16, 16, 32}, FIELD_SIGNED},
    {"objects", "type", {8, 16, 32}, 0},
    {"objects", "variant", {8, 16, 32}, FIELD_WIDENS},

    {"y_order", "object", {8, 8, 8}, FIELD_WIDENS},

    {"variants", "width", {16, 16, 32}, 0},
    {"variants", "height", {16, 16, 32}, 0},
    {"variants", "flips", {8, 16, 16}, 0},
    {"variants", "rotation", {16, 16, 16}, FIELD_OPTIONAL},
    {"variants", "shape", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"variants", "first_property", {16, 16, 32}, FIELD_OPTIONAL},
    {"variants", "property_count", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},
    {"variants", "first_point", {16, 16, 32}, FIELD_OPTIONAL},
    {"variants", "point_count", {8, 16, 32}, FIELD_OPTIONAL | FIELD_WIDENS},

    {"properties", "key", {8, 16, 16}, FIELD_WIDENS},
    {"properties", "kind", {8, 16, 16}, 0},
    {"properties", "value", {32, 32, 32}, FIELD_SIGNED},

    {"points", "x", {16, 16, 32}, FIELD_SIGNED},
    {"points", "y", {16, 16, 32}, FIELD_SIGNED},

    {"shapes", "first_frame", {16, 16, 32}, 0},
    {"shapes", "frame_count", {8, 16, 32}, 0},

    {"frames", "ticks", {8, 16, 16}, 0},
    {"frames", "sprite_count", {16, 16, 16}, 0},
    {"frames", "first_sprite", {16, 16, 32}, 0},

    {"sprites", "x", {8, 8, 16}, FIELD_SIGNED},
    {"sprites", "y", {8, 8, 16}, FIELD_SIGNED},
    {"sprites", "picture", {8, 16, 32}, 0},
    {"sprites", "attribute", {8, 0, 0}, 0},

    {"settings", "value", {16, 16, 16}, FIELD_SIGNED},
    {0},
};
