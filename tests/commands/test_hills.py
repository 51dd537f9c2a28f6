"""The tile types round hills, held to a model of the walker in "Programming M.C. Kids"; and small
tiles that share a cell with ground."""

import json

from harness import type_at
from maps import GREEN, RED, TERRAIN, MapTest, filled, layer, objects, thing, tile, types_of

# A summit, a landing between two hills, a peak, and valleys with a floor and without.
HILLS = layer(
    """
    ......................
    ..../##L..............
    .../####L.............
    ../#######L./L./##L/L.
    ######################
    """
)
FOOT = 5  # from the hot spot to points 1 and 2
COLLECT = 7  # the handler


class Walker:
    """Knows the cell that holds its hot spot, that cell's step tables, and nothing absolute."""

    def __init__(self, dump, x, y):
        self.dump, self.x, self.y = dump, x, y

    def type_at(self, x, y):
        cell = self.dump["cells"][y // 16 * self.dump["width"] + x // 16]
        return self.dump["tile_types"][self.dump["metatiles"][cell]["type"]]

    def step(self, way):
        here = self.type_at(self.x, self.y)
        column = self.x % 16
        leaves = (self.x + way) // 16 != self.x // 16
        self.y += here["right" if way > 0 else "left"][column]
        self.x += way
        if leaves and here["class"] == "slope":
            self.y += -1 if here["floor"][column] > 8 else 1
        if {here["name"], self.type_at(self.x, self.y)["name"]} & {"begin_hill", "between_hills"}:
            self.y -= self.type_at(self.x, self.y - 1)["class"] == "slope"
        if self.type_at(self.x, self.y)["name"] == "end_hill":
            self.y += 1
        return here

    def walk(self, way, steps):
        """Where the hot spot is after each step."""
        hanging = 0
        for _ in range(steps):
            if hanging:
                # Point 1 is still on the ledge, so the ledge's level goes on.
                self.x, hanging = self.x + way, hanging - 1
                if not hanging:
                    self.y += 16 - self.type_at(self.x, self.y)["floor"][self.x % 16]
            else:
                left = self.step(way)
                by_hot_spot = left["name"] in ("adjacent_to_hill", "between_hills")
                onto_hill = self.type_at(self.x, self.y)["class"] == "slope"
                if left["class"] == "solid" and onto_hill and self.y % 16 == 0 and not by_hot_spot:
                    hanging = FOOT
            yield self.x, self.y


def ground(dump, x):
    probe = Walker(dump, x, 0)
    row = next(y for y in range(0, 999, 16) if probe.type_at(x, y)["class"] != "sky")
    return row + 16 - probe.type_at(x, row)["floor"][x % 16]


def first_fault(dump, start, way, steps):
    walker = Walker(dump, start, ground(dump, start))
    for x, y in walker.walk(way, steps):
        if y > ground(dump, x):
            return "into the hill"
        if y < ground(dump, x):
            return "in the sky" if walker.type_at(x, y)["class"] == "sky" else "over the hill"
    return None


class HillTest(MapTest):
    def test_the_walker_has_the_three_faults_without_the_types(self):
        dump = self.built(HILLS)
        walks = [(24, 1), (72, 1), (88, -1), (230, 1), (120, -1), (104, 1)]
        faults = ["into the hill", "in the sky", "over the hill"] * 2
        self.assertEqual([first_fault(dump, x, way, 20) for x, way in walks], faults)

    def test_it_has_none_with_them(self):
        self.project(hills=True)
        dump = self.built(HILLS)
        self.assertIsNone(first_fault(dump, 0, 1, 22 * 16 - 1))
        self.assertIsNone(first_fault(dump, 22 * 16 - 1, -1, 22 * 16 - 1))
        self.ledge("check", "out/sdl", "--source")

    def test_just_the_cells_round_hills_are_marked_and_act_as_before(self):
        self.tileset([*TERRAIN, tile(filled(RED), "ice"), tile(filled(GREEN), "coin")])
        self.project(hills=True, tile_types={"begin_hill": {"number": 9}})
        rows = [[0, 0, 8, 2, 0], [0, 2, 1, 1, 1], [1, 1, 1, 1, 7]]
        dump = self.built(layer(rows))
        self.assertEqual(
            types_of(dump),
            [
                ["sky", "sky", "coin_end_hill", "slope", "sky"],
                ["sky", "slope", "between_hills", "solid", "solid"],
                ["begin_hill", "solid", "solid", "solid", "slippery"],
            ],
        )
        coin = dump["metatiles"][dump["cells"][2]]
        self.assertEqual(
            dump["tile_types"][dump["metatiles"][coin["taken"]]["type"]]["name"], "end_hill"
        )
        self.assertEqual(dump["tile_types"][9]["class"], "solid")


class QuarterTest(MapTest):
    GIDS = {".": 0, "#": 1, "^": 2, "o": 3, "G": 4, "H": 5}

    def setUp(self):
        super().setUp()
        kinds = "solid", "hazard", "coin", "goal", "ladder"
        self.tileset([tile(filled((40 * i, 90, 90, 255), 8), kind) for i, kind in enumerate(kinds)])

    def draw(self, rows, x, y):
        grid = [[self.GIDS[letter] for letter in row] for row in rows.split()]
        self.level(layer(grid), objects(thing("player", x, y)), size=8)

    def play(self, rows, x, y, runs="60 none"):
        self.draw(rows, x, y)
        self.assertNotIn("idle-quarter", self.build().err)
        replay = f"ledge-replay 1\nlevel level\n{runs}\n".encode()
        return self.ledge("check", "out/sdl", "--replay", "-", stdin=replay).out

    def test_what_lies_on_half_a_block_acts_from_above(self):
        for letter, result in ("^", "died"), ("G", "finished"):
            self.assertIn(result, self.play(f".. .. .. .. {letter * 2} ##", 8, 20))
        self.assertIn("still playing", self.play(".. .. .. .. oo ##", 8, 20))
        block = type_at(self.dump(), 0, 2)
        self.assertEqual((block["class"], block["handlers"][3]), ("solid", COLLECT))

    def test_spikes_under_half_a_block_hurt_only_from_below(self):
        rows = ".. .. .. .. ## ^^ .. .. .. .. ## ##"
        self.assertNotIn("died", self.play(rows, 8, 20))
        self.assertNotIn("died", self.play(rows, 8, 80))
        self.assertIn("died", self.play(rows, 8, 80, "5 none\n40 jump"))

    def test_spikes_on_a_wall_hurt_from_their_side(self):
        rows = "..^#.. ..^#.. ..^#.. ..^#.. ###### ######"
        self.assertIn("died", self.play(rows, 6, 32, "60 right"))
        self.assertNotIn("died", self.play(rows, 42, 32, "60 left"))

    def test_a_quarter_that_cannot_act_is_located(self):
        for rows in ("..#^ ..##", "..^o ....", "..Ho ..H."):
            self.draw(rows, 8, 8)
            self.assertIn('"x": 2', json.dumps(self.finding("idle-quarter")))
