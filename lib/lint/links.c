/* The reference engine's teleports, switches and doors work in pairs.
 */
#include "lint/checks.h"

static uint32_t target_of(const struct level *level, const struct object *object) {
    const struct property *target = properties_find(object->properties, "target");
    return target && target->kind == PROPERTY_OBJECT ? level_object_with_id(level, target->number)
                                                     : NO_OBJECT;
}

static void check_level_links(const struct lint *lint, const struct level *level) {
    static const char *const faults[LEDGE_OBJECT_BRIDGE] = {
        [LEDGE_OBJECT_TELEPORT] = "leads nowhere, and no teleport leads to it",
        [LEDGE_OBJECT_SWITCH] = "opens nothing",
        [LEDGE_OBJECT_DOOR] = "has nothing to open it"};
    bool *linked = NEW(lint->scratch, bool, level->objects.count);
    for (size_t i = 0; i < level->objects.count; i++) {
        const uint32_t target = target_of(level, &level->objects.items[i]);
        if (target != NO_OBJECT) {
            linked[i] = linked[target] = true;
        }
    }
    for (size_t i = 0; i < level->objects.count; i++) {
        const struct object *object = &level->objects.items[i];
        const struct object_kind *kind = lint_kind(lint, object);
        if (!linked[i] && faults[kind->behavior]) {
            diag_warning(lint->diags, object->place, "unlinked-object", "\"%s\" %s", kind->name,
                         faults[kind->behavior]);
            diag_hint(lint->diags,
                      "give it a property \"target\" of the type object, and pick the other one");
        }
    }
}

void check_links(const struct lint *lint) {
    for (size_t i = 0; lint->game->project->uses_engine && i < lint->game->levels.count; i++) {
        const struct level *level = &lint->game->levels.items[i];
        if (project_level_group(lint->game->project, level->name) != GROUP_WORLD) {
            check_level_links(lint, level);
        }
    }
}
