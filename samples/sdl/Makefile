# `make` writes out/game, which holds its levels. It needs ledge and SDL2.
LEDGE ?= ledge
CFLAGS ?= -O2
LEVELS = out/sdl/manifest.json
WRITTEN = out/game.o out/ledge.o
OBJECTS = out/main.o $(WRITTEN)

out/game: $(OBJECTS)
	$(CC) $(LDFLAGS) -o $@ $(OBJECTS) $$(pkg-config --libs sdl2)

out/main.o: main.c $(LEVELS)
	$(CC) $(CFLAGS) -I out/sdl $$(pkg-config --cflags sdl2) -c main.c -o $@

$(WRITTEN): out/%.o: $(LEVELS)
	$(CC) $(CFLAGS) -c out/sdl/$*.c -o $@

# The depfile names all that ledge read. Only a new map is not in it yet.
$(LEVELS): $(wildcard *.tmx)
	$(LEDGE) build
-include out/sdl/game.d

clean:
	rm -rf out

.PHONY: clean
.DELETE_ON_ERROR:
