/* Turns presses and releases of controls into a pad and into actions. Times are the host's, in
 * milliseconds, so neither pause nor slow motion stretches a double click. */
#ifndef LEDGE_PLAY_INPUT_H
#define LEDGE_PLAY_INPUT_H

#include "play/bindings.h"

enum { INPUT_FIRST_REPEAT_MS = 400, INPUT_REPEAT_MS = 66 };

struct input {
    struct bindings bindings;
    struct watch *watches; /* one for each binding */
    uint32_t waiting[ACTIONS];
};

struct input input_new(struct arena *arena, struct bindings bindings);
/* A press of a control that is down, or a release of one that is up, does nothing. */
void input_event(struct input *input, struct control control, bool down, uint64_t now);
/* For a device that will not tell of its releases any more. */
void input_release(struct input *input, enum device device);
/* Lets the commands that are held happen again. */
void input_repeat(struct input *input, uint64_t now);

/* LEDGE_PAD_ bits for one tick. A press that came and went since the last one still counts. */
uint8_t input_take_pad(struct input *input);
/* True once for each time that a switch was turned or a command given. */
bool input_take(struct input *input, enum action action);

#endif
