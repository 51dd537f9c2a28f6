"""The banks that a project asks for."""

from maps import landscape, layer, objects, thing
from toolchains import ToolchainTest, constants_in

# Cells that fill three banks of 8 KB only if they are paired well: first fit needs four.
WIDTHS = {"a": 408, "b": 328, "c": 326, "d": 245, "e": 245, "f": 243, "g": 163, "h": 408}


class Banks(ToolchainTest):
    def setUp(self):
        super().setUp()
        for name, width in WIDTHS.items():
            self.level(layer(landscape(width, 10, width)), objects(thing("bat", 9)), name=name)

    def banked(self, dialects="ca65", status=0, **banks):
        self.project(codec="raw", banks=banks, segments={"bank": "PRG_##"})
        return self.build("--emit", dialects, target="nes", status=status).err

    def bank_of(self, part):
        name = "GAME_BANK_" + part.upper().replace(".", "_")
        return constants_in(self.out("nes", "game.inc"))[name]

    def test_every_dialect_puts_each_part_in_the_bank_that_it_says(self):
        self.banked("ca65,asm6,nesasm,c,nasm,bin", size="$4000", first=3, reserved=[6000, 16])
        listed = self.manifest("nes")["banks"]
        self.assertEqual([bank["bank"] for bank in listed], ["PRG_03", "PRG_04"])
        memories = {"RODATA": (0xC000, 0x4000), "CHARS": (0, 0x2000)}
        memories |= {"PRG_03": (0x8000, 0x4000 - 6000), "PRG_04": (0x8000, 0x4000 - 16)}
        images = {
            "cc65": self.with_cc65("nes", memories),
            "ca65": self.with_ca65(memories),
            "asm6": self.with_model("asm6", 0xC000, (3, 4)),
            "nesasm": self.with_model("nesasm", 0xC000),
        }
        for bank, number, reserved in zip(listed, (3, 4), (6000, 16)):
            linked = (self.dir / f"{bank['bank']}.rom").read_bytes()
            self.assertEqual(self.out("nes", f"game_bank{number}.bin").read_bytes(), linked)
            self.assertEqual(bank["used"], len(linked) + reserved)
        parts = self.manifest("nes")["parts"]
        directory = self.out("nes", "game_dir.bin").read_bytes()
        flat = self.with_nasm(self.out("nes", "game.asm"))
        for i, part in enumerate(parts):
            if "." not in part["part"] and part["size"]:
                low, high = directory[i :: len(parts)][1:3]
                held = self.out("nes", "game_fix.bin").read_bytes()[low | high << 8 :]
                self.assertEqual(held[: part["size"]], self.part("nes", part["part"])["stream"])
            if "." not in part["part"] or part["kind"] == "art":
                continue
            label, number = "game_" + part["part"].replace(".", "_"), self.bank_of(part["part"])
            bank, low, high = directory[i :: len(parts)][:3]
            self.assertEqual(bank, number)
            page = number * 2 + (high >= 0xA0)
            for name, image in [*images.items(), ("nasm", flat)]:
                stream = self.part("nes", part["part"])["stream"]
                self.assertEqual(image.at[label][: part["size"]], stream, (name, label))
                self.assertEqual(image.at["game_parts_bank"][i], number)
                if name != "nasm":
                    self.assertEqual(image.address[label], low | high << 8)
                    own = {"asm6": number, "nesasm": page}.get(name, f"PRG_0{number}")
                    self.assertEqual(image.bank[label], own)
        self.ledge("check", "out/nes", "--source")

    def test_an_overflow_says_how_much_is_left_over_in_all(self):
        self.assertRegex(self.banked(size=8192, count=2, status=1), r"7,\d\d\d bytes in all")

    def test_two_prefixes_keep_their_short_names_apart(self):
        names = []
        for prefix in ("world1", "world2"):
            self.build("--emit", "bin", "--prefix", prefix, target="dos")
            names.append({path.name for path in self.dir.glob("out/dos/*.BIN")})
        self.assertIn("WORD1011.BIN", names[0])
        self.assertEqual(names[0] & names[1], set())

    def test_packing_is_tight_and_keeps_a_level_together(self):
        self.banked(size=8192)
        self.assertEqual(len(self.manifest("nes")["banks"]), 3)
        for name in WIDTHS:
            self.assertEqual(self.bank_of(f"{name}.cells"), self.bank_of(f"{name}.objects"))

    def test_a_level_is_parted_only_if_the_project_allows(self):
        self.banked(size=4080)
        self.assertNotEqual(self.bank_of("a.cells"), self.bank_of("a.objects"))
        self.assertEqual(self.bank_of("b.cells"), self.bank_of("b.objects"))
        said = self.banked(size=4080, together=True, status=1)
        self.assertMentions(said, "a.tmj", "a.cells, with the 2 that must share its bank")

    def test_a_count_gives_just_so_many(self):
        self.banked("asm6", size=16384, count=4)
        self.assertEqual([bank["used"] > 0 for bank in self.manifest("nes")["banks"]], [1, 1, 0, 0])
        self.assertTrue(self.out("nes", "game_asm6_bank3.asm").exists())
        self.assertIn("[bank-overflow]", self.banked(size=16384, count=1, status=1))

    def test_an_overflow_names_asset_bank_and_excess(self):
        said = self.banked(size=4096, reserved=96, first=2, status=1)
        self.assertIn("a.cells takes 4,080 bytes, 80 more than the 4,000 free in PRG_", said)
        self.assertFalse(self.out("nes").exists())

    def test_characters_for_chr_ram_go_into_the_banks(self):
        self.banked(size=16384, chr=True)
        memories = {name: (0x8000, 0x4000) for name in ("RODATA", "PRG_00", "PRG_01")}
        image = self.with_ca65(memories)
        self.assertEqual(image.bank["game_set0_art"], f"PRG_0{self.bank_of('set0.art')}")

    def test_banks_that_cannot_be(self):
        for dialect, banks, words in (
            ("ca65", {"size": 0}, "holds nothing"),
            ("ca65", {"size": 8192, "reserved": [0, 9000]}, "9000 bytes are reserved"),
            ("ca65", {"size": 16384, "address": "$E000"}, "past $FFFF"),
            ("ca65", {"size": 8192, "first": 250, "count": 7}, "number 256"),
            ("nesasm", {"size": 9000}, "counts in 8 KB"),
        ):
            self.assertMentions(self.banked(dialect, status=1, **banks), "ledge.json:", words)

    def test_other_targets_have_banks_only_under_their_key(self):
        self.project(banks={"size": 100}, dos={"banks": {"size": 16384}, "emit": ["bin"]})
        self.build(target="dos,sdl")
        self.assertEqual(self.manifest("sdl")["banks"], [])
        self.assertIn(
            self.part("dos", "a.cells")["stream"], self.out("dos", "GAME_B0.BIN").read_bytes()
        )
