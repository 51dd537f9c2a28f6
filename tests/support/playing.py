"""Runs ledge-play on small rooms, with no screen."""

import os
import subprocess
from pathlib import Path

import numpy
from harness import LEDGE, pixels
from maps import (
    BLUE,
    RED,
    TERRAIN,
    WHITE,
    MapTest,
    filled,
    layer,
    marked,
    objects,
    properties,
    thing,
    tile,
)

PLAY = Path(LEDGE).with_name("ledge-play")
SCRIPTED = Path(LEDGE).parents[1] / "tests/ledge-play-scripted"
DUMMY = {**os.environ, "SDL_VIDEODRIVER": "dummy"}
PATIENCE = 120
FLOOR = 224
YELLOW, CYAN, PINK = (250, 220, 0, 255), (0, 200, 200, 255), (250, 100, 200, 255)
HERO, HEDGE, COIN, BRIDGE, LEVER, BLINKER = range(len(TERRAIN) + 1, len(TERRAIN) + 7)
HERO_ART, LEVER_ART = marked(5, colors=(WHITE, RED)), marked(9)
EXTRA_TILES = [
    tile(HERO_ART, "player"),
    tile(filled(CYAN), "behind"),
    tile(filled(YELLOW), "coin"),
    tile(filled(PINK), "bridge"),
    tile(LEVER_ART, "switch"),
    {
        **tile(filled(BLUE), "pickup"),
        "animation": [{"tileid": gid - 1, "duration": 100} for gid in (BLINKER, COIN)],
    },
]


def standing(gid, column, **keys):
    return thing("", column * 16, FLOOR, 16, 16, gid=gid, **keys)


def flag(column, **values):
    return thing("exit", column * 16, FLOOR - 16, 16, 16, properties=properties(**values))


def cell(picture, column, row=13):
    return picture[row * 16 : row * 16 + 16, column * 16 : column * 16 + 16]


def count(picture, color):
    return int((picture == color).all(axis=2).sum())


def tap(name, device="key"):
    return f"{device} {name} 1\n{device} {name} 0\n"


def steps(frames):
    return (tap(".") + "\n") * frames


class PlayTest(MapTest):
    def setUp(self):
        super().setUp()
        self.tileset(TERRAIN + EXTRA_TILES)

    def room(self, *things, cells=(), name="level", width=16, **keys):
        """A level with a floor, and (column, row, gid) `cells`."""
        grid = numpy.zeros((15, width), int)
        grid[14] = 1
        for column, row, gid in cells:
            grid[row, column] = gid
        self.level(layer(grid), objects(*things), name=name, backgroundcolor="#102030", **keys)

    def replay(self, *lines, level="level"):
        (self.dir / "in.replay").write_text("\n".join(["ledge-replay 1", f"level {level}", *lines]))
        return "--replay", "in.replay"

    def play(self, *arguments, status=0, events=None, env=DUMMY):
        result = subprocess.run(
            [PLAY if events is None else SCRIPTED, *map(str, arguments)],
            cwd=self.dir,
            env=env,
            input=events or "",
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def shot(self, *arguments):
        self.play("out/sdl", "--headless", "--screenshot", "shot.png", *arguments)
        return pixels(self.dir / "shot.png")

    def story(self, *arguments, **options):
        """What --hashes says apart from the hashes."""
        lines = self.play("out/sdl", "--hashes", *arguments, **options).stdout.splitlines()
        return [line for line in lines if not line[0].isdigit()]

    def recorded(self, name="out.replay"):
        return (self.dir / name).read_text().splitlines()[1:]
