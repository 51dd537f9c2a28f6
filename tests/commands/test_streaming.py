"""Levels that an engine reads a line at a time, and cells by screens."""

import re

import numpy
from harness import TARGETS
from maps import MapTest, landscape, layer, marked
from strips import LineReader

FETCH_IN_C = """
#include <stdio.h>
#include "ledge.h"
static unsigned char stream[65536], line[255];
int main(void) {
    size_t size = fread(stream, 1, sizeof stream, stdin), number = %d;
    while (number-- > 0 && ledge_fetch_line(stream, size, number, line, %d)) {
        fwrite(line, 1, %d, stdout);
    }
    return 0;
}
"""


def grid_of(dump):
    return numpy.array(dump["cells"]).reshape(dump["height"], dump["width"])


class StreamingTest(MapTest):
    def streamed(self, gids, **packing):
        self.project(packing={"stream": True, **packing})
        return grid_of(self.built(layer(gids), target="nes"))

    def reader(self, length, skew=0):
        return LineReader(self.dir, self.dir / "out/nes", "level.cells.bin", length, skew)

    def stated_cycles(self):
        return self.report("nes")["levels"][0]["line_cycles"]

    def test_the_6502_reader_gives_every_column_in_any_order(self):
        columns = self.streamed(landscape(700, 27)).T.tolist()
        order = [*range(700), *range(699, -1, -1), *numpy.random.RandomState(1).permutation(700)]
        self.assertEqual(self.reader(27).fetch(order), [columns[x] for x in order])

    def test_rows_and_screens_stream_too(self):
        rows = self.streamed(landscape(32, 300), order="row").tolist()
        self.assertEqual(self.reader(32).fetch(range(300)), rows)
        cells = self.streamed(landscape(48, 30), order="screen")
        screens = [
            cells[y : y + 15, x : x + 16].ravel().tolist() for y in (0, 15) for x in (0, 16, 32)
        ]
        self.assertEqual(self.reader(240).fetch(range(6)), screens)

    def test_the_stated_cycles_are_a_close_bound_wherever_things_lie(self):
        self.streamed(landscape(64, 27))
        for skew in (0, 70, 140, 210):
            reader = self.reader(27, skew)
            worst = max(reader.cycles(x) for x in range(3, 64, 4))
            self.assertLessEqual(worst, self.stated_cycles())
            self.assertGreater(worst, 0.85 * self.stated_cycles())
        code = re.search(
            r"ledge_strips6502.o:\n +CODE .*Size=(\w+)", (self.dir / "lines.map").read_text()
        )
        self.assertEqual(int(code[1], 16), self.manifest("nes")["decoder_bytes"])

    def test_more_cycles_buy_fewer_bytes(self):
        sizes = []
        for limit in (1200, 3000, 20000):
            self.streamed(landscape(400, 27), line_cycles=limit)
            self.assertLessEqual(self.stated_cycles(), limit)
            sizes.append(self.part("nes", "level.cells")["size"])
        self.assertEqual(sizes, sorted(set(sizes), reverse=True))

    def test_a_limit_that_no_stream_meets_is_reported(self):
        self.streamed(landscape(40, 27), line_cycles=100)
        self.assertIn("its limit is 100", self.finding("load-time", "--target", "nes")["message"])

    def test_equal_screens_are_stored_once(self):
        screen = landscape(16, 15)
        self.streamed(screen, order="screen")
        one = self.part("nes", "level.cells")["size"]
        self.streamed(numpy.tile(screen, (2, 20)), order="screen")
        self.assertEqual(self.part("nes", "level.cells")["size"], one + 39 * 2)

    def test_a_streamed_level_needs_no_level_ram(self):
        self.project(packing={"stream": True}, limits={"level_ram": 64}, codec="auto")
        self.level(layer(landscape(4000, 27)))
        self.assertNotIn("level-", self.build(target="nes").err)
        self.assertEqual({part["codec"] for part in self.manifest("nes")["parts"]}, {0, 5})

    def test_the_c_reader_comes_with_the_build(self):
        self.project(packing={"stream": True})
        columns = grid_of(self.built(layer(landscape(90, 20)), target="dos")).T
        (self.dir / "main.c").write_text(FETCH_IN_C % (90, 20, 20))
        (self.dir / "stream").write_bytes(self.part("dos", "level.cells")["stream"])
        self.tool(
            "gcc", "-std=c89", "-pedantic", "-Werror", "-Iout/dos", "main.c", "out/dos/ledge.c"
        )
        self.tool("sh", "-c", "./a.out < stream > lines")
        self.assertEqual(list((self.dir / "lines").read_bytes()), columns[::-1].ravel().tolist())

    def test_every_order_shows_the_same_level(self):
        self.tileset([marked(number) for number in range(300)])
        gids = numpy.random.RandomState(2).randint(1, 301, (270, 261))
        expected = self.built(layer(gids))["cells"]
        for order in ("row", "column", "screen"):
            for stream in (False, True):
                with self.subTest(order=order, stream=stream):
                    self.project(packing={"order": order, "stream": stream, "renumber": False})
                    self.level(layer(gids[:, :40] if order == "column" else gids[:40]))
                    self.build(target="dos")
                    self.ledge("check", "out/dos", "--source")
        self.project(packing={"order": "screen"})
        self.assertEqual(self.built(layer(gids), target="dos")["cells"], expected)

    def test_screens_are_whole_and_follow_each_other(self):
        self.project(codec="raw", packing={"order": "screen", "screen": [4, 2]})
        self.level(layer(".#./. #.... ..#.#"))
        for target in TARGETS:
            self.build(target=target)
            self.assertEqual(
                list(self.part(target, "level.cells")["stream"]),
                [0, 1, 0, 2, 1, 0, 0, 0] + [0] * 8 + [0, 0, 1, 0, 0, 0, 0, 0] + [1] + [0] * 7,
            )

    def test_a_level_too_varied_to_stream_is_refused(self):
        self.project(packing={"stream": True})
        self.level(layer(numpy.random.RandomState(3).randint(0, 7, (27, 3000))))
        self.assertIn("64 KB", self.finding("part-size", "--target", "nes")["message"])

    def test_pack_writes_the_stream_of_the_build(self):
        cells = self.streamed(landscape(100, 20))
        options = [
            "--codec",
            "strips",
            "--order",
            "column",
            "--width",
            100,
            "--height",
            20,
            "-",
            "-o",
            "-",
        ]
        packed = self.ledge("pack", *options, stdin=bytes(cells.ravel().tolist())).stdout
        self.assertEqual(packed, self.part("nes", "level.cells")["stream"])
        self.assertEqual(
            list(self.ledge("unpack", *options, stdin=packed).stdout), cells.ravel().tolist()
        )
