"""What a build leaves on disk, and what it leaves alone."""

import os
import resource
import shutil
import signal
import subprocess
import zlib

from harness import LEDGE, TARGETS, tree
from maps import MapTest, landscape, layer, objects, thing

ALL = "nes,dos,sdl"


def without_depfiles(folder):
    return {name: data for name, data in tree(folder).items() if not name.endswith(".d")}


class Output(MapTest):
    def setUp(self):
        super().setUp()
        for seed, name in enumerate(("a", "b", "c")):
            self.level(layer(landscape(40, 12, seed)), objects(thing("bat", 8.5, 8)), name=name)
        self.out = self.dir / "out"

    def test_the_manifest_lists_every_file_with_its_size_and_checksum(self):
        self.build(target=ALL)
        for target in TARGETS:
            files = without_depfiles(self.out / target)
            del files["manifest.json"]
            self.assertCountEqual(
                self.manifest(target)["files"],
                [
                    {"name": name, "size": len(data), "crc32": f"{zlib.crc32(data):08x}"}
                    for name, data in files.items()
                ],
            )

    def test_the_defaults_are_sdl_and_rle_in_out(self):
        self.ledge("build", "a.tmj")
        self.assertEqual([p.name for p in self.out.iterdir() if p.is_dir()], ["sdl"])
        self.assertEqual((self.manifest()["codec"], self.manifest()["levels"]), ("rle", ["a"]))

    def test_lint_writes_nothing(self):
        before = tree(self.dir)
        self.ledge("lint", "--target", ALL)
        self.assertEqual(tree(self.dir), before)

    def test_a_failure_on_one_target_leaves_every_target_as_it_was(self):
        self.build(target=ALL)
        before = tree(self.out)
        self.level(layer("#"), objects(thing("bat", 40000)), name="a")
        self.build(target="sdl,nes", status=1)
        self.assertEqual(tree(self.out), before)

    def test_a_build_that_is_killed_or_fills_the_disk_leaves_the_old_one(self):
        self.build(target=ALL)
        before = {target: tree(self.out / target) for target in TARGETS}
        self.level(layer(landscape(50, 12)), name="a")
        for action, statuses in ((signal.SIG_DFL, (-signal.SIGXFSZ, 1)), (signal.SIG_IGN, (1,))):
            for most in (0, 1000, 8000):

                def limit():
                    signal.signal(signal.SIGXFSZ, action)
                    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                    resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

                result = subprocess.run(
                    [LEDGE, "build", "-t", ALL], cwd=self.dir, capture_output=True, preexec_fn=limit
                )
                self.assertIn(result.returncode, statuses)
                self.assertEqual({target: tree(self.out / target) for target in TARGETS}, before)
        self.build(target=ALL)
        self.build("-o", "fresh", target=ALL)
        self.assertEqual(without_depfiles(self.out), without_depfiles(self.dir / "fresh"))

    def test_only_our_own_stale_files_go(self):
        self.build(target="nes,dos")
        theirs = {
            "notes.txt": b"1",
            "nes/music.bin": b"2",
            "nes/obj/game.o": b"3",
            "nes/.keep": b"",
        }
        for name, data in theirs.items():
            (self.out / name).parent.mkdir(exist_ok=True)
            (self.out / name).write_bytes(data)
        (self.out / "nes/link").symlink_to("nowhere")
        (self.dir / "c.tmj").unlink()
        self.build(target="nes")
        after = tree(self.out)
        self.assertEqual({name: after[name] for name in theirs}, theirs)
        self.assertEqual(os.readlink(self.out / "nes/link"), "nowhere")
        self.assertEqual([name for name in after if name.startswith("nes/c.")], [])
        self.assertIn("dos/GAME.PAK", after)

    def test_a_users_file_is_not_overwritten_by_one_of_the_same_name(self):
        (self.out / "sdl").mkdir(parents=True)
        (self.out / "sdl/game.h").write_text("/* a week's work */")
        self.assertIn("game.h", self.build(status=1).err)
        self.assertEqual(tree(self.out / "sdl"), {"game.h": b"/* a week's work */"})

    def test_builds_that_run_at_once_share_a_folder(self):
        self.build("-o", "alone", target=ALL)
        builds = [
            subprocess.Popen(
                [LEDGE, "build", "-t", target], cwd=self.dir, stdout=subprocess.DEVNULL
            )
            for target in TARGETS * 3
        ]
        self.assertEqual([build.wait() for build in builds], [0] * 9)
        for target in TARGETS:
            self.assertEqual(
                without_depfiles(self.out / target), without_depfiles(self.dir / "alone" / target)
            )

    def test_a_deleted_or_damaged_manifest_does_not_stop_the_next_build(self):
        self.build(target=ALL)
        expected = tree(self.out)
        (self.out / "nes/manifest.json").unlink()
        (self.out / "dos/manifest.json").write_text("<<<<<<< HEAD")
        (self.out / "sdl/game.pak").unlink()
        self.build(target=ALL)
        self.assertEqual(tree(self.out), expected)

    def test_a_shell_in_the_targets_folder_sees_the_new_build(self):
        self.build(target="nes")
        folder = os.open(self.out / "nes", os.O_RDONLY)
        self.addCleanup(os.close, folder)
        (self.dir / "c.tmj").rename(self.dir / "d.tmj")
        self.build(target="nes")
        self.assertCountEqual(os.listdir(folder), tree(self.out / "nes"))

    def test_a_file_in_the_way_is_an_error(self):
        self.out.write_text("mine")
        self.assertIn("[write-failed]", self.build(status=1).err)
        self.assertEqual(self.out.read_text(), "mine")

    def test_the_bytes_depend_on_nothing_but_the_input(self):
        self.project(codec="auto")
        self.build("-j", "1", target=ALL)
        expected = without_depfiles(self.out)
        elsewhere = self.dir / "déjà vu/deeper"
        elsewhere.mkdir(parents=True)
        for path in sorted(self.dir.glob("*.*"), reverse=True):
            shutil.copy(path, elsewhere)
        strange = {**os.environ, "LC_ALL": "tr_TR.UTF-8", "TZ": "Asia/Tokyo", "COLUMNS": "20"}
        self.build(
            "-j", "7", "-p", elsewhere / "ledge.json", "-o", "second", target=ALL, env=strange
        )
        self.assertEqual(without_depfiles(self.dir / "second"), expected)
        self.build(target=ALL)
        self.assertEqual(without_depfiles(self.out), expected)
        self.build("-o", "alone", target="dos")
        self.assertEqual(
            without_depfiles(self.dir / "alone/dos"), without_depfiles(self.out / "dos")
        )

    def test_a_rebuild_packs_only_what_changed(self):
        self.project(codec="lz2d", packing={"order": "row", "renumber": False})
        self.assertIn("3 streams packed, 0 kept", self.build("-v").err)
        self.assertIn("0 streams packed, 3 kept", self.build("-v").err)
        self.level(layer(landscape(40, 12, 9)), name="c")
        self.assertRegex(self.build("-v").err, "1 streams? packed, 2 kept")

    def test_a_new_object_repacks_no_cells_even_when_they_are_renumbered(self):
        self.project(codec="lz2d")
        self.build()
        self.level(layer(landscape(40, 12, 2)), objects(thing("frog", 1, 2)), name="c")
        self.assertIn("0 streams packed", self.build("-v").err)

    def test_a_damaged_cache_changes_nothing(self):
        self.project(codec="lz2d")
        self.build(target=ALL)
        expected, cache = tree(self.out), self.out / ".ledge-cache"
        whole = cache.read_bytes()
        flipped = [
            whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :]
            for i in range(0, len(whole), len(whole) // 7)
        ]
        for damaged in (b"", whole[: len(whole) // 2], *flipped):
            cache.write_bytes(damaged)
            self.build(target=ALL)
            self.assertEqual(tree(self.out), expected)

    def test_a_build_stands_alone(self):
        self.build(target=ALL)
        dumps = [self.ledge("dump", f"out/{target}", "--level", "b").out for target in TARGETS]
        for path in self.dir.glob("*.*"):
            path.unlink()
        for target, dump in zip(TARGETS, dumps):
            (self.out / target).rename(self.dir / "moved")
            self.assertEqual(self.ledge("dump", "moved", "--level", "b").out, dump)
            self.ledge("render", "moved", "--level", "b", "-o", "b.png")
            self.ledge("report", "moved", "--codecs")
            shutil.rmtree(self.dir / "moved")

    def test_each_overlay_adds_marks_only_where_it_has_something_to_say(self):
        self.built(layer("..#./..."), objects(thing("bat", 98, 2, 12, 12)))
        plain = self.render()
        for overlay, cell in (("types", 2), ("contours", 4), ("objects", 6)):
            self.ledge("render", "out/sdl", "-l", "level", "--overlay", overlay, "-o", "marks.png")
            changed = (
                (self.picture("marks.png") != plain).any(axis=(0, 2)).reshape(8, 16).any(axis=1)
            )
            self.assertEqual((changed[cell], changed[0]), (True, False), overlay)
