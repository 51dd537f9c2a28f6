# `make` writes out/game.nes. It needs ledge and cc65.
LEDGE ?= ledge
LEVELS = out/nes/manifest.json
WRITTEN = out/game.o out/ledge_args6502.o out/ledge_strips6502.o
OBJECTS = out/main.o $(WRITTEN)

out/game.nes: nrom.cfg $(OBJECTS)
	ld65 -C nrom.cfg -Ln out/game.labels -o $@ $(OBJECTS)

out/main.o: main.s $(LEVELS)
	ca65 -I out/nes main.s -o $@

$(WRITTEN): out/%.o: $(LEVELS)
	ca65 out/nes/$*.s -o $@

# The depfile names all that ledge read. Only a new map is not in it yet.
$(LEVELS): $(wildcard *.tmx)
	$(LEDGE) build
-include out/nes/game.d

clean:
	rm -rf out

.PHONY: clean
.DELETE_ON_ERROR:
