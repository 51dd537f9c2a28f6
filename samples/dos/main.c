/* Shows the levels of GAME.PAK in mode 13h. The arrows scroll, Tab goes to the next level, and
 * Escape quits. It is C89 for the 8086, and uses the usual DOS calls of <dos.h>. */
#include "GAME.H"
#include "ledge.h"

#include <dos.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 200, CELL = 16, STEP = 4, MOST_BYTES = 8192 };
enum { TEXT_MODE = 3, RESERVED = 16 };
enum { KEY_ESCAPE = 1, KEY_TAB = 15, KEY_UP = 72, KEY_LEFT = 75, KEY_RIGHT = 77, KEY_DOWN = 80 };
#define SCREEN 0xA000U

static FILE *pack;
static union REGS registers;
static struct SREGS segments;
static unsigned char bytes[MOST_BYTES], cells[MOST_BYTES], pictures[256];
static unsigned art; /* a segment of its own, which 256 pictures fill */
static int width, height, camera_x, camera_y;

static void call(int interrupt, unsigned ax) {
    registers.x.ax = ax;
    int86(interrupt, &registers, &registers);
}

static void require(int condition, const char *fault) {
    if (!condition) {
        call(0x10, TEXT_MODE);
        puts(fault);
        exit(1);
    }
}

static void read_bytes(unsigned long offset, unsigned size) {
    require(size <= MOST_BYTES && fseek(pack, (long)offset, SEEK_SET) >= 0 &&
                fread(bytes, 1, size, pack) == size,
            "GAME.PAK is damaged, or has a level too large for this engine.");
}

static void find_part(unsigned number, struct ledge_part *part) {
    read_bytes(LEDGE_PACK_HEADER_BYTES + (unsigned long)number * LEDGE_PACK_ENTRY_BYTES,
               LEDGE_PACK_ENTRY_BYTES);
    ledge_pack_entry(bytes, part);
}

/* A word of a table. This project leaves its tables and art unpacked. */
static unsigned field(unsigned table, unsigned row, unsigned at) {
    struct ledge_part part;
    find_part(table, &part);
    read_bytes(part.offset + row * part.width + at, 2);
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static void load_cells(unsigned level) {
    const unsigned chunk = field(LEDGE_PART_LEVELS, level, GAME_LEVELS_FIRST_CHUNK);
    struct ledge_part part;
    find_part(field(LEDGE_PART_CHUNKS, chunk, GAME_CHUNKS_PART), &part);
    width = (int)part.width;
    height = (int)part.height;
    read_bytes(part.offset, (unsigned)part.size);
    require(part.width * part.height <= MOST_BYTES &&
                ledge_unpack(part.codec, bytes, (ledge_size)part.size, cells, width, height),
            "This engine takes levels of up to 8,192 cells.");
}

static void load_pictures(unsigned set) {
    const unsigned metatiles = field(LEDGE_PART_SETS, set, GAME_SETS_METATILES);
    struct ledge_part part;
    unsigned i;
    unsigned number = field(LEDGE_PART_SETS, set, GAME_SETS_FIRST_ART);
    unsigned parts = field(LEDGE_PART_SETS, set, GAME_SETS_ART_COUNT);
    unsigned loaded = 0;
    find_part(metatiles, &part);
    require(part.height <= sizeof pictures && field(LEDGE_PART_SETS, set, GAME_SETS_CELL) == CELL,
            "This engine takes up to 256 metatiles of 16x16.");
    for (i = 0; i < part.height; i++) {
        pictures[i] = (unsigned char)field(metatiles, i, GAME_METATILES_PICTURE);
    }
    for (; parts; parts--) {
        find_part(number++, &part);
        for (i = 0; i < part.height; i++) {
            read_bytes(part.offset + i * part.width, CELL * CELL);
            movedata(segments.ds, (unsigned)bytes, art, loaded++ * CELL * CELL, CELL * CELL);
        }
    }
}

/* The project reserves the first 16 entries, so the BIOS's text keeps its colours. */
static void load_palette(unsigned set) {
    struct ledge_part part;
    find_part(field(LEDGE_PART_SETS, set, GAME_SETS_PALETTE), &part);
    read_bytes(part.offset, (unsigned)part.size);
    registers.x.ax = 0x1012;
    registers.x.bx = RESERVED;
    registers.x.cx = (unsigned)part.height - RESERVED;
    registers.x.dx = (unsigned)bytes + RESERVED * 3;
    segments.es = segments.ds;
    int86x(0x10, &registers, &registers, &segments);
}

/* Each line of the screen is a run from each cell that it crosses. */
static void draw(void) {
    int x;
    int y;
    int run;
    for (y = camera_y; y < camera_y + HEIGHT && y < height * CELL; y++) {
        const unsigned char *row = cells + (size_t)y / CELL * width;
        const unsigned line = (unsigned)(y - camera_y) * WIDTH;
        for (x = camera_x; x < camera_x + WIDTH && x < width * CELL; x += run) {
            run = x + CELL - x % CELL > camera_x + WIDTH ? camera_x % CELL : CELL - x % CELL;
            movedata(art, ((unsigned)pictures[row[x / CELL]] * CELL + y % CELL) * CELL + x % CELL,
                     SCREEN, line + x - camera_x, run);
        }
    }
}

static int scrolled(int at, int direction, int most) {
    at += direction * STEP;
    return at > most || at < 0 ? at - direction * STEP : at;
}

/* Returns whether to go on to the next level. */
static int play(unsigned level) {
    const unsigned set = field(LEDGE_PART_LEVELS, level, GAME_LEVELS_SET);
    int key = 0;
    load_cells(level);
    load_pictures(set);
    call(0x10, 0x13);
    load_palette(set);
    for (camera_x = camera_y = 0; key != KEY_TAB && key != KEY_ESCAPE;) {
        draw();
        call(0x16, 0);
        key = registers.h.ah;
        camera_x = scrolled(camera_x, (key == KEY_RIGHT) - (key == KEY_LEFT), width * CELL - WIDTH);
        camera_y = scrolled(camera_y, (key == KEY_DOWN) - (key == KEY_UP), height * CELL - HEIGHT);
    }
    return key == KEY_TAB;
}

int main(void) {
    unsigned level = 0;
    segread(&segments);
    pack = fopen("GAME.PAK", "rb");
    require(pack != NULL, "GAME.PAK is missing.");
    read_bytes(0L, LEDGE_PACK_HEADER_BYTES);
    require(ledge_pack_parts(bytes) == GAME_COUNT_PART, "GAME.PAK is of another build.");
    registers.x.bx = 0x1000;
    call(0x21, 0x4800);
    require(!registers.x.cflag, "There is not enough memory.");
    art = registers.x.ax;
    while (play(level)) {
        level = (level + 1) % GAME_COUNT_LEVEL;
    }
    call(0x10, TEXT_MODE);
    return 0;
}
