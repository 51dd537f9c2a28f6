# ledge-play, which alone needs SDL2. Included by the Makefile.

PLAY = $(BUILD)/bin/ledge-play
SCRIPTED_PLAY = $(BUILD)/tests/ledge-play-scripted
PLAY_SOURCES := $(sort $(wildcard cmd/play/*.c))
PLAY_OBJECTS = $(PLAY_SOURCES:%.c=$(BUILD)/%.o)
SDL_SOURCES = $(PLAY_SOURCES) tests/lib/play/scripted_events.c
SDL_CFLAGS = $$($(PKG_CONFIG) --cflags sdl2 | sed 's/^-I/-isystem /; s/ -I/ -isystem /g')
HAS_SDL = $(PKG_CONFIG) --exists sdl2

.PHONY: play test-players install-play uninstall-play

# The recipe looks for SDL2, since `make deps all` may only just have installed it.
all: play
play: $(LEDGE)
	@if $(HAS_SDL); then $(MAKE) -s $(PLAY); else \
		echo "ledge-play is left out, as $(PKG_CONFIG) finds no sdl2; 'make deps' installs it"; fi

$(PLAY) $(SCRIPTED_PLAY): $(PLAY_OBJECTS) $(BUILD)/cmd/ledge/options.o \
		$(BUILD)/cmd/ledge/terminal.o $(LIBRARY)
	@mkdir -p $(@D)
	@echo "LD $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $$($(PKG_CONFIG) --libs sdl2) $(LIBS)

$(SDL_SOURCES:%.c=$(BUILD)/%.o) $(SDL_SOURCES:%=tidy/%): OUR_CFLAGS += $(SDL_CFLAGS)

# The tests' copy takes its events from standard input.
$(SCRIPTED_PLAY): $(BUILD)/tests/lib/play/scripted_events.o
test-commands: test-players
test-players: play
	@$(MAKE) -s $(SCRIPTED_PLAY)

install: install-play
install-play: play
	if $(HAS_SDL); then install -d "$(DESTDIR)$(PREFIX)/bin" && \
		install -m 755 $(PLAY) "$(DESTDIR)$(PREFIX)/bin/ledge-play"; fi

uninstall: uninstall-play
uninstall-play:
	rm -f "$(DESTDIR)$(PREFIX)/bin/ledge-play"

-include $(PLAY_OBJECTS:.o=.d)
