/* Findings that are held back, because they are errors only to a map that uses the thing. */
#ifndef LEDGE_TILED_FAULTS_H
#define LEDGE_TILED_FAULTS_H

#include "base/diag.h"

/* Start one as {.found.arena = arena}, and report into `found`. */
struct faults {
    struct diags found;
    bool reported, mentioned;
};

/* For a thing that is used. Passes on all findings the first time and afterwards one error, so
 * that each user fails. False if there are errors. */
bool faults_report(struct diags *diags, struct faults *faults);
/* For a thing that may have gone unused. Gives errors that were never reported as warnings. */
void faults_mention(struct diags *diags, struct faults *faults);

#endif
