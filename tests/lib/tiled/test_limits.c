/* Files past the limits are refused before they cost much memory. */
#include "lib/tiled/packing.h"
#include "tiled/bounds.h"

#include <sys/resource.h>
#include <unistd.h>

#define SIZED(width, height, contents)                                                             \
    "<map width='" width "' height='" height "' tilewidth='16' tileheight='16'>" contents "</map>"
#define INFINITE(contents) "<map infinite='1' tilewidth='16' tileheight='16'>" contents "</map>"
#define CHUNK(x, y) "<chunk x='" x "' y='" y "' width='1' height='1'>0</chunk>"
#define CHUNKS(chunks) "<layer><data encoding='csv'>" chunks "</data></layer>"

/* Check runs each test in a process of its own. A sanitizer's memory is not the reader's. */
static void expect_cheap_refusal(struct tiled_maps maps, const char *parts) {
    expect_refusal(maps, parts);
#ifndef LEDGE_SANITIZE
    struct rusage usage;
    ck_assert_int_eq(getrusage(RUSAGE_SELF, &usage), 0);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    ck_assert_int_lt(usage.ru_maxrss, 256L * 1024);
#endif
}

static const char *const excesses[][2] = {
    {SIZED("65536", "32768", CELLS("0")), "65536x32768 cells|[input-limit]"},
    {SIZED("4294967295", "4294967295", ""), "[input-limit]"},
    {TMX("<layer width='4097' height='4096'/>"), "the layer spans 4097x4096"},
    {SIZED("4096", "4096", "<layer/><layer/><layer/><layer/><layer/>"), "83886080 cells together"},
    {INFINITE(CHUNKS(CHUNK("0", "0") CHUNK("1000000", "0"))), "the layer spans 1000001x1"},
    {INFINITE(CHUNKS(CHUNK("0", "0")) CHUNKS(CHUNK("-5000", "5000"))), "the map spans 5001x5001"},
    {INFINITE(CHUNKS(CHUNK("2147483647", "0"))), "pixels from the origin"},
    {TMX("<group offsetx='6e7'><layer offsetx='6e7'/></group>"), "the layer's offset"},
    {TMX(TSX("<tileoffset x='65536'/>") OBJECTS("<object gid='1' width='6e7'/>")),
     "moves the object"},
    {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]><map class='&b;'/>",
     "declares entities"},
    {"{'maps':[{'fileName':'level'}]}", "is a world, but a map is needed"},
};

START_TEST(a_small_file_cannot_claim_too_much) {
    expect_cheap_refusal(read_text(excesses[_i][0]), excesses[_i][1]);
}

static const char *zeros_layer(size_t bytes, const char *compression) {
    struct arena scratch = {0};
    const char *data = pack((struct bytes){NEW(&scratch, uint8_t, bytes), bytes}, compression);
    arena_release(&scratch);
    return text_format(test_arena,
                       "<layer><data encoding='base64' compression='%s'>%s</data></layer>",
                       compression, data);
}

static const char *const compressions[] = {"zlib", "gzip", "zstd"};

START_TEST(a_bomb_is_not_unpacked) {
    const char *layer = zeros_layer((size_t)32 << 20, compressions[_i]);
    expect_cheap_refusal(read_text(text_format(test_arena, TMX("%s"), layer)),
                         "unpacks to more than the 2 cells");
}

START_TEST(the_largest_layer_is_read) {
    const char *layer = zeros_layer((size_t)MOST_LAYER_CELLS * 4, "zstd");
    const struct tiled_map *map =
        only_map(read_text(text_format(test_arena, SIZED("4096", "4096", "%s"), layer)));
    ck_assert(map->layers[0].width == 4096 && map->layers[0].height == 4096);
}

static const struct {
    const char *opening, *repeated;
    size_t count;
    const char *finding;
} floods[] = {
    {"<map>", "<group>", 100000, "nested more than 200"},
    {"{\"layers\":", "[", 100000, "nested more than 200"},
    {"<map><objectgroup>", "<object x='1'/>", MOST_VALUES / 2 + 1, "more than 4000000 values"},
    {"{\"layers\":[", "1,", MOST_VALUES + 1, "more than 4000000 values"},
    {"{\"data\":[", "1,", MOST_VALUES + 1, "ends early"},
};

START_TEST(a_flood_of_markup_is_refused) {
    struct buffer text = {.arena = test_arena};
    buffer_puts(&text, floods[_i].opening);
    for (size_t i = 0; i < floods[_i].count; i++) {
        buffer_puts(&text, floods[_i].repeated);
    }
    expect_cheap_refusal(read_path(test_write("level", buffer_text(&text))), floods[_i].finding);
}

START_TEST(a_huge_file_is_not_loaded) {
    const char *path = put("level", "{");
    ck_assert_int_eq(truncate(path, MOST_FILE_BYTES + 1), 0);
    expect_cheap_refusal(read_path(path), "limit of 128 MB");
    ck_assert_int_eq(unlink(path), 0);
}

START_TEST(a_sheet_cannot_have_too_many_tiles) {
    const struct image image = image_new(test_arena, 1025, 1024);
    ck_assert_ptr_null(file_create(test_path("big.png"), image_encode_png(test_arena, &image)));
    expect_cheap_refusal(read_text(TMX("<tileset firstgid='1' tilewidth='1' tileheight='1'>"
                                       "<image source='big.png'/></tileset>" CELLS("1,1"))),
                         "1049600 tiles");
}

#define USES_SET "<tileset firstgid='1' source='set.tsx'/>"

/* A tileset, a template, and a map that leads into their loop. */
static const char *const loops[][3] = {
    {"<tileset source='set.tsx'/>", "", TMX(USES_SET CELLS("1,1"))},
    {"", "<template><object template='t.tx'/></template>",
     TMX(OBJECTS("<object template='t.tx'/>"))},
    {TSX("<tile id='0'>" OBJECTS("<object template='t.tx'/>") "</tile>"),
     "<template>" USES_SET "<object gid='1'/></template>", TMX(USES_SET CELLS("1,1"))},
    {TSX("<tile id='0'>" OBJECTS("<object template='t.tx'/>") "</tile>"),
     "<template>" USES_SET "<object gid='1'/></template>",
     TMX(OBJECTS("<object template='t.tx'/>"))},
};

START_TEST(a_file_cannot_lead_back_to_itself) {
    put("set.tsx", loops[_i][0]);
    put("t.tx", loops[_i][1]);
    expect_cheap_refusal(read_text(loops[_i][2]), "[reference-loop]");
}

/* Classes c0, c1..., of which each holds the next twice, and the last holds `last`. */
static const struct {
    int count;
    const char *last, *finding;
} chains[] = {
    {1, "c0", "class \"c0\" holds itself"},
    {5000, "none", "more than 32 classes deep"},
    {30, "none", "properties take more than 64 MB"},
};

START_TEST(classes_cannot_multiply_without_end) {
    struct buffer text = {.arena = test_arena};
    for (int i = 0; i < chains[_i].count; i++) {
        const char *next =
            i + 1 < chains[_i].count ? text_format(test_arena, "c%d", i + 1) : chains[_i].last;
        buffer_printf(&text,
                      "%s{'type':'class','name':'c%d','members':["
                      "{'name':'a','type':'class','propertyType':'%s'},"
                      "{'name':'b','type':'class','propertyType':'%s'},{'name':'c','value':1}]}",
                      i ? "," : "", i, next, next);
    }
    put("game.tiled-project",
        text_format(test_arena, "{'propertyTypes':[%s]}", buffer_text(&text)));
    expect_cheap_refusal(read_text(TMJ("'class':'c0'")), chains[_i].finding);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_small_file_cannot_claim_too_much, 0, COUNT_OF(excesses));
    tcase_add_loop_test(tests, a_bomb_is_not_unpacked, 0, COUNT_OF(compressions));
    tcase_add_test(tests, the_largest_layer_is_read);
    tcase_add_loop_test(tests, a_flood_of_markup_is_refused, 0, COUNT_OF(floods));
    tcase_add_test(tests, a_huge_file_is_not_loaded);
    tcase_add_test(tests, a_sheet_cannot_have_too_many_tiles);
    tcase_add_loop_test(tests, a_file_cannot_lead_back_to_itself, 0, COUNT_OF(loops));
    tcase_add_loop_test(tests, classes_cannot_multiply_without_end, 0, COUNT_OF(chains));
}
