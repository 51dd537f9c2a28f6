"""The emitted sources under the tools that users have, and names that try to be more than text."""

import csv
import io
import json
import os
import re
import subprocess
import urllib.parse

from harness import LEDGE, ROOT, TARGETS
from maps import RED, MapTest, filled, landscape, layer, objects, properties, thing, tile

USERS = ROOT / "tests/data/users"
C89 = ("gcc", "-std=c89", "-pedantic", "-Wall", "-Wextra", "-Werror")
PACKS = {"dos": ("GAME.H", "GAME.PAK"), "sdl": ("game.h", "game.pak")}
SIM65_CONFIG = """
SYMBOLS { __EXEHDR__: type = import; __STACKSIZE__: type = weak, value = $0800; }
MEMORY {
    ZP: file = "", start = $0000, size = $0100;
    HEADER: file = %O, start = $0000, size = $000C;
    MAIN: file = %O, define = yes, start = $0200, size = $F5F0;
}
SEGMENTS {
    ZEROPAGE: load = ZP, type = zp;
    EXEHDR: load = HEADER, type = ro;
    STARTUP: load = MAIN, type = ro;
    ONCE: load = MAIN, type = ro, optional = yes;
    CODE: load = MAIN, type = ro;
    RODATA: load = MAIN, type = ro;
    CHARS: load = MAIN, type = ro;
    DATA: load = MAIN, type = rw;
    BSS: load = MAIN, type = bss, define = yes;
}
FEATURES {
    CONDES: type = constructor, label = __CONSTRUCTOR_TABLE__, count = __CONSTRUCTOR_COUNT__, segment = ONCE;
    CONDES: type = destructor, label = __DESTRUCTOR_TABLE__, count = __DESTRUCTOR_COUNT__, segment = RODATA;
}
"""


class ToolTest(MapTest):
    def write_user(self, suffix, blank, filling):
        template = (USERS / f"print_level.{suffix}.in").read_text()
        (self.dir / f"user.{suffix}").write_text(template.replace(blank, filling))

    def assemble(self, *sources):
        """Assembles them and every source of the nes build, from outside its folder."""
        sources = [*sources, *sorted((self.dir / "out/nes").glob("*.s"))]
        for i, source in enumerate(sources):
            self.assertEqual(self.tool("ca65", "-I", "out/nes", source, "-o", f"{i}.o"), "")
        return [f"{i}.o" for i in range(len(sources))]

    def run_6502(self, source, *options):
        (self.dir / "sim.cfg").write_text(SIM65_CONFIG)
        self.tool("ld65", "-C", "sim.cfg", *options, "-o", "sim", *self.assemble(source), "sim6502.lib")
        return subprocess.run(["sim65", "sim"], cwd=self.dir, capture_output=True)

    def run_cc65(self, expression):
        """The expression's value in a program that includes the nes build's header."""
        (self.dir / "user.c").write_text(f'#include "game.h"\nint main(void) {{ return {expression}; }}\n')
        self.tool(*C89, "-I", "out/nes", "-fsyntax-only", "user.c")
        self.assertEqual(self.tool("cc65", "-t", "sim6502", "-I", "out/nes", "user.c"), "")
        return self.run_6502("user.s").returncode

    def run_nasm(self, *constants):
        (self.dir / "user.asm").write_text('%include "GAME.INC"\n' * 2 + f"db {', '.join(constants)}\n")
        self.assertEqual(self.tool("nasm", "-I", "out/dos/", "user.asm", "-o", "user.bin"), "")
        return list((self.dir / "user.bin").read_bytes())

    def run_c(self, target):
        header, pack = PACKS[target]
        self.write_user("c", "@HEADER@", header)
        self.tool(*C89, f"-Iout/{target}", "user.c", f"out/{target}/ledge.c", "-o", "engine")
        return [int(cell) for cell in self.tool("./engine", f"out/{target}/{pack}").split()]


class Sources(ToolTest):
    def setUp(self):
        super().setUp()
        self.level(layer([[1, 3, 5] * 7] * 12), name="bars")
        self.level(layer(landscape(60, 15)), objects(thing("bat", 9), thing("frog", 300)), name="hills")

    def test_a_6502_program_unpacks_a_level(self):
        for codec in ("rle", "lz2d"):
            with self.subTest(codec):
                self.project(codec=codec, packing={"order": "row"})
                self.build(target="nes")
                self.write_user("s", "@DECODER@", f"ledge_unpack_{codec}")
                self.assertEqual(list(self.run_6502("user.s").stdout), self.dump("nes", "hills")["cells"])

    def test_cc65_reads_the_tables_through_the_header(self):
        self.build("--codec", "raw", target="nes")
        self.assertEqual(self.run_cc65("game_hills_objects_x_lo[1] + game_levels_width_lo[GAME_LEVEL_BARS]"),
                         300 % 256 + 21)

    def test_the_data_links_into_cc65s_own_nes_layout(self):
        self.build("--codec", "raw", target="nes")
        (self.dir / "user.c").write_text('#include "game.h"\nint main(void) { return game_levels[0]; }\n')
        self.tool("cl65", "-t", "nes", "-I", "out/nes", "user.c", "out/nes/game.s", "-o", "game.nes")
        self.assertIn(self.part("nes", "set0.art")["stream"], (self.dir / "game.nes").read_bytes())

    def test_nasm_takes_the_include(self):
        self.build(target="dos")
        self.assertEqual(self.run_nasm("GAME_COUNT_LEVEL", "GAME_LEVEL_HILLS", "GAME_WIDTH_HILLS"), [2, 1, 60])

    def test_a_c89_program_unpacks_the_levels_of_a_pack(self):
        for target, codec in (("dos", "raw"), ("dos", "rle"), ("dos", "neslib"), ("dos", "lz2d"),
                              ("dos", "auto"), ("sdl", "rle")):
            with self.subTest(codec, target=target):
                self.build("--codec", codec, target=target)
                cells = self.dump(target, "bars")["cells"] + self.dump(target, "hills")["cells"]
                self.assertEqual(self.run_c(target), cells)

    def test_a_16_bit_compiler_links_the_same_program(self):
        self.write_user("c", "@HEADER@", "GAME.H")
        for codec in ("raw", "rle", "neslib", "lz2d"):
            self.build("--codec", codec, target="dos")
            self.assertEqual(
                self.tool("bcc", "-ansi", "-Md", "-Iout/dos", "user.c", "out/dos/ledge.c", "-o", "user.com"), "")

    def test_cpp_can_call_the_emitted_c(self):
        self.build()
        (self.dir / "user.cpp").write_text(
            '#include "game.h"\n#include "ledge.h"\nint main() { return (int)ledge_checksum(0, 0); }\n')
        self.tool("gcc", "-c", "out/sdl/ledge.c")
        self.tool("clang", "-Iout/sdl", "user.cpp", "ledge.o", "-o", "user")

    def test_the_header_offers_ledge_unpack_only_if_the_source_has_it(self):
        self.build()
        self.tool("gcc", "-c", "out/sdl/ledge.c")
        declared = re.search(r"\bledge_unpack\(", self.tool("gcc", "-E", "out/sdl/ledge.h"))
        defined = re.search(r" T _?ledge_unpack\n", self.tool("nm", "ledge.o"))
        self.assertEqual(bool(defined), bool(declared))


FILE_NAMES = ['say "hi"', "it's", "two\nlines", "=cmd|' ", "$(HOME) `x`", "#1", "100%", "a;b",
              "1", "é", "タイル", "a b", "a-b", "a_b", "A_B_2", "a:b,c", "\033[2J", "<b>*x*_", "+1", "@x",
              "levels", "count", "set0", "parts", "x" * 70 + "1", "x" * 70 + "2", "total", "\u202egnp"]
NAMES = [*FILE_NAMES, "*/ #error", "back\\slash", "??/", "\r", "::error::", "types_row_bytes", "count_a_b"]


class Names(ToolTest):
    def hostile_game(self):
        self.tileset([tile(filled(RED), name) for name in NAMES])
        things = [thing(name, i, properties=properties(**{name: name})) for i, name in enumerate(NAMES)]
        for name in FILE_NAMES:
            self.level(layer([[0]]), name=name)
        self.level(layer([range(1, len(NAMES) + 1)]), objects(*things))

    def test_they_become_legal_symbols_that_differ(self):
        self.hostile_game()
        self.build("--codec", "raw", target="nes,dos,sdl")
        levels = len(FILE_NAMES) + 1
        self.assertEqual(self.run_cc65("GAME_COUNT_LEVEL"), levels)
        self.assertEqual(self.run_nasm("GAME_COUNT_OBJECT"), [len(NAMES)])
        self.assertEqual(len(self.run_c("dos")), len(FILE_NAMES) + len(NAMES))
        header = (self.dir / "out/sdl/game.h").read_text("ascii")
        numbers = re.findall(r"#define GAME_LEVEL_\w+ (\d+)", header)
        self.assertEqual(list(map(int, numbers)), list(range(levels)))
        files = [file["name"].lower() for file in self.manifest("nes")["files"]]
        self.assertEqual(len(set(files)), len(files))

    def test_they_come_back_whole_in_json(self):
        self.hostile_game()
        self.build(target="nes,dos,sdl")
        for target in TARGETS:
            self.assertCountEqual([row["name"] for row in self.report(target)["levels"]],
                                  [*FILE_NAMES, "level"])
            self.assertEqual([(o["type"], o["properties"]) for o in self.dump(target)["objects"]],
                             [(name, {name: name}) for name in NAMES])
        self.ledge("init", "game", "--from", "level.tmj")
        self.ledge("build", "-p", "game/ledge.json")

    def test_they_stay_in_their_cells_in_reports(self):
        self.hostile_game()
        self.build()
        text, markdown, table = (self.ledge("report", "out/sdl", "--format", name).out
                                 for name in ("text", "markdown", "csv"))
        self.assertNotRegex(text + markdown + table, "[\033\u202e]")
        self.assertEqual(len(re.findall(r" (?:row|column) .*%$", text, re.MULTILINE)), len(FILE_NAMES) + 1)
        rows = list(csv.reader(io.StringIO(table)))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        names = [row[1] for row in rows if row[0] == "levels"]
        self.assertEqual([name for name in names if name[0] in "=+-@"], [])
        self.assertLessEqual({'say "hi"', "a:b,c", "タイル"}, set(names))
        lines = [re.sub(r"\\.", "", line) for line in markdown.split("\n\n")[-1].splitlines()]
        self.assertEqual((len(lines), len({line.count("|") for line in lines})), (len(FILE_NAMES) + 3, 1))
        self.assertNotRegex("".join(lines), r"[<*`]")

    def test_they_stay_text_in_findings(self):
        for name in FILE_NAMES:
            self.level(layer("#"), layer("#", name, visible=False), name=name)
        self.assertCountEqual([(found["file"], found["layer"]) for found in self.findings()],
                              [(f"{name}.tmj", name) for name in FILE_NAMES])
        results = json.loads(self.ledge("lint", "--format", "sarif").out)["runs"][0]["results"]
        uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results]
        self.assertRegex("".join(uris), r"\A[\w%./~-]+\Z")
        self.assertCountEqual(map(urllib.parse.unquote, uris), [f"{name}.tmj" for name in FILE_NAMES])
        annotations = self.ledge("lint", "--format", "github").out.splitlines()
        self.assertEqual(len(annotations), len(FILE_NAMES))
        for line in annotations:
            self.assertRegex(line, r"^::warning file=[^,:]+,line=1,title=hidden-layer::([^%]|%25|%0A)+$")
        text = self.ledge("lint").err
        self.assertNotRegex(text, "[\033\u202e]")
        self.assertEqual(len(text.splitlines()), len(FILE_NAMES) * 2 + 1)


class Depfile(MapTest):
    def setUp(self):
        super().setUp()
        (self.dir / "Makefile").write_text(
            f'out/sdl/game.pak:\n\t@echo rebuilt\n\t@"{LEDGE}" build\n-include out/sdl/game.d\n')

    def make(self):
        """Whether make ran ledge."""
        said = self.tool("env", "-u", "MAKEFLAGS", "make", "-r")
        self.assertNotRegex(said, "Makefile:|game.d:")
        return "rebuilt" in said

    def check_follows(self, paths):
        self.assertEqual((self.make(), self.make()), (True, False))
        later = (self.dir / "out/sdl/game.pak").stat().st_mtime + 100
        for path in paths:
            with self.subTest(path.name):
                before = path.stat()
                os.utime(path, (later, later))
                result = subprocess.run(["make", "-rq"], cwd=self.dir, env={"PATH": os.environ["PATH"]},
                                        capture_output=True)
                os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
                self.assertEqual(result.returncode, 1)

    def test_make_follows_every_kind_of_source(self):
        (self.dir / "bat.tj").write_text(json.dumps({"type": "template", "object": thing("bat")}))
        (self.dir / "game.tiled-project").write_text("{}")
        self.level(layer("#"), objects({"template": "bat.tj", "x": 1, "y": 1}))
        self.check_follows([self.dir / name for name in (
            "ledge.json", "level.tmj", "tiles.tsj", "tiles.png", "bat.tj", "game.tiled-project")])

    def test_make_follows_files_of_any_name(self):
        self.check_follows([self.level(layer("#"), name=name) for name in FILE_NAMES])

    def test_make_goes_on_when_a_source_is_gone(self):
        self.level(layer("#"))
        paths = [self.level(layer("#"), name=name) for name in ("plain", "a b #1 $2 100%", "cave (old)")]
        self.make()
        for path in paths:
            path.unlink()
            self.assertTrue(self.make())
