"""What letting lz2d choose the metatile numbers gains, game by game, in real builds."""

import json
import sys
import tempfile
from pathlib import Path

from games import read_games
from harness import must


def level_bytes(game, target, maps, renumber, folder):
    project = folder / "ledge.json"
    project.write_text(
        json.dumps({**game.settings, "codec": "lz2d", "packing": {"renumber": renumber}})
    )
    must("build", "-p", project, *maps, "--target", target, "-o", folder)
    kinds = json.loads(must("report", folder / target, "--format", "json").out)["kinds"]
    return next(row["packed"] for row in kinds if row["kind"] == "levels")


def print_row(name, target, levels, before, after):
    print(f"{name:40}{target:>7}{levels:>7}{before:>12,}{after:>12,}{1 - after / before:>8.1%}")


def main(corpus):
    print(
        f"\n{'lz2d level bytes':40}{'target':>7}{'levels':>7}"
        f"{'first seen':>12}{'renumbered':>12}{'gain':>8}"
    )
    rows = []
    for game in read_games(corpus):
        # The numbering is for byte indices, so a game is built for the NES as far as it can be.
        maps = [path for path in game.maps if path in game.nes_legal]
        target, maps = ("nes", maps) if maps else ("sdl", game.maps)
        with tempfile.TemporaryDirectory() as folder:
            sizes = [
                level_bytes(game, target, maps, renumber, Path(folder))
                for renumber in (False, True)
            ]
        rows.append((len(maps), *sizes))
        print_row(game.name, target, *rows[-1])
    print_row("all", "", *map(sum, zip(*rows)))
    return int(any(after > before for _, before, after in rows))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
