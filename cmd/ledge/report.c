#include "command.h"

#include "report/savings.h"

static enum status run(struct invocation *call) {
    size_t format = REPORT_TEXT;
    if (!prepare_job(call) || !option_word(call, "format", report_words, &format)) {
        return STATUS_USAGE;
    }
    enum status status = STATUS_DONE;
    const struct built_game *game = open_operand(call, &status);
    if (!game) {
        return status;
    }
    struct report report = report_savings(game, true);
    const char *baseline = option_value(call, "baseline");
    if (call->job.diags->errors ||
        (baseline && !report_add_baseline(&report, call->job.diags, baseline)) ||
        (option_value(call, "codecs") && !report_add_codecs(&report, game, &call->job.packer))) {
        return STATUS_FAULT;
    }
    struct buffer out = {.arena = call->job.arena};
    report_write(&out, &report, (enum report_format)format);
    const char *path = option_value(call, "output");
    return write_result(call, path ? path : "-", buffer_bytes(&out)) ? STATUS_DONE : STATUS_FAULT;
}

const struct command command_report = {
    "report",
    "BUILD",
    "Show a build's savings and budgets",
    "ledge report out/nes --codecs --baseline last-week.json",
    (const struct option[]){{"format", 'f', "NAME", "text, markdown, csv or json"},
                            {"codecs", 0, NULL, "show what every codec makes of the levels"},
                            {"baseline", 0, "FILE", "show what changed since this JSON report"},
                            {"output", 'o', "FILE", "write there and not to standard output"},
                            OPTION_JOBS,
                            {0}},
    run,
};
