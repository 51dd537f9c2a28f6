/* Writes a first project file for maps that exist, or a starter game. */
#include "driver/driver.h"

#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/text.h"
#include "format/words.h"
#include "level/places.h"

#include <string.h>

#define STARTER "starter/"

struct finding {
    const char *name, *value;
};

/* Names with one value each. A name that is given two values has none. */
struct findings {
    struct arena *arena;
    struct intern keys;
    VEC(struct finding) list;
};

static void note(struct findings *found, const char *key, const char *name, const char *value) {
    found->keys.arena = found->arena;
    const uint32_t number = intern_add_text(&found->keys, key);
    if (number >= found->list.count) {
        VEC_PUSH(found->arena, found->list, (struct finding){name, value});
    }
    struct finding *finding = &found->list.items[number];
    finding->value = finding->value && text_equal(finding->value, value) ? value : NULL;
}

/* Published games hide their collision layers, and "ignore" would bury one for good. */
static enum layer_role likely_role(struct arena *arena, const struct tiled_layer *layer) {
    const char *name = text_lower(arena, layer->name);
    const bool collides = strstr(name, "colli") || strstr(name, "solid") || strstr(name, "wall");
    const enum layer_role role = default_role(layer);
    return role == ROLE_IGNORE && layer->kind == LAYER_TILES && collides ? ROLE_COLLISION : role;
}

static void put_layers(struct json_writer *json, const struct job *job) {
    struct findings found = {.arena = job->arena};
    for (size_t i = 0; i < job->game->levels.count; i++) {
        const struct tiled_map *map = job->game->levels.items[i].map;
        for (size_t j = 0; j < map->layer_count; j++) {
            const struct tiled_layer *layer = &map->layers[j];
            note(&found, text_lower(job->arena, layer->name), layer->name,
                 role_words[likely_role(job->arena, layer)]);
        }
    }
    json_open(json, "layers", '{');
    for (size_t i = 0; i < found.list.count; i++) {
        if (found.list.items[i].value) {
            json_put_text(json, found.list.items[i].name, found.list.items[i].value);
        }
    }
    json_close(json);
}

static void note_tile_classes(struct findings *found, const struct tiled_map *map) {
    for (size_t i = 1; i < map->tile_count; i++) {
        const char *name = map->tiles[i]->class_name;
        const struct tile_kind *builtin = builtin_tile_kind(name);
        if (builtin && !text_equal_loosely(name, builtin->name)) {
            note(found, text_lower(found->arena, name), name, builtin->name);
        }
    }
}

static void put_tile_types(struct json_writer *json, const struct job *job) {
    struct findings types = {.arena = job->arena};
    struct findings synonyms = {.arena = job->arena};
    for (size_t i = 1; i < job->game->tile_types.keys.count; i++) {
        const struct tile_kind *kind = game_tile_type(job->game, i)->kind;
        note(&types, text_lower(job->arena, kind->name), kind->name, class_words[kind->tile_class]);
    }
    for (size_t i = 0; i < job->game->levels.count; i++) {
        note_tile_classes(&synonyms, job->game->levels.items[i].map);
    }
    json_open(json, "tile_types", '{');
    for (size_t i = 0; i < types.list.count; i++) {
        const struct finding *type = &types.list.items[i];
        if (!type->value) {
            continue;
        }
        json_open_line(json, type->name, '{');
        json_put_text(json, "class", type->value);
        json_open(json, "aliases", '[');
        for (size_t j = 0; j < synonyms.list.count; j++) {
            if (text_equal(synonyms.list.items[j].value, type->name)) {
                json_put_text(json, NULL, synonyms.list.items[j].name);
            }
        }
        json_close(json);
        json_close(json);
    }
    json_close(json);
}

/* For each object type, its properties and their types. */
static struct findings *find_properties(const struct job *job) {
    const struct game *game = job->game;
    struct findings *types = NEW(job->arena, struct findings, game->object_kinds.count);
    for (size_t i = 0; i < game->levels.count; i++) {
        for (size_t j = 0; j < game->levels.items[i].objects.count; j++) {
            const struct object *object = &game->levels.items[i].objects.items[j];
            types[object->type].arena = job->arena;
            for (size_t k = 0; k < object->properties.count; k++) {
                const struct property *property = &object->properties.items[k];
                note(&types[object->type], property->name, property->name,
                     property_type_words[property->kind]);
            }
        }
    }
    return types;
}

static void put_object_types(struct json_writer *json, const struct job *job) {
    const struct findings *types = find_properties(job);
    json_open(json, "object_types", '{');
    for (size_t i = 0; i < job->game->object_kinds.count; i++) {
        const size_t count = types[i].list.count;
        (count ? json_open : json_open_line)(json, job->game->object_kinds.items[i].name, '{');
        json_open(json, "properties", '{');
        for (size_t j = 0; j < count; j++) {
            json_open_line(json, types[i].list.items[j].name, '{');
            if (types[i].list.items[j].value) {
                json_put_text(json, "type", types[i].list.items[j].value);
            }
            json_close(json);
        }
        json_close(json);
        json_close(json);
    }
    json_close(json);
}

/* The game again, quietly, at another scale; NULL if it has errors that way. */
static struct game *game_at_scale(const struct job *job, uint32_t scale) {
    struct diags diags = {.arena = job->arena};
    struct project *project = arena_copy(job->arena, &job->project, sizeof job->project);
    project->scale = scale;
    struct game *game = game_new(job->arena, project);
    for (size_t i = 0; i < job->game->levels.count && !diags.errors; i++) {
        game_add_level(game, &diags, job->game->levels.items[i].map);
    }
    return diags.errors ? NULL : game;
}

static void put_scale_and_targets(struct json_writer *json, struct job *job) {
    const uint32_t cell = job->game->levels.items[0].cell;
    const struct game *reduced = cell > 16 && cell % 16 == 0 ? game_at_scale(job, cell / 16) : NULL;
    const struct game *game = reduced ? reduced : job->game;
    struct diags diags = {.arena = job->arena};
    const struct game_tables tables =
        tables_of_game(job->arena, &diags, game, &game->project->data);
    json_open_line(json, "targets", '[');
    for (const struct target *const *target = targets; *target; target++) {
        const struct target_job work = {game, &tables, codec_named(job->codec), &job->packer};
        struct target_output output;
        if (target_compile(job->arena, &diags, *target, work, &output) || !target[1]) {
            json_put_text(json, NULL, (*target)->name);
        }
    }
    json_close(json);
    json_put_text(json, "codec", job->codec);
    json_put_int(json, "scale", game->project->scale);
}

static bool write_new(struct job *job, const char *folder, struct output_files files) {
    const size_t errors = job->diags->errors;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = path_join(job->arena, folder, files.items[i].name);
        if (file_kind(path) != FILE_MISSING) {
            diag_error(job->diags, place_of_file(path), "write-failed", "it is already there");
            diag_hint(job->diags, "move it away, or name another folder");
        }
    }
    for (size_t i = 0; i < files.count && job->diags->errors == errors; i++) {
        const char *path = path_join(job->arena, folder, files.items[i].name);
        const char *failure = folder_make(job->arena, folder);
        failure = failure ? failure : file_write(job->arena, path, files.items[i].contents);
        if (failure) {
            diag_error(job->diags, place_of_file(path), "write-failed", "cannot write it: %s",
                       failure);
        }
    }
    return job->diags->errors == errors;
}

static bool is_world_map(const struct job *job, const char *path) {
    for (size_t i = 0; i < job->game->levels.count; i++) {
        const struct level *level = &job->game->levels.items[i];
        if (text_equal(file_absolute(job->arena, level->map->file),
                       file_absolute(job->arena, path))) {
            return level_looks_like_world(job->game, level);
        }
    }
    return false;
}

static void put_paths(struct json_writer *json, const char *key, struct names paths) {
    json_open(json, key, '[');
    for (size_t i = 0; i < paths.count; i++) {
        json_put_text(json, NULL, paths.items[i]);
    }
    json_close(json);
}

static void put_maps(struct json_writer *json, const struct job *job, const char *folder) {
    struct names levels = {0};
    struct names worlds = {0};
    for (size_t i = 0; i < job->maps.count; i++) {
        const char *path = path_relative(job->arena, file_absolute(job->arena, folder),
                                         file_absolute(job->arena, job->maps.items[i]));
        struct names *list = is_world_map(job, job->maps.items[i]) ? &worlds : &levels;
        /* A leading "!" would leave the map out. */
        VEC_PUSH(job->arena, *list,
                 text_format(job->arena, "%s%s", *path == '!' ? "./" : "", path));
    }
    put_paths(json, "levels", levels);
    if (worlds.count) {
        put_paths(json, "worlds", worlds);
    }
}

/* The maps were read as plain levels, where paths and doors mean nothing. */
static void excuse_world_maps(const struct job *job) {
    for (size_t i = 0; i < job->diags->list.count; i++) {
        struct diag *diag = &job->diags->list.items[i];
        if (text_equal(diag->rule, "unknown-tile-type") && is_world_map(job, diag->place.file)) {
            diag->severity = SEVERITY_OFF;
        }
    }
}

bool job_write_project(struct job *job, const char *folder) {
    struct buffer out = {.arena = job->arena};
    struct json_writer json = {.out = &out};
    json_open(&json, NULL, '{');
    put_maps(&json, job, folder);
    excuse_world_maps(job);
    put_scale_and_targets(&json, job);
    put_layers(&json, job);
    put_tile_types(&json, job);
    put_object_types(&json, job);
    json_close(&json);
    struct output_file file = {"ledge.json", buffer_bytes(&out)};
    return write_new(job, folder, (struct output_files){&file, 1, 1});
}

bool job_write_starter(struct job *job, const char *folder) {
    struct output_files files = {0};
    for (const struct embedded_file *file = embedded_files; file->name; file++) {
        if (text_starts_with(file->name, STARTER)) {
            VEC_PUSH(job->arena, files,
                     (struct output_file){file->name + strlen(STARTER), file->contents});
        }
    }
    return write_new(job, folder, files);
}
