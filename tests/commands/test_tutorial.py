"""Runs the commands that the README and the tutorial show."""

import os
import re
import subprocess
from pathlib import Path

from harness import LEDGE, ROOT, CommandTest

README = (ROOT / "README.md").read_text()
PATH = f"{Path(LEDGE).parent}:{os.environ['PATH']}"
ENVIRONMENT = {**os.environ, "PATH": PATH, "SDL_VIDEODRIVER": "dummy"}


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", README, re.M | re.S)


def transcript():
    """Each command of the tutorial, with what it is shown to print."""
    page = (ROOT / "man/ledge-tutorial.7").read_text().replace("\\&", "")
    return re.findall(r"^\$ (.*)\n((?:(?!\$ |\.Ed).*\n)*)", page, re.M)


def pattern_of(shown):
    return ".*".join(re.escape(piece.strip()) for piece in " ".join(shown.split()).split("..."))


class TutorialTest(CommandTest):
    def shell(self, command, folder="", status=0):
        # Nobody is there to close the window.
        command = re.sub(r"^ledge-play", "ledge-play --frames 2", command)
        result = subprocess.run(
            ["sh", "-c", f"exec 2>&1; {command}"],
            cwd=self.dir / folder,
            env=ENVIRONMENT,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.assertEqual(result.returncode, status, f"{command}\n{result.stdout}")
        return " ".join(result.stdout.split())

    def test_the_tutorials_commands_print_what_it_shows(self):
        self.assertGreater(len(transcript()), 15)
        folder = ""
        for command, shown in transcript():
            self.assertRegex(self.shell(command, folder), f"^{pattern_of(shown)}$", command)
            folder = command.removeprefix("cd ") if command.startswith("cd ") else folder

    def test_the_readmes_commands_and_workflow_work_in_a_starter_game(self):
        commands = re.findall(r"^ledge.*", "".join(blocks("sh")), re.M)
        steps = re.findall(r"^- run: (.*)", "".join(blocks("yaml")), re.M)
        self.assertGreater(min(len(commands), len(steps)), 3)
        self.ledge("init")
        for command in commands + steps:
            self.shell(command)

    def test_the_hook_judges_what_is_staged(self):
        self.ledge("init")
        self.shell("git init -q && git config user.name a && git config user.email a@example.com")
        hook = self.dir / ".git/hooks/pre-commit"
        hook.write_text(next(block for block in blocks("sh") if block.startswith("#!")))
        hook.chmod(0o755)
        self.shell("git add . && sed -i.bak s/river/rivr/ cave.tmx && git commit -qm sound")
        self.assertIn("no-such-level", self.shell("git commit -qam broken", status=1))
