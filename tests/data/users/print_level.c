/* A user's engine, in C89: prints the cells of each level of a pack, with only the emitted files.
 */
#include GAME_HEADER
#include "ledge.h"

#include <stdio.h>

#define ROOM 4096

static unsigned char stream[ROOM], scratch[ROOM], cells[ROOM], levels[ROOM], chunks[ROOM];
static ledge_decoder decoders[] = GAME_DECODERS;
static FILE *pack;

static int read_at(unsigned long offset, unsigned char *bytes, unsigned long size) {
    return size <= ROOM && fseek(pack, (long)offset, SEEK_SET) == 0 &&
           fread(bytes, 1, (size_t)size, pack) == size;
}

static int load(long number, unsigned char *out, struct ledge_part *part) {
    if (!read_at(LEDGE_PACK_HEADER_BYTES + (unsigned long)number * LEDGE_PACK_ENTRY_BYTES, stream,
                 LEDGE_PACK_ENTRY_BYTES)) {
        return 0;
    }
    ledge_pack_entry(stream, part);
    return read_at(part->offset, stream, part->size) &&
           ledge_checksum(stream, (ledge_size)part->size) == part->checksum &&
           ledge_part_unpack(part, stream, decoders[part->codec], out, (ledge_size)part->width,
                             scratch);
}

static long word(const unsigned char *row, int offset) {
    return row[offset] | (long)row[offset + 1] << 8;
}

int main(int argc, char **argv) {
    struct ledge_part part;
    unsigned long level, i;
    pack = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!pack || !read_at(0, stream, LEDGE_PACK_HEADER_BYTES) ||
        ledge_pack_parts(stream) != GAME_COUNT_PART || !load(GAME_PART_LEVELS, levels, &part) ||
        !load(GAME_PART_CHUNKS, chunks, &part)) {
        return 1;
    }
    for (level = 0; level < GAME_COUNT_LEVEL; level++) {
        long chunk = word(levels + level * GAME_LEVELS_ROW_BYTES, GAME_LEVELS_FIRST_CHUNK);
        if (!load(word(chunks + chunk * GAME_CHUNKS_ROW_BYTES, GAME_CHUNKS_PART), cells, &part)) {
            return 1;
        }
        for (i = 0; i < part.width * part.height; i++) {
            printf("%d\n", cells[i]);
        }
    }
    return 0;
}
