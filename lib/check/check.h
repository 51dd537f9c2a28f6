/* Holds an opened build to what an engine relies on, and to its maps. Faults go to the build's
 * findings. */
#ifndef LEDGE_CHECK_CHECK_H
#define LEDGE_CHECK_CHECK_H

#include "inspect/built.h"
#include "level/game.h"

/* Reads every level and checks its tables. `source` may be NULL. Returns false after reporting. */
bool check_build(const struct built_game *game, const struct game *source);

/* For the files of this folder. */
void check_types_against_source(const struct built_game *game, const struct game *source);
void check_against_source(const struct built_game *game, const struct built_level *built,
                          const struct game *source, const struct level *level);
/* `number` is a shape of the source, or 0. */
bool check_same_shape(const struct built_game *game, const struct built_set *set,
                      struct built_shape built, const struct game *source, uint32_t number);

#endif
