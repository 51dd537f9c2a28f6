"""Streams real levels through the 6502 reader in sim65."""

import json
import sys
import tempfile
from pathlib import Path

import numpy
from games import read_games
from harness import must
from strips import LineReader

MOST_CYCLES = 3000


def build(game, path, folder, **keys):
    (folder / "ledge.json").write_text(json.dumps({**game.settings, **keys}))
    must("build", path, "-p", folder / "ledge.json", "-t", "nes", "-o", folder)
    report = json.loads(must("report", folder / "nes", "--format", "json").out)
    return report["levels"][0], json.loads(must("dump", folder / "nes").out)


def stream(game, path, folder):
    """The level's bytes streamed and in rle, the stated cycles, and the most that sim65 counted."""
    whole, _ = build(game, path, folder, only=["cells"])
    level, dump = build(game, path, folder, only=["cells"], packing={"stream": True})
    columns = numpy.array(dump["cells"]).reshape(dump["height"], -1).T.tolist()
    reader = LineReader(
        folder, folder / "nes", next(folder.glob("nes/*.cells.bin")).name, dump["height"]
    )
    order = [*range(len(columns)), *reversed(range(len(columns)))]
    if reader.fetch(order) != [columns[x] for x in order]:
        raise AssertionError(f"{path}: a column came back wrong")
    counted = max(map(reader.cycles, range(len(columns))))
    if not counted <= level["line_cycles"] <= MOST_CYCLES:
        raise AssertionError(f"{path}: {counted} cycles counted, {level['line_cycles']} stated")
    return level["packed"], whole["packed"], level["line_cycles"], counted


def main(corpus):
    names = ("streamed", "rle", "stated", "counted")
    print(
        f"{'streaming, each game at its longest level':56}"
        + "".join(f"{name:>9}" for name in names)
    )
    for game in read_games(corpus):
        maps = game.maps if game.name.startswith("famidash") else sorted(game.nes_legal)
        if maps:
            path = max(maps, key=game.widths.get)
            with tempfile.TemporaryDirectory() as folder:
                figures = stream(game, path, Path(folder))
            print(f"{game.name[:30] + ' ' + path.stem:56}" + "".join(f"{n:9,}" for n in figures))


if __name__ == "__main__":
    main(sys.argv[1])
