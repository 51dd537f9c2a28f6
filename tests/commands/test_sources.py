"""The emitted sources under the tools that users have."""

import re

from maps import landscape, layer, objects, thing
from tools import ToolTest


class Sources(ToolTest):
    def setUp(self):
        super().setUp()
        self.level(layer([[1, 3, 5] * 7] * 12), name="bars")
        self.level(
            layer(landscape(60, 15)), objects(thing("bat", 9), thing("frog", 300)), name="hills"
        )

    def test_a_6502_program_unpacks_a_level(self):
        for codec in ("rle", "lz2d"):
            with self.subTest(codec):
                self.project(codec=codec, packing={"order": "row"})
                self.build(target="nes")
                self.write_user("s", "@DECODER@", f"ledge_unpack_{codec}")
                self.assertEqual(
                    list(self.run_6502("user.s").stdout), self.dump("nes", "hills")["cells"]
                )

    def test_cc65_reads_the_tables_through_the_header(self):
        self.build("--codec", "raw", target="nes")
        self.assertEqual(
            self.run_cc65("game_hills_objects_x_lo[1] + game_levels_width_lo[GAME_LEVEL_BARS]"),
            300 % 256 + 21,
        )

    def test_the_data_links_into_cc65s_own_nes_layout(self):
        self.build("--codec", "raw", target="nes")
        (self.dir / "user.c").write_text(
            '#include "game.h"\nint main(void) { return game_levels[0]; }\n'
        )
        self.tool(
            "cl65", "-t", "nes", "-I", "out/nes", "user.c", "out/nes/game.s", "-o", "game.nes"
        )
        self.assertIn(self.part("nes", "set0.art")["stream"], (self.dir / "game.nes").read_bytes())

    def test_nasm_takes_the_include(self):
        self.build(target="dos")
        self.assertEqual(
            self.run_nasm("GAME_COUNT_LEVEL", "GAME_LEVEL_HILLS", "GAME_WIDTH_HILLS"), [2, 1, 60]
        )

    def test_a_c89_program_unpacks_the_levels_of_a_pack(self):
        for target, codec in (
            ("dos", "raw"),
            ("dos", "rle"),
            ("dos", "neslib"),
            ("dos", "lz2d"),
            ("dos", "auto"),
            ("sdl", "rle"),
        ):
            with self.subTest(codec, target=target):
                self.build("--codec", codec, target=target)
                cells = self.dump(target, "bars")["cells"] + self.dump(target, "hills")["cells"]
                self.assertEqual(self.run_c(target), cells)

    def test_a_16_bit_compiler_links_the_same_program(self):
        self.write_user("c", "@HEADER@", "GAME.H")
        for codec in ("raw", "rle", "neslib", "lz2d"):
            self.build("--codec", codec, target="dos")
            self.assertEqual(
                self.tool(
                    "bcc",
                    "-ansi",
                    "-Md",
                    "-Iout/dos",
                    "user.c",
                    "out/dos/ledge.c",
                    "-o",
                    "user.com",
                ),
                "",
            )

    def test_cpp_can_call_the_emitted_c(self):
        self.build()
        (self.dir / "user.cpp").write_text(
            '#include "game.h"\n#include "ledge.h"\n'
            "int main() { return (int)ledge_checksum(0, 0); }\n"
        )
        self.tool("gcc", "-c", "out/sdl/ledge.c")
        self.tool("clang", "-Iout/sdl", "user.cpp", "ledge.o", "-o", "user")

    def test_the_header_offers_ledge_unpack_only_if_the_source_has_it(self):
        self.build()
        self.tool("gcc", "-c", "out/sdl/ledge.c")
        declared = re.search(r"\bledge_unpack\(", self.tool("gcc", "-E", "out/sdl/ledge.h"))
        defined = re.search(r" T _?ledge_unpack\n", self.tool("nm", "ledge.o"))
        self.assertEqual(bool(defined), bool(declared))
