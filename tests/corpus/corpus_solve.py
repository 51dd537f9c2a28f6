"""Solves real levels, which have nothing added but our project file, and plays what was found."""

import json
import sys
import tempfile

from games import read_games
from harness import must

SOLVED = {
    "CleverCatGames-nes-platformer-template": ["first", "second"],
    "NovaSquirrel-snes-platformer-example": ["demo"],
}


def wins(folder, level):
    played = must("check", folder, "--replay", "-", stdin=level["replay"].encode()).out
    return played.endswith(f"finished on frame {level['frames']}\n")


def solve(game):
    """Prints a row for each level, and returns the names of those that were finished."""
    with tempfile.TemporaryDirectory() as folder:
        must("build", *game.maps, "-p", game.project, "-t", "sdl", "-o", folder)
        levels = json.loads(must("solve", f"{folder}/sdl", "--format", "json").out)["levels"]
        for level in levels:
            print(f"{game.name:42}{level['name']:8}{level['verdict']:14}{level['states']:8,}")
        return [
            level["name"]
            for level in levels
            if level["verdict"] == "finishable" and wins(f"{folder}/sdl", level)
        ]


def main(corpus):
    print(f"{'ledge solve':42}{'level':8}{'verdict':14}{'states':>8}")
    finished = {game.name: solve(game) for game in read_games(corpus) if game.name in SOLVED}
    if finished != SOLVED:
        print(f"FAULT only these were finished: {finished}")
    return int(finished != SOLVED)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
