/* What a project's own layout makes of an object: its place, its turn and its properties. */
#include "tables/tables.h"

#include "base/text.h"
#include "format/words.h"

#include <math.h>

int compare_placed_objects(const void *left, const void *right) {
    const struct placed_object *a = left;
    const struct placed_object *b = right;
    for (size_t i = 0; i < COUNT_OF(a->keys); i++) {
        if (a->keys[i] != b->keys[i]) {
            return a->keys[i] < b->keys[i] ? -1 : 1;
        }
    }
    return a->index < b->index ? -1 : 1;
}

/* A layout without a sign has no room for what is off the map. */
static int32_t kept(struct keeping keeping, int64_t pixel, int64_t pixels) {
    const int64_t inside = keeping.is_signed ? pixel : MAX(MIN(pixel, pixels - 1), 0);
    return (int32_t)(floor_divide(inside, keeping.step) * keeping.step);
}

static void set_keys(struct placed_object *placed, const struct level *level,
                     const struct data_settings *data, struct names sort) {
    const int64_t across =
        floor_divide(placed->x, (int64_t)level->cell * data->packing.screen_width);
    const int64_t down =
        floor_divide(placed->y, (int64_t)level->cell * data->packing.screen_height);
    const int64_t keys[] = {[SORT_X] = placed->x,
                            [SORT_Y] = placed->y,
                            [SORT_TYPE] = level->objects.items[placed->index].type,
                            [SORT_SCREEN] = down * ((int64_t)1 << 32) + across,
                            [SORT_MAP] = placed->index};
    for (size_t i = 0; i < COUNT_OF(placed->keys); i++) {
        placed->keys[i] = i < sort.count ? keys[words_index(sort_words, sort.items[i])] : 0;
    }
}

static void report_rounding(struct diags *diags, const struct object *object,
                            const struct placed_object *placed, const struct keeping *sizes) {
    if (placed->x != object->x || placed->y != object->y) {
        diag_warning(diags, object->place, "off-grid",
                     "the object is at %d,%d, which the layout keeps as %d,%d", object->x,
                     object->y, placed->x, placed->y);
    } else if (object->width % (int32_t)sizes[0].step || object->height % (int32_t)sizes[1].step) {
        diag_warning(diags, object->place, "off-grid",
                     "the object is %dx%d, which the layout rounds down to whole cells",
                     object->width, object->height);
    } else {
        return;
    }
    diag_hint(diags, "snap it to the grid inside the map, or give the layout finer fields");
}

struct placed_object *place_objects(struct arena *arena, struct diags *diags,
                                    const struct level *level, const struct data_settings *data) {
    const struct layout_setting *layout = data_layout(data, "objects");
    const struct keeping across = data_keeping(data, "x", level->cell);
    const struct keeping down = data_keeping(data, "y", level->cell);
    const struct keeping sizes[] = {data_keeping(data, "width", level->cell),
                                    data_keeping(data, "height", level->cell)};
    struct placed_object *order = NEW(arena, struct placed_object, level->objects.count);
    for (uint32_t i = 0; i < level->objects.count; i++) {
        const struct object *object = &level->objects.items[i];
        const int32_t x = kept(across, object->x, (int64_t)level->width * level->cell);
        const int32_t y = kept(down, object->y, (int64_t)level->height * level->cell);
        order[i] = (struct placed_object){i, x, y, {x, y}};
        if (layout && layout->layout.sort.count) {
            set_keys(&order[i], level, data, layout->layout.sort);
        }
        if (data_wants(data, "objects")) {
            report_rounding(diags, object, &order[i], sizes);
        }
    }
    sort_items(order, level->objects.count, sizeof *order, compare_placed_objects);
    return order;
}

static int64_t choice_in_field(struct diags *diags, const struct field *field, const char *text,
                               struct place place) {
    struct suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < field->choices.count; i++) {
        if (text_equal(field->choices.items[i], text)) {
            return (int64_t)i;
        }
        suggestion_offer(&suggestion, field->choices.items[i]);
    }
    if (!*text) {
        return field->value;
    }
    diag_error(diags, place, "field-overflow",
               "property \"%s\" is \"%s\", and its field has no number for that", field->name,
               text);
    if (suggestion.nearest) {
        diag_hint(diags, "did you mean \"%s\"?", suggestion.nearest);
    } else {
        diag_hint(diags, "make it a number, or list its texts as the field's \"choices\"");
    }
    return 0;
}

int64_t property_in_field(struct diags *diags, const struct field_setting *setting,
                          const struct property *property, struct place place) {
    /* Far past what any field holds, and still a whole number. */
    const double huge = 1e15;
    const struct field *field = &setting->field;
    if (property && property->kind == PROPERTY_OBJECT && !setting->states_default) {
        diag_error(diags, place, "field-overflow",
                   "property \"%s\" refers to no object, and its field has no number for that",
                   property->name);
        diag_hint(diags, "give the field the \"default\" that means none, such as 255");
    }
    if (!property || property->kind == PROPERTY_OBJECT) {
        return field->value;
    }
    if (property->kind == PROPERTY_STRING || property->kind == PROPERTY_FILE) {
        return choice_in_field(diags, field, property->text, place);
    }
    const double scaled = fmax(fmin(property->number * field->times, huge), -huge);
    if (field->times == 1 && scaled != round(scaled)) {
        diag_warning(diags, place, "property-rounded",
                     "property \"%s\" is %g, which is stored as %.0f", field->name, scaled,
                     round(scaled));
        diag_hint(diags, "give its field \"times\", such as 16, to keep the fraction");
    }
    return llround(scaled);
}
