"""Links the real NES games into ROMs, and holds each level's picture in Nestopia to its render."""

import itertools
import random
import sys
import tempfile
from pathlib import Path

from games import read_games
from harness import must
from nes import Player
from nes_state import first_difference
from nes_view import View
from replays import random_pads, read_replay

PLAYED = "CleverCat"
GAMES = ("nesdoug", "mhughson", PLAYED)
PLAYED_FRAMES = 600


def play(view, pads):
    """Returns the frames that were played and the wrong ones, of which a wrong state is one."""
    player, rams, wrong = view.player, [], 0
    for pad in pads:
        if player.outcome != "playing":
            break
        wrong += view.step(pad) > 0
        rams.append(bytes(player.ram))
    return len(rams), wrong + (first_difference(player, view.dump, pads, rams) is not None)


def view_of(build, level):
    player = Player(build)
    player.go_to(level)
    return View(player)


def try_level(build, level):
    """Returns whether it was finished, its frames and the wrong ones. A level with a start gets
    seeded play and then the solver's; any other, a tour."""
    view = view_of(build, level)
    if not view.player["ledge_live"]:
        return False, *view.tour()
    seeded = play(view, list(itertools.islice(random_pads(random.Random(level)), PLAYED_FRAMES)))
    must("solve", build, "--level", level, "-o", build.parent / "found")
    view = view_of(build, level)
    solved = play(view, read_replay(build.parent / f"found/{level}.replay")[1])
    return view.player.outcome == "finished", *map(sum, zip(seeded, solved))


def try_game(game, folder):
    must("build", *game.maps, "-p", game.project, "-t", "nes", "--playable", "-o", folder)
    build = Path(folder, "nes")
    rows = [try_level(build, level) for level in Player(build).manifest["levels"]]
    return [len(rows), *map(sum, zip(*rows))]


def main(corpus):
    print(f"{'game.nes':42}{'levels':>8}{'won':>8}{'frames':>8}{'wrong':>8}")
    games = [game for game in read_games(corpus) if game.name.startswith(GAMES)]
    faults = len(GAMES) - len(games)
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            levels, won, _, wrong = row = try_game(game, folder)
        print(f"{game.name:42}" + "".join(f"{number:8,}" for number in row), flush=True)
        faults += wrong + (game.name.startswith(PLAYED) and won != levels)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
