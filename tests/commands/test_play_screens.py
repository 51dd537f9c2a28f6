"""ledge-play's title, world maps, messages and sparks."""

import math
import subprocess

import numpy
from harness import SAMPLE, TARGETS, pixels, rewrite_part
from maps import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    TERRAIN,
    WHITE,
    filled,
    layer,
    marked,
    objects,
    properties,
    thing,
    tile,
)
from PIL import Image
from playing import (
    DUMMY,
    EXTRA_TILES,
    FLOOR,
    HERO,
    HERO_ART,
    PLAY,
    PlayTest,
    cell,
    count,
    flag,
    standing,
    steps,
    tap,
)

PATH, DOOR_A, DOOR_B = range(len(TERRAIN + EXTRA_TILES) + 1, len(TERRAIN + EXTRA_TILES) + 4)
PAUSE = tap("P") + "\n"
STEPS_A_CELL = 8


def press(key, then=1):
    return tap(key) + steps(then)


class Screens(PlayTest):
    def setUp(self):
        super().setUp()
        land = [tile(filled(GREEN), kind) for kind in ("path", "door_a", "door_b")]
        self.tileset(TERRAIN + EXTRA_TILES + land)
        Image.fromarray(marked(77, 64)).save(self.dir / "front.png")
        self.room(standing(HERO, 2), flag(2), name="a")
        self.room(standing(HERO, 2), flag(9), name="b")

    def game(self, *walker, **keys):
        """The start, a's door and b's are in a row, at columns 1, 3 and 30."""
        grid = numpy.zeros((15, 32), int)
        grid[5, 1:31] = [PATH, PATH, DOOR_A, *[PATH] * 26, DOOR_B]
        self.level(layer(grid), objects(*walker), name="isle")
        self.project(worlds=["isle.tmj"], **keys)
        self.build()

    def with_walker(self, **keys):
        self.game(thing("", 16, 96, 16, 16, gid=HERO), **keys)

    def screens(self, events, *arguments):
        story = self.story(*arguments, events=PAUSE + events)
        return [line for line in story if "frame" not in line]

    def test_the_title_is_in_the_middle_on_black(self):
        self.project(title="front", pictures={"front": "front.png"})
        self.build()
        expected = numpy.full((240, 256, 4), BLACK, numpy.uint8)
        expected[24:216, 32:224] = marked(77, 64).repeat(3, axis=0).repeat(3, axis=1)
        self.assertSame(self.shot("--frames", 100), expected)
        self.assertSame(cell(self.shot("--level", "b"), 2), HERO_ART)

    def test_only_jump_or_start_leaves_the_title_and_nothing_is_recorded_there(self):
        self.project(title="front", pictures={"front": "front.png"})
        self.build()
        self.assertEqual(self.screens(press("Right") + press("X"), "--record", "r"), ["title"])
        self.assertFalse((self.dir / "r").exists())
        for key in ("Return", "Space"):
            self.assertEqual(self.screens(press(key, 2)), ["title", "level a"])

    def test_a_door_leads_in_and_the_exit_back_to_that_door(self):
        self.with_walker(title="front", pictures={"front": "front.png"})
        to_the_door = press("Return", 2) + press("Space", 2) + press("Right", 3 * STEPS_A_CELL)
        self.assertEqual(
            self.screens(to_the_door + press("Space", 64) + press("Return", 2)),
            ["title", "world isle", "level a", "world isle", "level a"],
        )

    def test_a_button_that_is_still_held_enters_no_door(self):
        self.game(thing("", 48, 96, 16, 16, gid=HERO), title="a", pictures={"a": "front.png"})
        self.assertEqual(self.screens("key Space 1\n" + steps(4)), ["title", "world isle"])

    def test_select_leaves_a_level_and_keeps_its_recording(self):
        self.with_walker()
        events = press("Right", 2) + press("Right_Shift") + press("Right", 3)
        self.assertEqual(self.screens(events, "-l", "b", "--record", "out.replay"), ["world isle"])
        self.assertEqual(self.recorded(), ["level b", "1 right", "1 none"])
        replay = self.replay("1 select", "1 none", level="b")
        self.assertEqual(self.story("--headless", *replay), ["still playing after frame 2"])

    def test_start_leaves_a_level_with_no_start(self):
        self.room(name="a")
        self.build()
        self.assertEqual(self.screens(press("Return", 2)), ["level b"])

    def test_the_walker_looks_like_the_player_and_the_camera_follows_it(self):
        self.with_walker()
        self.assertSame(cell(self.shot(), 1, 5), HERO_ART)
        midway = self.shot(*self.replay(f"{2 + 14 * STEPS_A_CELL} right", level="isle"))
        self.assertSame(midway[80:96, 120:136], HERO_ART)
        at_the_end = self.shot(*self.replay("300 right", level="isle"))
        self.assertSame(cell(at_the_end, 14, 5), HERO_ART)
        self.assertGreater(count(at_the_end[:24, 64:], WHITE), 0, "the door's name")
        self.assertEqual(count(midway[:24, 64:], WHITE), 0)
        back = self.shot(*self.replay("17 right", "20 left", level="isle"))
        self.assertSame(cell(back, 1, 5), numpy.fliplr(HERO_ART))

    def test_on_a_map_with_no_player_the_walker_is_a_marker(self):
        self.game()
        picture = self.shot()
        self.assertEqual(
            (count(cell(picture, 1, 5), GREEN), count(cell(picture, 2, 5), GREEN)), (0, 256)
        )

    def reloaded(self, rebuild, *arguments):
        """The screen after a new build has been taken up."""
        command = [PLAY, "out/sdl", "--hashes", "--frames", "7200", "--screenshot", "shot.png"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, *arguments], cwd=self.dir, env=DUMMY, **pipes) as player:
            player.stdout.readline()
            rebuild()
            self.assertIn("reloaded", player.stderr.readline())
            player.terminate()
            player.communicate()
        return self.picture("shot.png")

    def test_a_new_build_keeps_to_the_title_or_the_map(self):
        keys = {"title": "front", "pictures": {"front": "front.png"}}
        self.with_walker(**keys)
        Image.fromarray(filled(RED, 240)).save(self.dir / "front.png")
        self.assertEqual(count(self.reloaded(self.build), RED), 240 * 240)
        moved = self.reloaded(lambda: self.game(thing("", 80, 96, 16, 16, gid=HERO)), "-l", "isle")
        self.assertSame(cell(moved, 5, 5), HERO_ART)

    def test_a_damaged_title_is_refused(self):
        self.project(title="front", pictures={"front": "front.png"})
        self.build("--codec", "raw", target="nes")
        rewrite_part(self.dir / "out/nes", "picture.front.map", lambda data: b"\xff" + data[1:])
        self.assertIn("picture.front", self.play("out/nes", "--headless", status=1).stderr)

    def test_the_sample_goes_from_its_title_to_its_first_level_on_every_target(self):
        self.ledge("build", "-p", SAMPLE / "ledge.json", "-o", "out")
        events = PAUSE + press("Return", 2) + press("Right", 20) + press("Space", 2)
        for target in TARGETS:
            lines = self.play(f"out/{target}", "--hashes", events=events).stdout.splitlines()
            self.assertEqual(lines[:3], ["title", "world island", "level meadow"])


class Trimmings(PlayTest):
    def tell(self, message, hero=standing(HERO, 2), ink=RED, **keys):
        """The font's "A" is solid ink, and its "B" half."""
        sheet = numpy.zeros((8, 16, 4), numpy.uint8)
        sheet[:, :12] = ink
        Image.fromarray(sheet).save(self.dir / "font.png")
        self.room(hero, properties=properties(message="hello"), **keys)
        self.project(
            fonts={"blocks": {"image": "font.png", "characters": "AB"}},
            text={"story": {"messages": {"other": "B", "hello": message}}},
        )
        self.build()

    def ink(self, frames, *arguments):
        return count(self.shot("--frames", frames, *arguments)[:120], RED)

    def test_a_message_is_spelled_out_a_page_at_a_time_and_then_goes(self):
        self.tell(["AB A", "BBB"])
        shown = [self.ink(frames) for frames in (1, 2, 4, 101, 102, 105, 200, 201)]
        self.assertEqual(shown, [64, 96, 160, 160, 0, 96, 96, 0])
        self.assertEqual(self.ink(4, "--overlay", "points"), 0)

    def test_a_message_keeps_clear_of_the_player_and_its_box_suits_the_ink(self):
        self.tell("A", hero=thing("", 32, 64, 16, 16, gid=HERO), ink=BLUE)
        low = self.shot("--frames", 2)[120:]
        self.assertEqual(count(low, BLUE), 64)
        self.assertGreater(low[80, 128, :3].min(), 180)
        self.tell("A", ink=WHITE)
        self.assertLess(self.shot("--frames", 2)[40, 128, :3].max(), 64)

    def test_a_message_is_not_told_again_after_a_death(self):
        self.tell("A", cells=[(4, 13, 4)])
        self.assertEqual(self.ink(130, *self.replay("500 right")), 0)
        self.assertIn(
            "level level", self.story("--headless", "--replay", "in.replay", "--frames", 130)
        )

    def test_sparks_fly_by_the_direction_table(self):
        self.room(standing(HERO, 7), cells=[(7, 13, 4)])
        self.project(directions={"sparks": {"count": 8, "speed": 2}})
        self.build()
        died = int(self.story("--headless", "--frames", 30)[0].split()[-1])
        self.play("out/sdl", "--headless", "--frames", died + 20, "--screenshot", "shot.png")
        white = (pixels(self.dir / "shot.png") == WHITE).all(axis=2)
        white[:100] = white[FLOOR - 16 : FLOOR, 112:128] = False
        cores = numpy.argwhere(white)
        self.assertEqual(len(cores), 5, "the three that go down have left the view")
        for y, x in cores:
            self.assertAlmostEqual(math.dist((x, y), (120, cores[:, 0].max())), 40, delta=1.5)
