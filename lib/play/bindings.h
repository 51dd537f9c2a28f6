/* Which controls do what, in the text format that ledge-play(1) describes. */
#ifndef LEDGE_PLAY_BINDINGS_H
#define LEDGE_PLAY_BINDINGS_H

#include "base/diag.h"

enum action {
    /* The pad's buttons, from its lowest bit. */
    ACTION_RIGHT,
    ACTION_LEFT,
    ACTION_DOWN,
    ACTION_UP,
    ACTION_START,
    ACTION_SELECT,
    ACTION_ACTION,
    ACTION_JUMP,
    /* Switches, the first four in the order of the scene's overlays. */
    ACTION_TYPES,
    ACTION_CONTOURS,
    ACTION_POINTS,
    ACTION_WINDOW,
    ACTION_PAUSE,
    ACTION_SLOW,
    ACTION_FULLSCREEN,
    /* Commands. */
    ACTION_STEP,
    ACTION_RESTART,
    ACTION_PREVIOUS,
    ACTION_NEXT,
    ACTION_SCREENSHOT,
    ACTION_SAVE_REPLAY,
    ACTION_QUIT,
    ACTIONS,
    FIRST_SWITCH = ACTION_TYPES,
    FIRST_COMMAND = ACTION_STEP
};

enum gesture { GESTURE_CLICK, GESTURE_DOUBLE, GESTURE_HOLD };
enum device { DEVICE_KEY, DEVICE_MOUSE, DEVICE_PAD };

struct control {
    enum device device;
    uint32_t number;
};

struct binding {
    enum action action;
    enum gesture gesture;
    struct control control;
};

struct bindings {
    VEC(struct binding) list;
    uint32_t double_click_ms;
};

/* The host's name for a control: "" for a number that has none, and NULL past the last. */
typedef const char *control_namer(struct control control);

extern const char default_bindings[];

/* An alias that stands for two keys has a row for each. */
struct key_alias {
    const char *alias, *name;
};
/* Ends with a NULL alias. */
extern const struct key_alias key_aliases[];

bool control_equal(struct control a, struct control b);

/* Reads a file over the bindings so far. The actions and the controls that it names lose their
 * earlier bindings. A NUL follows `text`. Returns false after reporting. */
bool bindings_read(struct bindings *bindings, struct arena *arena, struct diags *diags,
                   control_namer *name_of, const char *file, struct bytes text);

#endif
