/* What the files of ledge-play share. */
#ifndef LEDGE_CMD_PLAY_H
#define LEDGE_CMD_PLAY_H

#include "../ledge/command.h"

#include "play/input.h"
#include "play/scene.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

struct player {
    struct invocation *call;
    struct session session;
    struct input input;
    uint32_t overlays;
    size_t scale;       /* 0 if the user gave none */
    size_t frames_left; /* ticks until it stops by itself */
    const char *record; /* the file for --record, until a level is finished */
    uint32_t named;     /* the count of attempts when --hashes last named a screen */
    bool prints_hashes;
    bool recorded;  /* that file holds an attempt */
    bool concluded; /* the attempt has been summed up */
    bool failed;
};

/* player.c */

void player_tick(struct player *player, uint8_t pad);
/* Sums up and records the attempt so far, once. */
void player_conclude(struct player *player);
/* Prints the findings so far, and forgets them. Returns how many were errors. */
size_t player_report(struct player *player);
/* Each returns false after reporting. */
bool player_write_screenshot(struct player *player, const char *path);
bool player_write_replay(struct player *player, const char *path);

/* controls.c */

const char *control_name(struct control control);
void controls_take_event(struct input *input, const SDL_Event *event);

/* window.c */

struct window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    uint32_t width, height; /* of the texture */
};

/* Each returns false with the reason in SDL_GetError. With a scale of 0 it suits the screen. */
bool window_open(struct window *window, const struct image *first, size_t scale);
bool window_show(struct window *window, const struct image *image);
void window_toggle_fullscreen(struct window *window);
void window_close(struct window *window);

/* loop.c */

/* Plays in real time until the user quits or the frames run out. */
void play_in_window(struct player *player);

#endif
