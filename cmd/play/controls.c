/* SDL's keys, buttons and sticks as numbered controls. */
#include "play.h"

enum { WHEEL_UP = SDL_BUTTON_X2 + 1, WHEEL_DOWN };

/* A stick counts as pushed and as let go at different depths, so that it does not chatter. */
enum { PUSHED = 16000, LET_GO = 12000 };

static const char *const mouse_names[] = {
    "", "left", "middle", "right", "x1", "x2", [WHEEL_UP] = "wheelup", [WHEEL_DOWN] = "wheeldown"};

/* Both ways along each of SDL's axes. These follow the pad's buttons. */
static const char *const axis_names[] = {"leftx-",  "leftx+",      "lefty-",  "lefty+",
                                         "rightx-", "rightx+",     "righty-", "righty+",
                                         "",        "lefttrigger", "",        "righttrigger"};

const char *control_name(struct control control) {
    const uint32_t number = control.number;
    if (control.device == DEVICE_KEY) {
        return number < SDL_NUM_SCANCODES ? SDL_GetScancodeName((SDL_Scancode)number) : NULL;
    }
    if (control.device == DEVICE_MOUSE) {
        return number < COUNT_OF(mouse_names) ? mouse_names[number] : NULL;
    }
    if (number < SDL_CONTROLLER_BUTTON_MAX) {
        return SDL_GameControllerGetStringForButton((SDL_GameControllerButton)number);
    }
    const uint32_t way = number - SDL_CONTROLLER_BUTTON_MAX;
    return way < COUNT_OF(axis_names) ? axis_names[way] : NULL;
}

static void take_axis(struct input *input, const SDL_ControllerAxisEvent *event, uint64_t now) {
    for (uint32_t way = 0; way < 2; way++) {
        const int depth = way ? event->value : -event->value;
        const struct control control = {DEVICE_PAD,
                                        SDL_CONTROLLER_BUTTON_MAX + event->axis * 2U + way};
        if (depth >= PUSHED || depth <= LET_GO) {
            input_event(input, control, depth >= PUSHED, now);
        }
    }
}

static void take_wheel(struct input *input, const SDL_MouseWheelEvent *event, uint64_t now) {
    if (event->y) {
        const struct control notch = {DEVICE_MOUSE, event->y > 0 ? WHEEL_UP : WHEEL_DOWN};
        input_event(input, notch, true, now);
        input_event(input, notch, false, now);
    }
}

/* SDL itself sends the releases of all keys when the window loses the focus. */
void controls_take_event(struct input *input, const SDL_Event *event) {
    const uint64_t now = event->common.timestamp;
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input_event(input, (struct control){DEVICE_KEY, event->key.keysym.scancode},
                    event->type == SDL_KEYDOWN, now);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button < WHEEL_UP) {
            input_event(input, (struct control){DEVICE_MOUSE, event->button.button},
                        event->type == SDL_MOUSEBUTTONDOWN, now);
        }
        break;
    case SDL_MOUSEWHEEL:
        take_wheel(input, &event->wheel, now);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        input_event(input, (struct control){DEVICE_PAD, event->cbutton.button},
                    event->type == SDL_CONTROLLERBUTTONDOWN, now);
        break;
    case SDL_CONTROLLERAXISMOTION:
        take_axis(input, &event->caxis, now);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        input_release(input, DEVICE_PAD);
        break;
    default:
        break;
    }
}
