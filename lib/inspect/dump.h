/* One level of a build as JSON, as schemas/dump.schema.json describes. */
#ifndef LEDGE_INSPECT_DUMP_H
#define LEDGE_INSPECT_DUMP_H

#include "inspect/built.h"

void dump_level(struct buffer *out, const struct built_game *game, const struct built_level *level);

#endif
