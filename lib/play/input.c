#include "play/input.h"

struct watch {
    bool down;
    bool clicked; /* the next press may be the second of two */
    uint64_t pressed_at, repeats_at;
};

struct input input_new(struct arena *arena, struct bindings bindings) {
    return (struct input){.bindings = bindings,
                          .watches = NEW(arena, struct watch, bindings.list.count)};
}

static void press(struct input *input, size_t index, uint64_t now) {
    const struct binding *binding = &input->bindings.list.items[index];
    struct watch *watch = &input->watches[index];
    const bool second =
        watch->clicked && now - watch->pressed_at <= input->bindings.double_click_ms;
    *watch = (struct watch){true, !second, now, now + INPUT_FIRST_REPEAT_MS};
    input->waiting[binding->action] += binding->gesture != GESTURE_DOUBLE || second;
}

/* A switch that is held turns back when it is let go. */
static void release(struct input *input, size_t index) {
    const struct binding *binding = &input->bindings.list.items[index];
    const bool is_switch = binding->action >= FIRST_SWITCH && binding->action < FIRST_COMMAND;
    input->waiting[binding->action] +=
        input->watches[index].down && is_switch && binding->gesture == GESTURE_HOLD;
    input->watches[index].down = false;
}

void input_event(struct input *input, struct control control, bool down, uint64_t now) {
    for (size_t i = 0; i < input->bindings.list.count; i++) {
        if (!control_equal(input->bindings.list.items[i].control, control)) {
            continue;
        }
        if (!down) {
            release(input, i);
        } else if (!input->watches[i].down) {
            press(input, i, now);
        }
    }
}

void input_release(struct input *input, enum device device) {
    for (size_t i = 0; i < input->bindings.list.count; i++) {
        if (input->bindings.list.items[i].control.device == device) {
            release(input, i);
        }
    }
}

static bool is_held(const struct input *input, size_t index) {
    return input->watches[index].down && input->bindings.list.items[index].gesture == GESTURE_HOLD;
}

void input_repeat(struct input *input, uint64_t now) {
    for (size_t i = 0; i < input->bindings.list.count; i++) {
        const enum action action = input->bindings.list.items[i].action;
        if (action >= FIRST_COMMAND && is_held(input, i) && now >= input->watches[i].repeats_at) {
            input->watches[i].repeats_at = now + INPUT_REPEAT_MS;
            input->waiting[action]++;
        }
    }
}

uint8_t input_take_pad(struct input *input) {
    uint32_t pad = 0;
    for (size_t i = 0; i < input->bindings.list.count; i++) {
        const enum action action = input->bindings.list.items[i].action;
        if (action < FIRST_SWITCH && (is_held(input, i) || input->waiting[action])) {
            pad |= 1U << action;
            input->waiting[action] = 0;
        }
    }
    return (uint8_t)pad;
}

bool input_take(struct input *input, enum action action) {
    const bool waits = input->waiting[action] > 0;
    input->waiting[action] -= waits;
    return waits;
}
