/* Recorded inputs for one level, in the text format of ledge-replay(5). */
#ifndef LEDGE_INSPECT_REPLAY_H
#define LEDGE_INSPECT_REPLAY_H

#include "base/diag.h"

enum { REPLAY_VERSION = 1, REPLAY_MOST_FRAMES = 24 * 60 * 60 * 60 };

struct replay {
    const char *level;
    VEC(uint8_t) pads; /* LEDGE_PAD_ bits for each frame; at most REPLAY_MOST_FRAMES */
};

/* Each returns NULL after reporting. A NUL follows `text`, and `file` names it in findings. The
 * path "-" is standard input. */
const struct replay *replay_parse(struct arena *arena, struct diags *diags, const char *file,
                                  struct bytes text);
const struct replay *replay_read(struct arena *arena, struct diags *diags, const char *path);

struct bytes replay_write(struct arena *arena, const struct replay *replay);

#endif
