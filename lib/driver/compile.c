/* From a game to each target's files, checked. */
#include "driver/driver.h"

#include "base/path.h"
#include "check/check.h"
#include "report/savings.h"

#include <string.h>

const char *job_folder_of(const struct job *job, const struct target *target) {
    return path_join(job->arena, job->folder ? job->folder : "", target->name);
}

static void compile_for(struct job *job, const struct target *target,
                        const struct game_tables *tables) {
    struct compiled compiled = {.target = target};
    const struct target_job work = {job->game, tables, codec_named(job->codec), &job->packer};
    if (!target_compile(job->arena, job->diags, target, work, &compiled.output)) {
        return;
    }
    compiled.built = built_game_read(build_open_files(
        job->arena, job->diags, job_folder_of(job, target), compiled.output.files));
    if (compiled.built && check_build(compiled.built, job->game)) {
        report_check_budgets(compiled.built, place_of_file(job->project.file));
        VEC_PUSH(job->arena, job->compiled, compiled);
    }
}

void job_compile(struct job *job) {
    struct bytes cache = {0};
    if (job->folder && !file_read(job->arena, path_join(job->arena, job->folder, CACHE_FILE),
                                  LARGEST_BUILD_FILE, &cache)) {
        packer_load(&job->packer, cache);
    }
    lint_game(job->diags, job->game);
    const size_t errors = job->diags->errors;
    const struct game_tables tables = tables_of_game(job->arena, job->diags, job->game);
    const bool tables_whole = job->diags->errors == errors;
    struct intern done = {.arena = job->arena};
    for (size_t i = 0; tables_whole && i < job->targets.count; i++) {
        const char *name = job->targets.items[i];
        if (intern_first(&done, name, strlen(name))) {
            compile_for(job, target_named(name), &tables);
        }
    }
}
