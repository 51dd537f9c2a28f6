"""An engine that knows only the emitted symbols reads tables of the project's own layout."""

import re

from maps import landscape, layer, objects, properties, thing
from toolchains import ToolchainTest, constants_in

FIELDS = [
    {"field": "x", "part": "screen", "bits": 3},
    {"field": "y", "part": "low"},
    {"field": "y", "part": "high", "bits": 2},
    {"value": 5, "bits": 3},
    {"field": "x", "part": "offset"},
    {"property": "Hit Points", "bits": 12},
    {"property": "type", "choices": ["calm", "*/ wild"], "bits": 4},
    "type",
]
THINGS = [
    ("bat", 9, 300, 4000, "calm"),
    ("frog", 700, 17, 2, "*/ wild"),
    ("bat", 901, 3, 0, "calm"),
]


class Symbols(ToolchainTest):
    def setUp(self):
        super().setUp()
        things = [
            thing(kind, x, y, 8, 8, properties=properties(**{"Hit Points": points, "type": mood}))
            for kind, x, y, points, mood in THINGS
        ]
        self.level(layer(landscape(60, 20)), objects(*things))

    def check_objects(self, is_, table, layout):
        """Reads `table` as the manual says, by the constants in `is_`."""
        rows, size = is_["GAME_ROWS_LEVEL_OBJECTS"], is_["GAME_OBJECTS_ROW_BYTES"]
        start = is_.get("GAME_OBJECTS_COUNT_BYTES", 0)
        length = rows + ("GAME_OBJECTS_TERMINATOR" in is_)
        row_step, byte_step = (1, length) if layout["as"] == "arrays" else (size, 1)

        def read(row, name):
            name = f"GAME_OBJECTS_{name}"
            at = start + row * row_step + is_[name] * byte_step
            word = int.from_bytes(bytes(table[at::byte_step][:2]), "little")
            return word >> is_.get(f"{name}_SHIFT", 0) & is_.get(f"{name}_MASK", 255)

        self.assertEqual(rows, len(THINGS))
        for row, (kind, x, y, points, mood) in enumerate(THINGS):
            self.assertEqual(read(row, "TYPE"), is_[f"GAME_OBJECT_{kind.upper()}"])
            self.assertEqual(read(row, "X_SCREEN") * 256 + read(row, "X_OFFSET"), x)
            self.assertEqual(read(row, "Y_HI") * 256 + read(row, "Y_LO"), y)
            self.assertEqual((read(row, "HIT_POINTS"), read(row, "VALUE")), (points, 5))
            choice = is_[f"GAME_OBJECTS_PROPERTY_TYPE_IS_{mood[-4:].upper()}"]
            self.assertEqual(read(row, "PROPERTY_TYPE"), choice)
        if "terminator" in layout:
            self.assertEqual(table[start + rows * row_step], is_["GAME_OBJECTS_TERMINATOR"])

    def test_fields_of_any_width_in_any_frame(self):
        for form in ("arrays", "records"):
            for frame in ({}, {"count_bytes": 2}, {"count_bytes": 1, "terminator": 255}):
                layout = {"as": form, "fields": FIELDS, **frame}
                with self.subTest(form, **frame):
                    self.project(layouts={"objects": layout})
                    self.build("--emit", "ca65,nasm", target="nes,dos")
                    on_nes, on_dos = self.with_ca65(), self.with_nasm(self.out("dos", "GAME.ASM"))
                    for image, include in ((on_nes, "nes/game.inc"), (on_dos, "dos/GAME.INC")):
                        is_ = constants_in(self.dir / "out" / include)
                        self.check_objects(is_, image.at["game_level_objects"], layout)
                        self.check_labels(image, layout)

    def check_labels(self, image, layout):
        at = {name.removeprefix("game_level_objects"): rest for name, rest in image.at.items()}
        if layout["as"] == "arrays":
            self.assertEqual(list(at["_x_offset"][:3]), [9, 188, 133])
            self.assertEqual(list(at["_hit_points_lo"][:3]), [160, 2, 0])
            self.assertEqual([byte >> 4 for byte in at["_property_type"][:3]], [0, 1, 0])
        else:
            self.assertNotIn("_type", at)
            self.assertEqual(at.get("_rows", at[""])[2], 9)
            self.assertEqual("_rows" in at, "count_bytes" in layout)

    def test_levels_that_differ_in_layout_have_constants_of_their_own(self):
        self.level(layer("##"), objects(*[thing("bat", 1)] * 300), name="crowd")
        self.build("--emit", "pack")
        is_ = constants_in(self.out("sdl", "game.h"))
        sizes = {name: value for name, value in is_.items() if "Y_ORDER_ROW_BYTES" in name}
        self.assertEqual(
            sizes, {"GAME_CROWD_Y_ORDER_ROW_BYTES": 2, "GAME_LEVEL_Y_ORDER_ROW_BYTES": 1}
        )

    def test_what_is_left_out_leaves_no_trace(self):
        self.project(only=["objects"])
        self.build("--emit", "ca65,asm6,nesasm,nasm,c", target="nes")
        self.assertEqual(list(self.out("nes").glob("*6502.s")), [])
        for path in self.out("nes").glob("game*"):
            if path.name != "game.d":
                self.assertNotRegex(
                    path.read_text().lower(), r"game_(\w*_)?(parts?|tile|key|sets|levels)\b"
                )
        self.with_ca65()
        self.assertEqual((self.dir / "CHARS.rom").read_bytes(), b"")
        stream = self.part("nes", "level.objects")["stream"]
        self.assertEqual((self.dir / "RODATA.rom").read_bytes(), stream)
        self.assertEqual(self.manifest("nes")["directory_bytes"], 0)

    def test_the_directory_keeps_the_numbers_of_what_is_left_out(self):
        self.project(only=["objects", "directory"])
        self.build(target="nes")
        image, is_ = self.with_ca65(), constants_in(self.out("nes", "game.inc"))
        part = image.at["game_levels_objects"][0]
        self.assertEqual(part, is_["GAME_PART_LEVEL_OBJECTS"])
        self.assertEqual(image.at["game_parts_lo"][part], image.address["game_level_objects"] & 255)
        self.assertNotIn("game_contours", image.at)
        self.assertNotIn("GAME_PART_CONTOURS", is_)

    def test_characters_are_padded_as_asked(self):
        for keys, padded in (
            ({}, True),
            ({"segments": {"pad_chr": False}}, False),
            ({"only": ["art"]}, False),
            ({"only": ["art"], "segments": {"pad_chr": True}}, True),
        ):
            self.project(**keys)
            self.build(target="nes")
            size = len(self.with_ca65().at["game_set0_art"])
            self.assertEqual(size, 4096 if padded else self.part("nes", "set0.art")["size"])

    def test_a_stream_gives_its_lines_and_their_length(self):
        for order, lines, length in (("column", 60, 20), ("row", 20, 60), ("screen", 8, 240)):
            self.project(packing={"stream": True, "order": order}, only=["cells"])
            self.build(target="nes")
            is_ = constants_in(self.out("nes", "game.inc"))
            names = ("LINES_LEVEL_CELLS", "LENGTH_LEVEL_CELLS", "LONGEST_LINE")
            self.assertEqual([is_[f"GAME_{name}"] for name in names], [lines, length, length])

    def test_the_engines_keys(self):
        self.level(layer("#"), objects(thing("bat", properties=properties(a=1, speed=2))))
        self.build()
        header = self.out("sdl", "game.h").read_text()
        speed = self.manifest()["properties"].index("speed")
        keys = re.search(r"GAME_ENGINE_KEYS \{(.*)\}", header)[1].split(",")
        self.assertEqual([int(key, 16) for key in keys], [0xFFFF, speed, 0xFFFF, 0xFFFF])
