"""Exit statuses, streams and the terminal."""

import os
import pty
import re
import subprocess

from harness import LEDGE
from maps import MapTest, layer, objects, thing


class Usage(MapTest):
    def test_every_command_has_help(self):
        self.assertRegex(self.ledge("--version").out, r"^ledge \d+\.\d+")
        commands = re.findall(r"^  ([a-z]+)  ", self.ledge("--help").out, re.MULTILINE)
        self.assertLessEqual(
            {"init", "lint", "build", "check", "report", "dump", "render", "pack", "unpack"},
            set(commands),
        )
        for command in commands:
            self.assertIn(f"Usage: ledge {command}", self.ledge(command, "--help").out)

    def test_wrong_usage_gives_2_and_says_what_was_meant(self):
        for line, said in {
            "": "ledge",
            "biuld": "build",
            "build --traget nes": "--target",
            "build -o": "needs",
            "build --target snes": "nes, dos or sdl",
            "build --codec zip": "lz2d",
            "build -j x": "-j",
            "lint --format xml": "sarif",
            "lint --rule no-strat=off": "no-start",
            "lint --rule no-start=loud": "warning",
            "lint --rule file-missing=off": "always",
            "dump": "folder",
            "dump a b": "folder",
            "render out/sdl": "-o",
            "render out/sdl -o a.png --overlay all": "contours",
            "report out/sdl -f xls": "csv",
            "pack --width 0": "--width",
            "pack --width -3": "--width",
            "pack --codec auto": "rle",
            "unpack --width 4": "--height",
            "init --from": "maps",
        }.items():
            with self.subTest(line):
                result = self.ledge(*line.split(), status=2)
                self.assertEqual(result.out, "")
                self.assertIn(said, result.err)

    def test_faulty_input_gives_1_and_the_way_out(self):
        self.level(layer("#"), name="cave")
        self.level(layer("#"), name="hill")
        self.build()
        for line, said in {
            "build nothing.tmx": "nothing.tmx",
            "build -p nothing.json": "nothing.json",
            "dump out": "out/sdl",
            "dump out/sdl --level cvae": "cave",
            "dump out/sdl": "--level",
            "report nowhere": "nowhere",
            "pack nothing.bin": "nothing.bin",
            "render out/sdl --level cave -o tiles.png/a.png": "tiles.png/a.png",
        }.items():
            with self.subTest(line):
                result = self.ledge(*line.split(), status=1)
                self.assertEqual(result.out, "")
                self.assertIn(said, result.err)

    def test_without_a_project_or_maps_it_says_how_to_start(self):
        (self.dir / "ledge.json").unlink()
        self.assertMentions(self.ledge("build", status=1).err, "ledge.json", "ledge init")

    def test_results_and_diagnostics_keep_to_their_streams(self):
        self.level(layer("#"), objects(thing("bat", 500)))
        result = self.build()
        self.assertEqual(("saved" in result.out, "warning" in result.out), (True, False))
        self.assertEqual(("saved" in result.err, "warning" in result.err), (False, True))

    def test_a_result_that_cannot_be_written_is_a_failure(self):
        self.built(layer("#"))
        for arguments in (["dump", "out/sdl"], ["pack", "tiles.png"], ["lint", "-f", "json"]):
            with open(os.devnull) as read_only:
                result = subprocess.run(
                    [LEDGE, *arguments], cwd=self.dir, stdout=read_only, stderr=subprocess.DEVNULL
                )
            self.assertEqual(result.returncode, 1, arguments)

    def on_terminal(self, **env):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        subprocess.run(
            [LEDGE, "lint"],
            cwd=self.dir,
            stderr=theirs,
            check=True,
            env={**plain, "TERM": "xterm", **env},
        )
        os.write(theirs, b"end")
        shown = b""
        while not shown.endswith(b"end"):
            shown += os.read(ours, 4096)
        return shown.decode()

    def test_colour_is_only_for_a_terminal_that_wants_it(self):
        self.level(layer("#"), objects(thing("bat", 500)))
        self.assertNotRegex(self.ledge("lint").err, "[\033\r]")
        self.assertRegex(self.on_terminal(), "\033\\[[0-9;]*m")
        self.assertNotRegex(self.on_terminal(NO_COLOR="1"), "\033\\[[0-9;]*m")
