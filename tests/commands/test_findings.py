"""Severities, silences, and the formats that findings are shown in."""

import json

import numpy
from maps import ROOM, bat, room, MapTest, layer, objects, properties, thing


class Showing(MapTest):
    def setUp(self):
        super().setUp()
        self.level(*room(bat(100)))

    def severities(self, *arguments):
        return [finding["severity"] for finding in self.findings(*arguments)]

    def test_the_flag_wins_over_the_project_and_that_over_the_default(self):
        self.assertEqual(self.severities(), ["warning"])
        self.project(lint={"object-off-map": "error"})
        self.assertEqual(self.severities(), ["error"])
        self.build(status=1)
        self.assertEqual(self.severities("--rule", "object-off-map=note"), ["note"])
        self.assertEqual(self.severities("--rule", "object-off-map=off"), [])

    def test_werror_stops_a_build_on_warnings_but_not_on_notes(self):
        self.build("--werror", status=1)
        self.assertFalse((self.dir / "out/sdl").exists())
        self.build("--werror", "--rule", "object-off-map=note")

    def test_a_property_silences_one_object_layer_or_map(self):
        quiet = {"ledge_ignore": "no-exit, object-off-map"}
        self.level(*room(bat(100, **quiet), bat(200)))
        self.assertEqual([finding["object"] for finding in self.findings()], [2])
        self.build()
        self.assertEqual(self.dump()["objects"][0]["properties"], {})
        self.level(ROOM, objects(bat(100), properties=properties(**quiet)))
        self.assertEqual(self.findings(), [])
        self.level(*room(bat(100)), properties=properties(**quiet))
        self.level(*room(bat(100)), name="loud")
        self.assertEqual([finding["file"] for finding in self.findings()], ["loud.tmj"])

    def test_a_finding_is_given_once_for_all_targets(self):
        self.level(layer("#", opacity=0.5), objects(bat(100)))
        self.assertEqual(len(self.findings("--target", "nes,dos,sdl")), 2)

    def test_repeats_are_folded_and_counted(self):
        self.project(lint={"too-many-objects": "off"})
        self.level(*room(*(bat(100 + i) for i in range(3000))))
        text = self.ledge("lint").err
        self.assertLess(text.count("\n"), 20)
        self.assertRegex(text, "3,?000 warnings")
        self.assertEqual(sum(1 + finding.get("repeats", 0) for finding in self.findings()), 3000)

    def test_each_format_gives_the_file_line_and_rule(self):
        path = self.dir / "level.tmj"
        path.write_text(json.dumps(json.loads(path.read_text()), indent=1))
        lines = path.read_text().splitlines()
        line = next(number for number, text in enumerate(lines, 1) if '"id": 1' in text) - 1
        self.assertRegex(
            self.ledge("lint").err,
            rf'^level.tmj:{line}: warning: layer "objects", object 1: .* \[object-off-map\]\n',
        )
        self.assertEqual(self.findings()[0]["line"], line)
        self.assertRegex(
            self.ledge("lint", "--format", "github").out,
            rf"^::warning file=level.tmj,line={line},title=object-off-map::.*\n\Z",
        )
        sarif = json.loads(self.ledge("lint", "--format", "sarif").out)
        (run,) = sarif["runs"]
        (result,) = run["results"]
        place = result["locations"][0]["physicalLocation"]
        self.assertEqual(
            (sarif["version"], result["ruleId"], result["level"]),
            ("2.1.0", "object-off-map", "warning"),
        )
        self.assertEqual(
            (place["artifactLocation"]["uri"], place["region"]["startLine"]), ("level.tmj", line)
        )
        self.assertIn("object-off-map", [rule["id"] for rule in run["tool"]["driver"]["rules"]])

    def test_the_picture_has_its_mark_where_the_finding_is(self):
        pictures = []
        for x in (64, 384):
            self.level(layer([[1] * 40] * 8), objects(thing("bat", x, 48, 16, 16)))
            self.ledge("lint", "--picture", "findings.png")
            pictures.append(self.picture("findings.png"))
        changed = (pictures[0] != pictures[1]).any(axis=2)[:100].any(axis=0)
        self.assertEqual(
            [changed[x - 16 : x + 40].any() for x in (64, 224, 384)], [True, False, True]
        )

    def marked(self, *things):
        """The picture's rows that show a map of 160x96, and where they have a mark's colour."""
        self.level(layer([[1] * 10] * 6), objects(*things))
        self.ledge("lint", "--picture", "findings.png")
        picture = self.picture("findings.png")[:96]
        return picture, (picture == (0xD8, 0x60, 0, 255)).all(axis=2)

    def test_marks_in_one_place_keep_their_own_frames_and_numbers(self):
        _, one = self.marked(thing("bat", 64, 48, 16, 16))
        _, two = self.marked(thing("bat", 64, 48, 16, 16), thing("owl", 64, 48, 16, 16))
        self.assertEqual([numpy.diff(1 * m[56]).clip(0).sum() for m in (one, two)], [2, 4])
        self.assertSame(two[32:46, 62:72], one[32:46, 62:72])
        self.assertGreater(two[29:43, 72:90].sum(), one[32:46, 62:72].sum() * 0.8)

    def test_an_object_off_the_map_is_marked_inside_it(self):
        picture, marks = self.marked(thing("bat", 200, 40, 40, 16), thing("owl", -90, -90, 8, 8))
        self.assertEqual(len(numpy.unique(picture[:, 160:].reshape(-1, 4), axis=0)), 1)
        self.assertTrue(marks[48, 150:160].any() and marks[4, :10].any())
