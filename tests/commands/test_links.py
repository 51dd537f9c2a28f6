"""Lint about what leads where."""

from maps import MapTest, properties, room, thing


def linked(kind, x, target=None, **values):
    values.update({"target": ("object", target)} if target else {})
    return thing(kind, x, 16, 16, 16, properties=properties(**values))


class LinkTest(MapTest):
    def test_an_exit_must_name_a_level_of_the_project(self):
        self.level(
            *room(linked("player", 0), linked("exit", 32, next=("file", "cave.tmj"))), name="cave"
        )
        self.level(*room(linked("player", 0), linked("exit", 32, next="cavee")))
        finding = self.finding("no-such-level")
        self.assertEqual((finding["file"], finding["hint"]), ("level.tmj", 'did you mean "cave"?'))
        self.assertEqual(len(self.findings()), 1)
        self.assertEqual(self.rules("level.tmj"), [])

    def test_teleports_switches_and_doors_need_partners(self):
        pairs = [
            linked("teleport", 0, 2),
            linked("teleport", 16),
            linked("switch", 32),
            linked("door", 48, 3),
        ]
        self.project(engine={})
        self.level(*room(*pairs))
        self.assertEqual(self.rules(), [])
        for kind in ("teleport", "switch", "door"):
            self.project(engine={})
            self.level(*room(linked(kind, 0)))
            self.assertEqual(self.rules(), ["unlinked-object"])
            self.project()
            self.assertEqual(self.rules(), [])

    def test_the_camera_must_keep_up(self):
        self.level(*room())
        self.project(engine={"fall_speed": 8.5})
        self.assertIn("falls at 8.5", self.finding("slow-camera")["message"])
        self.project(engine={"fall_speed": 8.5, "camera_speed": 9})
        self.assertEqual(self.rules(), [])
