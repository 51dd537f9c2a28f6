"""Runs `ledge check` on every real map, with and without our project file for its game."""

import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from games import read_games
from harness import must, run

ROW = re.compile(r" \d+x\d+ +([\d,]+) +([\d,]+) +\(\d+,\d+\) +[\d,]+ +(\S+) +(\S+) +\S+$", re.M)
SUMS = ("checks", "not held", "crowded", "frames", "floors")


def check(folder):
    start = time.perf_counter()
    result = run("check", folder)
    seconds = time.perf_counter() - start
    row = ROW.search(result.out)
    if result.returncode or not row:
        return Counter(), seconds, result.err or result.out
    held = row[3] != "-"
    frames, floors = (int(text.replace(",", "")) if held else 0 for text in row.groups()[2:])
    figures = (1, not held, "[too-many-objects]" in result.err, frames, floors)
    return Counter(dict(zip(SUMS, map(int, figures)))), seconds, None


def try_map(game, path):
    """For each build of the map: its figures, the time taken, and what went wrong or None."""
    targets = ("sdl", "nes") if path in game.nes_legal else ("sdl",)
    with tempfile.TemporaryDirectory() as folder:
        must("build", path, "-o", f"{folder}/bare")
        must("build", path, "-p", game.project, "-t", ",".join(targets), "-o", folder)
        return [check(f"{folder}/{name}") for name in ("bare/sdl", *targets)]


def main(corpus):
    print(f"{'ledge check':42}{'maps':>5}" + "".join(f"{name:>10}" for name in (*SUMS, "most ms")))
    faults = 0
    with ProcessPoolExecutor() as pool:
        for game in read_games(corpus):
            sums, slowest = Counter(), 0
            for path, builds in zip(
                game.maps, pool.map(try_map, [game] * len(game.maps), game.maps)
            ):
                for figures, seconds, fault in builds:
                    sums, slowest = sums + figures, max(slowest, seconds)
                    if fault:
                        print(f"FAULT {path}: {fault}")
                        faults += 1
            cells = [sums[name] for name in SUMS] + [round(slowest * 1000)]
            print(
                f"{game.name:42}{len(game.maps):5}" + "".join(f"{n:10,}" for n in cells), flush=True
            )
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
