/* Shared by the files that link a ROM. The player's side of these layouts is cmd/nes/player.inc. */
#ifndef LEDGE_ROM_LINKER_H
#define LEDGE_ROM_LINKER_H

#include "inspect/engine.h"
#include "rom/rom.h"
#include "target/banks.h"

enum {
    ROM_HEADER_BYTES = 16,
    ROM_BANK = 0x2000,
    ROM_FIXED_BYTES = 2 * ROM_BANK,
    ROM_LOW_WINDOW = 0x8000,  /* for sets and streams */
    ROM_HIGH_WINDOW = 0xA000, /* for levels' tables and the player's own banks */
    ROM_PATTERN_TABLE = NES_CHARACTERS * NES_CHARACTER_BYTES,
    ROM_PAGE = ROM_PATTERN_TABLE / 2, /* what the player switches characters by */
    ROM_PALETTE_BYTES = 16,
    ROM_SCREEN_WIDTH = 256,
    ROM_SCREEN_HEIGHT = 240,
    ROM_CLEAN_LINES = 224
};

/* A player's file: its own banks, and then the fixed ones. */
struct rom_player {
    struct bytes bytes;
    size_t own_banks, fixed_used;
    size_t last_bank_used, level_ram;
};

/* A set's sprite characters and palettes, to which the linker adds what the player alone draws. */
struct rom_sprite_art {
    const uint32_t *rgb; /* of each NES colour */
    uint8_t characters[ROM_PATTERN_TABLE];
    size_t count;
    uint8_t palettes[ROM_PALETTE_BYTES];
    bool in_use[ROM_PALETTE_BYTES];
};

struct rom_set {
    const struct built_set *built;
    uint8_t palettes[ROM_PALETTE_BYTES];
    struct rom_sprite_art sprites;
    struct buffer bank; /* from ROM_LOW_WINDOW */
    uint32_t bank_number;
    uint16_t palettes_at, type_shapes_at, bridge_shapes_at;
};

struct rom_level {
    const struct built_level *built;
    const struct ledge_game *engine;
    struct place place;
    struct rom_set *set;
    uint16_t *shapes; /* the address of each object's */
    struct ledge_part cells;
    struct bytes stream;
    uint8_t pages[4], blank; /* of characters */
};

struct linker {
    struct arena *arena;
    struct diags *diags;
    const struct built_game *game;
    const struct game *source; /* for places; or NULL */
    struct place place;        /* for what is no level's fault */
    struct rom_player player;
    struct rom_level *levels;
    size_t level_count;
    struct rom_set *sets;
    struct intern pages;
    struct banks banks;
};

/* player.c. NULL, or why the bytes are not a player. */
const char *rom_player_read(struct arena *arena, struct bytes bytes, struct rom_player *player);
/* The player that was linked into a ROM's program; no bytes if there is none. */
struct bytes rom_player_of(struct arena *arena, struct bytes program);
/* Copies the player into a program, and tells it where the directory of levels is. */
void rom_player_put(const struct linker *linker, const struct bank_item *directory,
                    uint8_t *program, size_t size);

/* link.c. Returns no bytes after reporting. Fill in the linker up to its player. */
struct bytes rom_link(struct linker *linker);

/* levels.c. Each reports what does not fit. */
void rom_check_view(const struct linker *linker);
void rom_open_level(const struct linker *linker, size_t index, struct rom_level *level);
void rom_add_characters(struct linker *linker, struct rom_level *level);
/* A level's tables, made to lie at an address. Their size does not depend on it, nor on `cells`. */
struct bytes rom_level_tables(const struct linker *linker, const struct rom_level *level,
                              const struct bank_item *cells, uint16_t address);

/* sets.c. Fills the set's bank, and gives the objects of its levels their shapes. */
void rom_link_set(const struct linker *linker, size_t index);
/* shapes.c. The part of that which follows the engine's block. */
void rom_add_shapes(const struct linker *linker, struct rom_set *set);

/* paint.c */
enum { ROM_CLEAR = 0xFF, ROM_SPRITE = 8 };
/* Notes which colours the set's own sprites use. */
void rom_paint_start(struct rom_sprite_art *art, const struct built_game *game,
                     const struct built_set *set);
/* Makes 8x8 NES colours or ROM_CLEAR the next character, in the palette that comes nearest once its
 * spare colours are put to use. */
struct built_sprite rom_paint(struct rom_sprite_art *art, const uint8_t *pixels);

#endif
