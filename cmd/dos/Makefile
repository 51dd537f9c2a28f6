# Builds the DOS player, with nasm and a gcc that compiles for x86. To make a game of your own,
# copy this folder, set LEDGE to the folder that holds runtime/, and put GAME.EXE beside the
# GAME.PAK of `ledge build --target dos --playable`. ledge-dos-player(7) describes the program.

LEDGE ?= ../..
OUT ?= .
DOS_CC ?= gcc
NASM ?= nasm

DOS_CFLAGS = -std=c11 -m16 -march=i386 -Os -ffreestanding -fno-pic -fno-pie -fno-stack-protector \
	-fcf-protection=none -fno-asynchronous-unwind-tables -fomit-frame-pointer -mregparm=3 \
	-mpreferred-stack-boundary=2 -malign-data=abi -ffunction-sections -fdata-sections \
	-Wall -Wextra -I. -I$(LEDGE) -include config.h

vpath %.c $(LEDGE)/runtime
SOURCES = $(sort $(wildcard *.asm *.c) $(notdir $(wildcard $(LEDGE)/runtime/*.c)))
OBJECTS = $(patsubst %,$(OUT)/objects/%.o,$(SOURCES))
HEADERS = $(wildcard *.h $(LEDGE)/runtime/*.h)

$(OUT)/GAME.EXE: $(OBJECTS) game.ld
	$$($(DOS_CC) -print-prog-name=ld) -m elf_i386 -z noexecstack -T game.ld --gc-sections --no-check-sections \
		-Map $(OUT)/objects/map -o $(OUT)/objects/game.elf $(OBJECTS)
	$$($(DOS_CC) -print-prog-name=objcopy) -O binary $(OUT)/objects/game.elf $@

$(OUT)/objects/%.c.o: %.c $(HEADERS) Makefile
	@mkdir -p $(@D)
	$(DOS_CC) $(DOS_CFLAGS) -c -o $@ $<

$(OUT)/objects/%.asm.o: %.asm Makefile
	@mkdir -p $(@D)
	$(NASM) -f elf32 -o $@ $<

.PHONY: clean
clean:
	rm -rf $(OUT)/objects $(OUT)/GAME.EXE
