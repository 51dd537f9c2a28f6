"""Tile types and their contours."""

from harness import FLIP_D, FLIP_H, FLIP_V, TARGETS, type_at
from maps import (
    RED,
    RISE,
    MapTest,
    boxes_of,
    filled,
    hill,
    layer,
    marked,
    objects,
    polygon,
    thing,
    tile,
    types_of,
)

ART = filled(RED)


class TileTest(MapTest):
    def row_of(self, tiles, key="name"):
        """The type that each of the tiles gets."""
        self.tileset(tiles)
        return types_of(self.built(layer([range(1, len(tiles) + 1)])), key)[0]


class Types(TileTest):
    def test_a_class_matches_in_any_case_and_by_synonym(self):
        names = {
            "SOLID": "solid",
            "OneWay": "platform",
            "hurt": "hazard",
            "Kill": "hazard",
            "Ladder": "ladder",
            "water": "water",
            "Collision": "solid",
            "": "sky",
        }
        self.assertEqual(self.row_of([tile(ART, name) for name in names]), list(names.values()))
        self.assertEqual(self.rules(), [])

    def test_a_true_property_or_a_shape_makes_a_tile_solid(self):
        tiles = [
            tile(ART, solid=True),
            tile(ART, collide=True),
            tile(ART, collides=True),
            tile(ART, shapes=[thing("", 0, 0, 16, 16)]),
            tile(ART, solid=False),
            tile(ART, solid="false"),
        ]
        self.assertEqual(self.row_of(tiles, "class"), ["solid"] * 4 + ["sky"] * 2)

    def test_an_unknown_class_is_a_type_of_its_own_that_acts_as_sky(self):
        self.assertEqual(self.row_of([tile(ART, "fog")]), ["fog"])
        self.assertEqual(type_at(self.dump(), 0, 0)["class"], "sky")
        self.assertEqual(self.rules(), ["unknown-tile-type"])

    def test_the_topmost_typed_tile_wins(self):
        dump = self.built(layer("###"), layer("H.."), layer("oo^"))
        self.assertEqual(types_of(dump), [["ladder", "solid", "hazard"]])

    def test_a_type_moves_with_its_tile_to_the_nearest_cell(self):
        dump = self.built(layer("#... ....", offsetx=7), layer("^... ....", offsetx=25, offsety=9))
        self.assertEqual(
            types_of(dump), [["solid", "sky", "sky", "sky"], ["sky", "sky", "hazard", "sky"]]
        )

    def test_a_project_picks_by_alias_id_and_property(self):
        self.project(
            tile_type_property="Kind",
            tile_types={
                "solid": {"aliases": ["brick"], "tiles": [1, "3-4"]},
                "hazard": {"where": {"flag0": True}},
                "water": {"tileset": "elsewhere", "tiles": [2]},
            },
        )
        tiles = [
            tile(ART, "Brick"),
            ART,
            ART,
            ART,
            ART,
            tile(ART, flag0=True),
            tile(ART, flag0=False),
            tile(ART, Kind="Ladder"),
        ]
        self.assertEqual(
            self.row_of(tiles),
            ["solid", "solid", "sky", "solid", "solid", "hazard", "sky", "ladder"],
        )

    def test_a_project_picks_by_layer(self):
        self.project(tile_types={"water": {"layer": "POND"}})
        dump = self.built(layer("o.."), layer(".o.", "pond"))
        self.assertEqual(types_of(dump), [["sky", "water", "sky"]])

    def test_a_type_carries_its_physics_and_handlers_on_every_target(self):
        speeds = {"max_speed": 1.5, "acceleration": -0.25, "friction": 0.5, "turn_speed": 0.125}
        handlers = dict(zip(("left", "right", "up", "down", "ground"), range(200, 205)))
        self.project(tile_types={"mud": {"like": "solid", "handlers": handlers, **speeds}})
        self.tileset([tile(ART, "mud")])
        for target in TARGETS:
            mud = type_at(self.built(layer([[1]]), target=target), 0, 0)
            self.assertEqual({key: mud[key] for key in speeds}, speeds)
            self.assertEqual((mud["class"], mud["handlers"]), ("solid", list(range(200, 205))))

    def test_a_taken_tile_leaves_its_replacement(self):
        self.project(tile_types={"box": {"class": "solid", "replacement": 1}})
        self.tileset([tile(marked(1), "box"), tile(marked(2), "ladder"), tile(marked(3), "coin")])
        for target in TARGETS:
            dump = self.built(layer([[1, 2, 3, 0]]), target=target)
            box, ladder, coin, sky = dump["cells"]
            self.assertEqual([dump["metatiles"][i]["taken"] for i in (box, coin)], [ladder, sky])

    def test_shapes_in_a_collision_layer_give_types_and_are_not_objects(self):
        self.project(layers={"walls": "collision"})
        shapes = objects(
            thing("", 0, 16, 32, 16),
            thing("ladder", 48.3, -0.2, 15.6, 32),
            polygon((32, 32), (48, 16), (48, 32), kind="slope"),
            thing("player", 8, 16, point=True),
            name="walls",
        )
        dump = self.built(layer(".... ...."), shapes)
        self.assertEqual(
            types_of(dump), [["sky", "sky", "sky", "ladder"], ["solid", "solid", "slope", "ladder"]]
        )
        self.assertEqual(type_at(dump, 2, 1)["floor"], RISE)
        self.assertEqual(boxes_of(dump), [("player", 8, 16, 0, 0)])

    def test_more_types_than_a_byte_counts_are_refused_on_the_nes(self):
        self.tileset([tile(ART, f"type{i}") for i in range(300)])
        self.level(layer([range(1, 151)]), name="a")
        self.level(layer([range(151, 301)]), name="b")
        self.assertMentions(self.build(target="nes", status=1).err, "[field-overflow]", "255")
        self.build(target="dos")
        self.assertEqual(type_at(self.dump("dos", "b"), 149, 0)["name"], "type299")


class Contours(TileTest):
    def test_heights_are_sampled_at_pixel_centres_and_a_half_rounds_up(self):
        floors = {
            ((0, 16), (16, 0), (16, 16)): RISE,
            ((16, 16), (16, 0), (0, 16)): RISE,
            ((0, 16), (16, 8), (16, 16)): [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8],
            ((0, 16), (8, 0), (16, 16)): [*range(1, 16, 2), *range(15, 0, -2)],
            ((-16, 32), (32, -16), (32, 32)): RISE,
        }
        tiles = [tile(hill(floor), "slope", [polygon(*points)]) for points, floor in floors.items()]
        self.assertEqual(self.row_of(tiles, "floor"), list(floors.values()))

    def test_several_shapes_make_one_contour(self):
        stairs = [4] * 8 + [12] * 8
        shapes = [thing("", 0, 12, 8, 4), thing("", 8, 4, 8, 12)]
        self.assertEqual(self.row_of([tile(hill(stairs), "slope", shapes)], "floor"), [stairs])

    def test_a_sloping_shape_needs_no_class(self):
        slope = tile(hill(RISE), shapes=[polygon((0, 16), (16, 0), (16, 16))])
        self.assertEqual(self.row_of([slope], "class"), ["slope"])
        self.assertEqual(type_at(self.dump(), 0, 0)["floor"], RISE)

    def test_heights_can_be_listed_or_taken_from_the_art(self):
        bump = [1, 2, 3, 4, 5, 5, 6, 6, 6, 6, 5, 5, 4, 3, 2, 1]
        self.project(
            tile_types={
                "listed": {"class": "slope", "floor": RISE},
                "drawn": {"class": "slope", "floor": "art"},
            }
        )
        self.tileset([tile(hill(RISE), "listed"), tile(hill(bump[1:] + [0]), "drawn")])
        dump = self.built(layer([[1, 1 | FLIP_H, 2, 2 | FLIP_H]]))
        self.assertEqual(
            types_of(dump, "floor")[0], [RISE, RISE[::-1], bump[1:] + [0], [0] + bump[:0:-1]]
        )

    def test_a_contour_flips_with_its_tile_and_upside_down_is_a_ceiling(self):
        flags = [0, FLIP_H, FLIP_D, FLIP_D | FLIP_H, FLIP_V, FLIP_H | FLIP_V]
        for target in TARGETS:
            dump = self.built(layer([[2 | flag for flag in flags]]), target=target)
            self.assertEqual(types_of(dump, "floor")[0][:4], [RISE, RISE[::-1]] * 2)
            self.assertEqual(types_of(dump, "ceiling")[0], [[0] * 16] * 4 + [RISE, RISE[::-1]])

    def test_step_tables_hold_the_change_in_screen_y(self):
        floor = [0, 3, 3, 16, 1, 2, 4, 8, 8, 7, 5, 5, 9, 9, 10, 12]
        self.project(tile_types={"slope": {"floor": floor}})
        self.tileset([tile(hill(floor), "slope")])
        for target in TARGETS:
            slope = type_at(self.built(layer([[1]]), target=target), 0, 0)
            self.assertEqual(slope["right"], [floor[x] - floor[x + 1] for x in range(15)] + [0])
            self.assertEqual(slope["left"], [0] + [floor[x] - floor[x - 1] for x in range(1, 16)])

    def test_small_tiles_make_one_contour_whichever_way_they_face(self):
        slope = tile(hill(range(1, 9)), "slope", [polygon((0, 8), (8, 0), (8, 8))])
        self.tileset([tile(filled(RED, 8), "solid"), slope])
        fall = 2 | FLIP_H
        dump = self.built(layer([[0, 2, fall, 0, 0, 0], [2, 1, 1, fall, 2, fall]]), size=8)
        self.assertEqual(types_of(dump, "floor")[0], [RISE, RISE[::-1], RISE[:8] + RISE[7::-1]])

    def test_one_long_polygon_is_cut_into_cells(self):
        self.project(layers={"objects": "collision"})
        dump = self.built(layer("... ..."), objects(polygon((0, 32), (32, 0), (48, 0), (48, 32))))
        self.assertEqual(
            types_of(dump, "class"), [["sky", "slope", "solid"], ["slope", "solid", "solid"]]
        )
        self.assertEqual([type_at(dump, x, 1 - x)["floor"] for x in (0, 1)], [RISE, RISE])
