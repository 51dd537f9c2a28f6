"""The NES characters, palettes and metatiles that a game already has."""

import numpy
from harness import same_up_to_colors
from maps import CLEAR, MapTest, filled, layer, marked, tile

# As Mesen shows them.
RGB = {0x0F: 0x000000, 0x01: 0x002A88, 0x16: 0xB53120, 0x1A: 0x0C9300, 0x21: 0x64B0FF}
RGB |= {0x27: 0xEA9E22, 0x24: 0xF36AFF, 0x13: 0x7527FE, 0x00: 0x666666, 0x2A: 0x5CE430}
PALETTE = [0x21, 0x27, 0x0F, 0x16, 0x21, 0x1A, 0x16, 0x01, 0x21, 0x0F, 0x0F, 0x00] + [0x21] * 4
RANDOM = numpy.random.RandomState(1)
CHARACTERS = numpy.concatenate([numpy.zeros((1, 8, 8), int), RANDOM.randint(0, 4, (11, 8, 8))])
ROWS = [[0, 0, 0, 0, 0], [5, 6, 7, 8, 1], [1, 2, 3, 4, 0], [9, 9, 10, 0, 2], [1, 2, 3, 4, 1]]


def color(number):
    return (*RGB[number].to_bytes(3, "big"), 255)


def chr_of(characters):
    planes = [numpy.packbits(characters >> bit & 1, axis=2) for bit in (0, 1)]
    return numpy.concatenate(planes, axis=1).tobytes()


def drawn(row):
    colors = numpy.array([color(number) for number in PALETTE[row[4] * 4 :][:4]], numpy.uint8)
    a, b, c, d = CHARACTERS[row[:4]]
    return colors[numpy.block([[a, b], [c, d]])]


class TheirArtTest(MapTest):
    def setUp(self):
        super().setUp()
        self.chr = chr_of(CHARACTERS)
        (self.dir / "bg.chr").write_bytes(self.chr)
        (self.dir / "bg.pal").write_bytes(bytes(PALETTE + [0x0F] * 16))
        (self.dir / "meta.bin").write_bytes(bytes(sum(ROWS, [])))
        self.stranger = marked(7, colors=(color(0x24), color(0x13)))
        self.tileset([*map(drawn, ROWS), self.stranger, marked(7, colors=(color(0x1A), CLEAR))])
        self.level(layer([[5, 4, 0], [3, 2, 1]]))
        self.all = {"chr": "bg.chr", "palette": "bg.pal", "metatiles": "meta.bin"}

    def convert(self, nes, **keys):
        self.project(nes=nes, targets=["nes"], **keys)
        self.ledge("build")
        self.ledge("check", "out/nes", "--source")
        return self.dump("nes")

    def refusal(self, nes, **keys):
        self.project(nes=nes, targets=["nes"], **keys)
        return self.ledge("build", status=1).err

    def stream(self, name):
        return self.part("nes", f"set0.{name}")["stream"]

    def rows(self, dump):
        return [[*row["characters"], row["attribute"]] for row in dump["metatiles"]]

    def test_all_that_they_have_keeps_its_number(self):
        dump = self.convert({**self.all, "closed": list(self.all)}, codec="auto")
        self.assertEqual(dump["cells"], [4, 3, 0, 2, 1, 0])
        self.assertEqual(self.rows(dump), ROWS)
        self.assertEqual((self.stream("art"), self.stream("palette")), (self.chr, bytes(PALETTE)))
        self.assertIn("meta.bin", next((self.dir / "out/nes").glob("*.d")).read_text())

    def test_only_cells_gives_their_numbers_and_can_add_nothing(self):
        self.assertEqual(self.convert(self.all, only=["cells"])["cells"], [4, 3, 0, 2, 1, 0])
        self.level(layer([[1, 6]]))
        self.assertMentions(self.refusal(self.all, only=["cells"]), "1,0", "missing-art")

    def test_arrays_in_another_order_and_the_second_table(self):
        columns = numpy.array(ROWS, numpy.uint8).T[[0, 2, 1, 3, 0, 4]]
        (self.dir / "meta.bin").write_bytes(columns.tobytes())
        (self.dir / "bg.chr").write_bytes(b"\xff" * 4096 + self.chr)
        fields = ["top_left", "bottom_left", "top_right", "bottom_right", "other", "attribute"]
        nes = {
            "chr": {"file": "bg.chr", "table": 1},
            "palette": [f"${number:02X}" for number in PALETTE],
            "metatiles": {"file": "meta.bin", "as": "arrays", "fields": fields},
        }
        self.assertEqual(self.rows(self.convert(nes)), ROWS)

    def test_a_table_is_extended_in_its_own_form(self):
        rows = [[*row[:4], row[4] * 0x55, 100 + i] for i, row in enumerate(ROWS)]
        (self.dir / "meta.bin").write_bytes(bytes(sum(rows, [])))
        fields = ["top_left", "top_right", "bottom_left", "bottom_right", "attribute", "other"]
        self.level(layer([[6, 2]]))
        self.convert(
            {**self.all, "metatiles": {"file": "meta.bin", "fields": fields}},
            layouts={"metatiles": {"as": "records", "fields": fields}},
        )
        self.assertEqual(list(self.stream("metatiles")[:30]), sum(rows, []))
        self.assertEqual(self.stream("metatiles")[34:], b"\xff\0")
        self.assertSame(self.render("nes")[:, :16], self.stranger)

    def test_metatiles_name_their_characters_with_no_art_written(self):
        self.level(layer([[2, 4]]))
        dump = self.convert({"chr": "bg.chr", "palette": "bg.pal"}, only=["cells", "metatiles"])
        arrays = numpy.frombuffer(self.stream("metatiles"), numpy.uint8).reshape(6, 2)
        self.assertEqual(arrays.T[dump["cells"], :5].tolist(), [ROWS[1], ROWS[3]])
        self.assertEqual(list(self.dir.glob("out/nes/*.chr")), [])

    def test_the_unsafe_black_is_taken_for_the_safe_one(self):
        palette = bytes(0x0D if color == 0x0F else color for color in PALETTE)
        (self.dir / "bg.pal").write_bytes(palette)
        self.convert({**self.all, "closed": list(self.all)})
        self.assertEqual(self.stream("palette"), bytes(PALETTE))

    def test_what_is_missing_goes_in_free_places(self):
        (self.dir / "bg.chr").write_bytes(self.chr.ljust(4096, b"\0"))
        self.level(layer([[6, 7, 2]]), backgroundcolor="#64b0ff")
        dump = self.convert({**self.all, "reserved": {"characters": ["12-15"]}})
        self.assertEqual(dump["cells"], [5, 6, 1])
        self.assertEqual(self.rows(dump)[:5], ROWS)
        self.assertEqual(self.rows(dump)[5][::4], [16, 3])
        self.assertEqual(self.stream("art")[: 16 * 16], self.chr.ljust(16 * 16, b"\0"))
        self.assertEqual(self.stream("palette")[:12], bytes(PALETTE[:12]))
        self.assertSame(self.render("nes")[:, :16], self.stranger)

    def test_what_is_closed_says_which_cell_is_missing(self):
        self.level(layer([[1, 6]]))
        words = {"chr": "top-left quarter", "palette": "$13 $24", "metatiles": "5 metatiles"}
        for closed, said in words.items():
            self.assertMentions(self.refusal({**self.all, "closed": [closed]}), "1,0", said)

    def test_characters_alone_lead_to_their_palettes(self):
        self.level(layer([[2, 3, 5, 1]]))
        dump = self.convert({"chr": "bg.chr", "closed": ["chr"]})
        found = [self.rows(dump)[cell][:4] for cell in dump["cells"]]
        self.assertEqual(found, [ROWS[i][:4] for i in (1, 2, 4, 0)])

    def test_art_from_another_emulator_finds_their_colours(self):
        arts = [drawn(row).astype(int) for row in ROWS]
        self.tileset([numpy.clip(art + (14, -12, 9, 0), 0, 255).astype("uint8") for art in arts])
        dump = self.convert({**self.all, "closed": ["chr", "palette"]}, only=["cells"])
        self.assertEqual(dump["cells"], [4, 3, 0, 2, 1, 0])

    def test_tileset_numbers_are_held_to_their_table(self):
        self.assertEqual(
            self.convert(self.all, cell_numbers="tileset")["cells"], [4, 3, 0, 2, 1, 0]
        )
        self.tileset([drawn(ROWS[i]) for i in (0, 2, 1, 3, 4)])
        self.assertIn("metatile 2 looks different", self.refusal(self.all, cell_numbers="tileset"))

    def test_a_twin_of_another_type_gets_its_own_row(self):
        self.tileset([drawn(ROWS[1]), tile(drawn(ROWS[1]), "solid")])
        self.level(layer([[1, 2]]))
        self.assertEqual(self.convert(self.all, lock=True)["cells"], [1, 5])
        self.level(layer([[2, 1]]))
        self.assertEqual(self.convert(self.all, lock=True)["cells"], [5, 1])
        self.assertEqual(self.convert(self.all, only=["cells"])["cells"], [1, 1])
        (self.dir / "meta.bin").write_bytes(bytes(sum(ROWS, []) + ROWS[1]))
        self.assertIn("1 and 5", self.finding("twin-metatiles")["message"])

    def test_reserved_places_are_left_alone(self):
        self.project()
        self.level(layer([[2, 3, 4, 5, 1]]))
        self.build()
        expected = self.render()
        dump = self.convert({"reserved": {"characters": ["0-63", 66], "palettes": [0]}})
        used = {character for row in self.rows(dump) for character in row[:4]}
        self.assertEqual(used & {*range(64), 66}, set())
        self.assertNotIn(0, [row[4] for row in self.rows(dump)])
        self.assertTrue(same_up_to_colors(expected, self.render("nes")))

    def test_an_overflow_into_what_is_reserved_has_the_numbers(self):
        self.tileset([marked(i) for i in range(20)])
        self.level(layer([range(1, 21)]))
        reserved = {"characters": ["16-255"]}
        self.assertMentions(self.refusal({"reserved": reserved}), "21 char", "5 more", "240")
        said = self.refusal({"reserved": reserved, "chr": "bg.chr"})
        self.assertMentions(said, "12 that are kept", "240 that are reserved")
        self.tileset([*map(drawn, ROWS), self.stranger])
        self.level(layer([[2, 3, 6]]))
        self.assertIn("palette-conflict", self.refusal({"reserved": {"palettes": ["1-3"]}}))

    def test_free_slots_are_spent_so_that_all_fits(self):
        pairs = [(0x01, 0x16), (0x1A, 0x27), (0x01, 0x24), (0x1A, 0x13), (0x16, 0x24)]
        self.tileset([filled(CLEAR)] + [marked(0, colors=list(map(color, p))) for p in pairs])
        self.level(layer([range(1, 7)]))
        nes = {"palette": ["$0F", "$1A", None, None], "reserved": {"palettes": [2, 3]}}
        self.convert(nes)
        self.assertEqual(sorted(self.stream("palette")[1:4]), [0x13, 0x1A, 0x27])

    def test_faulty_files_are_located(self):
        cases = {
            "bg.chr": (b"1" * 17, "17 bytes"),
            "bg.pal": (bytes(192), "color_table"),
            "meta.bin": (bytes(5 * 257), "257 rows"),
        }
        for name, (data, words) in cases.items():
            (self.dir / name).write_bytes(data)
            self.assertMentions(self.refusal(self.all), "ledge.json:", words)
        self.assertIn('needs the game\'s "chr"', self.refusal({"metatiles": "meta.bin"}))
        self.assertIn("256 is past", self.refusal({"reserved": {"characters": ["9-256"]}}))
