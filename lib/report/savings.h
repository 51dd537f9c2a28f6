/* The sheets of `ledge report`. */
#ifndef LEDGE_REPORT_SAVINGS_H
#define LEDGE_REPORT_SAVINGS_H

#include "inspect/built.h"
#include "report/sheet.h"
#include "target/packer.h"

/* Savings by kind, savings by level if asked for, and budgets. */
struct report report_savings(const struct built_game *game, bool by_level);
/* Reports each budget that is exceeded, at `place`. */
void report_check_budgets(const struct built_game *game, struct place place);
/* Adds a sheet of what each codec makes of the build's levels. False after reporting. */
bool report_add_codecs(struct report *report, const struct built_game *game, struct packer *packer);
/* Adds to each row its change since the JSON report in `path`. False after reporting. */
bool report_add_baseline(struct report *report, struct diags *diags, const char *path);

#endif
