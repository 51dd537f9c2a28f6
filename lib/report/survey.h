/* All that is known of a build's levels: what lint, the checker and the solver say of each. */
#ifndef LEDGE_REPORT_SURVEY_H
#define LEDGE_REPORT_SURVEY_H

#include "check/run.h"
#include "report/marks.h"
#include "solve/solve.h"

struct surveyed {
    const struct built_level *level;
    struct run_result run;
    /* For each cell, the slots in use with the camera centred on it, up to 255. NULL if the
     * build lacks its objects' places. */
    const uint8_t *load;
    const struct solution *solution; /* or NULL */
};

struct survey {
    const struct built_game *game;
    VEC(struct surveyed) levels;
    struct marks marks; /* the game's, then each level's; the gravest first */
};

/* `solutions` has every level, or none. Returns NULL after reporting a damaged build; what the
 * engine finds in a whole one becomes marks. */
const struct survey *survey_build(const struct built_game *game, struct solutions solutions,
                                  size_t threads, struct progress progress);

/* For the files of this folder. */
void marks_of_solution(struct arena *arena, struct marks *marks, const struct built_game *game,
                       const struct solution *solution, uint32_t level);

#endif
