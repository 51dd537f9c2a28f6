"""Builds that hold only some of the data."""

import itertools
import json
import random

import jsonschema
import numpy
from harness import ROOT, TARGETS, rewrite_part
from maps import RISE, MapTest, bat, filled, layer, objects, room

WORDS = json.loads((ROOT / "schemas/project.schema.json").read_text())["$defs"]["only"]["items"][
    "enum"
]
DUMP_SCHEMA = json.loads((ROOT / "schemas/dump.schema.json").read_text())


class OnlyTest(MapTest):
    def parts(self, target):
        return [part["part"] for part in self.manifest(target)["parts"] if part["size"]]

    def test_just_the_objects(self):
        self.project(only=["objects"])
        self.level(*room(bat(24, hp=2)))
        for target in TARGETS:
            self.build(target=target)
            self.assertEqual(self.parts(target), ["level.objects"])
            dump = self.dump(target)
            self.assertEqual([(item["type"], item["x"]) for item in dump["objects"]], [("bat", 24)])
            self.assertEqual((dump["width"], dump["cells"]), (4, []))
            self.assertIn("cells", dump["left_out"])
        self.assertEqual(
            [path.name for path in (self.dir / "out/nes").glob("*.bin")], ["level.objects.bin"]
        )
        self.assertEqual(list(self.part("nes", "level.objects")["stream"]), [24, 0, 0, 0, 0])

    def test_just_the_contours(self):
        self.project(only=["contours"])
        dump = self.built(layer("./ ##"), target="nes")
        self.assertEqual(self.parts("nes"), ["contours"])
        self.assertEqual(dump["contours"][2]["floor"], RISE)
        self.level(layer(".L ##"))
        self.assertIn(
            "contour 2 is missing", self.ledge("check", "out/nes", "--source", status=1).err
        )

    def test_cells_need_no_art_that_the_target_could_show(self):
        noise = numpy.random.RandomState(0).randint(0, 256, (3, 24, 24, 4)).astype(numpy.uint8)
        self.tileset([*noise, filled((9, 9, 9, 128), 24)])
        self.project(only=["cells"], codec="raw")
        self.level(layer([[1, 2], [4, 1]]), size=24)
        self.assertEqual(self.build(target="nes").err, "")
        self.assertEqual(self.parts("nes"), ["level.cells"])
        picture = self.render("nes")
        self.assertEqual(len({picture[y, x].tobytes() for y in (0, 24) for x in (0, 24)}), 3)
        rewrite_part(self.dir / "out/nes", "level.cells", lambda cells: [0, 1, 2, 2])
        self.assertIn("another number", self.ledge("check", "out/nes", "--source", status=1).err)

    def test_check_runs_what_it_can_and_names_the_rest(self):
        self.level(layer("..... ./#L. #####"), objects(bat()))
        for only, ran, missing in [
            (
                ["cells", "metatiles", "tile_types", "contours"],
                "floor walks",
                "no camera paths: the build leaves out objects",
            ),
            (["objects", "y_order"], "camera paths", "no floor walks: the build leaves out cells"),
        ]:
            self.project(only=only)
            self.build(target="nes")
            out = self.ledge("check", "out/nes").out
            self.assertIn(missing, out)
            self.assertNotIn(f"no {ran}", out)

    def test_every_command_takes_any_choice_of_the_samples_data(self):
        self.copy_sample()
        chance = random.Random(1)
        choices = [[word] for word in WORDS] + [
            [other for other in WORDS if other != word] for word in WORDS
        ]
        choices += [chance.sample(WORDS, chance.randint(2, 8)) for _ in range(12)]
        for only, target in zip(choices, itertools.cycle(TARGETS)):
            with self.subTest(only=only, target=target):
                only = only + ["art"] * ("shapes" in only)
                self.project(
                    levels=["river.tmx"], only=only, engine={}, codec=chance.choice(["rle", "auto"])
                )
                self.build(target=target)
                self.ledge("check", f"out/{target}", "--source")
                self.ledge("report", f"out/{target}", "--codecs")
                self.ledge(
                    "render",
                    f"out/{target}",
                    "--overlay",
                    "types,contours,objects",
                    "-o",
                    "all.png",
                )
                jsonschema.validate(self.dump(target, "river"), DUMP_SCHEMA)

    def test_a_field_that_leads_nowhere_is_explained(self):
        self.project(only=["objects"], layouts={"objects": {"fields": ["x", "variant"]}})
        self.level(*room(bat()))
        self.assertIn('"variant" leads to "properties"', self.build(status=1).err)
