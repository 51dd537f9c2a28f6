"""Fonts, and the messages that are set in them."""

import json
import re
import shutil
import unicodedata
import zlib

import jsonschema
import numpy
from harness import ROOT, SAMPLE, TARGETS, pixels, rewrite_part, same_up_to_colors
from maps import BLUE, GREEN, RED, WHITE, MapTest, properties, room
from PIL import Image
from pictures import characters

SCHEMA = json.loads((ROOT / "schemas/asset.schema.json").read_text())
SMALL = json.loads((SAMPLE / "ledge.json").read_text())["fonts"]["small"]
STORY = "# Notes.\n[one]\nA first line,\nand a café.\n\n[two]\nPage one.\n---\n\\# Page two.\n"
TOLD = {"one": "A first line,\nand a café.", "two": "Page one.\f# Page two."}
READ = """
#include <stdio.h>
#include "GAME.H"
#include "ltext.h"
int main(void) {
    static unsigned char bytes[4096];
    struct ledge_text text;
    unsigned glyph, size = (unsigned)fread(bytes, 1, sizeof bytes, fopen("messages", "rb"));
    ledge_text_open(&text, bytes, size, GAME_TEXT_STORY_TWO);
    while ((glyph = ledge_text_next(&text)) != LEDGE_TEXT_END)
        putchar(glyph == LEDGE_TEXT_PAGE ? '\\f' : ' ' + (int)glyph);
    return 0;
}
"""


class TextTest(MapTest):
    def setUp(self):
        super().setUp()
        shutil.copy(SAMPLE / "font.png", self.dir)

    def text(self, contents=None, font=SMALL, **keys):
        if contents is not None:
            saved = contents if isinstance(contents, bytes) else contents.encode()
            (self.dir / "story.txt").write_bytes(saved)
            keys["files"] = "story.txt"
        self.project(levels=[], fonts={"small": font}, text={"story": keys})

    def asset(self, name, target="sdl"):
        dump = json.loads(self.ledge("dump", f"out/{target}", "--asset", name).out)
        jsonschema.validate(dump, SCHEMA)
        return dump

    def drawn(self, name, target="sdl"):
        self.ledge("render", f"out/{target}", "--asset", name, "-o", "drawn.png")
        return self.picture("drawn.png")

    def told(self, target="sdl"):
        self.build(target=target)
        return {item["name"]: item["text"] for item in self.asset("story", target)["messages"]}

    def set(self, message, **keys):
        self.text(messages={"a": message}, **keys)
        return self.told()["a"]

    def errors(self, target="sdl"):
        return self.build(target=target, status=1).err


class Fonts(TextTest):
    def sheet(self, art, **keys):
        Image.fromarray(art).save(self.dir / "sheet.png")
        self.project(levels=[], fonts={"small": {"image": "sheet.png", **keys}})

    def test_every_target_gives_the_sheet_back_and_has_rows_for_it(self):
        self.text(STORY)
        for target in TARGETS:
            self.assertRegex(self.build(target=target).out, r"\n  fonts +1 .*\n  text +2 ")
            self.ledge("check", f"out/{target}", "--source")
            self.assertTrue(
                same_up_to_colors(pixels(SAMPLE / "font.png"), self.drawn("small", target))
            )
            listed = "".join(glyph["character"] for glyph in self.asset("small", target)["glyphs"])
            self.assertEqual(listed, "".join(SMALL["characters"]))

    def test_an_opaque_sheet_loses_its_background_and_nes_inks_go_from_dark_to_bright(self):
        art = numpy.full((8, 16, 4), GREEN, numpy.uint8)
        art[1, 1:4] = WHITE, (0, 0, 90, 255), RED
        self.sheet(art, characters="A ")
        self.build(target="nes")
        tiles = characters(self.part("nes", "font.small.art")["stream"])
        self.assertEqual(list(tiles[0, 1, :5]), [0, 3, 1, 2, 0])

    def test_glyphs_of_any_size_are_measured_on_every_target(self):
        art = numpy.zeros((10, 18, 4), numpy.uint8)
        art[2, :2] = art[9, 6:11] = WHITE
        self.sheet(art, characters="iW", width=6, height=10, proportional=True)
        for target in TARGETS:
            self.build(target=target)
            glyphs = self.asset("small", target)["glyphs"]
            self.assertEqual([tuple(g.values()) for g in glyphs], [("i", 3), ("W", 6), (" ", 3)])
            self.assertTrue(same_up_to_colors(art, self.drawn("small", target)), target)

    def test_faults_say_where(self):
        art = numpy.zeros((16, 16, 4), numpy.uint8)
        for keys, words in (
            ({"characters": "ABCDE"}, "need 5 places, and the sheet has 4"),
            ({"characters": "ABA"}, '"A" is listed twice'),
            ({"characters": "A", "width": 5}, "not a whole number of glyphs of 5x5"),
        ):
            self.sheet(art, **keys)
            self.assertRegex(self.errors(), rf"ledge.json:\d+:\d+: error: .*{words}")
        art[9, 10:14] = RED, GREEN, BLUE, WHITE
        self.sheet(art, characters="ABCD")
        self.assertMentions(self.errors("nes"), "sheet.png", "pixel (13,9)", "fifth colour")


class Messages(TextTest):
    def test_every_target_tells_the_same(self):
        self.text(STORY)
        for target in TARGETS:
            self.assertEqual(self.told(target), TOLD)
        self.assertEqual(
            len({self.part(t, "text.story.messages")["stream"] for t in ("nes", "dos")}), 1
        )

    def test_files_as_people_save_them(self):
        for saved in (
            STORY.replace("\n", "\r\n"),
            STORY.replace("\n", "\r"),
            STORY.replace("\n", " \t\n"),
            "\ufeff" + STORY.rstrip(),
            STORY.replace("é", "e\u0301"),
            STORY + "\n\n",
            STORY.replace("[two]", "\ufeff# Joined.\n[two]"),
            STORY.replace("\n\n[two]", "\ufeff[two]"),
            STORY.replace("[two]", "[two] # the [shop]"),
            STORY.replace("[two]", " [ two ]"),
        ):
            self.text(saved)
            self.assertEqual(self.told(), TOLD, saved)
        self.text(STORY.encode("latin-1"))
        self.assertRegex(self.errors(), r"story.txt:4:10: error: .*UTF-8")
        self.text(STORY.encode("utf-16"))
        self.assertRegex(self.errors(), r"story.txt.*UTF-16")

    def test_paragraphs_are_messages_and_can_be_reflowed(self):
        self.text("One\n  two.\n\n\nThree.\n", reflow=True)
        self.assertEqual(self.told(), {"0": "One two.", "1": "Three."})

    def test_lines_break_at_spaces_and_hyphens_but_not_at_a_no_break_space(self):
        self.assertEqual(self.set("abc def ghij   k", box=[7, 3]), "abc def\nghij\nk")
        self.assertEqual(self.set("a well-kept fox", box=[8, 2]), "a well-\nkept fox")
        self.assertEqual(self.set("go 10\u00a0km", box=[6, 2]), "go\n10 km")

    def test_capitals_and_stand_ins(self):
        self.assertEqual(self.set("Hi there", capitals=True), "HI THERE")
        self.assertEqual(self.set("“It’s—well…”"), '"It\'s--well..."')
        self.assertEqual(self.finding("glyph-stand-in")["severity"], "note")

    def test_letters_of_other_languages(self):
        font = {"image": "font.png", "characters": 'ΆΣỆIŸȘßµ한"'}
        self.assertEqual(self.set("άςệıÿșßµ", font=font, capitals=True), "ΆΣỆIŸȘßµ")
        parts = unicodedata.normalize("NFD", "한Ά") + "E\u0302\u0323"
        self.assertEqual(self.set(f"«{parts}»", font=font), '"한ΆỆ"')

    def test_a_constant_goes_by_its_name_in_any_alphabet(self):
        for names in (["привет", "пока"], ["пока", "привет"]):
            self.text(messages=dict.fromkeys(names, "x"))
            self.build(target="dos")
            header = (self.dir / "out/dos/GAME.H").read_text()
            for number, name in enumerate(names):
                constant = f"GAME_TEXT_STORY_{zlib.crc32(name.encode()):08X}"
                self.assertRegex(header, rf"{constant} +{number}\b")

    def test_a_page_is_drawn_in_its_font(self):
        self.set("A\nB", box=[1, 2])
        page, sheet = self.drawn("story"), pixels(SAMPLE / "font.png")
        for top, left in ((4, 8), (14, 16)):
            glyph = sheet[16:24, left : left + 8]
            inked = glyph[..., 3] > 0
            self.assertSame(page[top : top + 8, 4:12][inked], glyph[inked])

    def test_the_builds_c89_reader_reads_a_message_by_its_constant(self):
        self.text(STORY)
        self.build(target="dos")
        (self.dir / "messages").write_bytes(self.part("dos", "text.story.messages")["stream"])
        (self.dir / "read.c").write_text(READ)
        strict = ("-std=c89", "-pedantic", "-Wall", "-Werror")
        self.tool("cc", *strict, "-Iout/dos", "read.c", "out/dos/ltext.c", "-o", "read")
        self.assertEqual(self.tool("./read"), TOLD["two"])

    def test_the_nes_reader_is_the_size_that_the_savings_and_the_manual_state(self):
        self.text(STORY)
        counted = re.search(r"decoders +\d+ +(\d+)", self.build("-c", "raw", target="nes").out)[1]
        self.tool("ca65", "out/nes/ledge_text_reader.s", "-o", "reader.o")
        sizes = dict(re.findall(r"(\w+): +(\d+)", self.tool("od65", "-S", "reader.o")))
        self.assertEqual(sizes["CODE"], counted)
        stated = "It is {CODE} bytes, runs from ROM, keeps {ZEROPAGE} bytes of zero page and {BSS} "
        self.assertIn(stated.format(**sizes), (ROOT / "man/ledge-assets.5").read_text())


class Faults(TextTest):
    def test_a_missing_glyph_is_reported_once_where_it_is_first_used(self):
        self.text("[a]\nfine\né, ü and ü\n")
        errors = self.errors()
        self.assertRegex(errors, r'story.txt:3:4: error: .*"ü" \(U\+00FC\).*"a".*\[glyph-missing]')
        self.assertEqual(errors.count("glyph-missing"), 1)
        self.text(messages={"a": "ab"}, font={"image": "font.png", "characters": "AB"})
        self.assertRegex(self.errors(), r'(?s)ledge.json:\d+:\d+: error.*set "capitals"')

    def test_an_overflow_is_reported_where_it_starts(self):
        self.text("[a]\none two three four\n[b]\nan interminable word\n", box=[7, 2])
        errors = self.errors()
        self.assertRegex(errors, r'story.txt:2:15: error: .*3 lines, and the box has 2.*"four"')
        self.assertRegex(errors, r'story.txt:4:4: error: .*"b" has a word wider.*\[text-overflow]')

    def test_no_break_spaces_are_pointed_out_when_they_cause_an_overflow(self):
        self.text("copied\u00a0from\u00a0a\u00a0page", box=[10, 2])
        self.assertIn("no-break spaces", self.errors())

    def test_names(self):
        self.text("stray\n[a]\nx\n[a]\ny\n")
        errors = self.errors()
        self.assertRegex(errors, r"story.txt:1:1: error: .*in no message")
        self.assertRegex(errors, r'story.txt:4:1: error: .*already a message "a"')

    def test_a_faulty_name_is_not_taken_for_text(self):
        for line in ("[b", "[b] the shop", "[]"):
            self.text(f"[a]\nx\n{line}\ny\n")
            self.assertRegex(self.errors(), r"story.txt:3:1: error: .*starts like a message's name")
        self.text("[a]\n\\[b\n\\ [c]\n")
        self.assertEqual(self.told(), {"a": "[b\n [c]"})

    def test_a_box_that_the_view_would_cut_off(self):
        self.level(*room(), properties=properties(message="a"))
        for box, is_cut in (([32, 4], False), ([33, 4], True), ([8, 31], True)):
            text = {"story": {"box": box, "messages": {"a": "x"}}}
            self.project(engine={}, fonts={"small": SMALL}, text=text)
            self.assertEqual("text-box" in self.rules(), is_cut, box)

    def test_dump_points_to_the_assets_of_a_build_without_levels(self):
        self.set("x")
        self.assertIn("--asset", self.ledge("dump", "out/sdl", status=1).err)

    def test_what_the_project_lacks(self):
        for keys, words in (
            ({"files": "gone.txt"}, "cannot read the messages"),
            ({}, "has 0 messages"),
        ):
            self.text(**keys)
            self.assertRegex(self.errors(), rf"ledge.json:\d+:\d+: error: .*{words}")
        self.project(levels=[], text={"story": {"font": "big", "messages": {"a": "b"}}})
        self.assertIn('there is no font "big"', self.errors())

    def test_a_level_that_names_no_message(self):
        self.level(*room(), properties=properties(message="helo"))
        self.project(engine={}, fonts={"small": SMALL}, text={"a": {"messages": {"hello": "Hi"}}})
        self.assertIn('did you mean "hello"', self.finding("unknown-message")["hint"])

    def test_messages_are_counted_by_their_text_whatever_size_their_part_claims(self):
        self.text(STORY)
        self.build(target="nes")
        manifest = self.manifest("nes")
        unpacked = self.report("nes")["total"]["unpacked"]
        story = next(asset for asset in manifest["assets"] if asset["asset"] == "story")
        last = manifest["parts"][story["first_part"] + story["part_count"] - 1]
        for change in ({"width": 0}, {"kind": "art"}):
            last.update(change)
            (self.dir / "out/nes/manifest.json").write_text(json.dumps(manifest))
            self.assertEqual(self.report("nes")["total"]["unpacked"], unpacked)

    def test_check_names_what_is_damaged(self):
        self.text(STORY)
        for part, change, words in (
            (
                "text.story.messages",
                lambda data: data[:2] + b"\xf0\xff" + data[4:],
                '"one" is damaged',
            ),
            ("text.story.messages", lambda data: b"\3" + data[1:], "the manifest's 2 messages"),
            ("text.story.box", lambda data: b"\x20" + data[1:], '"one" does not fit the box'),
            ("font.small.font", lambda data: b"\x10" + data[1:], "font.small"),
        ):
            self.build("-c", "raw", target="nes")
            rewrite_part(self.dir / "out/nes", part, change)
            self.assertIn(words, self.ledge("check", "out/nes", status=1).err)

    def test_check_finds_the_message_or_glyph_that_differs_from_the_source(self):
        self.text(STORY)
        self.build()
        self.text(STORY.replace("Page one", "Page 1"))
        self.assertIn('message "two"', self.ledge("check", "out/sdl", "--source", status=1).err)
        self.text(STORY)
        sheet = pixels(SAMPLE / "font.png")
        sheet[16:24, 8:16] = sheet[16:24, 16:24]
        Image.fromarray(sheet).save(self.dir / "font.png")
        self.assertIn('in "A"', self.ledge("check", "out/sdl", "--source", status=1).err)
