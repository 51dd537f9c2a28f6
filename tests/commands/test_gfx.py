"""ledge gfx, held to a reader of NES and VGA bytes that is written here."""

import json
import re

import numpy
from harness import SAMPLE, TARGETS, pixels, run, same_up_to_colors, tree
from maps import BLACK, BLUE, CLEAR, GREEN, RED, WHITE, MapTest, filled, marked
from PIL import Image
from pictures import characters, nes_screen, painting, rainbow, save_indexed

TITLE = SAMPLE / "title.png"


class GfxTest(MapTest):
    def save(self, art, name="in.png"):
        Image.fromarray(art).save(self.dir / name)
        return name

    def read(self, name):
        return (self.dir / name).read_bytes()

    def back(self, *arguments):
        self.ledge("gfx", "--reverse", "-o", "back.png", *arguments)
        return self.picture("back.png")

    def fault(self, *arguments):
        before = tree(self.dir)
        errors = self.ledge("gfx", *arguments, status=1).err
        self.assertEqual(tree(self.dir), before)
        return errors


class Forwards(GfxTest):
    def test_a_screen_is_the_files_of_nes_screen_tool(self):
        self.assertIn("256x240 pixels", self.ledge("gfx", TITLE).out)
        art, names, palette = (self.read(f"out/title.{end}") for end in ("chr", "nam", "pal"))
        self.assertEqual((len(names), len(palette)), (1024, 16))
        self.assertEqual(len({tile.tobytes() for tile in characters(art)}), len(art) // 16)
        shown = nes_screen(art, names[:960], names[960:], palette, 256)
        self.assertTrue(same_up_to_colors(pixels(TITLE), shown))

    def test_any_size_has_its_attributes_where_the_ppu_would(self):
        for width, height in ((8, 8), (40, 24), (264, 248), (16, 496)):
            art = painting(width, height, seed=width)
            self.ledge("gfx", self.save(art), "-a", "in.atr", "-b", 100)
            files = (
                self.read(name) for name in ("out/in.chr", "out/in.nam", "in.atr", "out/in.pal")
            )
            self.assertTrue(same_up_to_colors(art, nes_screen(*files, width, first=100)), width)
            self.assertTrue(same_up_to_colors(art, self.back("out/in.chr", "-a", "in.atr")))

    def test_wide_pictures_of_few_characters_in_many_arrangements(self):
        for seed in range(12):
            art = painting(512, 128, seed, characters=12, colors=2 + seed % 3, sparse=seed > 2)
            self.ledge("gfx", self.save(art))
            self.assertTrue(same_up_to_colors(art, self.back("out/in.chr")), seed)

    def test_a_cell_whose_quarters_were_met_in_different_palettes(self):
        chance = numpy.random.RandomState(0)
        shared, (one, two) = chance.randint(0, 4, (3, 8, 8)), chance.randint(0, 2, (2, 8, 8))
        recolored = numpy.array([0, 4, 1, 5])[shared]
        cells = [*shared, one], [*recolored, two], [one] * 4, [two] * 4, [one, two] * 2
        indices = numpy.hstack([numpy.block([cell[:2], cell[2:]]) for cell in cells])
        save_indexed(self.dir / "in.png", indices, [BLACK, WHITE, RED, GREEN, BLUE, (250, 220, 0)])
        self.assertIn("6 characters", self.ledge("gfx", "in.png", "--backdrop", "000000").out)
        self.assertTrue(same_up_to_colors(self.picture("in.png"), self.back("out/in.chr")))

    def test_dos_and_sdl_pixels(self):
        art = rainbow(20, 10)
        self.ledge("gfx", self.save(art), "-t", "dos,sdl")
        self.assertEqual(self.read("out/in.rgba"), art.tobytes())
        linear = numpy.frombuffer(self.read("out/in.pix"), numpy.uint8).reshape(10, 20)
        colors = numpy.frombuffer(self.read("out/in.dac"), numpy.uint8).reshape(256, 3)
        self.assertLessEqual(abs(colors[linear] * (255 / 63) - art[..., :3]).max(), 4)
        self.ledge("gfx", "in.png", "--planar", "-o", "x.pix")
        self.assertEqual(self.read("x.pix"), b"".join(linear[:, i::4].tobytes() for i in range(4)))
        self.assertSame(self.back("x.pix"), self.back("out/in.pix"))

    def test_ega_has_four_planes_of_bits(self):
        colors = [(0, 0, 0), (0, 0, 170), (170, 85, 0), (255, 255, 85)]
        indices = numpy.random.RandomState(4).randint(0, 4, (5, 16))
        save_indexed(self.dir / "in.png", indices, colors)
        for numbers, options in (([0, 1, 6, 14], []), ([0, 1, 2, 3], ["--colors", "embedded"])):
            self.ledge("gfx", "in.png", "-t", "dos", "--ega", *options)
            planes = [numpy.packbits(numpy.array(numbers)[indices] >> i & 1) for i in range(4)]
            self.assertEqual(self.read("out/in.pix"), numpy.concatenate(planes).tobytes())
            self.assertEqual(len(self.read("out/in.dac")), 48)
            self.assertSame(self.back("out/in.pix"), self.picture("in.png"))
        self.ledge("gfx", "in.png", "-t", "dos", "--ega", "-c", "rle")
        self.assertSame(self.back("out/in.pix"), self.picture("in.png"))

    def test_translucent_pixels_are_pointed_out_where_they_are_lost(self):
        art = filled(BLUE, 16)
        art[3, 5] = 255, 255, 255, 128
        self.project(levels=[], pictures={"a": self.save(art)})
        for target in TARGETS:
            for command in (["gfx", "in.png"], ["lint"]):
                result = self.ledge(*command, "-t", target)
                said = re.findall(r"pixel \(5,3\).*\[translucency\]", result.out + result.err)
                self.assertEqual(len(said), target != "sdl", (command, target))

    def test_a_number_may_be_hexadecimal(self):
        for number in ("26", "0x1a", "$1A"):
            self.ledge("gfx", self.save(filled(BLUE, 8)), "-b", number)
            self.assertEqual(self.read("out/in.nam")[0], 26)

    def test_every_way_of_saving_an_image_gives_the_same_bytes(self):
        art = marked(9, 24, (BLUE, WHITE))
        self.ledge("gfx", self.save(art), "-t", "nes,dos,sdl")
        expected = tree(self.dir / "out")
        image = Image.fromarray(art).convert("RGB")
        ways = [(image, "png", {}), (image, "bmp", {}), (image.quantize(), "gif", {})]
        ways += [(image.quantize(2), "png", {"bits": bits}) for bits in (1, 2, 4, 8)]
        for saved, extension, options in ways:
            saved.save(self.dir / f"in.{extension}", **options)
            self.ledge("gfx", f"in.{extension}", "-t", "nes,dos,sdl")
            self.assertEqual(tree(self.dir / "out"), expected, (extension, options))
        self.ledge("gfx", "-", "-o", "piped.chr", stdin=self.read("in.png"))
        self.assertEqual(self.read("piped.chr"), expected["in.chr"])

    def test_a_sheet_keeps_its_order_and_its_indices(self):
        indices = numpy.random.RandomState(1).randint(0, 4, (16, 16))
        indices[8:] = indices[:8]
        save_indexed(self.dir / "in.png", indices, [WHITE, BLUE, GREEN, RED])
        quarters = [indices[y : y + 8, x : x + 8] for y in (0, 8) for x in (0, 8)]
        for option, order in (("--sheet", (0, 1, 2, 3)), ("--tall", (0, 2, 1, 3))):
            self.ledge("gfx", "in.png", option, "--pad")
            tiles = characters(self.read("out/in.chr"))
            self.assertEqual(len(tiles), 256)
            self.assertSame(tiles[:4], [quarters[i] for i in order])
            self.assertTrue(same_up_to_colors(self.picture("in.png"), self.back("out/in.chr")))
        self.assertFalse((self.dir / "out/in.nam").exists())

    def test_a_sheet_without_indices_goes_from_clear_through_dark_to_bright(self):
        art = filled(WHITE, 8)
        art[0, :3] = GREEN, CLEAR, (0, 0, 90, 255)
        self.ledge("gfx", self.save(art), "--sheet")
        self.assertEqual(list(characters(self.read("out/in.chr"))[0, 0, :4]), [2, 0, 1, 3])

    def test_a_given_palette_is_kept(self):
        (self.dir / "mine.pal").write_bytes(bytes.fromhex("0f301612"))
        for colors in ("0F,30,16,12", "$0f $30 $16 $12", "mine.pal"):
            self.ledge("gfx", self.save(marked(0)), "--colors", colors)
            self.assertEqual(self.read("out/in.pal"), self.read("mine.pal") * 4)
            self.assertEqual(list(characters(self.read("out/in.chr"))[0, 0, :3]), [2, 2, 3])

    def test_a_slice_and_a_backdrop(self):
        art = rainbow(16, 16)
        art[4, 3] = CLEAR
        self.ledge(
            "gfx", self.save(art), "-t", "sdl,dos", "--slice", "3,4,5,6", "--backdrop", "ff0000"
        )
        self.assertEqual(self.read("out/in.rgba"), art[4:10, 3:8].tobytes())
        self.assertEqual(tuple(self.back("out/in.pix")[0, 0]), (255, 0, 0, 255))


class Backwards(GfxTest):
    def test_every_target_and_codec_comes_back(self):
        for target, extension in zip(TARGETS, ("chr", "pix", "rgba")):
            for codec in ("raw", "rle", "neslib", "deflate", "lz2d"):
                self.ledge("gfx", TITLE, "-t", target, "-c", codec)
                shown = self.back(f"out/title.{extension}")
                if target == "dos":
                    self.assertTrue(same_up_to_colors(pixels(TITLE), shown), codec)
                else:
                    self.assertSame(shown, pixels(TITLE))

    def test_another_tools_files_need_no_notes(self):
        chance = numpy.random.RandomState(2)
        art, names = chance.bytes(4096), chance.bytes(1024)
        palette = bytes.fromhex("0f011121 0f061626 0f091929 0f041424")
        (self.dir / "theirs.chr").write_bytes(art)
        sheet = self.back("theirs.chr")
        self.assertEqual(sheet.shape, (128, 128, 4))
        self.assertEqual(len(numpy.unique(sheet[..., 0])), 4)
        (self.dir / "theirs.nam").write_bytes(names)
        (self.dir / "theirs.pal").write_bytes(palette)
        expected = nes_screen(art, names[:960], names[960:], palette, 256)
        self.assertTrue(same_up_to_colors(expected, self.back("theirs.chr")))

    def test_damaged_files_are_errors_and_never_crashes(self):
        self.ledge("gfx", self.save(painting(32, 32)), "-t", "nes,dos", "-c", "rle")
        for name, sound in tree(self.dir / "out").items():
            art = "out/in.pix" if "pix" in name or "dac" in name else "out/in.chr"
            for damaged in (b"", sound[:5], b"\xff" * len(sound)):
                (self.dir / "out" / name).write_bytes(damaged)
                result = run("gfx", "-r", art, "-o", "back.png", cwd=self.dir)
                self.assertIn(result.returncode, (0, 1), name)
                self.assertEqual("error" in result.err, result.returncode == 1, name)
            (self.dir / "out" / name).write_bytes(sound)
        notes = json.loads(self.read("out/in.chr.json"))
        (self.dir / "out/in.chr.json").write_text(json.dumps({**notes, "height": 64}))
        self.assertIn(
            "in.nam: error", self.ledge("gfx", "-r", "out/in.chr", "-o", "b.png", status=1).err
        )


class Faults(GfxTest):
    def test_a_size_that_is_not_whole_characters(self):
        errors = self.fault(self.save(filled(RED, 10)))
        self.assertMentions(errors, "in.png: error", "10x10", "make it 16x16", "[picture-size]")
        self.assertIn("make it 12x10", self.fault("in.png", "-t", "dos", "--planar"))

    def test_a_square_of_five_colours_is_located(self):
        art = filled(BLUE, 48)
        art[20, 33:37] = RED, GREEN, WHITE, BLACK
        self.assertMentions(self.fault(self.save(art)), "pixel (32,16)", "[cell-colors]")
        self.assertIn("pixel (32,16)", self.fault("in.png", "--slice", "16,16,32,16"))
        self.assertMentions(self.fault("in.png", "--sheet"), "pixel (35,20)", "fifth colour")

    def test_too_many_characters_or_colours(self):
        noise = numpy.array([BLUE, WHITE], numpy.uint8)[
            numpy.random.RandomState(3).randint(0, 2, (144, 128))
        ]
        self.assertMentions(self.fault(self.save(noise)), "288", "[too-many-characters]")
        self.assertIn("lower number", self.fault(self.save(noise[:16]), "-b", 250))
        errors = self.fault(self.save(rainbow(20, 20)), "-t", "dos")
        self.assertMentions(errors, "400 colours", "pixel (16,12)")

    def test_a_palette_that_does_not_go_with_the_picture(self):
        self.assertIn(
            "only of an indexed PNG", self.fault(self.save(marked(0)), "--colors", "embedded")
        )
        self.assertIn("both nearest", self.fault("in.png", "--colors", "0F 0F 0F 0F"))
        errors = self.fault("in.png", "--colors", "0F 16 16 16 0F 12 12 12")
        self.assertMentions(errors, "pixel (2,0)", "[palette-conflict]")
        save_indexed(self.dir / "in.png", numpy.eye(8) * 17, [BLUE] * 17 + [RED])
        self.assertIn("index 17", self.fault("in.png", "--colors", "embedded"))

    def test_the_hint_names_the_colour_that_the_palette_lacks(self):
        (self.dir / "all.pal").write_bytes(bytes.fromhex("0f303716"))
        (self.dir / "all.chr").write_bytes(bytes([0x40] + [0] * 7 + [0x80] + [0] * 7))
        art = self.back("all.chr", "-w", 8)
        for order in (art, art[:, ::-1]):
            errors = self.fault(self.save(order), "--colors", "0F,30,01,02")
            self.assertIn("add $37", errors)

    def test_what_is_no_image(self):
        self.assertIn("gone.png: error", self.fault("gone.png"))
        self.assertIn("not a PNG", self.fault("ledge.json"))
        (self.dir / "cut.png").write_bytes(TITLE.read_bytes()[:500])
        self.assertIn("[image-unreadable]", self.fault("cut.png"))

    def test_files_of_the_users_are_not_replaced(self):
        (self.dir / "in.pal").write_text("mine")
        self.assertIn("in.pal: error", self.fault(self.save(marked(0)), "-o", "."))
        self.assertIn("in.png: error", self.fault("in.png", "--map", "in.png"))

    def test_wrong_usage(self):
        self.save(marked(0))
        before = tree(self.dir)
        for options in (
            "b.png",
            "-c zip",
            "--slice 8,8,16,8",
            "--slice 1,2",
            "--backdrop red",
            "--colors 0D,00,10,30",
            "--colors 0F",
            "-w 8",
            "-r",
            "-t nes,dos -o a.chr",
            "-o x.chr -m x.chr",
            "-m v.bin -a ./v.bin",
            "-m y -p y",
            "-m out/in.chr.json",
            "--sheet -t dos",
            "--sheet -m in.nam",
            "--colors 0F,00,10,30 -t dos",
            "--planar",
            "--planar --ega -t dos",
            "-r -o q.png",
            "-b 0x",
            "-b $100",
        ):
            self.ledge("gfx", "in.png", *options.split(), status=2)
        self.assertEqual(tree(self.dir), before)
