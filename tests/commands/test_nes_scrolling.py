"""The NES player's background, under a free camera, against `ledge render`."""

import random

import numpy
from maps import filled, layer, objects, thing, tile
from nes import ACTION, DOWN, LEFT, RIGHT, SELECT, START, UP
from nes_games import INKS, RomTest, noise, patches, patterns
from nes_view import View


class ScrollingTest(RomTest):
    def setUp(self):
        super().setUp()
        self.tileset(patterns(24))

    def assertTours(self, player, every=1, **keys):
        looked, wrong = View(player, **keys).tour(every)
        self.assertEqual(wrong, 0, f"{player.level}: of {looked} frames")

    def test_every_frame_is_right_whichever_way_the_camera_turns(self):
        self.project(engine={"camera_speed": 15})
        self.level(layer(noise(70, 50)))
        view, choose = View(self.boot()), random.Random(1)
        rows = set()
        for _ in range(90):
            pad = choose.choice((LEFT, RIGHT, RIGHT, 0)) | choose.choice((UP, DOWN, DOWN, 0))
            pad |= choose.choice((0, ACTION))
            for _ in range(choose.randint(1, 7)):
                self.assertEqual(view.step(pad), 0, view.player.camera)
                rows.add(view.player.camera[1] // 240)
        self.assertEqual(rows, {0, 1, 2})

    def test_a_row_and_a_column_on_every_frame(self):
        self.project(engine={"camera_speed": 16})
        self.level(layer(noise(50, 49)))
        self.assertTours(self.boot())

    def test_the_busiest_vblank_has_a_row_a_column_and_taken_cells(self):
        coins = [tile(item["art"], "coin") for item in patterns(4, first=30)]
        self.tileset([*patterns(24), *coins])
        fast = {"run_speed": 16, "fall_speed": 16, "acceleration": 4, "gravity": 4}
        self.project(engine={"camera_speed": 16, **fast})
        runs = noise(18, 90, 7, seed=1).repeat(5, 1)
        cells = numpy.where(runs <= 4, runs + 24, noise(90, 90))
        cells[0] = 0
        self.level(layer(cells), objects(thing("player", 100, 100)))
        view, busiest, looked = View(self.boot()), 0, 0
        player = view.player
        for _ in range(75):
            busiest += (
                player["row_waits"] and player["column_waits"] and player["cells_waiting"] > 1
            )
            looked += not player["queued"]
            self.assertEqual(view.step(RIGHT, look=not player["queued"]), 0)
        self.assertGreater(busiest, 5)
        self.assertGreater(looked, 20)

    def test_the_seam_is_hidden_only_where_there_is_one(self):
        self.level(layer(noise(20, 15)), name="a")
        self.level(layer(noise(20, 16)), name="b")
        player = self.boot()
        for level, hidden in (("a", False), ("b", True)):
            player.go_to(level)
            player.step()
            for lines in (player.nes.screen()[:8], player.nes.screen()[232:]):
                self.assertEqual(len(numpy.unique(lines)) == 1, hidden)

    def test_maps_smaller_than_the_screen(self):
        sizes = ((1, 1), (15, 14), (16, 15), (5, 33), (33, 5), (17, 1), (1, 16), (16, 40))
        for i, size in enumerate(sizes):
            self.level(layer(noise(*size)), name=f"level{i}")
        player = self.boot()
        for level in player.manifest["levels"]:
            player.go_to(level)
            self.assertTours(player, every=3)

    def test_a_small_map_in_a_set_with_no_empty_character(self):
        dots = numpy.random.RandomState(0).randint(0, 2, (64, 16, 16))
        self.tileset([tile(numpy.array(INKS[0], numpy.uint8)[art]) for art in dots])
        self.level(layer(noise(4, 4)), name="a")
        self.level(layer(numpy.arange(16 * 15).reshape(15, 16) % 64 + 1), name="b")
        player = self.boot()
        self.assertEqual(self.part("nes", "set0.art")["size"], 4096)
        self.assertTours(player)
        player.go_to("b")
        self.assertTours(player)

    def test_a_view_of_224_lines_is_all_shown(self):
        self.project(engine={"view_height": 224})
        self.level(layer(noise(20, 33)), name="a")
        self.level(layer(noise(20, 14)), name="b")
        player = self.boot()
        self.assertTours(player, view_height=224)
        player.go_to("b")
        self.assertTours(player, view_height=224)

    def test_the_longest_and_the_tallest_level(self):
        self.project(engine={"camera_speed": 16})
        self.level(layer(patches(1023, 8)), name="long")
        self.level(layer(patches(8, 1023)), name="tall")
        player = self.boot()
        for level, pad, end in (("long", RIGHT, (16112, 0)), ("tall", DOWN, (0, 16128))):
            player.go_to(level)
            view = View(player)
            self.assertEqual(sum(view.step(pad | ACTION, i % 14 == 1) for i in range(1010)), 0)
            self.assertEqual(player.camera, end)

    def test_buttons_go_from_level_to_level_with_their_own_art(self):
        self.tileset([filled(INKS[1][0])], name="other")
        self.level(layer(noise(16, 15)), name="a")
        self.level(layer(noise(16, 15, tiles=1)), name="b", tileset="other")
        self.level(layer(noise(16, 15, seed=1)), name="c")
        player = self.boot()
        for pad, level in ((START, "b"), (START, "c"), (START, "a"), (SELECT | START | LEFT, "c")):
            player.wait_for("attempts", pad)
            self.assertEqual(player.level, level)
            self.assertEqual(View(player).step(pad), 0)
            player.step()
