"""Plays the real NES games' levels in DOSBox, and holds them to their renders and to the host."""

import itertools
import json
import random
import sys
import tempfile
from pathlib import Path

from corpus_nes import GAMES, PLAYED_FRAMES
from dos import play_all, tour
from dos_view import View, bare_shots
from games import read_games
from harness import must
from replays import host_trace, random_pads, replay_text


def has_start(view):
    return any(thing["type"] == "player" for thing in view.dump["objects"])


def pads_for(level, view):
    if has_start(view):
        return itertools.islice(random_pads(random.Random(level)), PLAYED_FRAMES)
    return tour(view.dump["width"] * 16, view.dump["height"] * 16)


def try_game(game, folder):
    must("build", *game.maps, "-p", game.project, "-t", "dos", "--playable", "-o", folder)
    build = Path(folder) / "dos"
    solved = json.loads(must("solve", build, "--format", "json", "-o", folder).out)["levels"]
    rows = []
    for level in solved:
        name, view = level["name"], View(build, level["name"])
        replays = [replay_text(name, pads_for(name, view))]
        replays += [path.read_text() for path in Path(folder).glob(f"{name}.replay")]
        results = play_all(build, [(replay, bare_shots(7)) for replay in replays])
        wrong = sum(len(view.wrong(result)) for result in results)
        wrong += sum(a.trace != host_trace(build, b) for a, b in zip(results, replays))
        finished = results[-1].ending[0] == "finished"
        wrong += has_start(view) and not finished
        rows.append((1, finished, sum(len(result.shots) for result in results), wrong))
    return list(map(sum, zip(*rows)))


def main(corpus):
    print(f"{'GAME.EXE':42}{'levels':>8}{'won':>8}{'shots':>8}{'wrong':>8}")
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
