# `make` writes out/VIEW.COM and out/GAME.PAK, for any PC with a VGA. It needs ledge and bcc.
LEDGE ?= ledge
BCC = bcc -ansi -Md
LEVELS = out/dos/manifest.json
OBJECTS = out/main.o out/ledge.o

all: out/VIEW.COM out/GAME.PAK

out/VIEW.COM: $(OBJECTS)
	$(BCC) -o $@ $(OBJECTS)

out/GAME.PAK: $(LEVELS)
	cp out/dos/GAME.PAK $@

out/main.o: main.c $(LEVELS)
	$(BCC) -Iout/dos -c main.c -o $@

out/ledge.o: $(LEVELS)
	$(BCC) -c out/dos/ledge.c -o $@

# The depfile names all that ledge read. Only a new map is not in it yet.
$(LEVELS): $(wildcard *.tmx)
	$(LEDGE) build
-include out/dos/game.d

clean:
	rm -rf out

.PHONY: all clean
.DELETE_ON_ERROR:
