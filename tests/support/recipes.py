"""The project files in the manual's page for games with their own engine."""

import json
import re

from harness import ROOT

RECIPE = re.compile(r'^\.\\" game (\S+) (\w+)\n\.Bd.*\n((?:.*\n)*?)\.Ed', re.M)


def recipes():
    """For each: the game of the corpus that has its convention, a target, and its keys."""
    page = (ROOT / "man/ledge-own-engine.7").read_text()
    found = [(game, target, json.loads(text)) for game, target, text in RECIPE.findall(page)]
    assert len(found) == page.count("\n.Bd"), "a recipe names no game"
    return found
