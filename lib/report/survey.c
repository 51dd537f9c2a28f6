#include "report/survey.h"

#include "check/check.h"

/* One level's work. It sees the build through copies, which lead to an arena and findings that no
 * other thread writes to. */
struct task {
    struct surveyed *surveyed;
    struct diags diags;
    struct build build;
    struct built_game game;
};

/* The cells along an axis that put the camera within `cameras` when the view is centred on them. */
static struct extent cells_seeing(const struct crowd_level *scene, struct extent cameras,
                                  size_t axis) {
    const int64_t cells = axis == LEDGE_X ? scene->width : scene->height;
    const int64_t view =
        axis == LEDGE_X ? scene->settings->view_width : scene->settings->view_height;
    const int64_t lead = (view - ENGINE_CELL) / 2;
    /* The camera stops at the level's edges, so there it serves all the cells beyond. */
    const bool at_end = cameras.most >= cells * ENGINE_CELL - view;
    const struct extent seeing = {
        cameras.least ? (cameras.least + lead + ENGINE_CELL - 1) / ENGINE_CELL : 0,
        at_end ? cells - 1 : (cameras.most + lead) / ENGINE_CELL};
    return cameras.most < cameras.least ? (struct extent){0, -1} : seeing;
}

/* For each cell, how many of the early objects, or of the others, are in the window. Each object
 * marks the corners of its rectangle, and running sums fill them all in at once. Rows are one
 * longer than the level's. */
static const int32_t *count_in_window(struct arena *scratch, const struct crowd_level *scene,
                                      bool early) {
    const size_t stride = (size_t)scene->width + 1;
    int32_t *counts = NEW(scratch, int32_t, stride * (scene->height + 1));
    for (size_t i = 0; i < scene->count; i++) {
        const struct rectangle cameras = crowd_seen_from(scene, i);
        const struct extent x = cells_seeing(scene, cameras.along[LEDGE_X], LEDGE_X);
        const struct extent y = cells_seeing(scene, cameras.along[LEDGE_Y], LEDGE_Y);
        if (cameras.early == early && x.least <= x.most && y.least <= y.most) {
            int32_t *top = counts + (size_t)y.least * stride;
            int32_t *below = counts + (size_t)(y.most + 1) * stride;
            top[x.least]++;
            top[x.most + 1]--;
            below[x.least]--;
            below[x.most + 1]++;
        }
    }
    for (size_t y = 0; y < scene->height; y++) {
        int32_t across = 0;
        for (size_t x = 0; x < scene->width; x++) {
            across += counts[y * stride + x];
            counts[y * stride + x] = across + (y ? counts[(y - 1) * stride + x] : 0);
        }
    }
    return counts;
}

static const uint8_t *load_of(struct arena *arena, const struct built_game *game,
                              const struct built_level *level) {
    struct arena scratch = arena_scratch(arena);
    const struct crowd_level scene = run_scene(&scratch, game, level);
    const int32_t *early = count_in_window(&scratch, &scene, true);
    const int32_t *others = count_in_window(&scratch, &scene, false);
    const size_t cells = (size_t)level->width * level->height;
    uint8_t *load = NEW(arena, uint8_t, cells);
    for (size_t i = 0; i < cells; i++) {
        const size_t at = i + i / level->width;
        load[i] = (uint8_t)MIN(1 + others[at] + MIN(early[at], LEDGE_MOST_EARLY), UINT8_MAX);
    }
    arena_release(&scratch);
    return load;
}

static void run_task(void *tasks, size_t index) {
    struct task *task = (struct task *)tasks + index;
    task->surveyed->run = run_level(&task->game, task->surveyed->level);
    if (!task->surveyed->run.lacks[NEED_PLACES]) {
        task->surveyed->load = load_of(task->build.arena, &task->game, task->surveyed->level);
    }
}

static struct task *run_levels(struct survey *survey, size_t threads, struct progress progress) {
    const struct build *build = survey->game->build;
    struct task *tasks = NEW(build->arena, struct task, survey->levels.count);
    for (size_t i = 0; i < survey->levels.count; i++) {
        struct task *task = &tasks[i];
        *task = (struct task){
            &survey->levels.items[i], {.arena = arena_child(build->arena)}, *build, *survey->game};
        task->build.arena = task->diags.arena;
        task->build.diags = &task->diags;
        task->game.build = &task->build;
    }
    parallel_for(threads, survey->levels.count, run_task, tasks, progress);
    return tasks;
}

/* The checker's warnings are lint's as well, which the build keeps unless the user said no. */
static void add_faults(struct survey *survey, const struct diags *diags, uint32_t level) {
    struct arena *arena = survey->game->build->arena;
    const int64_t cell = survey->levels.items[level].level->set->cell;
    for (size_t i = 0; i < diags->list.count; i++) {
        const struct diag *diag = &diags->list.items[i];
        struct mark mark = {diag->rule, diag->severity,           diag->message,
                            diag->hint, .repeats = diag->repeats, .level = level};
        if (diag->has_pixel) {
            VEC_PUSH(arena, mark.areas, (struct area){diag->pixel_x, diag->pixel_y, cell, cell});
        }
        if (diag->fatal) {
            VEC_PUSH(arena, survey->marks, mark);
        }
    }
}

static int compare_marks(const void *a, const void *b) {
    const struct mark *first = *(const struct mark *const *)a;
    const struct mark *second = *(const struct mark *const *)b;
    if (first->level != second->level) {
        /* NO_INDEX wraps round to the front. */
        return first->level + 1 < second->level + 1 ? -1 : 1;
    }
    if (first->severity != second->severity) {
        return first->severity > second->severity ? -1 : 1;
    }
    return (first > second) - (first < second);
}

static struct marks sorted(struct arena *arena, struct marks marks) {
    const struct mark **order = NEW(arena, const struct mark *, marks.count);
    for (size_t i = 0; i < marks.count; i++) {
        order[i] = &marks.items[i];
    }
    sort_items(order, marks.count, sizeof *order, compare_marks);
    struct marks result = {0};
    for (size_t i = 0; i < marks.count; i++) {
        VEC_PUSH(arena, result, *order[i]);
    }
    return result;
}

const struct survey *survey_build(const struct built_game *game, struct solutions solutions,
                                  size_t threads, struct progress progress) {
    struct arena *arena = game->build->arena;
    struct survey *survey = NEW(arena, struct survey, 1);
    survey->game = game;
    if (!check_build(game, NULL) || !marks_read(game->build, &survey->marks)) {
        return NULL;
    }
    for (size_t i = 0; i < game->levels.rows; i++) {
        const struct solution *solution = solutions.count ? &solutions.items[i] : NULL;
        VEC_PUSH(arena, survey->levels,
                 (struct surveyed){built_level_read(game, i), .solution = solution});
    }
    const struct task *tasks = run_levels(survey, threads, progress);
    for (uint32_t i = 0; i < survey->levels.count; i++) {
        add_faults(survey, &tasks[i].diags, i);
        if (solutions.count) {
            marks_of_solution(arena, &survey->marks, game, &solutions.items[i], i);
        }
    }
    survey->marks = sorted(arena, survey->marks);
    return survey;
}
