/* What a project's "solve" section adds to a build. */
#ifndef LEDGE_DRIVER_SOLVE_H
#define LEDGE_DRIVER_SOLVE_H

#include "driver/driver.h"

/* Reads the kept replays, for the targets to carry, and counts them among the sources. */
void job_read_replays(struct job *job);
/* If the project asks, solves what was compiled and makes findings of the verdicts. */
void job_solve(struct job *job);

#endif
