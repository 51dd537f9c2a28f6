"""What `ledge build --playable` writes for the NES, and what it refuses."""

import json
import zlib

import numpy
from harness import rewrite_part
from maps import layer, objects, thing, tile
from nes_games import INKS, RomTest, noise, patterns


class LinkingTest(RomTest):
    def rom(self):
        return (self.dir / "out/nes/game.nes").read_bytes()

    def test_the_banks_account_for_the_rom_and_a_second_build_is_the_same(self):
        self.copy_sample()
        self.link()
        rom, banks = self.rom(), self.manifest("nes")["banks"]
        self.assertEqual(rom[:4] + rom[6:11], b"NES\x1a\x40\x08\0\0\x07")
        self.assertEqual(len(rom), 16 + rom[4] * 16384 + rom[5] * 8192)
        self.assertEqual(len(rom), 16 + sum(bank["size"] for bank in banks))
        for i, bank in enumerate(banks[:-2]):
            self.assertFalse(rom[16 + i * 8192 :][bank["used"] : 8192].strip(b"\xff"), bank)
        self.assertMentions(self.ledge("report", "out/nes").out, "prg0", "player", "chr")
        self.ledge("build", "-t", "nes", "--playable", "-o", "again")
        self.assertEqual((self.dir / "again/nes/game.nes").read_bytes(), rom)

    def test_a_build_without_the_flag_takes_the_rom_away(self):
        self.level(layer(noise(4, 4, tiles=1)))
        self.link()
        self.build(target="nes")
        self.assertFalse((self.dir / "out/nes/game.nes").exists())

    def test_check_notices_a_rom_that_holds_other_parts(self):
        self.tileset(patterns(2))
        self.level(layer([[1, 2, 2]]))
        self.link("--codec", "raw")
        self.ledge("check", "out/nes")
        rewrite_part(self.dir / "out/nes", "level.cells", lambda cells: cells[::-1])
        self.assertMentions(self.ledge("check", "out/nes", status=1).err, "game.nes", "not hold")

    def test_check_survives_a_damaged_rom(self):
        self.level(layer(noise(4, 4, tiles=1)))
        self.link()
        rom, manifest = self.rom(), self.manifest("nes")
        own_banks = 16 + rom[4] * 16384 - 11
        for damaged in (b"", rom[:20000], rom[:own_banks] + b"\xff" + rom[own_banks + 1 :]):
            manifest["files"] = [
                {**file, "size": len(damaged), "crc32": f"{zlib.crc32(damaged):08x}"}
                if file["name"] == "game.nes"
                else file
                for file in manifest["files"]
            ]
            (self.dir / "out/nes/game.nes").write_bytes(damaged)
            (self.dir / "out/nes/manifest.json").write_text(json.dumps(manifest))
            self.assertIn("[build-damaged]", self.ledge("check", "out/nes", status=1).err)


class RefusalTest(RomTest):
    def assertRefused(self, *words, codec="raw"):
        self.assertMentions(self.link("--codec", codec, status=1).err, *words)
        self.assertFalse((self.dir / "out/nes").exists())

    def test_a_view_that_is_not_the_screen(self):
        self.project(engine={"view_width": 320})
        self.level(layer(noise(4, 4, tiles=1)))
        self.assertRefused("320x240", "256 across", "[engine-limit]")

    def test_more_cells_than_ram_whatever_the_project_claims(self):
        self.level(layer(noise(129, 64, tiles=1)))
        self.assertRefused("8256", "8192", "[level-ram]", "split the level, or build without")
        self.project(limits={"level_ram": 16384})
        self.assertRefused("level.tmj", "8,256", "8,192", "[engine-limit]")

    def test_more_objects_than_a_byte_counts(self):
        things = (thing("pickup", 60 * i, 0, 8, 8) for i in range(256))
        self.level(layer(noise(1000, 2, tiles=1)), objects(*things))
        self.assertRefused("level.tmj", "256", "255", "[engine-limit]")

    def test_more_cells_than_rom(self):
        for i in range(63):
            self.level(layer(noise(100, 80, tiles=1)), name=f"level{i}")
        self.assertRefused(".cells takes 8,000 bytes", "free in prg", "[bank-overflow]")

    def test_more_characters_than_rom(self):
        random = numpy.random.RandomState(0)
        for i in range(52):
            dots = random.randint(0, 2, (40, 16, 16))
            self.tileset([numpy.array(INKS[0], numpy.uint8)[art] for art in dots], name=f"set{i}")
            start = objects(thing("player", 0, 16, 16, 16, gid=1))
            self.level(layer([range(1, 41)]), start, name=f"level{i}", tileset=f"set{i}")
        self.assertRefused("bytes of characters", "262,144", "[engine-limit]")

    def test_a_small_level_that_leaves_no_character_for_the_rest(self):
        dots = numpy.random.RandomState(0).randint(0, 2, (64, 16, 16))
        self.tileset([tile(numpy.array(INKS[0], numpy.uint8)[art]) for art in dots])
        self.level(layer(numpy.arange(64).reshape(8, 8) + 1))
        self.assertRefused("8x8 cells", "256 characters", "[engine-limit]")

    def test_a_file_that_is_no_player(self):
        self.level(layer(noise(4, 4, tiles=1)))
        self.project(nes={"player": "mine.bin"})
        self.assertRefused("mine.bin", "missing")
        for contents, words in ((bytes(100), "100 bytes"), (bytes(24576), "header")):
            (self.dir / "mine.bin").write_bytes(contents)
            self.assertRefused("mine.bin", words)
