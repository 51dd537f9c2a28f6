/* Linked into a copy of ledge-play for tests/commands/test_play.py, since SDL's dummy driver has no
 * keyboard. Each line of standard input is an event, "DEVICE NAME VALUE". A name has _ for a
 * space. Any other line ends a turn of the player's loop, and the end of the input closes the
 * window. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdio.h>
#include <string.h>

static void describe(SDL_Event *event, const char *device, const char *name, int value) {
    if (strcmp(device, "key") == 0) {
        event->type = value ? SDL_KEYDOWN : SDL_KEYUP;
        event->key.keysym.scancode = SDL_GetScancodeFromName(name);
    } else if (strcmp(device, "mouse") == 0) {
        event->type = value ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP;
        event->button.button = strcmp(name, "left") == 0 ? SDL_BUTTON_LEFT : SDL_BUTTON_RIGHT;
    } else if (strcmp(device, "wheel") == 0) {
        event->type = SDL_MOUSEWHEEL;
        event->wheel.y = value;
    } else if (strcmp(device, "button") == 0) {
        event->type = value ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP;
        event->cbutton.button = (Uint8)SDL_GameControllerGetButtonFromString(name);
    } else {
        event->type = SDL_CONTROLLERAXISMOTION;
        event->caxis.axis = (Uint8)SDL_GameControllerGetAxisFromString(name);
        event->caxis.value = (Sint16)value;
    }
}

int SDL_PollEvent(SDL_Event *event) {
    char line[64];
    char words[3][16];
    if (feof(stdin)) {
        return 0;
    }
    *event = (SDL_Event){.common = {SDL_QUIT, SDL_GetTicks()}};
    if (!fgets(line, sizeof line, stdin)) {
        return 1;
    }
    if (sscanf(line, "%15s %15s %15s", words[0], words[1], words[2]) != 3) {
        return 0;
    }
    for (char *gap = strchr(words[1], '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
    }
    describe(event, words[0], words[1], SDL_atoi(words[2]));
    return 1;
}
