/* A level may start with a message. */
#include "lint/checks.h"

#include "base/text.h"
#include "project/messages.h"

static bool is_message(const struct assets *assets, struct suggestion *suggestion) {
    bool has_text = false;
    for (size_t i = 0; i < assets->count; i++) {
        const struct text_source *text =
            assets->items[i].kind == LEDGE_ASSET_TEXT ? assets->items[i].data : NULL;
        for (size_t j = 0; text && j < text->names.count; j++) {
            if (text_equal(text->names.items[j], suggestion->typed)) {
                return true;
            }
            suggestion_offer(suggestion, text->names.items[j]);
            has_text = true;
        }
    }
    /* In a game without text the property is the game's own business. */
    return !has_text;
}

void check_messages(const struct lint *lint) {
    for (size_t i = 0; lint->game->project->uses_engine && i < lint->game->levels.count; i++) {
        const struct level *level = &lint->game->levels.items[i];
        const struct property *property =
            properties_find(level->properties, LEDGE_MESSAGE_PROPERTY);
        struct suggestion suggestion = {.typed = property && property->text ? property->text : ""};
        if (*suggestion.typed && !is_message(&lint->game->assets, &suggestion)) {
            diag_warning(lint->diags, place_of_file(level->map->file), "unknown-message",
                         "its property \"" LEDGE_MESSAGE_PROPERTY
                         "\" is \"%s\", and no message has that name",
                         suggestion.typed);
            diag_hint(lint->diags, "%s",
                      suggestion.nearest
                          ? text_format(lint->scratch, "did you mean \"%s\"?", suggestion.nearest)
                          : "name one of the messages under \"text\"");
        }
    }
}
