"""Each dialect gives the bytes of the binaries."""

import re
import shutil

from maps import landscape, layer, marked, objects, thing
from toolchains import ToolchainTest, code_for_ca65, constants_in
from tools import C89

EVERY = "ca65,asm6,nesasm,nasm,c,bin,pack"


class EmitTest(ToolchainTest):
    def setUp(self):
        super().setUp()
        self.level(layer([[1, 3, 5] * 7] * 12), name="bars")
        self.level(
            layer(landscape(60, 15)), objects(thing("bat", 9), thing("frog", 300)), name="hills"
        )

    def parts(self, target):
        """Every part of the manifest, with its label and its bytes."""
        manifest = self.manifest(target)
        files = [self.out(target, file["name"]).read_bytes() for file in manifest["files"]]
        for part in manifest["parts"]:
            part["label"] = "game_" + part["part"].replace(".", "_")
            data = files[part["file"]] if "file" in part else b""
            part["stream"] = data[part["offset"] :][: part["size"]]
            part["mode"] = part["codec"] | (0x80 if part["order"] == "column" else 0)
        return manifest["parts"]

    def check_bytes(self, image, target="nes"):
        for part in self.parts(target):
            self.assertEqual(image.at[part["label"]][: part["size"]], part["stream"], part["part"])

    def check_directory(self, image):
        for i, part in enumerate(self.parts("nes")):
            entry = lambda name: image.at[f"game_parts_{name}"][i]
            word = lambda name: entry(f"{name}lo") | entry(f"{name}hi") << 8
            self.assertEqual(
                (word("width_"), word("height_"), entry("codec")),
                (part["width"], part["height"], part["mode"]),
            )
            if part["kind"] != "art":
                self.assertEqual(word(""), image.address[part["label"]], part["part"])

    def names(self, target):
        return {file["name"] for file in self.manifest(target)["files"]}


class Dialects(EmitTest):
    def test_the_6502_assemblers(self):
        self.build("--emit", "ca65,asm6,nesasm", target="nes")
        images = self.with_ca65(), self.with_model("asm6"), self.with_model("nesasm")
        for image in images:
            self.check_bytes(image)
            self.check_directory(image)
            self.assertEqual(image.address, images[0].address)
            self.assertEqual(list(image.at["game_hills_objects_x_hi"][:2]), [0, 1])
        constants = constants_in(self.out("nes", "game.h"))
        for name in ("game_asm6.inc", "game_nesasm.inc"):
            self.assertEqual(constants_in(self.out("nes", name)), constants)

    def test_nesasm_goes_on_into_the_next_bank(self):
        for name in "abc":
            self.level(layer(landscape(333, 15, ord(name))), name=name)
        self.tileset([marked(i) for i in range(200)], "more")
        self.tileset([marked(i + 200) for i in range(200)], "most")
        for name in ("more", "most"):
            self.level(layer([range(1, 201)]), name=name, tileset=name)
        self.project(segments={"pad_chr": True})
        self.build("--emit", "nesasm", "--codec", "raw", target="nes")
        image = self.with_model("nesasm")
        self.check_bytes(image)
        self.check_directory(image)
        self.assertEqual(image.bank["game_parts_lo"], 34)
        for name in "defg":
            self.level(layer(landscape(333, 15)), name=name)
        said = self.build("--emit", "nesasm", "--codec", "raw", target="nes", status=1).err
        self.assertMentions(said, "more than the 32768", "[bank-overflow]", '"banks"')

    def test_their_decoders_are_the_same_code(self):
        self.build("--emit", "ca65,asm6,nesasm", "--prefix", "game", target="nes")
        (self.dir / "line.s").write_text(".export ledge_line = $500")
        order = re.findall(r"^; From (\S+)", self.out("nes", "ledge_asm6.asm").read_text(), re.M)
        self.assertEqual(len(order), 4)
        memories = {"ZEROPAGE": (16, 240), "BSS": (0x300, 512), "CODE": (0x8000, 0x1000)}
        self.with_ca65(memories, ["line.s", *(self.out("nes", name) for name in order)])
        expected = (self.dir / "CODE.rom").read_bytes()
        for dialect in ("asm6", "nesasm"):
            text = self.out("nes", f"ledge_{dialect}.asm").read_text()
            self.assertMentions(text, "23 free bytes of zero page", "512 free bytes")
            (self.dir / "user.s").write_text(
                "LEDGE_ZERO_PAGE = 16\nLEDGE_TABLES = $300\nledge_line = $500\n"
                + code_for_ca65(text, dialect == "nesasm")
            )
            self.with_ca65(memories, ["user.s"])
            self.assertEqual((self.dir / "CODE.rom").read_bytes(), expected)

    def test_nasm(self):
        self.build("--emit", "nasm", target="nes,dos,sdl")
        for target, name in (("nes", "game.asm"), ("dos", "GAME.ASM"), ("sdl", "game.asm")):
            image = self.with_nasm(self.out(target, name))
            self.check_bytes(image, target)
            for i, part in enumerate(self.parts(target)):
                start, size, width = (
                    image.at[f"game_parts_{array}"][i * 4 :][:4].cast("I")[0]
                    for array in ("start", "size", "width")
                )
                self.assertEqual((size, width), (part["size"], part["width"]))
                self.assertEqual(image.at["game_levels"][start:][:size], part["stream"])
        self.assertEqual(self.run_nasm("GAME_WIDTH_HILLS"), [60])

    def check_c(self, target):
        printed = self.run_gcc(
            target,
            "unsigned long i, j; for (i = 0; i < GAME_COUNT_PART; i++) {"
            'printf("%d %lu %lu ", game_parts_codec[i], game_parts_width[i] + 0UL,'
            "game_parts_height[i] + 0UL); for (j = 0; j < game_parts_size[i]; j++)"
            'printf("%02x", game_parts_start[i][j]); puts(""); }',
        )
        expected = [
            f"{part['mode']} {part['width']} {part['height']} {part['stream'].hex()}"
            for part in self.parts(target)
        ]
        self.assertEqual(printed.splitlines(), expected)

    def compile_alone(self, path, *compilers):
        (self.dir / "alone").mkdir(exist_ok=True)
        shutil.copy(path, self.dir / "alone")
        for compiler in compilers:
            self.assertEqual(self.tool(*compiler, path.name, cwd=self.dir / "alone"), "")

    def test_c_under_gcc_cc65_and_bcc(self):
        self.build("--emit", "c", "--codec", "lz2d", target="nes,dos,sdl")
        for target in ("nes", "dos", "sdl"):
            self.check_c(target)
            self.check_bytes(self.with_cc65(target), target)
            for path in self.out(target).glob("*.c"):
                self.compile_alone(path, (*C89, "-c"), ("cc65",), ("bcc", "-ansi", "-Md", "-c"))
        self.run_gcc("dos", "", "-DLEDGE_FAR=volatile")
        self.assertEqual(self.run_gcc("nes", 'printf("%d", game_hills_objects_x_lo[1]);'), "44")
        (self.dir / "user.c").write_text('#include "GAME.H"\nint main() { return *game_sets; }\n')
        self.tool("bcc", "-ansi", "-Md", "-Iout/dos", "user.c", "out/dos/game.c", "-o", "user.com")
        streams = b"".join(part["stream"] or b"\0" for part in self.parts("dos"))
        self.assertIn(streams, (self.dir / "user.com").read_bytes())

    def test_c_for_16_bits_is_cut_into_segments(self):
        self.tileset([marked(i) for i in range(300)])
        self.level(layer([range(1, 301)]))
        self.build("--emit", "c", target="dos")
        sources = sorted(self.out("dos").glob("game*.c"))
        self.assertEqual([path.name for path in sources], ["game.c", "game_1.c"])
        self.check_c("dos")
        for path in sources:
            text = path.read_text()
            self.assertLess(sum(map(int, re.findall(r"\[(\d+)\] =", text))), 65536)
            self.assertLessEqual(max(map(len, text.splitlines())), 100)
            self.compile_alone(path, ("bcc", "-ansi", "-Md", "-c"))

    def test_plain_binaries(self):
        self.build("--emit", "bin", target="nes,dos,sdl")
        for target, name in (("nes", None), ("dos", "GAME{i:03}.BIN"), ("sdl", "{part}.bin")):
            kinds = {file.lower().split(".")[-1] for file in self.names(target)}
            self.assertLessEqual(kinds, {"bin", "chr", "pak", "jsn", "json"})
            for i, part in enumerate(self.parts(target)):
                if name and part["size"]:
                    path = self.out(target, name.format(i=i, **part))
                    self.assertEqual(path.read_bytes(), part["stream"])


class Choosing(EmitTest):
    def test_a_build_is_read_alike_whatever_it_emits(self):
        self.build(target="nes,dos,sdl")
        plain = {t: (self.dump(t, "hills"), self.render(t, "hills")) for t in ("nes", "dos", "sdl")}
        for dialects in ("bin", EVERY):
            self.build("--emit", dialects, "--prefix", "long_prefix1", target="nes,dos,sdl")
            for target, (dump, picture) in plain.items():
                self.assertEqual(self.dump(target, "hills"), dump)
                self.assertSame(self.render(target, "hills"), picture)
                self.ledge("check", f"out/{target}", "--source")
                self.assertEqual(len(self.names(target)), len(self.manifest(target)["files"]))
            for name in self.names("dos"):
                self.assertRegex(name, r"^\w{1,8}\.\w{1,3}$")

    def test_a_target_takes_what_suits_it_and_the_command_line_wins(self):
        self.project(emit=["asm6"], sdl={"emit": ["nasm"]})
        self.build(target="nes,dos,sdl")
        self.assertIn("game_asm6.asm", self.names("nes"))
        self.assertNotIn("game.s", self.names("nes"))
        self.assertIn("GAME.H", self.names("dos"))
        self.assertIn("game.asm", self.names("sdl"))
        self.build("--emit", "c")
        self.assertEqual([path.name for path in self.out("sdl").glob("game.[ac]*")], ["game.c"])

    def test_slips(self):
        self.assertIn("add --target nes", self.build("--emit", "asm6", status=1).err)
        self.assertIn("nesasm", self.build("--emit", "tasm", status=2).err)
        for prefix in ("1up", "a b", "x" * 13, "Ledge", "../a"):
            self.assertIn("a prefix", self.build("--prefix", prefix, status=2).err)
            self.project(prefix=prefix)
            self.assertRegex(self.build(status=1).err, r"ledge.json:\d+:\d+: error: a prefix")
        for keys in ({"segments": {"data": 'A"\n.byte 1'}}, {"dos": {"emit": ["ca65"]}}):
            self.project(**keys)
            self.assertIn("[project]", self.build(status=1).err)

    def test_two_builds_link_into_one_game(self):
        for prefix, level, codec in (("one", "bars", "rle"), ("Two_", "hills", "lz2d")):
            options = ("--prefix", prefix, "--codec", codec, "-o", level, f"{level}.tmj")
            self.build("--emit", "ca65,c", *options, target="nes,sdl")
        (self.dir / "user.s").write_text(
            '.include "bars/nes/one.inc"\n.include "hills/nes/Two.inc"\n'
            ".rodata\nsum: .byte ONE_WIDTH_BARS + TWO_WIDTH_HILLS, <one_levels, <Two_levels"
        )
        image = self.with_ca65(sources=["user.s", "bars/nes/one.s", "hills/nes/Two.s"])
        widths = [image.at[name][0] for name in ("sum", "one_levels", "Two_levels")]
        self.assertEqual(widths, [81, 21, 60])
        (self.dir / "user.c").write_text(
            '#include "one.h"\n#include "Two.h"\n#include "ledge.h"\n'
            "static unsigned char cells[900];\nint main(void) { return !ledge_unpack("
            "TWO_CODEC_HILLS_CELLS, Two_hills_cells, TWO_SIZE_HILLS_CELLS, cells,"
            "TWO_LENGTH_HILLS_CELLS, TWO_LINES_HILLS_CELLS) || one_levels[0] != 21; }\n"
        )
        sources = ("user.c", "bars/sdl/one.c", "hills/sdl/Two.c", "bars/sdl/ledge.c")
        self.tool(*C89, "-Ibars/sdl", "-Ihills/sdl", *sources, "-o", "user")
        self.tool("./user")

    def test_segments(self):
        self.project(segments={"data": "LEVELS", "chr": "TILES"})
        self.build("--emit", "ca65,c,nasm", target="nes")
        memories = {"LEVELS": (0x8000, 0x8000), "TILES": (0, 0x2000)}
        for image in (self.with_ca65(memories), self.with_cc65("nes", memories)):
            self.check_bytes(image)
            self.assertEqual(image.bank["game_set0_art"], "TILES")
            self.assertEqual(len(image.at["game_set0_art"]), 4096)
        self.tool("nasm", "-f", "elf32", "out/nes/game.asm", "-o", "nasm.o")
        self.assertIn(" LEVELS ", self.tool("objdump", "-h", "nasm.o"))

    def test_a_playable_build_is_the_same_beside_any_dialect(self):
        self.level(layer(landscape(60, 15)), objects(thing("player", 9, 32)), name="hills")
        (self.dir / "bars.tmj").unlink()
        programs = []
        for keys in ({}, {"emit": ["asm6", "c"], "prefix": "x", "banks": {"size": 8192}}):
            self.project(**keys)
            self.build("--playable", target="nes,dos")
            played = [self.out("nes", "game.nes"), *self.out("dos").glob("GAME.[CEP][OXA]?")]
            programs.append({path.name: path.read_bytes() for path in played})
        self.assertEqual(programs[0], programs[1])
        self.assertIn("GAME.PAK", programs[0])
