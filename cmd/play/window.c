/* Shows pictures in a resizable window, at the largest whole scale that fits. */
#include "play.h"

enum { LARGEST_USUAL_SCALE = 4 };

static int usual_scale(const struct image *image) {
    SDL_Rect screen = {0};
    SDL_GetDisplayUsableBounds(0, &screen);
    const int fits = MIN(screen.w / (int)image->width, screen.h * 9 / 10 / (int)image->height);
    return MAX(MIN(fits, LARGEST_USUAL_SCALE), 1);
}

bool window_open(struct window *window, const struct image *first, size_t scale) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    /* A system without gamepads can still play. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_StopTextInput();
    const int factor = scale ? (int)scale : usual_scale(first);
    window->window = SDL_CreateWindow("ledge-play", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      (int)first->width * factor, (int)first->height * factor,
                                      SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window) {
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    return window->renderer != NULL;
}

static bool fit_texture(struct window *window, const struct image *image) {
    if (window->width != image->width || window->height != image->height) {
        if (window->texture) {
            SDL_DestroyTexture(window->texture);
        }
        window->width = image->width;
        window->height = image->height;
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_ARGB8888,
                              SDL_TEXTUREACCESS_STREAMING, (int)image->width, (int)image->height);
    }
    return window->texture != NULL;
}

bool window_show(struct window *window, const struct image *image) {
    const int width = (int)image->width;
    const int height = (int)image->height;
    SDL_Rect room = {0};
    if (!fit_texture(window, image) ||
        SDL_GetRendererOutputSize(window->renderer, &room.w, &room.h) != 0) {
        return false;
    }
    const int scale = MAX(MIN(room.w / width, room.h / height), 1);
    const SDL_Rect place = {(room.w - width * scale) / 2, (room.h - height * scale) / 2,
                            width * scale, height * scale};
    SDL_UpdateTexture(window->texture, NULL, image->pixels, width * (int)sizeof *image->pixels);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, &place);
    SDL_RenderPresent(window->renderer);
    return true;
}

void window_toggle_fullscreen(struct window *window) {
    const bool is_full = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_close(struct window *window) {
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_Quit();
}
