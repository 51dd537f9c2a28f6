# The SDL sample is linted against the header that its own build writes.

SDL_SAMPLE = $(BUILD)/sdl-sample

tidy/samples/sdl/main.c: OUR_CFLAGS += $(SDL_CFLAGS) -isystem $(SDL_SAMPLE)/sdl
tidy/samples/sdl/main.c: $(SDL_SAMPLE)/sdl/game.h

$(SDL_SAMPLE)/sdl/game.h: $(LEDGE) samples/sdl/ledge.json
	@$(LEDGE) build -p samples/sdl/ledge.json -o $(SDL_SAMPLE) >/dev/null
