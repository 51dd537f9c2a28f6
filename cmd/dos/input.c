/* The keyboard and the joystick, as the engine's pad and the player's commands. */
#include "player.h"

#include "joystick.h"

enum { PORT_JOYSTICK = 0x201, FIRST_BUTTON = 0x10, SECOND_BUTTON = 0x20, LONGEST_TIMING = 8000 };

struct binding {
    uint8_t key, meaning;
};

/* A key of the number pad has the code of its grey twin, without KEY_EXTENDED. */
#define TWINS(key, meaning)                                                                        \
    {key, meaning}, {                                                                              \
        KEY_EXTENDED | (key), meaning                                                              \
    }

static const struct binding buttons[] = {
    TWINS(0x4B, LEDGE_PAD_LEFT),
    {0x1E, LEDGE_PAD_LEFT}, /* A */
    TWINS(0x4D, LEDGE_PAD_RIGHT),
    {0x20, LEDGE_PAD_RIGHT}, /* D */
    TWINS(0x48, LEDGE_PAD_UP),
    {0x11, LEDGE_PAD_UP}, /* W */
    TWINS(0x50, LEDGE_PAD_DOWN),
    {0x1F, LEDGE_PAD_DOWN}, /* S */
    {0x39, LEDGE_PAD_JUMP},
    {0x2C, LEDGE_PAD_JUMP}, /* Space, Z */
    {0x2D, LEDGE_PAD_ACTION},
    {0x2A, LEDGE_PAD_ACTION}, /* X, left Shift */
    TWINS(0x1C, LEDGE_PAD_START),
    {0x36, LEDGE_PAD_SELECT}, /* Enter, right Shift */
    {0},
};

static const struct binding commands[] = {
    {0x01, COMMAND_QUIT},          /* Escape */
    {0x19, COMMAND_PAUSE},         /* P */
    {0x13, COMMAND_RESTART},       /* R */
    {0x24, COMMAND_CALIBRATE},     /* J */
    TWINS(0x49, COMMAND_PREVIOUS), /* Page Up */
    TWINS(0x51, COMMAND_NEXT),     /* Page Down */
    {0},
};

static struct joystick_axis across, down;
static bool has_joystick;

/* The key's bits. A hit counts once, and also if the key is already up again. */
static uint8_t take_key(uint8_t key) {
    interrupts_off();
    const uint8_t bits = keys[key];
    keys[key] = bits & KEY_DOWN;
    interrupts_on();
    return bits;
}

bool input_calibrate(void) {
    int32_t xs[JOYSTICK_SAMPLES];
    int32_t ys[JOYSTICK_SAMPLES];
    for (size_t i = 0; i < JOYSTICK_SAMPLES; i++) {
        const uint32_t both = joystick_time(LONGEST_TIMING);
        xs[i] = (uint16_t)both;
        ys[i] = (uint16_t)(both >> 16);
    }
    has_joystick = joystick_calibrate(&across, xs, LONGEST_TIMING) &&
                   joystick_calibrate(&down, ys, LONGEST_TIMING);
    return has_joystick;
}

static uint8_t joystick_pad(void) {
    static const uint8_t sideways[] = {LEDGE_PAD_LEFT, 0, LEDGE_PAD_RIGHT};
    static const uint8_t upright[] = {LEDGE_PAD_UP, 0, LEDGE_PAD_DOWN};
    const uint32_t both =
        joystick_time((uint32_t)MOST(joystick_limit(&across), joystick_limit(&down)));
    const uint8_t released = port_read(PORT_JOYSTICK);
    return (uint8_t)(sideways[1 + joystick_direction(&across, (uint16_t)both)] |
                     upright[1 + joystick_direction(&down, (uint16_t)(both >> 16))] |
                     (released & FIRST_BUTTON ? 0 : LEDGE_PAD_JUMP) |
                     (released & SECOND_BUTTON ? 0 : LEDGE_PAD_ACTION));
}

uint8_t input_pad(void) {
    uint8_t pad = has_joystick ? joystick_pad() : 0;
    for (const struct binding *binding = buttons; binding->key; binding++) {
        if (keys[binding->key] && take_key(binding->key)) {
            pad |= binding->meaning;
        }
    }
    return pad;
}

enum command input_command(void) {
    for (const struct binding *binding = commands; binding->key; binding++) {
        if (keys[binding->key] && take_key(binding->key) & KEY_HIT) {
            return (enum command)binding->meaning;
        }
    }
    return COMMAND_NONE;
}
