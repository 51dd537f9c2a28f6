/* Runs in sim65. Reads a game, whether to hash, and then a pad a frame; writes a hash a frame. */
#define LEDGE_STATIC
#include "sim65/engine_columns.h"

#include <stddef.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_ROWS = 64 };

struct ledge_game ledge_game;

static void read_all(void *to, unsigned size) {
    if (read(0, to, size) != (int)size) {
        exit(1);
    }
}

static void read_number(void *context, ledge_word *number) {
    (void)context;
    read_all(number, sizeof *number);
}

static void read_bytes(void *context, const ledge_byte **bytes, unsigned count) {
    ledge_byte *room = malloc(count + 1);
    (void)context;
    if (!room) {
        exit(1);
    }
    read_all(room, count);
    *bytes = room;
}

int main(void) {
    static const ledge_byte *rows[MOST_ROWS], *high_rows[MOST_ROWS];
    static const struct column_visitor reader = {read_number, read_bytes, NULL};
    ledge_byte hashes, pad;
    unsigned long hash;
    ledge_game.level.cells.rows = rows;
    ledge_game.level.cells.high_rows = high_rows;
    visit_columns(&ledge_game, &reader);
    if (ledge_game.level.metatiles.count <= 256) {
        ledge_game.level.cells.high_rows = NULL;
    }
    if (ledge_fault()) {
        return 1;
    }
    ledge_start();
    read_all(&hashes, 1);
    while (read(0, &pad, 1) == 1) {
        if (ledge_step(pad) != LEDGE_PLAYING) {
            ledge_start();
        }
        hash = hashes ? ledge_hash() : 0;
        if (write(1, &hash, 4) != 4) {
            return 1;
        }
    }
    return 0;
}
