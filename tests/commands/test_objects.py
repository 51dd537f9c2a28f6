"""The introduction table, object types, properties, starts and exits."""

import random

from harness import FLIP_H, TARGETS
from maps import MapTest, boxes_of, layer, marked, objects, properties, thing, tile

ROOM = layer([[0] * 20] * 10)


class Table(MapTest):
    def dumps(self, *things, **keys):
        self.level(ROOM, objects(*things), **keys)
        self.build(target="nes,dos,sdl")
        return [self.dump(target) for target in TARGETS]

    def test_the_type_is_the_class_then_the_name_then_the_tile_then_the_layer(self):
        dump = self.built(
            ROOM,
            objects(
                thing("bat", 0, 16, 16, 16, name="bob", gid=4),
                thing("", 16, 16, 16, 16, name="bob", gid=4),
                thing("", 32, 16, 16, 16, name="bob", gid=6),
                thing("", 48, 16, 16, 16, gid=6),
                thing("", 64),
                name="traps",
            ),
        )
        self.assertEqual(
            [item["type"] for item in dump["objects"]], ["bat", "hazard", "bob", "tiles_5", "traps"]
        )

    def test_a_project_names_types_by_property_alias_and_tile(self):
        self.project(
            object_type_property="name",
            object_types={"bat": {"aliases": "Flyer"}, "key": {"tiles": [5]}},
        )
        dump = self.built(
            ROOM,
            objects(
                thing("x", 0, properties=properties(name="frog")),
                thing("flyer", 8),
                thing("", 16, 16, 16, 16, gid=6),
            ),
        )
        self.assertEqual([item["type"] for item in dump["objects"]], ["frog", "bat", "key"])

    def test_a_position_keeps_its_pixel_and_a_flip_is_the_facing(self):
        for dump in self.dumps(
            thing("a", 33.4, 47.6, 16, 16, gid=6),
            thing("b", 259, 41, 32, 8, gid=6 | FLIP_H),
            thing("c", 300, 7, 3, 5),
        ):
            self.assertEqual(
                boxes_of(dump), [("a", 33, 32, 16, 16), ("b", 259, 33, 32, 8), ("c", 300, 7, 3, 5)]
            )
            self.assertEqual([o["facing"] for o in dump["objects"]], ["right", "left", "right"])

    def test_both_orders_ascend_past_255_objects_and_agree_on_every_target(self):
        chance = random.Random(5)
        for count in (255, 256, 257, 700):
            boxes = [
                (f"t{i % 7}", chance.randrange(0, 300, 9), chance.randrange(0, 150, 9), i % 5, 1)
                for i in range(count)
            ]
            dumps = self.dumps(*(thing(*box) for box in boxes))
            found, order = boxes_of(dumps[0]), dumps[0]["y_order"]
            self.assertCountEqual(found, boxes)
            self.assertCountEqual(order, range(count))
            self.assertEqual([box[1] for box in found], sorted(box[1] for box in boxes))
            self.assertEqual([found[i][2] for i in order], sorted(box[2] for box in boxes))
            for dump in dumps[1:]:
                self.assertEqual((boxes_of(dump), dump["y_order"]), (found, order))
            self.assertEqual(self.part("nes", "level.y_order")["size"], count * (1 + (count > 255)))

    def test_painted_tiles_are_objects_with_their_tiles_properties(self):
        self.project(layers={"sprites": "objects"})
        self.tileset([tile(marked(1), "bat", hp=2), marked(2)])
        dump = self.built(layer([[0, 2, 0], [1 | FLIP_H, 0, 0]], "sprites", offsetx=-0.4))
        self.assertEqual(boxes_of(dump), [("bat", 0, 16, 16, 16), ("tiles_1", 16, 0, 16, 16)])
        bat = dump["objects"][0]
        self.assertEqual((bat["facing"], bat["properties"]), ("left", {"hp": 2}))

    def test_properties_of_each_kind_come_back(self):
        plain = {
            "hp": 3,
            "debt": -2147483648,
            "score": 2147483647,
            "speed": -1.25,
            "boss": True,
            "calm": False,
            "says": 'ça "va"\n',
            "nothing": "",
        }
        typed = {"tint": ("color", "#80102030"), "song": ("file", "a.ogg"), "mate": ("object", 2)}
        for dump in self.dumps(
            thing("a", 50, properties=properties(**plain, **typed)),
            thing("b", 10),
            properties=properties(music="cave", time=300),
        ):
            mate = [item["type"] for item in dump["objects"]].index("b")
            self.assertEqual(
                dump["objects"][1]["properties"],
                {**plain, "tint": "#80102030", "song": "a.ogg", "mate": mate},
            )
            self.assertEqual(dump["properties"], {"music": "cave", "time": 300})

    def test_a_path_keeps_its_points(self):
        line = [{"x": 0, "y": 0}, {"x": 30, "y": -10}, {"x": -5, "y": 4}]
        for dump in self.dumps(thing("path", 20, 40, polyline=line)):
            (path,) = dump["objects"]
            self.assertEqual(
                [(path["x"] + x, path["y"] + y) for x, y in path["points"]],
                [(20, 40), (50, 30), (15, 44)],
            )

    def test_an_object_off_the_map_keeps_its_place(self):
        for dump in self.dumps(thing("a", -40, -30, 8, 8), thing("b", 900, 500, 8, 8)):
            self.assertEqual(boxes_of(dump), [("a", -40, -30, 8, 8), ("b", 900, 500, 8, 8)])

    def test_a_value_too_wide_for_its_field_is_an_error_at_its_object(self):
        self.level(layer([[0] * 2600]), objects(thing("a", 8, 8), thing("b", 40000, 8)))
        for target in ("nes", "dos"):
            finding = self.finding("field-overflow", "--target", target)
            self.assertEqual((finding["severity"], finding["object"]), ("error", 2))
            self.assertMentions(finding["message"], "40000", "32767")
        self.build()
        self.level(ROOM, objects(thing("a", properties=properties(gold=1 << 40))))
        self.assertMentions(self.build(status=1).err, "object 1", "gold", str(1 << 40))

    def test_a_type_has_the_flags_and_points_that_the_project_gives(self):
        row = {"flags": ["early", "once"], "priority": 9, "collides": ["player", "shot"]}
        points = dict(zip(("left", "right", "top", "high", "low", "feet"), range(1, 7)))
        self.project(object_types={"bat": {**row, "group": "enemy", "points": points}})
        for dump in self.dumps(thing("bat")):
            (bat,) = dump["object_types"]
            self.assertEqual({key: bat[key] for key in row}, row)
            self.assertEqual((bat["group"], bat["points"]), (["enemy"], [1, 2, 3, 4, 5, 6]))


class StartAndExit(MapTest):
    def cells(self, level="level"):
        """The cells of the start and the exit. A point marks the feet."""
        dump = self.dump(level=level)
        ends = [dump["objects"][dump[end]] for end in ("start", "exit")]
        return [(end["x"] // 16, (end["y"] + end["height"] - 1) // 16) for end in ends]

    def test_each_has_two_names(self):
        for start, end in (("player", "exit"), ("Start", "GOAL")):
            self.built(ROOM, objects(thing(end, 8, 32), thing("bat", 20), thing(start, 40, 16)))
            self.assertEqual(self.cells(), [(2, 0), (0, 1)])

    def test_a_level_may_have_neither(self):
        dump = self.built(ROOM)
        self.assertEqual((dump["start"], dump["exit"]), (-1, -1))

    def test_a_project_names_them_by_cell_or_tile_type(self):
        self.project(start=[1, 0], exit="ladder", level_settings={"b": {"start": "hazard"}})
        self.level(layer("...H ^..H"), name="b")
        self.built(layer("...H ^..H"))
        self.assertEqual(self.cells(), [(1, 0), (3, 1)])
        self.assertEqual(self.cells("b"), [(0, 1), (3, 1)])

    def test_an_object_wins_over_the_project(self):
        self.project(start=[1, 0], exit=[2, 0])
        self.built(ROOM, objects(thing("player", 72, 32)))
        self.assertEqual(self.cells(), [(4, 1), (2, 0)])

    def test_a_cell_outside_the_level_is_refused(self):
        self.project(start=[20, 0])
        self.level(ROOM)
        self.assertMentions(self.build(status=1).err, "ledge.json", "20,0", "20x10")

    def test_a_cell_of_an_infinite_map_is_counted_as_tiled_shows_it(self):
        self.project(start=[-3, -2], exit=[-1, -2])
        chunk = {"x": -4, "y": -2, "width": 4, "height": 2, "data": [6] * 4 + [1] * 4}
        endless = {key: value for key, value in layer("#").items() if key != "data"}
        self.built({**endless, "chunks": [chunk]}, infinite=True)
        self.assertEqual(self.cells(), [(1, 0), (3, 0)])
