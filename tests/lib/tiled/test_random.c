/* Seeded random maps, and seeded damage. */
#include "lib/tiled/packing.h"

enum { LONGEST_SIDE = 20, CHUNK_SIDE = 7 };

struct grid {
    int left, top, width, height;
    uint32_t gids[LONGEST_SIDE][LONGEST_SIDE];
};

static const struct spelling {
    bool xml;
    const char *encoding, *compression;
} spellings[] = {
    {false, "csv", ""},        {false, "base64", ""},     {false, "base64", "zlib"},
    {false, "base64", "gzip"}, {false, "base64", "zstd"}, {true, "", ""},
    {true, "csv", ""},         {true, "base64", ""},      {true, "base64", "zlib"},
    {true, "base64", "gzip"},  {true, "base64", "zstd"},
};

static uint32_t gid_at(const struct grid *grid, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < grid->width && y < grid->height;
    return inside ? grid->gids[y][x] : 0;
}

static const char *spell_data(const struct grid *grid, struct spelling spelling, int left, int top,
                              int width, int height) {
    struct buffer text = {.arena = test_arena};
    struct buffer bytes = {.arena = test_arena};
    for (int i = 0; i < width * height; i++) {
        const uint32_t gid = gid_at(grid, left + i % width, top + i / width);
        buffer_printf(&text, !*spelling.encoding ? "<tile gid='%u'/>" : i ? ",\n%u" : "%u", gid);
        buffer_little_endian(&bytes, gid, 4);
    }
    if (text_equal(spelling.encoding, "base64")) {
        return text_format(test_arena, spelling.xml ? "\n %s\n" : "'%s'",
                           pack(buffer_bytes(&bytes), spelling.compression));
    }
    return text_format(test_arena, spelling.xml ? "%s" : "[%s]", buffer_text(&text));
}

static const char *spell_chunks(const struct grid *grid, struct spelling spelling) {
    struct buffer text = {.arena = test_arena};
    for (int y = -2; y < grid->height; y += CHUNK_SIDE) {
        for (int x = -3; x < grid->width; x += CHUNK_SIDE) {
            buffer_puts(&text, text.size && !spelling.xml ? "," : "");
            buffer_printf(&text,
                          spelling.xml ? "<chunk x='%d' y='%d' width='%d' height='%d'>%s</chunk>"
                                       : "{'x':%d,'y':%d,'width':%d,'height':%d,'data':%s}",
                          grid->left + x, grid->top + y, CHUNK_SIDE, CHUNK_SIDE,
                          spell_data(grid, spelling, x, y, CHUNK_SIDE, CHUNK_SIDE));
        }
    }
    return text_format(test_arena, spelling.xml ? "%s" : "[%s]", buffer_text(&text));
}

static const char *spell_map(const struct grid *grid, struct spelling spelling, bool infinite) {
    const char *data = infinite ? spell_chunks(grid, spelling)
                                : spell_data(grid, spelling, 0, 0, grid->width, grid->height);
    if (spelling.xml) {
        return text_format(
            test_arena,
            "<map width='%d' height='%d' infinite='%d' tilewidth='16' tileheight='16'>" TSX(
                "") "<layer><data %s='%s' compression='%s'>%s</data></layer></map>",
            grid->width, grid->height, infinite, *spelling.encoding ? "encoding" : "other",
            spelling.encoding, spelling.compression, data);
    }
    return text_format(
        test_arena,
        "{'width':%d,'height':%d,'infinite':%s,'tilewidth':16,'tileheight':16,'tilesets':[" TSJ "],"
        "'layers':[{'type':'tilelayer','encoding':'%s','compression':'%s','%s':%s}]}",
        grid->width, grid->height, infinite ? "true" : "false", spelling.encoding,
        spelling.compression, infinite ? "chunks" : "data", data);
}

static void expect_grid(const struct tiled_map *map, const struct grid *grid) {
    const struct tiled_layer *layer = &map->layers[0];
    const int left = layer->x - (map->infinite ? grid->left : 0);
    const int top = layer->y - (map->infinite ? grid->top : 0);
    struct grid found = {0};
    ck_assert(left >= 0 || !layer->width);
    ck_assert(top >= 0 || !layer->width);
    for (uint32_t i = 0; i < layer->width * layer->height; i++) {
        const uint32_t cell = layer->cells[i];
        found.gids[top + (int)(i / layer->width)][left + (int)(i % layer->width)] =
            cell ? (uint32_t)CELL_FLIPS(cell) << 29 | (map->tiles[CELL_TILE(cell)]->id + 1) : 0;
    }
    ck_assert(memcmp(found.gids, grid->gids, sizeof found.gids) == 0);
}

START_TEST(every_encoding_gives_back_the_same_cells) {
    uint64_t seed = (uint64_t)_i;
    struct grid grid = {0};
    grid.left = (int)test_random(&seed, 200) - 100;
    grid.top = (int)test_random(&seed, 200) - 100;
    grid.width = 1 + (int)test_random(&seed, LONGEST_SIDE);
    grid.height = 1 + (int)test_random(&seed, LONGEST_SIDE);
    for (uint32_t drawn = test_random(&seed, 1U << _i % 10); drawn; drawn--) {
        uint32_t *row = grid.gids[test_random(&seed, (uint32_t)grid.height)];
        uint32_t *gid = &row[test_random(&seed, (uint32_t)grid.width)];
        *gid = 1 + test_random(&seed, 12);
        *gid |= test_random(&seed, 8) << 29;
    }
    for (size_t i = 0; i < COUNT_OF(spellings) * 2; i++) {
        expect_grid(only_map(read_text(spell_map(&grid, spellings[i / 2], i % 2))), &grid);
    }
}

static const char *const victims[] = {
    "tests/data/tiled/seeds/features.tmx",    "tests/data/tiled/seeds/features.tmj",
    CASES "tmx-embedded-image/level.tmx",     CASES "zstd/level.tmj",
    CASES "infinite-negative-zlib/level.tmj", CASES "pre-1.2-json/level.json",
};

START_TEST(damage_gives_a_map_or_an_error_and_never_both) {
    static const char marks[] = "0123456789-.e,:\"[]{}<>/&= \\\xC3";
    put_sheet("tiles.png");
    put("hero.tj", "{'object':{}}");
    put("tiles.tsx", TSX(""));
    const struct bytes whole = load(victims[_i]);
    uint64_t seed = (uint64_t)_i;
    size_t accepted = 0;
    for (int round = 0; round < 300; round++) {
        uint8_t *damaged = arena_copy(test_arena, whole.data, whole.size);
        for (int hits = round % 3; hits >= 0; hits--) {
            uint8_t *byte = &damaged[test_random(&seed, (uint32_t)whole.size)];
            *byte = (uint8_t)marks[test_random(&seed, sizeof marks)];
        }
        const size_t size = round % 10 ? whole.size : test_random(&seed, (uint32_t)whole.size);
        const char *path = test_path("level");
        ck_assert_ptr_null(file_create(path, (struct bytes){damaged, size}));
        *test_diags = (struct diags){.arena = test_arena};
        const struct tiled_maps maps = read_path(path);
        ck_assert_msg(maps.count == !test_diags->errors, "round %d: %.900s", round, findings());
        accepted += maps.count;
    }
    ck_assert(accepted > 0 && accepted < 300);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_encoding_gives_back_the_same_cells, 0, 30);
    tcase_add_loop_test(tests, damage_gives_a_map_or_an_error_and_never_both, 0, COUNT_OF(victims));
}
