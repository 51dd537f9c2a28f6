#include "base/path.h"
#include "project/loader.h"
#include "project/solving.h"

struct solve_settings load_solving(const struct loader *loader, const cJSON *section) {
    struct arena *arena = loader->arena;
    const char *folder = json_text(section, "replays", NULL);
    const struct solve_settings settings = {
        .on_build = json_bool(section, "on_build", false),
        .own_engine = !json_bool(json_get(loader->file.root, "engine"), "reference", true),
        .budget = (uint64_t)json_number(section, "budget", 0),
        .folder = folder ? path_join(arena, path_folder(arena, loader->file.path), folder) : NULL};
    /* A folder that is missing may simply have had no replay written to it yet. */
    if (folder && file_kind(settings.folder) == FILE_REGULAR) {
        diag_error(loader->diags, json_file_place(&loader->file, json_get(section, "replays")),
                   "project", "\"%s\" is a file, and \"replays\" names a folder", folder);
        diag_hint(loader->diags, "name the folder that holds a NAME.replay for each level");
    }
    return settings;
}
