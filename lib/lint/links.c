/* Rules about what leads where: exits to levels, and the reference engine's objects to each other.
 */
#include "lint/checks.h"

#include "base/path.h"
#include "base/text.h"

bool lint_names_level(const struct game *game, const char *name, struct suggestion *suggestion) {
    /* A property of Tiled's type "file" names the level by its map. */
    const char *stem = path_stem(game->arena, name);
    suggestion->typed = stem;
    for (size_t i = 0; i < game->levels.count; i++) {
        const char *known = game->levels.items[i].name;
        if (text_equal(known, name) || text_equal(known, stem)) {
            return true;
        }
        suggestion_offer(suggestion, known);
    }
    return false;
}

static void visit_exit(const struct lint *lint, const struct level *level,
                       const struct object *object) {
    (void)level;
    const struct property *next = properties_find(object->properties, "next");
    struct suggestion suggestion = {0};
    if (lint_kind(lint, object)->behavior != LEDGE_OBJECT_EXIT || !next || !*next->text ||
        lint_names_level(lint->game, next->text, &suggestion)) {
        return;
    }
    diag_warning(lint->diags, object->place, "no-such-level",
                 "the exit leads to \"%s\", which is not a level of the game", next->text);
    if (suggestion.nearest) {
        diag_hint(lint->diags, "did you mean \"%s\"?", suggestion.nearest);
    } else {
        diag_hint(lint->diags, "correct its \"next\", or add that map to \"levels\"");
    }
}

void check_exit_names(const struct lint *lint) {
    if (lint->game->project->lists_levels) {
        lint_objects(lint, visit_exit);
    }
}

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
