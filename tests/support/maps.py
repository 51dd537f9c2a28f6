"""Makes the small tilesets and maps that tests and benchmarks need."""

import json

import numpy
from harness import FLIP_H, FLIP_V, CommandTest, pixels
from PIL import Image

CLEAR = (0, 0, 0, 0)
RED, GREEN, BLUE = (200, 40, 40, 255), (40, 170, 40, 255), (40, 60, 220, 255)
WHITE, BLACK = (255, 255, 255, 255), (0, 0, 0, 255)
RISE = list(range(1, 17))


def filled(color, size=16):
    return numpy.full((size, size, 4), color, numpy.uint8)


def hill(heights, color=GREEN):
    """Art whose outline has these heights."""
    art = filled(CLEAR, len(heights))
    for x, height in enumerate(heights):
        art[len(heights) - height :, x] = color
    return art


def marked(number, size=16, colors=(BLUE, RED)):
    """Art that spells a number in its top-left quarter, and is changed by every flip."""
    art = filled(colors[0], size)
    art[0, :2] = colors[1]
    for bit in range(number.bit_length()):
        art[2 + bit // 6, bit % 6] = colors[number >> bit & 1]
    return art


def properties(**values):
    """A value may be a pair of Tiled's type and the value."""
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    pairs = {n: v if isinstance(v, tuple) else (kinds[type(v)], v) for n, v in values.items()}
    return [{"name": name, "type": kind, "value": value} for name, (kind, value) in pairs.items()]


def thing(kind, x=0, y=0, width=0, height=0, **keys):
    return {"type": kind, "x": x, "y": y, "width": width, "height": height, **keys}


def polygon(*points, kind=""):
    return thing(kind, polygon=[{"x": x, "y": y} for x, y in points])


def tile(art, kind="", shapes=(), **values):
    described = {"art": art, "type": kind, "properties": properties(**values)}
    if shapes:
        described["objectgroup"] = {"type": "objectgroup", "objects": list(shapes)}
    return described


TERRAIN = [
    tile(filled(GREEN), "solid"),
    tile(hill(RISE), "slope", [polygon((0, 16), (16, 0), (16, 16))]),
    tile(numpy.flipud(hill([4] * 16, RED)), "platform"),
    tile(hill([6, 2] * 8, RED), "hazard"),
    tile(hill([16, 0, 0, 0] * 4, BLUE), "ladder"),
    tile(marked(0)),
]
LEGEND = {".": 0, "#": 1, "/": 2, "L": 2 | FLIP_H, "V": 2 | FLIP_V, "=": 3, "^": 4, "H": 5, "o": 6}


def layer(rows, name="main", **keys):
    """`rows` are lists of gids, or words in the letters of LEGEND."""
    if isinstance(rows, str):
        rows = [[LEGEND[letter] for letter in row] for row in rows.split()]
    grid = numpy.array(rows, numpy.uint32)
    size = {"height": grid.shape[0], "width": grid.shape[1], "data": grid.ravel().tolist()}
    return {"type": "tilelayer", "name": name, "visible": True, "opacity": 1, **size, **keys}


def objects(*things, name="objects", **keys):
    numbered = [{"id": i + 1, "visible": True, **item} for i, item in enumerate(things)]
    return {
        "type": "objectgroup",
        "name": name,
        "visible": True,
        "opacity": 1,
        "objects": numbered,
        **keys,
    }


ROOM = layer(".... .... ####")


def room(*things):
    return [ROOM, objects(*things)]


def bat(x=0, **values):
    return thing("bat", x, 0, 8, 8, properties=properties(**values))


def write_tileset(folder, tiles, name="tiles"):
    """Writes NAME.tsj and NAME.png. Each of `tiles` is from tile(), or is bare art."""
    tiles = [item if isinstance(item, dict) else tile(item) for item in tiles]
    size, columns = len(tiles[0]["art"]), min(len(tiles), 16)
    sheet = numpy.zeros((-(-len(tiles) // columns) * size, columns * size, 4), numpy.uint8)
    for i, item in enumerate(tiles):
        top, left = i // columns * size, i % columns * size
        sheet[top : top + size, left : left + size] = item["art"]
    Image.fromarray(sheet).save(folder / f"{name}.png")
    described = [
        {"id": i, **{k: v for k, v in t.items() if k != "art"}} for i, t in enumerate(tiles)
    ]
    (folder / f"{name}.tsj").write_text(
        json.dumps(
            {
                "type": "tileset",
                "name": name,
                "tilewidth": size,
                "tileheight": size,
                "columns": columns,
                "image": f"{name}.png",
                "imagewidth": sheet.shape[1],
                "imageheight": sheet.shape[0],
                "tiles": described,
            }
        )
    )


def write_map(folder, *layers, name="level", size=16, tileset="tiles", **keys):
    """Writes NAME.tmj, as large as its first layer, and returns its path."""
    path = folder / f"{name}.tmj"
    path.write_text(
        json.dumps(
            {
                "type": "map",
                "orientation": "orthogonal",
                "tilewidth": size,
                "tileheight": size,
                "width": layers[0].get("width"),
                "height": layers[0].get("height"),
                "layers": layers,
                "tilesets": [{"firstgid": 1, "source": f"{tileset}.tsj"}],
                **keys,
            }
        )
    )
    return path


def landscape(width, height, seed=0):
    """Gids of TERRAIN that pack as a level does: ground that rises and falls, and a few ledges."""
    random = numpy.random.RandomState(seed)
    ground = numpy.repeat(random.randint(1, height // 2 + 2, width // 5 + 1), 5)[:width]
    grid = (numpy.arange(height)[:, None] >= height - ground).astype(numpy.uint32)
    for _ in range(width * height // 50):
        x, y = random.randint(width), random.randint(height)
        grid[y, x : x + 3] = random.randint(3, 7)
    return grid


class MapTest(CommandTest):
    """Starts with the tileset TERRAIN and a project that builds every map."""

    def setUp(self):
        super().setUp()
        self.tileset(TERRAIN)
        self.project()

    def tileset(self, tiles, name="tiles"):
        write_tileset(self.dir, tiles, name)

    def level(self, *layers, **keys):
        return write_map(self.dir, *layers, **keys)

    def build(self, *arguments, target="sdl", **options):
        return self.ledge("build", "--target", target, *arguments, **options)

    def built(self, *layers, target="sdl", **keys):
        """The dump of a level with these layers."""
        self.level(*layers, **keys)
        self.build(target=target)
        return self.dump(target)

    def manifest(self, target="sdl"):
        return json.loads((self.dir / "out" / target / "manifest.json").read_text())

    def part(self, target, name):
        """A part's entry in the manifest, with its bytes as `stream`."""
        manifest = self.manifest(target)
        part = next(part for part in manifest["parts"] if part["part"] == name)
        data = (self.dir / "out" / target / manifest["files"][part["file"]]["name"]).read_bytes()
        return {**part, "stream": data[part["offset"] : part["offset"] + part["size"]]}

    def report(self, target, *arguments):
        return json.loads(self.ledge("report", f"out/{target}", "--format", "json", *arguments).out)

    def picture(self, name):
        return pixels(self.dir / name)

    def assertSame(self, shown, expected):
        numpy.testing.assert_array_equal(shown, expected)

    def assertMentions(self, text, *words):
        for word in words:
            self.assertIn(word, text)


def types_of(dump, key="name"):
    """The level's rows of tile types."""
    names = [dump["tile_types"][dump["metatiles"][cell]["type"]][key] for cell in dump["cells"]]
    return [names[i : i + dump["width"]] for i in range(0, len(names), dump["width"])]


def boxes_of(dump):
    return [(o["type"], o["x"], o["y"], o["width"], o["height"]) for o in dump["objects"]]
