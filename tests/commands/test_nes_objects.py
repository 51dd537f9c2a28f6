"""The NES player's sprites, and what follows a death or an exit."""

import numpy
from harness import SAMPLE, pixels
from maps import GREEN, RED, TERRAIN, filled, layer, marked, objects, properties, thing, tile
from nes import BUILD, CLEAN, RIGHT
from nes_games import RomTest
from nes_view import View, colors_of
from replays import read_replay

BEHIND, BRIDGE = 0x20, 10
COINS_AND_MESSAGE = numpy.s_[:56]
FLOOR = layer(" ".join(["." * 16] * 9 + ["#" * 16] * 6))


def start(x=8):
    return thing("player", x, 128, 16, 16)


def sprites(player):
    oam = numpy.array(player.ram[0x200:0x300], int).reshape(64, 4)
    return oam[oam[:, 0] < 239]


def cover(player):
    """How many sprites' squares each pixel is in."""
    count = numpy.zeros((256, 264), int)
    for top, _, _, left in sprites(player):
        count[top + 1 : top + 9, left : left + 8] += 1
    return count[:240, :256]


class SpriteTest(RomTest):
    def reference(self, replay, frames):
        options = ("--headless", "--scale", 1, "--frames", frames, "--screenshot", "shot.png")
        self.tool(BUILD / "bin/ledge-play", "out/nes", "--replay", replay, *options)
        return pixels(self.dir / "shot.png")[..., :3]

    def test_whole_frames_are_those_of_ledge_play(self):
        """Except where the two may differ: bridges' colours, what hides whom, and the left edge."""
        self.copy_sample()
        player, compared = self.boot(), 0
        for level in ("meadow", "foundry"):
            player.go_to(level)
            _, pads = read_replay(SAMPLE / f"{level}.replay")
            for frame, pad in enumerate(pads[:-1]):
                clear = cover(player) < 2 if frame % 61 == 60 else None
                odd = (sprites(player)[:, 2] & BEHIND).any()
                odd = odd or BRIDGE in player.slots("ledge_behavior")
                if player.step(pad) == 1 and clear is not None and not odd:
                    clear[COINS_AND_MESSAGE] = clear[:, :8] = False
                    shown = colors_of(player)[player.nes.screen()]
                    expected = self.reference(f"{level}.replay", frame)
                    self.assertSame(shown[CLEAN][clear[CLEAN]], expected[CLEAN][clear[CLEAN]])
                    compared += 1
        self.assertGreater(compared, 15)

    def test_objects_past_eight_sprites_on_a_line_take_turns(self):
        self.tileset([*TERRAIN, tile(filled(RED), "pickup")])
        row = [thing("pickup", 40 + 20 * i, 144, 16, 16, gid=len(TERRAIN) + 1) for i in range(10)]
        self.level(FLOOR, objects(start(), *row))
        player, seen = self.boot(), []
        for _ in range(20):
            player.step()
            line = player.nes.screen()[140]
            seen.append([line[48 + 20 * i] != line[0] for i in range(10)])
            self.assertGreater(len(set(line[8:24])), 1, "the player always shows")
        self.assertEqual({sum(frame) for frame in seen}, {3})
        self.assertEqual(numpy.sum(seen, axis=0).tolist(), [6] * 10)

    def test_an_object_without_art_is_a_marker_of_its_size_and_kind(self):
        self.project(backdrop="#ffffff")
        others = thing("pickup", 64, 40, 24, 32), thing("walker", 200, 128, 16, 16)
        self.level(FLOOR, objects(start(), *others))
        player = self.boot()
        player.step()
        drawn = player.nes.screen()[:144] != player.nes.screen()[0, 0]
        rows, columns = numpy.nonzero(drawn[:, 40:150])
        self.assertEqual((min(columns), max(columns), min(rows), max(rows)), (24, 47, 40, 71))
        for left, color in ((0, 0x21), (50, 0x28), (190, 0x16)):
            self.assertIn(color, player.nes.screen()[:144, left : left + 40])

    def test_a_tall_marker_runs_all_down_its_box(self):
        self.level(
            FLOOR, objects(start(), thing("exit", 64, 40, 16, 64), thing("exit", 160, 16, 40, 200))
        )
        player = self.boot()
        player.step()
        covered = cover(player) > 0
        self.assertTrue(covered[40:104, 64:80].all())
        rows = numpy.flatnonzero(covered[:, 160])
        self.assertEqual((rows[0], rows[-1], len(rows)), (16, 215, 64))

    def test_every_part_of_wide_art_shows_beside_the_player(self):
        self.tileset([*TERRAIN, tile(filled(RED), "pickup")])
        boss = thing("pickup", 100, 144, 64, 56, gid=len(TERRAIN) + 1)
        for others in range(4):
            coins = (thing("pickup", 40 + 20 * i, 128, 16, 16) for i in range(others))
            self.level(FLOOR, objects(start(), boss, *coins))
            player, shown = self.boot(), False
            for _ in range(40):
                player.step()
                shown |= player.nes.screen() != player.nes.screen()[20, 20]
            self.assertTrue(shown[88:144, 100:164].all(), others)

    def test_art_that_leaves_the_player_no_sprites_is_a_marker(self):
        self.tileset([*TERRAIN, tile(filled(RED), "pickup")])
        self.level(FLOOR, objects(start(), thing("pickup", 100, 144, 56, 72, gid=len(TERRAIN) + 1)))
        self.assertMentions(self.link().err, "63 sprites, and it may have 60")

    def test_art_that_sprites_cannot_hold_is_a_marker_with_a_warning(self):
        colorful = marked(0)
        colorful[3, :3] = (0, 255, 0, 255), (255, 255, 0, 255), (255, 255, 255, 255)
        self.tileset([*TERRAIN, tile(colorful, "pickup"), tile(filled(GREEN), "exit")])
        small = thing("pickup", 40, 64, 16, 16, gid=len(TERRAIN) + 1)
        wide = thing("exit", 100, 64, 80, 16, gid=len(TERRAIN) + 2)
        self.level(FLOOR, objects(start(), small, wide))
        self.assertMentions(self.link().err, "more than 3 colours", "10 sprites across")
        player = self.boot()
        self.assertEqual(sorted(set(sprites(player)[:, 3]))[-5:], [40, 48, 100, 136, 172])

    def test_large_objects_share_the_64_sprites_and_then_the_bank(self):
        self.tileset([*TERRAIN, tile(filled(RED), "pickup")])
        sizes = [(width, height) for width in (40, 48, 56) for height in range(33, 65, 2)]
        row = [
            thing("pickup", 40 + 70 * i, 100, *size, gid=len(TERRAIN) + 1)
            for i, size in enumerate(sizes[::-1])
        ]
        self.level(layer([[0] * 220] * 9 + [[1] * 220]), objects(start(), *row))
        self.assertIn("bank of ROM is full", self.link().err)
        player, seen = self.boot(), numpy.zeros(3, int)
        for _ in range(20):
            player.step()
            screen = player.nes.screen()
            whole = [(screen[44:100, x : x + 56] != screen[0, 0]).all() for x in (40, 110, 180)]
            self.assertLess(sum(whole), 2)
            seen += whole
        self.assertGreater(min(seen), 2)

    def test_the_player_goes_behind_cells_and_a_bridge_falls_as_it_was_drawn(self):
        self.tileset([*TERRAIN, tile(filled(RED), "behind"), tile(marked(9), "bridge")])
        cells = numpy.zeros((15, 16), int)
        cells[9, :8], cells[7:9, 2:6], cells[9, 8:] = 1, len(TERRAIN) + 1, len(TERRAIN) + 2
        self.level(layer(cells), objects(start()))
        view = View(self.boot())
        player = view.player
        player.step()
        empty = player.nes.screen()
        while player.slots("ledge_x")[0] < 64:
            self.assertEqual(view.step(RIGHT), 0)
        self.assertSame(player.nes.screen()[:, 32:], empty[:, 32:])
        while BRIDGE not in player.slots("ledge_behavior"):
            self.assertEqual(view.step(RIGHT), 0)
        player.step()
        self.assertEqual(cover(player)[144:160, 128:144].min(), 1)
        self.assertSame(player.nes.screen()[144:160, 128:144], empty[144:160, 128:144])


class SessionTest(RomTest):
    def run_right(self, player):
        """Returns the outcome, and the frames from that to the next start."""
        while player.outcome == "playing":
            player.step(RIGHT)
        return player.outcome, player.wait_for("attempts")

    def test_a_death_starts_the_level_again_with_its_coins_back(self):
        self.tileset([*TERRAIN, tile(marked(5), "coin")])
        cells = numpy.zeros((15, 16), int)
        cells[9, :8], cells[8, 3:6] = 1, len(TERRAIN) + 1
        self.level(layer(cells), objects(start()))
        player = self.boot()
        for _ in range(60):
            player.step(RIGHT)
        self.assertEqual(player.word("ledge_coins"), 3)
        outcome, frames = self.run_right(player)
        self.assertEqual((outcome, player.word("ledge_coins")), ("died", 0))
        self.assertIn(frames, range(60, 66))
        self.assertEqual(View(player).step(0), 0)

    def test_an_exit_leads_where_it_says_or_else_onwards_and_round(self):
        leads = {"a": "d", "b": None, "c": "e", "d": ("file", "maps/b.tmj"), "e": None}
        for name, lead in leads.items():
            far = thing("exit", 200, 128, 16, 16, properties=properties(next="a"))
            near = thing("exit", 40, 128, 16, 16, properties=properties(next=lead) if lead else [])
            self.level(FLOOR, objects(start(), far, near), name=name)
        player, order = self.boot(), []
        for _ in leads:
            self.assertEqual(self.run_right(player)[0], "finished")
            order.append(player.level)
        self.assertEqual(order, ["d", "b", "c", "e", "a"])

    def test_a_teleport_redraws_the_view(self):
        cells = numpy.zeros((60, 60), int)
        cells[9], cells[50], cells[40:48:2, ::3] = 1, 1, 6
        gate = thing("teleport", 40, 128, 16, 16, properties=properties(target=("object", 3)))
        self.level(layer(cells), objects(start(), gate, thing("teleport", 700, 784, 16, 16)))
        view = View(self.boot())
        for _ in range(60):
            self.assertEqual(view.step(RIGHT), 0)
        self.assertGreater(min(view.player.camera), 500)
