/* Loaded into DOSBox ahead of SDL 1.2, this stands in for a clock, a keyboard and a joystick.
 *
 * SCRIPTED_INPUT is a list of TIME:down:KEY, TIME:up:KEY, TIME:stick:AXIS:POSITION and
 * TIME:button:NUMBER:HELD, in order. KEY is SDL's number for it. TIME is in emulated milliseconds
 * from the start of the first command, however busy the host is. */
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KEY_DOWN = 2, KEY_UP = 3, AXES = 2, BUTTONS = 2 };

struct key_event {
    uint8_t type, which, state;
    struct {
        uint8_t scan_code;
        int32_t symbol, modifiers;
    } key;
};

static _Thread_local bool is_main_thread;
static uint32_t clock_time, started_at;
static long axes[AXES], buttons[BUTTONS];

static long next_number(char **text) {
    *text += strcspn(*text, ":") + 1;
    return strtol(*text, text, 10);
}

/* DOSBox emulates a millisecond, and sleeps until the next. That comes at once. */
void SDL_Delay(uint32_t milliseconds) {
    if (is_main_thread) {
        clock_time += milliseconds;
    } else {
        poll(NULL, 0, (int)milliseconds);
    }
}

uint32_t SDL_GetTicks(void) {
    return clock_time;
}

int SDL_PollEvent(struct key_event *event) {
    static char *script;
    is_main_thread = true;
    script = script ? script : getenv("SCRIPTED_INPUT");
    char *rest = script;
    if (!started_at) {
        clock_time += 1; /* The splash screen waits without sleeping. */
        started_at = access("0/OUT.TXT", F_OK) == 0 ? clock_time : 0;
    }
    const long now = started_at ? clock_time - started_at : 0;
    while (script && *script && strtol(script, &rest, 10) <= now) {
        const char kind = *++rest;
        const long number = next_number(&rest);
        if (kind == 'd' || kind == 'u') {
            *event = (struct key_event){.type = kind == 'd' ? KEY_DOWN : KEY_UP,
                                        .state = kind == 'd',
                                        .key.symbol = (int32_t)number};
            script = rest;
            return 1;
        }
        (kind == 's' ? axes : buttons)[number] = next_number(&rest);
        script = rest;
    }
    return 0;
}

int SDL_NumJoysticks(void) {
    const char *script = getenv("SCRIPTED_INPUT");
    return script && strstr(script, "stick");
}

void *SDL_JoystickOpen(int index) {
    return &axes[index];
}

const char *SDL_JoystickName(void) {
    return "scripted";
}

int SDL_JoystickNumAxes(void) {
    return AXES;
}

int SDL_JoystickNumButtons(void) {
    return BUTTONS;
}

int SDL_JoystickNumHats(void) {
    return 0;
}

int16_t SDL_JoystickGetAxis(const void *stick, int axis) {
    return (int16_t)(stick && axis < AXES ? axes[axis] : 0);
}

uint8_t SDL_JoystickGetButton(const void *stick, int button) {
    return stick && button < BUTTONS && buttons[button];
}

void SDL_JoystickUpdate(void) {
}

void SDL_JoystickClose(void) {
}
