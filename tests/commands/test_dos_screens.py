"""The DOS player's title and world maps."""

import itertools
import random
import re

import numpy
from dos import play, press
from dos_view import DosTest, View, bare_shots
from maps import RED, filled, layer, objects, properties, thing, tile
from nes_games import noise, patterns
from PIL import Image
from replays import DOWN, LEFT, RIGHT, UP, replay_text
from test_dos_art import EGA, FORMS
from test_worlds import WALK

PATH, CAVE, SHOP, BEYOND, HERO = range(25, 30)


def feet(result):
    """Where the walker was on each tick."""
    return [(int(x), int(y)) for x, y in re.findall(r"^walker (\d+) (\d+)$", result.trace, re.M)]


class ScreenTest(DosTest):
    def type(self, *keys):
        """Presses each key, a second and a half apart, and then Escape."""
        events = [press(1500 * (i + 1), key) for i, key in enumerate([*keys, "escape"])]
        return play(self.out, None, cycles=3000, events=sum(events, []))


class TitleTest(ScreenTest):
    def setUp(self):
        super().setUp()
        self.level(layer(noise(20, 15, tiles=6)))

    def title(self, width, height, **keys):
        art = numpy.array(EGA, numpy.uint8)[
            noise(width // 3 + 1, height, 15).repeat(3, 1)[:, :width]
        ]
        Image.fromarray(art).save(self.dir / "front.png")
        self.project(title="front", pictures={"front": "front.png"}, **keys)
        return art

    def test_it_is_in_the_middle_of_the_screen_in_each_form_and_codec(self):
        sizes = ((320, 240), (256, 240), (67, 101), (316, 77), (320, 240), (72, 3))
        forms = ("linear", "planar", *FORMS, "ega")
        for (width, height), form, codec in zip(sizes, forms, itertools.cycle(("lz2d", "rle"))):
            with self.subTest(width=width, form=form):
                expected = filled((0, 0, 0, 255), 320)[:240]
                inside = expected[(240 - height) // 2 :, (320 - width) // 2 :]
                inside[:height, :width] = self.title(width, height, dos={"art": form})
                self.link("--codec", codec)
                self.ledge("check", "out/dos", "--source")
                shots = play(self.out, None, "/FRAMES 2 /SHOT 1", cycles=100_000).shots
                self.assertSame([shot.pixels for shot in shots.values()], [expected] * 2)

    def test_only_jump_or_start_leaves_it_and_a_named_level_skips_it(self):
        self.title(64, 64)
        self.link()
        self.assertEqual(self.type("right", "r").trace, "")
        for key in (" ", "enter"):
            self.assertEqual(self.type(key).levels, ["level"])
        shot = play(self.out, None, "/LEVEL 1 /FRAMES 1 /SHOT 1", cycles=100_000).shots[1]
        self.assertTrue(View(self.out, "level").is_right(shot))

    def test_one_larger_than_the_screen_is_refused(self):
        self.title(321, 200)
        self.assertMentions(self.link(status=1).err, "front.png", "321x200", "[engine-limit]")


class WorldTest(ScreenTest):
    def setUp(self):
        super().setUp()
        kinds = ("path", "door_cave", "door_shop", "door_beyond")
        ways = [tile(item["art"], kind) for item, kind in zip(patterns(4, first=30), kinds)]
        self.tileset([*patterns(24), *ways, tile(filled(RED), "player")])
        self.project(worlds=["island.tmj", "beyond.tmj"], rooms="shop.tmj")
        floor = layer(noise(20, 15))
        self.level(floor, name="cave")
        door = thing("exit", 0, 0, 64, 64, properties=properties(next="cave"))
        self.level(floor, objects(thing("player", 8, 0, 16, 16), door), name="shop")
        self.level(layer([[PATH, PATH, SHOP]]), name="beyond")
        cells = noise(40, 36)
        cells[2:34:8, 2:35], cells[2:27, 2:35:8] = PATH, PATH
        cells[1, 2], cells[2, 1], cells[2, 35] = CAVE, BEYOND, SHOP
        self.level(layer(cells), objects(thing("player", 32, 48, 16, 16, gid=HERO)), name="island")
        self.link()

    def test_the_walk_is_that_of_the_host_with_right_pixels(self):
        turns = random.Random(2).choices((LEFT, UP, RIGHT, RIGHT, DOWN, DOWN), k=60)
        pads = [pad for pad in turns for _ in range(25)]
        replay = replay_text("island", pads)
        result = play(self.out, replay, bare_shots(37))
        (self.dir / "stops").write_bytes(self.part("dos", "world.island.stops")["stream"])
        (self.dir / "pads").write_bytes(bytes(pads))
        (self.dir / "main.c").write_text(WALK % ("LEDGE_STOP_BYTES", "1"))
        self.tool("gcc", "-I", "out/dos", "main.c", "out/dos/lworld.c", "-o", "walk")
        lines = self.tool("sh", "-c", "./walk < pads").splitlines()
        path = feet(result)
        self.assertEqual(path, [tuple(map(int, line.split()[:2])) for line in lines])
        self.assertGreater(numpy.ptp(path, axis=0).min(), 200)
        self.assertEqual(View(self.out, "island").wrong(result), [])
        for tick, shot in play(self.out, replay, "/SHOT 150").shots.items():
            x, y = path[tick - 1]
            self.assertEqual((shot.x, shot.y), tuple(numpy.clip((x - 160, y - 120), 0, (320, 336))))
            walker = shot.pixels[y - 16 - shot.y :, x - 8 - shot.x :][:16, :16]
            self.assertLess(abs(walker.astype(int) - RED).max(), 4)

    def test_a_door_leads_in_and_select_leads_back_to_it(self):
        result = self.type("up", " ", "right shift", "enter", "enter")
        self.assertEqual(result.levels, ["cave", "island", "cave", "island"])
        self.assertEqual((feet(result)[0], feet(result)[-1]), ((40, 48), (40, 32)))

    def test_an_exit_leads_where_it_says_and_levels_come_back_to_the_last_world(self):
        result = self.type("left", " ", "right", " ", "x", " ")
        self.assertEqual(result.levels, ["beyond", "shop", "cave", "beyond"])
        self.assertEqual(feet(result)[-1], (40, 16))

    def test_without_a_world_map_the_last_level_leads_to_the_first_and_not_to_a_room(self):
        self.project(levels=["cave.tmj"], rooms="shop.tmj")
        self.link()
        self.assertEqual(self.type("enter", "page down").levels, ["cave", "shop", "cave"])


class SampleTest(ScreenTest):
    def test_from_the_title_through_the_island_to_a_level_and_from_its_exit_back(self):
        self.copy_sample()
        self.link()
        self.assertEqual(self.type("x", "enter", "right", " ").levels, ["island", "meadow"])
        result = play(self.out, (self.dir / "hut.replay").read_text(), "/FRAMES 600")
        self.assertEqual((result.ending[0], result.levels), ("finished", ["island"]))
