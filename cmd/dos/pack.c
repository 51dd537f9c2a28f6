/* GAME.PAK: its levels, and their names. */
#include "player.h"

#define PACK "GAME.PAK"

enum { LONGEST_PATH = 128, ENVIRONMENT = 0x2C, NO_SET = 0xFFFF };

struct ledge_game ledge_game;
struct ledge_loader loader;
struct ledge_looks looks;
uint16_t art_format;

static int pack;
static struct ledge_opened names;
static char letters[LEDGE_MOST_TYPES];
static uint16_t set_loaded = NO_SET;

static int read_pack(void *file, unsigned long offset, ledge_byte *to, ledge_size size) {
    (void)file;
    return file_seek(pack, (uint32_t)offset) && file_read(pack, to, size) == size;
}

/* DOS puts the program's own path after the environment and a count. */
static int open_beside_program(void) {
    char path[LONGEST_PATH + sizeof PACK];
    uint32_t at = FAR(far_word(FAR(prefix_segment, ENVIRONMENT)), 0);
    size_t folder = 0;
    while (far_word(at)) {
        at++;
    }
    far_read(path, at + 4, LONGEST_PATH);
    for (size_t i = 0; i < LONGEST_PATH && path[i]; i++) {
        folder = path[i] == '\\' ? i + 1 : folder;
    }
    far_copy(FAR_OF(path + folder), FAR_OF(PACK), sizeof PACK);
    return file_open(path);
}

void pack_refuse(const char *reason) {
    FAIL(STATUS_FAULT, PACK " cannot be played: ", reason,
         ".\r\nCopy it again, or make it with: ledge build --target dos --playable");
}

void pack_check(void) {
    if (loader.fault) {
        pack_refuse(loader.fault);
    }
}

static void read_names(uint32_t offset, void *to, size_t size) {
    ledge_load_bytes(&loader, &names, offset, to, size);
    pack_check();
}

static bool find_names(uint32_t part) {
    char tag[5] = "";
    if (ledge_load_rows(&loader, part, NULL, &names) && names.part.size > LEDGE_DOS_NAMES) {
        read_names(LEDGE_DOS_TAG, tag, sizeof tag - 1);
    }
    pack_check();
    return text_is(tag, "play");
}

void pack_open(void) {
    static _Alignas(void *) ledge_byte memory[LEDGE_DOS_LEVEL_BYTES];
    static ledge_word known_keys[LEDGE_KEYS];
    pack = open_beside_program();
    pack = pack == NO_FILE ? file_open(PACK) : pack;
    if (pack == NO_FILE) {
        FAIL(STATUS_FAULT, PACK " is missing. Put it in the same folder as this program.");
    }
    loader.read = read_pack;
    loader.unpack = ledge_unpack;
    loader.memory = memory;
    loader.memory_size = sizeof memory;
    loader.keys = known_keys;
    ledge_game.settings = ledge_default_settings;
    if (ledge_load_open(&loader)) {
        ledge_load_settings(&loader, &ledge_game.settings);
    }
    if (!find_names((uint32_t)loader.part_count - 1) &&
        !find_names((uint32_t)loader.part_count - 2)) {
        pack_refuse("it was not built for this program");
    }
    read_names(LEDGE_DOS_ART, &art_format, sizeof art_format);
    read_names(LEDGE_DOS_KEYS, known_keys, sizeof known_keys);
    read_names(LEDGE_DOS_LETTERS, letters, sizeof letters);
}

struct ledge_rows pack_load(unsigned level) {
    struct ledge_rows stops = {0};
    if (ledge_load_level(&loader, level, &LEVEL, &looks)) {
        ledge_load_stops(&loader, level, &stops);
    }
    pack_check();
    const char *fault = ledge_fault();
    if (fault || !LEDGE_DOS_TAKES_CELL(looks.cell)) {
        pack_refuse(fault ? fault : "its cells are not of a size that this program draws");
    }
    if (looks.set != set_loaded) {
        set_loaded = looks.set;
        art_load();
    }
    return stops;
}

struct level_entry {
    uint8_t is_apart, length;
    char name[LEDGE_DOS_LONGEST_NAME + 1];
};

/* Reads the one at an offset, and moves that on to the next. It lasts until the next call. */
static const struct level_entry *read_entry(uint32_t *offset) {
    static struct level_entry entry;
    read_names(*offset, &entry, 2);
    read_names(*offset + 2, entry.name, entry.length);
    entry.name[entry.length] = 0;
    *offset += 2U + entry.length;
    return &entry;
}

const char *pack_level_name(unsigned level) {
    uint32_t offset = LEDGE_DOS_NAMES;
    for (; level; level--) {
        read_entry(&offset);
    }
    return read_entry(&offset)->name;
}

unsigned pack_find_level(const char *name) {
    uint32_t offset = LEDGE_DOS_NAMES;
    for (unsigned level = 0; level < loader.level_count; level++) {
        const char *other = read_entry(&offset)->name;
        size_t i = 0;
        while (name[i] && name[i] == other[i]) {
            i++;
        }
        if (name[i] == other[i]) {
            return level;
        }
    }
    return NO_LEVEL;
}

unsigned pack_next_level(unsigned level) {
    uint32_t offset = LEDGE_DOS_NAMES;
    for (unsigned next = 0; next < loader.level_count; next++) {
        if (!read_entry(&offset)->is_apart && next > level) {
            return next;
        }
    }
    return NO_LEVEL;
}

unsigned pack_first_world(void) {
    struct ledge_asset world;
    const bool found = ledge_load_asset(&loader, LEDGE_ASSET_WORLD, 0, LEDGE_ANY_LINK, &world);
    pack_check();
    return found ? (unsigned)world.link : NO_LEVEL;
}

/* A property of Tiled's type "file" names the level by its map. */
static unsigned find_level_or_map(char *name) {
    const unsigned level = pack_find_level(name);
    char *dot = NULL;
    for (char *at = name; *at; at++) {
        if (*at == '/' || *at == '\\') {
            name = at + 1;
            dot = NULL;
        } else if (*at == '.' && at != name) {
            dot = at;
        }
    }
    if (dot) {
        *dot = 0;
    }
    return level != NO_LEVEL ? level : pack_find_level(name);
}

unsigned pack_exit_level(void) {
    const struct ledge_properties *properties = &LEVEL.properties;
    const ledge_word row = ledge_property(STATE.exit, properties->known[LEDGE_KEY_NEXT]);
    if (row == LEDGE_NONE || properties->kind[row] != LEDGE_VALUE_STRING) {
        return NO_LEVEL;
    }
    char name[LEDGE_DOS_LONGEST_NAME + 1] = "";
    const uint32_t offset = LEDGE_WORD(properties->value_low, row);
    struct ledge_opened strings;
    ledge_load_rows(&loader, LEDGE_PART_STRINGS, NULL, &strings);
    ledge_load_bytes(&loader, &strings, offset, (ledge_byte *)name,
                     LEAST(strings.part.width - offset, sizeof name - 1));
    pack_check();
    return find_level_or_map(name);
}

char pack_type_letter(uint8_t type) {
    return letters[type];
}
