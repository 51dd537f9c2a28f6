/* The file in which a build carries, for the solver alone, the project's budget, kept replays and
 * severities, whether it has its own engine, and where each level lies on its map. A build with
 * nothing of the kind has no such file. */
#ifndef LEDGE_FORMAT_SOLVING_H
#define LEDGE_FORMAT_SOLVING_H

#define SOLVING_FILE "solve.json"
#define SOLVING_MOST_BUDGET 4000000000U

#endif
