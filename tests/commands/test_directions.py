"""Direction tables, and a sprite's sixteen facings."""

import json
import math

import numpy
from harness import TARGETS, rewrite_part
from maps import CLEAR, RED, MapTest, filled, room, thing
from PIL import Image


class DirectionTest(MapTest):
    def table(self, target="nes", **keys):
        self.project(levels=[], directions={"ship": keys})
        self.build(target=target)
        return json.loads(self.ledge("dump", f"out/{target}", "--asset", "ship").out)["directions"]

    def test_sixteen_directions_have_the_rates_of_cosine_and_sine(self):
        for target in TARGETS:
            rows = self.table(target)
            self.assertEqual([row["x_rate"] for row in rows[:5]], [128, 118, 91, 49, 0])
            self.assertEqual([row["y_rate"] for row in rows[:5]], [0, 49, 91, 118, 128])
            self.assertEqual(
                [(row["x_sign"], row["y_sign"]) for row in rows[2::4]],
                [(1, -1), (-1, -1), (-1, 1), (1, 1)],
            )
            self.assertEqual({row["x_whole"] for row in rows}, {0})

    def test_the_distance_after_128_frames_is_right_in_every_direction(self):
        for count, speed in [
            (16, 1),
            (1, 3),
            (3, 0.01),
            (7, 0.3),
            (24, 2),
            (256, 1.4141),
            (255, 64),
            (64, 5.00391),
        ]:
            for i, row in enumerate(self.table(count=count, speed=speed)):
                angle, radius = 2 * math.pi * i / count, 128 * speed
                at = row["x_after_128"], row["y_after_128"]
                self.assertLess(
                    math.dist(at, (radius * math.cos(angle), -radius * math.sin(angle))), 1
                )

    def test_check_finds_a_wrong_rate(self):
        self.table()
        rewrite_part(
            self.dir / "out/nes",
            "directions.ship.directions",
            lambda data: data[:2] + b"\x5e" + data[3:],
        )
        self.assertIn(
            "direction 2 is over a pixel off", self.ledge("check", "out/nes", status=1).err
        )

    def test_three_drawings_give_sixteen_facings(self):
        drawings = [filled(CLEAR) for _ in range(3)]
        for i, drawing in enumerate(drawings):
            angle = math.pi * i / 8
            drawing[round(7.5 - 7 * math.sin(angle)), round(7.5 + 7 * math.cos(angle))] = RED
        Image.fromarray(numpy.hstack(drawings)).save(self.dir / "ship.png")
        sheet = {"image": "ship.png", "facings": True, "hot_spot": [8, 8]}
        self.project(object_types={"ship": {"sheet": sheet}})
        frames = self.built(*room(thing("ship", 8, 8)))["shapes"][0]
        art = self.part("sdl", "set0.sprite_art")
        atlas = numpy.frombuffer(art["stream"], numpy.uint8).reshape(art["height"], -1, 4)
        self.assertEqual(len(frames), 16)
        for facing, frame in enumerate(frames):
            ((left, top, picture, _),) = frame["sprites"]
            row, column = divmod(picture, atlas.shape[1] // 16)
            ((y, x),) = numpy.argwhere(
                atlas[row * 16 : row * 16 + 16, column * 16 : column * 16 + 16, 3]
            )
            turns = math.atan2(-(top + y + 0.5), left + x + 0.5) / (2 * math.pi)
            self.assertEqual(round(turns * 16) % 16, facing)
        self.project(object_types={"ship": {"sheet": {**sheet, "frames": [0, 1]}}})
        self.assertIn("3 square frames", self.build(status=1).err)
