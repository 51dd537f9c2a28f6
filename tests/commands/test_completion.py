"""Holds bash completion to the program."""

import re
from pathlib import Path

from harness import LEDGE, ROOT, must, run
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

    def test_the_names_of_levels_stay_text(self):
        self.level(*room(), name="cave")
        self.level(*room(), name="c $(touch ran)")
        self.build()
        offered = self.offered("dump", "out/sdl", "--level", "c")
        self.assertEqual(sorted(offered), [r"c\ \$\(touch\ ran\)", "cave"])
        self.assertFalse((self.dir / "ran").exists())
