/* One sitting at a build: attempts at its levels, one after another. */
#ifndef LEDGE_PLAY_SESSION_H
#define LEDGE_PLAY_SESSION_H

#include "inspect/engine.h"
#include "inspect/replay.h"

/* How long the end of an attempt stays on show. */
enum { SESSION_REST_TICKS = 60 };

struct stage {
    const struct built_level *level;
    struct ledge_game *engine;
};

/* One reading of the build's folder. */
struct edition {
    struct arena arena;
    struct bytes manifest;
    const struct built_game *game;
    struct stage *stages; /* by level, loaded when first played */
};

/* Start one as {.arena, .diags, .folder}, and do not move it. Findings borrow from its memory, so
 * print and clear them before the next reload. */
struct session {
    struct arena *arena;
    struct diags *diags;
    const char *folder;
    const struct replay *script; /* plays for the user until it runs out or its attempt ends */

    struct edition editions[2];
    struct edition *edition; /* the other is the last that was broken, or empty */
    size_t level;
    struct stage stage;
    struct replay attempt; /* every pad since the level started */
    uint32_t attempts;     /* how many have started */
    uint32_t rested;       /* ticks since the attempt ended */
    uint32_t coins;        /* from the levels that were finished */
};

enum reload { RELOAD_NOTHING, RELOAD_DONE, RELOAD_BROKEN };

/* Starts the named level, or with NULL the first. Returns false after reporting. */
bool session_open(struct session *session, const char *level);
void session_close(struct session *session);

/* Plays a frame and returns true, or else counts down to the next attempt. */
bool session_tick(struct session *session, uint8_t pad);
void session_restart(struct session *session);
/* Starts the nearest level either way that can be played, going round at the ends. */
void session_skip(struct session *session, bool forwards);
/* The level that follows the finished one; the count of levels if that was the last. */
size_t session_next_level(const struct session *session);

/* If the folder holds another build than the one in play, starts the same level of that. One that
 * is broken is reported once, and play goes on. */
enum reload session_reload(struct session *session);

#endif
