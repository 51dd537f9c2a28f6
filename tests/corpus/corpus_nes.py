"""Links the real NES games into ROMs, and holds each level's picture in Nestopia to its render."""

import random
import sys
import tempfile

from games import read_games
from harness import must
from nes import Player
from nes_state import first_difference
from nes_view import View
from replays import random_pads

GAMES = ("nesdoug", "mhughson", "CleverCat")
PLAYED_FRAMES = 600


def play(view):
    """Seeded play. Returns its frames and the wrong ones, of which a wrong state is one."""
    player, pads, rams, wrong = view.player, [], [], 0
    for pad in random_pads(random.Random(player.level)):
        if len(pads) == PLAYED_FRAMES or player.outcome != "playing":
            break
        wrong += view.step(pad) > 0
        pads.append(pad)
        rams.append(bytes(player.ram))
    return len(pads), wrong + (first_difference(player, view.dump, pads, rams) is not None)


def try_game(game, folder):
    must("build", *game.maps, "-p", game.project, "-t", "nes", "--playable", "-o", folder)
    player, rows = Player(f"{folder}/nes"), []
    for level in player.manifest["levels"]:
        player.go_to(level)
        view = View(player)
        has_start = bool(player["ledge_live"])
        rows.append((has_start, *(play(view) if has_start else view.tour())))
    return [len(rows), *map(sum, zip(*rows))]


def main(corpus):
    print(f"{'game.nes':42}{'levels':>8}{'played':>8}{'frames':>8}{'wrong':>8}")
    games = [game for game in read_games(corpus) if game.name.startswith(GAMES)]
    faults = len(GAMES) - len(games)
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            row = try_game(game, folder)
        print(f"{game.name:42}" + "".join(f"{number:8,}" for number in row), flush=True)
        faults += row[-1]
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
