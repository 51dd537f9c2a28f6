"""Makes games for the NES player, in which a cell or an attribute out of place is sure to show."""

import numpy
from maps import MapTest, layer, marked, objects, thing, tile, write_map, write_tileset
from nes import Player

BACKDROP = "#000000"
INKS = (
    ((0, 88, 248, 255), (60, 188, 252, 255)),
    ((168, 16, 0, 255), (248, 120, 88, 255)),
    ((0, 120, 0, 255), (184, 248, 24, 255)),
    ((148, 0, 132, 255), (252, 252, 252, 255)),
)


def patterns(count, first=0):
    """Tiles that all differ, in all four palettes."""
    return [tile(marked(first + i // 4 + 1, colors=INKS[i % 4])) for i in range(count)]


def noise(width, height, tiles=24, seed=0):
    return numpy.random.RandomState(seed).randint(1, tiles + 1, (height, width))


def patches(width, height, tiles=24, seed=0):
    """Noise in runs, which every codec can pack, with lone cells that break the runs."""
    random = numpy.random.RandomState(seed)
    grid = noise(width // 5 + 1, height // 5 + 1, tiles, seed).repeat(5, 0).repeat(5, 1)
    grid = grid[:height, :width]
    return numpy.where(random.rand(height, width) < 0.1, noise(width, height, tiles, seed), grid)


def write_large_game(folder):
    """The size of M.C. Kids: 56 levels and 178 KB of cells."""
    sizes = ((256, 15), (128, 30), (48, 60), (176, 15), (32, 80), (100, 28), (140, 31))
    for world in range(8):
        write_tileset(folder, patterns(96, first=24 * world), name=f"world{world}")
        for i, size in enumerate(sizes):
            cells = patches(*size, tiles=96, seed=7 * world + i)
            step = numpy.array(size) * 16 // 24
            things = [
                thing("pickup" if n else "player", *(step * n).tolist(), 16, 16) for n in range(24)
            ]
            write_map(
                folder,
                layer(cells),
                objects(*things),
                name=f"level{world}{i}",
                tileset=f"world{world}",
            )
    assert 8 * sum(w * h for w, h in sizes) >= 178 * 1024


class RomTest(MapTest):
    def project(self, **keys):
        super().project(**{"backdrop": BACKDROP, **keys})

    def link(self, *arguments, status=0):
        return self.build("--playable", *arguments, target="nes", status=status)

    def boot(self, *arguments):
        self.link(*arguments)
        return Player(self.dir / "out/nes")
