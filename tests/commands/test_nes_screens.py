"""The NES player's title and world maps."""

import random

import numpy
from harness import pixels
from maps import RED, filled, layer, objects, properties, thing, tile
from nes import DOWN, JUMP, LEFT, RIGHT, SELECT, START, UP, Player
from nes_games import RomTest, noise, patterns
from nes_view import View
from PIL import Image
from test_worlds import WALK

PATH, CAVE, SHOP, BEYOND, HERO = range(25, 30)


class WorldTest(RomTest):
    def setUp(self):
        super().setUp()
        kinds = ("path", "door_cave", "door_shop", "door_beyond")
        ways = [tile(item["art"], kind) for item, kind in zip(patterns(4, first=30), kinds)]
        self.tileset([*patterns(24), *ways, tile(filled(RED), "player")])
        self.project(worlds=["island.tmj", "beyond.tmj"], rooms="shop.tmj")
        self.room("cave")
        self.room("shop", next="cave")
        self.level(layer([[PATH, PATH, CAVE]]), objects(thing("player", 8, 16)), name="beyond")
        cells = noise(40, 36)
        cells[2:34:8, 2:35], cells[2:27, 2:35:8] = PATH, PATH
        cells[1, 2], cells[10, 1], cells[27, 34] = CAVE, SHOP, BEYOND
        hero = thing("player", 32, 48, 16, 16, gid=HERO)
        self.level(layer(cells), objects(hero), name="island")

    def room(self, name, **values):
        door = thing("exit", 0, 60, 64, 16, properties=properties(**values))
        self.level(layer(noise(4, 8)), objects(thing("player", 8, 0, 16, 16), door), name=name)

    def feet(self, player):
        return [player.slots("ledge_x")[0], player.slots("ledge_y")[0]]

    def walk_in_c(self, pads):
        (self.dir / "stops").write_bytes(self.part("nes", "world.island.stops")["stream"])
        (self.dir / "pads").write_bytes(bytes(pads))
        (self.dir / "main.c").write_text(WALK % ("1", "stops.count"))
        self.tool("gcc", "-I", "out/nes", "main.c", "out/nes/lworld.c", "-o", "walk")
        lines = self.tool("sh", "-c", "./walk < pads").splitlines()
        return [list(map(int, line.split()[:2])) for line in lines]

    def test_the_walk_is_that_of_the_c_walker_with_right_pixels(self):
        view, choose, pads, path = View(self.boot()), random.Random(2), [], []
        player = view.player
        self.assertEqual(player.level, "island")
        while len(pads) < 1500:
            pad = choose.choice((LEFT, RIGHT, RIGHT, 0)) | choose.choice((UP, DOWN, DOWN, 0))
            for pad in [pad] * choose.randint(1, 20):
                self.assertEqual(view.step(pad, len(pads) % 7 == 0), 0)
                pads.append(pad)
                path.append(self.feet(player))
                centred = numpy.clip(numpy.subtract(path[-1], (128, 120)), 0, (384, 336))
                self.assertEqual(player.camera, tuple(centred))
        self.assertGreater(numpy.ptp(path, axis=0).min(), 300)
        self.assertEqual(path, self.walk_in_c(pads))

    def test_doors_lead_in_and_exits_and_select_lead_back(self):
        player = self.boot()
        player.walk(DOWN, LEFT)
        door = self.feet(player)
        for pad, level in ((JUMP, "shop"), (0, "cave"), (0, "island"), (START, "shop")):
            player.wait_for("attempts", pad)
            self.assertEqual(player.level, level)
        player.wait_for("attempts", SELECT)
        self.assertEqual((player.level, self.feet(player)), ("island", door))

    def test_a_door_leads_to_another_world_to_which_its_levels_come_back(self):
        player = self.boot()
        player.walk(*[RIGHT] * 4, *[DOWN] * 4)
        player.wait_for("attempts", JUMP)
        self.assertEqual((player.level, self.feet(player)), ("beyond", [8, 16]))
        player.walk(RIGHT)
        for pad, level in ((JUMP, "cave"), (0, "beyond")):
            player.wait_for("attempts", pad)
            self.assertEqual(player.level, level)
        self.assertEqual(self.feet(player), [40, 16])

    def test_without_a_world_map_the_last_level_leads_to_the_first_and_not_to_a_room(self):
        self.project(levels=["cave.tmj"], rooms="shop.tmj")
        player = self.boot()
        player.wait_for("attempts")
        self.assertEqual(player.level, "cave")


class TitleTest(RomTest):
    def title(self, width, height):
        tiles = numpy.array([item["art"] for item in patterns(24)])
        art = numpy.block([[[tiles[i - 1]] for i in row] for row in noise(17, 16)])
        Image.fromarray(art[:height, :width]).save(self.dir / "title.png")
        self.project(title="title", pictures={"title": "title.png"})
        self.level(layer(noise(4, 4, tiles=1)))

    def test_it_shows_in_the_middle_until_a_button(self):
        for (width, height), codec in (
            ((256, 240), "lz2d"),
            ((256, 224), "rle"),
            ((72, 40), "raw"),
        ):
            with self.subTest(width=width, height=height):
                self.title(width, height)
                self.link("--codec", codec)
                player = Player(self.dir / "out/nes", stay_on_title=True)
                for _ in range(3):
                    player.step(RIGHT)
                self.ledge("render", "out/nes", "--asset", "title", "-o", "shown.png")
                left, top = (256 - width) // 2, (240 - height) // 2
                inside = numpy.s_[top : top + height, left : left + width]
                screen = player.nes.screen()
                table = bytes.fromhex(player.manifest["assets"][0]["color_table"])
                colors = numpy.frombuffer(table, numpy.uint8).reshape(64, 3)
                self.assertSame(colors[screen[inside]], pixels(self.dir / "shown.png")[..., :3])
                screen[inside] = screen[0, 0]
                self.assertEqual(len(numpy.unique(screen)), 1)
                player.wait_for("attempts", JUMP)
                self.assertEqual(View(player).step(0), 0)

    def test_one_larger_than_the_screen_is_refused(self):
        self.title(272, 240)
        self.assertMentions(self.link(status=1).err, "272x240", "256x240")
