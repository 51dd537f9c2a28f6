# Makes player.bin, for "nes": {"player": ...} in a project file. It needs cc65.
# ledge-nes-player(7) says how to make it your own.

HERE := $(dir $(lastword $(MAKEFILE_LIST)))
ENGINE ?= $(firstword $(wildcard $(HERE)engine) $(HERE)../../lib/runtime)
OUT ?= build
PLAYER ?= player.bin
# The game's own routines, in assembly or C.
OWN ?= $(wildcard $(HERE)game/*.[cs])
# A nes build of the game, for the numbers in its game.h and game.inc.
GAME ?= ../out/nes

CA65 = ca65 -g -I $(HERE). -I $(ENGINE) -I $(GAME)
objects_of = $(patsubst %,$(OUT)/%.o,$(notdir $(1)))
# start.o marks the end of the RAM that loading may overwrite, so it follows the engine.
SOURCES = $(HERE)start.s $(filter-out %start.s,$(sort $(wildcard $(HERE)*.s))) $(OWN)
OBJECTS = $(call objects_of,$(SOURCES))
DECODERS = $(patsubst %,$(ENGINE)/ledge_%6502.s,args rle lz2d)
ENGINE_SOURCES = $(filter-out %own6502.s,$(sort $(wildcard $(ENGINE)/*6502.s)))
HEADERS = $(wildcard $(HERE)Makefile $(HERE)*.inc $(ENGINE)/*.inc $(ENGINE)/*.h \
	$(GAME)/game.inc $(GAME)/game.h)

VPATH = $(HERE) $(ENGINE) $(sort $(dir $(OWN)))
.DELETE_ON_ERROR:

$(PLAYER): $(HERE)player.cfg $(OUT)/engine.lib $(OBJECTS)
	ld65 -C $< -o $@ -m $(OUT)/player.map --dbgfile $(OUT)/player.dbg \
		--force-import ledge_start --force-import ledge_step \
		$(OUT)/engine.lib $(OBJECTS) $(OUT)/engine.lib none.lib

$(OUT)/engine.lib: $(call objects_of,$(ENGINE_SOURCES))
	rm -f $@
	ar65 r $@ $^

# The decoders run only while a level loads, so they take no fixed ROM and no RAM of their own.
$(call objects_of,$(DECODERS)): $(OUT)/%.s.o: %.s $(HEADERS)
	@mkdir -p $(OUT)
	sed -e 's/\.code$$/.segment "BANKED"/; s/\.rodata$$/.segment "BANKED"/' \
		-e 's/\.bss$$/.segment "SCRATCH"/; s/\.zeropage$$/.segment "SCRATCH_ZP": zeropage/' \
		$< > $(OUT)/$*.s
	$(CA65) -o $@ $(OUT)/$*.s

$(OUT)/%.s.o: %.s $(HEADERS)
	@mkdir -p $(OUT)
	$(CA65) -o $@ $<

$(OUT)/%.c.o: %.c $(HEADERS)
	@mkdir -p $(OUT)
	cc65 -t none -Oirs -I $(ENGINE) -I $(GAME) -o $(OUT)/$*.c.s $<
	$(CA65) -o $@ $(OUT)/$*.c.s

.PHONY: clean
clean:
	rm -rf $(OUT) $(PLAYER)
