"""A project's pictures."""

import json

import jsonschema
import numpy
from harness import ROOT, TARGETS, rewrite_part, same_up_to_colors
from maps import BLUE, GREEN, RED, WHITE, MapTest, filled, marked
from PIL import Image
from pictures import nes_screen, painting, save_indexed

SCHEMA = json.loads((ROOT / "schemas/asset.schema.json").read_text())


class PictureTest(MapTest):
    def front(self, art, project=None, **keys):
        Image.fromarray(art).save(self.dir / "front.png")
        picture = {"image": "front.png", **keys}
        self.project(levels=[], title="front", pictures={"front": picture}, **(project or {}))

    def shown(self, target):
        self.ledge("render", f"out/{target}", "--asset", "front", "-o", "shown.png")
        return self.picture("shown.png")

    def described(self, target):
        return json.loads(self.ledge("dump", f"out/{target}", "--asset", "front").out)

    def test_every_target_gives_the_picture_back_and_has_a_row_for_it(self):
        art = painting(320, 256)
        self.front(art)
        for target in TARGETS:
            self.assertRegex(self.build("-c", "auto", target=target).out, r"\n  pictures +1 ")
            self.assertTrue(same_up_to_colors(art, self.shown(target)), target)
            self.ledge("check", f"out/{target}", "--source")
            dump = self.described(target)
            jsonschema.validate(dump, SCHEMA)
            self.assertEqual((dump["width"], dump["height"], dump["title"]), (320, 256, True))
        self.assertSame(self.shown("sdl"), art)
        bands = [part for part in self.manifest("dos")["parts"] if ".art" in part["part"]]
        self.assertEqual([band["height"] for band in bands], [204, 52])

    def test_the_nes_parts_are_what_the_ppu_takes(self):
        art = painting(256, 240)
        self.front(art, first_character=16)
        self.build("-c", "raw", target="nes")
        parts = ("art", "map", "attributes", "palette")
        streams = [self.part("nes", f"picture.front.{name}")["stream"] for name in parts]
        self.assertTrue(same_up_to_colors(art, nes_screen(*streams, 256, first=16)))
        self.build("-c", "neslib", target="nes")
        self.assertEqual(bytes(self.described("nes")["map"]), streams[1])

    def test_planar_bands_come_back(self):
        art = painting(320, 256)
        self.front(art, {"dos": {"art": "planar"}})
        self.build(target="dos")
        self.assertEqual(self.described("dos")["art"], "planar")
        self.assertTrue(same_up_to_colors(art, self.shown("dos")))

    def test_an_embedded_palette_keeps_its_entries(self):
        self.front(marked(0), palette="embedded")
        save_indexed(self.dir / "front.png", numpy.eye(16) * 2 + 1, [WHITE, RED, GREEN, BLUE])
        self.build("-c", "raw", target="dos")
        self.assertEqual(self.part("dos", "picture.front.art")["stream"][:2], b"\3\1")
        self.assertEqual(self.described("dos")["palette"][:3], [63, 63, 63])

    def test_the_image_is_in_the_depfile(self):
        self.front(marked(0))
        self.build()
        self.assertIn("front.png", next((self.dir / "out/sdl").glob("*.d")).read_text())

    def test_faults_say_where(self):
        art = filled(BLUE, 32)
        art[17, 18:22] = RED, GREEN, WHITE, (0, 0, 0, 255)
        self.front(art)
        errors = self.build(target="nes", status=1).err
        self.assertMentions(errors, "front.png", "pixel (16,16)", "[cell-colors]")
        for keys, words in (
            ({"image": "gone.png"}, "cannot read the image"),
            ({"image": "tiles.tsj"}, "not a PNG"),
            ({"palette": "0F 16 27"}, "it has 3 NES colours"),
        ):
            self.front(art, **keys)
            self.assertRegex(self.build(status=1).err, rf"ledge.json:\d+:\d+: error: .*{words}")
        self.project(levels=[], title="frnot", pictures={"front": "front.png"})
        self.assertRegex(self.build(status=1).err, r'ledge.json:\d+:\d+: .*no picture "frnot"')

    def test_check_names_a_damaged_picture(self):
        self.front(painting(32, 32))
        for part, change in {
            "map": lambda data: b"\xff" + data[1:],
            "palette": lambda data: data[:1] + b"\x0d" + data[2:],
        }.items():
            self.build("-c", "raw", target="nes")
            rewrite_part(self.dir / "out/nes", f"picture.front.{part}", change)
            self.assertIn("picture.front", self.ledge("check", "out/nes", status=1).err)

    def test_check_finds_the_pixel_that_differs_from_the_source(self):
        art = painting(32, 32)
        self.front(art)
        self.build(target="nes,dos,sdl")
        art[30, 29] = (0, 0, 0, 255) if art[30, 29, :3].any() else WHITE
        self.front(art)
        for target in TARGETS:
            errors = self.ledge("check", f"out/{target}", "--source", status=1).err
            self.assertMentions(errors, '"front"', "pixel (29,30)")
