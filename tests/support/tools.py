"""Runs users' compilers and assemblers on a build."""

import subprocess

from harness import ROOT
from maps import MapTest

USERS = ROOT / "tests/data/users"
C89 = ("gcc", "-std=c89", "-pedantic", "-Wall", "-Wextra", "-Werror")
PACKS = {"dos": ("GAME.H", "GAME.PAK"), "sdl": ("game.h", "game.pak")}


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

    def run_6502(self, source):
        self.tool(
            "ld65", "-C", USERS / "sim65.cfg", "-o", "sim", *self.assemble(source), "sim6502.lib"
        )
        return subprocess.run(["sim65", "sim"], cwd=self.dir, capture_output=True)

    def run_cc65(self, expression):
        """The expression's value in a program that includes the nes build's header."""
        (self.dir / "user.c").write_text(
            f'#include "game.h"\nint main(void) {{ return {expression}; }}\n'
        )
        self.tool(*C89, "-I", "out/nes", "-fsyntax-only", "user.c")
        self.assertEqual(self.tool("cc65", "-t", "sim6502", "-I", "out/nes", "user.c"), "")
        return self.run_6502("user.s").returncode

    def run_nasm(self, *constants):
        (self.dir / "user.asm").write_text(
            '%include "GAME.INC"\n' * 2 + f"db {', '.join(constants)}\n"
        )
        self.assertEqual(self.tool("nasm", "-I", "out/dos/", "user.asm", "-o", "user.bin"), "")
        return list((self.dir / "user.bin").read_bytes())

    def run_c(self, target):
        header, pack = PACKS[target]
        self.write_user("c", "@HEADER@", header)
        self.tool(*C89, f"-Iout/{target}", "user.c", f"out/{target}/ledge.c", "-o", "engine")
        return [int(cell) for cell in self.tool("./engine", f"out/{target}/{pack}").split()]
