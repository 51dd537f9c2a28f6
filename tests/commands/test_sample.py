"""The sample game keeps its promises."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, SAMPLE, TARGETS, TILED_ENV, must

MAPS = json.loads((SAMPLE / "ledge.json").read_text())["levels"]
LEVELS = [Path(name).stem for name in MAPS]
KINDS = (ROOT / "lib/project/kinds.c").read_text()
TILE_TYPES = set(re.findall(r'\{TILE\("(\w+)"', KINDS))
OBJECT_TYPES = set(re.findall(r'\{OBJECT\("(\w+)"', KINDS))


class Sample(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.dir = Path(tempfile.mkdtemp(prefix="ledge-test-"))
        cls.addClassCleanup(shutil.rmtree, cls.dir)
        must("init", cwd=cls.dir)
        cls.built = must("build", cwd=cls.dir)
        cls.dumps = [
            json.loads(must("dump", cls.dir / "out/nes", "--level", level).out) for level in LEVELS
        ]

    def test_it_builds_and_checks_on_every_target_without_a_warning(self):
        self.assertEqual(self.built.err, "")
        for target in TARGETS:
            self.assertEqual(must("check", f"out/{target}", "--source", cwd=self.dir).err, "")

    def test_each_replay_wins_alike_on_every_target(self):
        for level in (*LEVELS, "hut"):
            runs = {
                must("check", f"out/{target}", "--replay", f"{level}.replay", cwd=self.dir).out
                for target in TARGETS
            }
            self.assertEqual(len(runs), 1, level)
            self.assertRegex(runs.pop(), r"\nfinished on frame \d+\n$", level)

    def test_it_uses_every_built_in_type(self):
        tiles = {
            dump["tile_types"][dump["metatiles"][cell]["type"]]["name"]
            for dump in self.dumps
            for cell in set(dump["cells"])
        }
        self.assertEqual(tiles, TILE_TYPES)
        objects = {item["type"] for dump in self.dumps for item in dump["objects"]}
        self.assertEqual(objects, OBJECT_TYPES)

    def test_every_kind_of_asset_has_its_savings_row_on_every_target(self):
        for kind in ("worlds", "rooms", "pictures", "fonts", "text", "directions", "regions"):
            self.assertEqual(self.built.out.count(f"\n  {kind} "), len(TARGETS), kind)

    def test_one_level_is_wide_and_one_tall_and_all_fit_the_nes(self):
        sizes = [(dump["width"], dump["height"]) for dump in self.dumps]
        self.assertGreaterEqual(len(sizes), 5)
        self.assertTrue(any(width > 8 * height for width, height in sizes))
        self.assertTrue(any(height > 3 * width for width, height in sizes))
        self.assertLessEqual(max(width * height for width, height in sizes), 8192)

    def test_each_exit_names_the_next_level(self):
        named = [
            item["properties"]["next"]
            for dump in self.dumps
            for item in dump["objects"]
            if item["type"] == "exit"
        ]
        self.assertEqual(named, LEVELS[1:])

    def test_the_tiled_project_offers_every_class_of_the_tilesets(self):
        offered = json.loads((SAMPLE / "game.tiled-project").read_text())["propertyTypes"]
        used = {
            name
            for tileset in SAMPLE.glob("*.tsx")
            for name in re.findall(r'<tile id="\d+" type="(\w+)"', tileset.read_text())
        }
        self.assertEqual({entry["name"] for entry in offered if "tile" in entry["useAs"]}, used)

    def test_tiled_opens_each_map_and_saves_the_same_level(self):
        saved = [f"{level}.json" for level in LEVELS]
        for name, copy in zip(MAPS, saved):
            subprocess.run(
                ["tiled", "--export-map", "json", name, copy],
                cwd=self.dir,
                env=TILED_ENV,
                check=True,
                capture_output=True,
            )
        must("check", "out/sdl", "--source", "-p", "ledge.json", *saved, cwd=self.dir)
