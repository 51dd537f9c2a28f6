#include "command.h"

#include "inspect/dump.h"

static enum status run(struct invocation *call) {
    enum status status = STATUS_DONE;
    const struct built_game *game = open_operand(call, &status);
    const struct built_level *level =
        game ? built_level_named(game, option_value(call, "level")) : NULL;
    if (!level) {
        return status;
    }
    struct buffer out = {.arena = call->job.arena};
    dump_level(&out, game, level);
    print_result(buffer_bytes(&out));
    return STATUS_DONE;
}

const struct command command_dump = {
    "dump",
    "BUILD",
    "Print one level of a build as JSON",
    "ledge dump out/nes --level cave",
    (const struct option[]){OPTION_LEVEL, {0}},
    run,
};
