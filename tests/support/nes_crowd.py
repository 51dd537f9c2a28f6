"""A hill that the player runs up, so that the view scrolls diagonally past a crowd of walkers."""

from dataclasses import dataclass

import numpy
from harness import run
from maps import GREEN, LEGEND, RED, TERRAIN, filled, layer, objects, thing, tile
from maps import write_map, write_tileset
from nes import JUMP, RIGHT, Player

SIDE, LANES = 72, (-6, 4)  # cells
WALKER = 3
CYCLES_A_TURN, FRAME_CYCLES = 14, 29780
PADS = [RIGHT | (JUMP if frame % 90 > 80 else 0) for frame in range(600)]


@dataclass
class Run:
    crowded: int = 0  # frames with every walker live and the camera moving along both axes
    dropped: int = 0
    least_spare: int = FRAME_CYCLES


def write_hill(folder, walkers, on_slopes, span):
    """The walkers are on slopes or on ledges, beside the player's slope and out of its reach.
    Every `span` cells across have that many."""
    write_tileset(folder, [*TERRAIN, tile(filled(GREEN), "player"), tile(filled(RED), "walker")])
    cells = numpy.zeros((SIDE, SIDE), int)
    things = [thing("player", 8, (SIDE - 2) * 16, 16, 16, gid=len(TERRAIN) + 1)]
    for offset in (0, *LANES):
        for x in range(SIDE):
            y = SIDE - 2 - x + offset
            if not 1 <= y < SIDE - 1:
                continue
            if on_slopes or not offset:
                cells[y : y + 2, x] = LEGEND["/"], LEGEND["#"]
            else:
                cells[y, max(x - 2, 0) : x + 1] = LEGEND["="]
    for i in range(walkers * SIDE // span):
        x = i * span * 16 // walkers
        y = (SIDE - 2 - x // 16 + LANES[i % 2]) * 16
        if 16 <= y < (SIDE - 1) * 16:
            floor = y + 15 - x % 16 if on_slopes else y
            things.append(thing("walker", x - 8, floor, 16, 16, gid=len(TERRAIN) + 2))
    write_map(folder, layer(cells), objects(*things))
    (folder / "ledge.json").write_text(
        f'{{"levels": ["level.tmj"], "engine": {{"slots": {walkers + 1}}}}}'
    )


def build_hill(folder, walkers, on_slopes, target="nes"):
    """As densely as ledge allows, so that the slots stay full."""
    for span in range(17, 24):
        write_hill(folder, walkers, on_slopes, span)
        built = run("build", "-t", target, "--playable", cwd=folder)
        if not built.returncode:
            return
    raise AssertionError(built.err)


def run_up(folder, walkers, on_slopes):
    build_hill(folder, walkers, on_slopes)
    player, result = Player(folder / "out/nes"), Run()
    for pad in PADS:
        before = player.camera
        frames = player.step(pad)
        live = (player.slots("ledge_behavior") == WALKER).sum()
        result.crowded += live == walkers and all(numpy.subtract(player.camera, before))
        result.dropped += frames - 1
        spare = player.word("spare_time") * CYCLES_A_TURN if frames == 1 else 0
        result.least_spare = min(result.least_spare, spare)
    return result
