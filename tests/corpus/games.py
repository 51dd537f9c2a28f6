"""The corpus's games, each with the project file that we keep for it."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

PROJECTS = Path(__file__).resolve().parent / "projects"


@dataclass
class Game:
    name: str
    maps: list
    nes_legal: set
    widths: dict

    @property
    def project(self):
        return PROJECTS / f"{self.name}.json"

    @property
    def settings(self):
        return json.loads(self.project.read_text())


def read_games(corpus):
    games = {}
    with open(Path(corpus) / "maps.tsv", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            game = games.setdefault(row["game"], Game(row["game"], [], set(), {}))
            game.maps.append(Path(corpus).resolve() / "games" / row["game"] / row["map"])
            game.widths[game.maps[-1]] = int(row["width"])
            if row["nes_legal"] == "yes":
                game.nes_legal.add(game.maps[-1])
    return list(games.values())
