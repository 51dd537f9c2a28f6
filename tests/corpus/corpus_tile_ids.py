"""Cells numbered as in the tileset, against the layers' own data; and real art under a lock."""

import base64
import json
import sys
import tempfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy
from games import read_games
from harness import must, tree

NES_GAMES = "nesdoug", "mhughson", "famidash", "CleverCat"


def gids_of(data):
    if data.get("encoding") == "csv":
        return data.text.split(",")
    packed = base64.b64decode(data.text)
    return numpy.frombuffer(zlib.decompress(packed) if data.get("compression") else packed, "<u4")


def read_layers(path):
    """The first gid of each tileset, and each tile layer's name and gids."""
    if path.suffix == ".json":
        root = json.loads(path.read_text())
        layers = [(item["name"], item["data"]) for item in root["layers"] if "data" in item]
        return [item["firstgid"] for item in root["tilesets"]], layers
    root = ElementTree.parse(path).getroot()
    layers = [(item.get("name", ""), gids_of(item.find("data"))) for item in root.iter("layer")]
    return [int(item.get("firstgid")) for item in root.iter("tileset")], layers


def tile_ids(path, roles):
    firsts, layers = read_layers(path)
    top = 0
    for name, data in layers:
        gids = numpy.array([int(gid) & 0x0FFFFFFF for gid in data])
        top = top if name in roles else numpy.where(gids, gids, top)
    return (top - numpy.array([0, *firsts])[numpy.searchsorted(firsts, top, "right")]).tolist()


def build(game, folder, maps, **keys):
    (folder / "ledge.json").write_text(json.dumps({**game.settings, "codec": "raw", **keys}))
    must("build", "-p", folder / "ledge.json", *maps, "--target", "nes", "-o", folder / "out")


def cells_of(folder, path):
    return json.loads(must("dump", folder / "out/nes", "--level", path.stem).out)["cells"]


def compare(game, folder, maps, **keys):
    build(game, folder, maps, cell_numbers="tileset", **keys)
    for path in maps:
        if cells_of(folder, path) != tile_ids(path, game.settings.get("layers", {})):
            sys.exit(f"{path}: the cells are not its tile ids")
    return len(maps)


def check_lock(game, folder, maps):
    """Half of the levels keep their cells when the other half join them."""
    early = maps[len(maps) // 2 :]
    build(game, folder, early, lock=True)
    before = [cells_of(folder, path) for path in early]
    build(game, folder, maps, lock=True)
    whole = tree(folder)
    build(game, folder, maps, lock=True)
    if [cells_of(folder, path) for path in early] != before or tree(folder) != whole:
        sys.exit(f"{game.name}: the lock let something move")
    return len(early)


def main(corpus):
    print(
        f"\n{'levels that keep their numbers':40}{'cells only':>12}{'with art':>12}{'locked':>12}"
    )
    for game in read_games(corpus):
        if game.name.startswith(NES_GAMES):
            with tempfile.TemporaryDirectory() as name:
                folder, legal = Path(name), sorted(game.nes_legal)
                bare = compare(game, folder, game.maps, only=["cells"])
                drawn = compare(game, folder, legal)
                print(f"{game.name:40}{bare:>12}{drawn:>12}{check_lock(game, folder, legal):>12}")


if __name__ == "__main__":
    main(sys.argv[1])
