"""Holds bash completion to the program."""

import re
from pathlib import Path

from harness import LEDGE, ROOT, SAMPLE, must, run
from maps import MapTest, room

COMPLETE = """
. "$0"
COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
_ledge
printf '%s\\n' "${COMPREPLY[@]}"
"""


class CompletionTest(MapTest):
    def offered(self, *words, program=LEDGE):
        script = ROOT / "scripts/completion.bash"
        return self.tool("bash", "-c", COMPLETE, script, program, *words).strip().splitlines()

    def test_commands_and_options(self):
        self.assertEqual(self.offered("re"), ["report", "render"])
        self.assertEqual(self.offered("build", "--pl"), ["--playable"])
        self.assertEqual(self.offered("build", "cav"), [])
        player = Path(LEDGE).with_name("ledge-play")
        self.assertEqual(self.offered("--rec", program=player), ["--record"])

    def test_every_option_with_fixed_words_offers_just_those(self):
        checked = 0
        for command in self.offered(""):
            for option in re.findall(
                r"^  ....(--[a-z-]+) [A-Z]", must(command, "--help").out, re.M
            ):
                others = (
                    [] if option == "--output" else ["-o", "x"] * (command in ("render", "gfx"))
                )
                refusal = run(command, "missing", option, "?", *others, cwd=self.dir).err
                words = re.search(r'takes ((?:\w+, )*\w+ or \w+), not "\?"', refusal)
                if words:
                    expected = sorted(re.split(", | or ", words[1]))
                    self.assertEqual(sorted(self.offered(command, option, "")), expected, option)
                    checked += 1
        self.assertGreater(checked, 10)

    def test_lists_and_equals_signs(self):
        self.assertEqual(self.offered("build", "-t", "nes,d"), ["nes,dos"])
        self.assertEqual(self.offered("build", "--codec", "=", "l"), ["lz2d"])

    def test_the_programs_own_options(self):
        self.assertEqual(self.offered("-"), ["--help", "--version"])

    def test_rules_and_their_levels(self):
        self.assertEqual(self.offered("lint", "--rule", "path-"), ["path-end="])
        self.assertEqual(self.offered("lint", "--rule", "path-end", "=", "o"), ["off"])
        self.assertEqual(len(self.offered("build", "--rule", "path-end", "=")), 4)

    def test_every_colour_table_that_is_offered_is_taken(self):
        tables = self.offered("gfx", "--color-table", "")
        self.assertIn("fceux", tables)
        for table in tables:
            self.ledge("gfx", SAMPLE / "font.png", "--sheet", "--color-table", table)

    def test_the_names_of_assets(self):
        self.project(
            levels=[],
            directions={"ship": {}},
            fonts={"small": str(SAMPLE / "font.png")},
            text={"story": {"messages": {"sign": "x"}}},
        )
        self.build()
        self.assertEqual(
            self.offered("dump", "out/sdl", "--asset", "s"), ["ship", "small", "story"]
        )

    def test_the_names_of_levels_stay_text(self):
        self.level(*room(), name="cave")
        self.level(*room(), name="c $(touch ran)")
        self.build()
        offered = self.offered("dump", "out/sdl", "--level", "c")
        self.assertEqual(sorted(offered), [r"c\ \$\(touch\ ran\)", "cave"])
        self.assertFalse((self.dir / "ran").exists())
