/* Shows the levels that ledge has compiled into it. The arrows scroll, Tab goes to the next level,
 * and Escape quits. */
#include "game.h"
#include "ledge.h"

#include <SDL.h>
#include <stdbool.h>

enum { VIEW_WIDTH = 320, VIEW_HEIGHT = 240, ZOOM = 3, SPEED = 4, FRAME_MILLISECONDS = 16 };

struct level {
    const unsigned char *row, *metatiles;
    unsigned char *cells;
    int width, height, cell; /* in cells, and a cell's pixels */
    SDL_Texture *atlas;
    int atlas_columns;
    SDL_Point camera;
};

/* A field's low 16 bits, which hold all that this game has. */
static int word(const unsigned char *row, int field) {
    return row[field] | row[field + 1] << 8;
}

static bool load_cells(struct level *level) {
    const size_t chunk = (size_t)word(level->row, GAME_LEVELS_FIRST_CHUNK);
    const int part = word(game_chunks + chunk * GAME_CHUNKS_ROW_BYTES, GAME_CHUNKS_PART);
    if (word(level->row, GAME_LEVELS_CHUNK_COUNT) != 1) {
        SDL_SetError("this engine takes levels of up to 256 metatiles");
        return false;
    }
    level->width = word(level->row, GAME_LEVELS_WIDTH);
    level->height = word(level->row, GAME_LEVELS_HEIGHT);
    level->cells = SDL_malloc(game_parts_width[part] * game_parts_height[part]);
    return level->cells &&
           ledge_unpack(game_parts_codec[part], game_parts_start[part], game_parts_size[part],
                        level->cells, game_parts_width[part], game_parts_height[part]);
}

static bool load_art(struct level *level, SDL_Renderer *renderer) {
    const size_t number = (size_t)word(level->row, GAME_LEVELS_SET);
    const unsigned char *set = game_sets + number * GAME_SETS_ROW_BYTES;
    const int art = word(set, GAME_SETS_FIRST_ART);
    const int pitch = (int)game_parts_width[art];
    level->cell = word(set, GAME_SETS_CELL);
    level->metatiles = game_parts_start[word(set, GAME_SETS_METATILES)];
    level->atlas_columns = pitch / 4 / level->cell;
    level->atlas = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                     pitch / 4, (int)game_parts_height[art]);
    return level->atlas && !SDL_UpdateTexture(level->atlas, NULL, game_parts_start[art], pitch) &&
           !SDL_SetTextureBlendMode(level->atlas, SDL_BLENDMODE_BLEND);
}

static int scrolled(int at, int direction, int most) {
    return SDL_max(0, SDL_min(at + direction * SPEED, most));
}

static void move_camera(struct level *level) {
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    level->camera.x = scrolled(level->camera.x, keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT],
                               level->width * level->cell - VIEW_WIDTH);
    level->camera.y = scrolled(level->camera.y, keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP],
                               level->height * level->cell - VIEW_HEIGHT);
}

static void draw(const struct level *level, SDL_Renderer *renderer) {
    const unsigned char *blue_green_red = level->row + GAME_LEVELS_BACKGROUND;
    const int size = level->cell;
    const SDL_Point camera = level->camera;
    SDL_SetRenderDrawColor(renderer, blue_green_red[2], blue_green_red[1], blue_green_red[0], 255);
    SDL_RenderClear(renderer);
    for (int y = camera.y / size; y < level->height && y * size < camera.y + VIEW_HEIGHT; y++) {
        for (int x = camera.x / size; x < level->width && x * size < camera.x + VIEW_WIDTH; x++) {
            const size_t metatile = level->cells[y * level->width + x];
            const int picture = word(level->metatiles + metatile * GAME_METATILES_ROW_BYTES,
                                     GAME_METATILES_PICTURE);
            const SDL_Rect from = {picture % level->atlas_columns * size,
                                   picture / level->atlas_columns * size, size, size};
            const SDL_Rect to = {x * size - camera.x, y * size - camera.y, size, size};
            SDL_RenderCopy(renderer, level->atlas, &from, &to);
        }
    }
    SDL_RenderPresent(renderer);
}

/* Returns whether to go on to the next level. */
static bool play(struct level *level, SDL_Renderer *renderer) {
    for (;;) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
            if (event.type == SDL_QUIT || key == SDLK_ESCAPE || key == SDLK_TAB) {
                return key == SDLK_TAB;
            }
        }
        move_camera(level);
        draw(level, renderer);
        SDL_Delay(FRAME_MILLISECONDS);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    bool good = !SDL_Init(SDL_INIT_VIDEO) &&
                !SDL_CreateWindowAndRenderer(VIEW_WIDTH * ZOOM, VIEW_HEIGHT * ZOOM, 0, &window,
                                             &renderer) &&
                !SDL_RenderSetLogicalSize(renderer, VIEW_WIDTH, VIEW_HEIGHT);
    bool going = good;
    for (size_t number = 0; going; number = (number + 1) % GAME_COUNT_LEVEL) {
        struct level level = {.row = game_levels + number * GAME_LEVELS_ROW_BYTES};
        good = load_cells(&level) && load_art(&level, renderer);
        going = good && play(&level, renderer);
        SDL_free(level.cells);
        if (level.atlas) {
            SDL_DestroyTexture(level.atlas);
        }
    }
    if (!good) {
        SDL_Log("%s: %s", argv[0], SDL_GetError());
    }
    SDL_Quit();
    return !good;
}
