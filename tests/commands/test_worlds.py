"""World maps and rooms."""

import json

from harness import TARGETS, rewrite_part
from maps import MapTest, layer, marked, objects, properties, room, thing, tile, write_map

TYPES = {
    "+": "path",
    "-": "Path Horizontal",
    "|": "path_ns",
    "7": "road_left_down",
    "D": "door",
    "c": "door_cave",
    "~": "water",
    "C": "DOOR_CAVE",
    "r": "path_red",
    "e": "path_end",
    "s": "roads",
}
WALK = """
#include <stdio.h>
#include "lworld.h"
int main(void) {
    static unsigned char bytes[4096];
    static struct ledge_walker walker;
    FILE *file = fopen("stops", "rb");
    struct ledge_rows stops;
    int pad;
    stops.bytes = bytes;
    stops.count = fread(bytes, LEDGE_STOP_BYTES, 255, file);
    stops.row_step = %s;
    stops.byte_step = %s;
    while ((pad = getchar()) != EOF) {
        int level = ledge_world_step(&stops, &walker, (unsigned char)pad);
        printf("%%d %%d %%d\\n", walker.x, walker.y, level);
    }
    return 0;
}
"""
LEFT, RIGHT, UP, DOWN, JUMP = 2, 1, 8, 4, 0x80
ACROSS, UPSIDE_DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ISLAND = """
+--7...
...|...
...+-c.
...D...
"""


def door(x, y, level):
    return thing("sign", x * 16, y * 16, 16, 16, properties=properties(level=level))


class WorldTest(MapTest):
    def setUp(self):
        super().setUp()
        self.tileset([tile(marked(i), kind) for i, kind in enumerate(TYPES.values())], "land")
        self.level(*room(), name="cave")
        self.level(*room(), name="shop")
        self.project(backdrop="#000000", worlds="island.tmj", rooms=["sh*.tmj"])

    def island(self, picture=ISLAND, *things, flips=()):
        gids = [[[".", *TYPES].index(letter) for letter in row] for row in picture.split()]
        for x, y, bits in flips:
            gids[y][x] |= bits
        things = things or [door(3, 3, ("file", "shop.tmj"))]
        write_map(
            self.dir,
            layer(gids),
            objects(thing("player", 8, 16), *things),
            name="island",
            tileset="land",
        )

    def stops(self, target):
        return json.loads(self.ledge("dump", f"out/{target}", "--asset", "island").out)["stops"]

    def test_paths_and_doors_become_stops(self):
        self.island()
        for target in TARGETS:
            self.assertEqual(self.build(target=target).err, "")
            self.assertEqual(
                self.stops(target),
                [
                    {"x": 0, "y": 0, "right": 1},
                    {"x": 3, "y": 0, "left": 0, "down": 2},
                    {"x": 3, "y": 2, "right": 3, "up": 1, "down": 4},
                    {"x": 5, "y": 2, "level": "cave", "left": 2},
                    {"x": 3, "y": 3, "level": "shop", "up": 2},
                ],
            )
            self.ledge("check", f"out/{target}", "--source")
            self.ledge("render", f"out/{target}", "--asset", "island", "-o", "island.png")

    def test_rooms_and_worlds_come_last_and_have_rows_of_their_own(self):
        self.island()
        self.build()
        self.assertEqual(self.manifest()["levels"], ["cave", "shop", "island"])
        rows = {row["kind"]: row for row in self.report("sdl")["kinds"]}
        self.assertEqual([rows[kind]["count"] for kind in ("levels", "rooms", "worlds")], [1, 1, 1])
        self.assertEqual((rows["rooms"]["unpacked"], rows["worlds"]["unpacked"]), (12, 28 + 50))

    def test_the_walker_rounds_bends_halts_at_forks_and_enters_doors(self):
        self.island()
        pads = [JUMP, UP, RIGHT] + [0] * 60 + [JUMP, RIGHT] + [JUMP] * 20 + [0, JUMP]
        for target, steps in (("nes", ("1", "stops.count")), ("dos", ("LEDGE_STOP_BYTES", "1"))):
            self.build(target=target)
            (self.dir / "stops").write_bytes(self.part(target, "world.island.stops")["stream"])
            (self.dir / "pads").write_bytes(bytes(pads))
            (self.dir / "main.c").write_text(WALK % steps)
            sources = ["-I", f"out/{target}", "main.c", f"out/{target}/lworld.c"]
            self.tool("cl65", "-t", "sim6502", "-o", "walk", *sources)
            frames = [
                tuple(map(int, line.split()))
                for line in self.tool("sh", "-c", "sim65 walk < pads").splitlines()
            ]
            self.assertEqual(
                (frames[2], frames[3], frames[63]), ((8, 16, -1), (10, 16, -1), (56, 48, -1))
            )
            self.assertEqual([frame for frame in frames if frame[2] >= 0], [(88, 48, 0)])

    def test_lint_finds_what_leads_nowhere(self):
        for picture, things, rule, cell in [
            ("+-c.D", [door(4, 0, "shop")], "door-unreached", (4, 0)),
            ("+cD+", [door(2, 0, "shop")], "path-end", (3, 0)),
            ("+cD ..|", [door(2, 0, "shop")], "path-end", (2, 1)),
            ("+cDD", [door(2, 0, "shop"), door(3, 0, "caev")], "no-such-level", (3, 0)),
            ("+cDD", [door(2, 0, "shop")], "no-such-level", (3, 0)),
        ]:
            with self.subTest(picture):
                self.island(picture, *things)
                found = [(item["rule"], (item["x"], item["y"])) for item in self.findings()]
                self.assertEqual(found, [(rule, cell)])

    def test_a_paths_sides_turn_with_its_tile(self):
        flips = [
            (1, 0, DIAGONAL),
            (2, 1, DIAGONAL | ACROSS),
            (2, 2, ACROSS | UPSIDE_DOWN),
            (3, 2, ACROSS),
            (4, 2, DIAGONAL | ACROSS),
        ]
        self.island("+|7.. ..-.c ..7-7", thing("tree"), flips=flips)
        for target in TARGETS:
            self.assertEqual(self.rules("-t", target), ["no-door"])
            self.build(target=target)
            cells = [(stop["x"], stop["y"]) for stop in self.stops(target)]
            self.assertEqual(cells, [(0, 0), (2, 0), (2, 2), (4, 2), (4, 1)])
            self.ledge("check", f"out/{target}", "--source")
        self.island("+-c", thing("tree"), flips=[(1, 0, DIAGONAL)])
        self.assertIn("door-unreached", self.rules())

    def test_a_doors_type_names_its_level_in_any_case(self):
        self.island("+CD", door(2, 0, "shop"))
        self.assertEqual(self.build().err, "")
        self.assertEqual(self.stops("sdl")[1]["level"], "cave")

    def test_ordinary_words_name_no_sides(self):
        self.island("+cD res", door(2, 0, "shop"))
        self.assertEqual([item["rule"] for item in self.findings()], ["unknown-tile-type"] * 3)

    def test_a_start_off_the_path_is_the_one_finding(self):
        self.island("..+cD", door(4, 0, "shop"))
        (found,) = self.findings()
        self.assertEqual((found["rule"], found["x"], found["y"]), ("door-unreached", 0, 0))
        self.assertIn("starts here", found["message"])

    def test_a_map_without_paths_is_refused(self):
        self.island("...", thing("tree"))
        self.assertIn("no paths", self.finding("world-size")["message"])

    def test_init_lists_a_world_map_as_one(self):
        self.island()
        result = self.ledge("init", "new", "--from", "island.tmj", "cave.tmj", "shop.tmj")
        self.assertNotIn("unknown-tile-type", result.err)
        project = json.loads((self.dir / "new/ledge.json").read_text())
        self.assertEqual(project["worlds"], ["../island.tmj"])
        self.assertEqual(project["levels"], ["../cave.tmj", "../shop.tmj"])
        self.ledge("build", "-p", "new/ledge.json", "-t", "sdl", "-o", "out")
        self.assertEqual(len(self.stops("sdl")), 5)

    def test_a_level_needs_a_door_or_an_exit_that_names_it(self):
        self.island("+c", thing("tree"))
        self.assertEqual(self.finding("no-door")["file"], "shop.tmj")
        self.level(*room(thing("exit", properties=properties(next="shop"))), name="cave")
        self.assertNotIn("no-door", self.rules())

    def test_one_map_can_be_linted_alone(self):
        self.island()
        self.assertEqual(self.rules("island.tmj", "-p", "ledge.json"), [])

    def test_a_field_of_paths_is_refused(self):
        self.island(" ".join(["+" * 20] * 20))
        self.assertIn("400 doors, forks and bends", self.finding("world-size")["message"])
        self.island("+-" + "+" * 1100 + "D", thing("tree"))
        self.assertEqual(self.rules(), ["world-size"])

    def test_a_tiled_world_is_not_a_world_map(self):
        (self.dir / "all.world").write_text("{}")
        self.project(worlds=["all.world"])
        self.assertIn('go under "levels"', self.build(status=1).err)

    def test_check_finds_a_move_that_does_not_lead_back(self):
        self.island()
        self.build(target="nes")
        rewrite_part(
            self.dir / "out/nes", "world.island.stops", lambda data: data[:35] + b"\2" + data[36:]
        )
        self.assertIn(
            "going right from the stop at 0,0", self.ledge("check", "out/nes", status=1).err
        )
