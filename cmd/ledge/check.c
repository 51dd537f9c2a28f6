#include "command.h"

#include "base/text.h"
#include "check/check.h"

#include <stdio.h>

/* The build is the first folder among the operands; the others are its sources. */
static void take_build_operand(struct invocation *call) {
    const struct names all = call->operands;
    size_t build = 0;
    for (size_t i = all.count; i-- > 0;) {
        build = file_kind(all.items[i]) == FILE_FOLDER ? i : build;
    }
    call->operands = call->job.maps = (struct names){0};
    for (size_t i = 0; i < all.count; i++) {
        VEC_PUSH(call->job.arena, *(i == build ? &call->operands : &call->job.maps), all.items[i]);
    }
}

static enum status run(struct invocation *call) {
    struct job *job = &call->job;
    const bool compares = option_value(call, "source") || option_value(call, "project");
    if (!prepare_job(call)) {
        return STATUS_USAGE;
    }
    if (compares) {
        take_build_operand(call);
    }
    enum status status = STATUS_DONE;
    const struct built_game *game = open_operand(call, &status);
    if (!game) {
        return status;
    }
    if ((compares && (!job_load(job) || job->diags->errors)) || !check_build(game, job->game)) {
        return STATUS_FAULT;
    }
    printf("%s: %zu level%s sound%s\n", text_printable(job->arena, game->build->folder),
           game->levels.rows, game->levels.rows == 1 ? " is" : "s are",
           compares ? ", and equal to the source" : "");
    return STATUS_DONE;
}

const struct command command_check = {
    "check",
    "BUILD [--source [MAP]...]",
    "Check a build from its bytes, and against its maps",
    "ledge check out/nes --source -p ledge.json",
    (const struct option[]){
        {"source", 0, NULL, "also compare with the maps or the project that follow"},
        OPTION_PROJECT,
        {0}},
    run,
};
