"""The NES player drops no frame among a crowd of walkers, while it scrolls diagonally."""

from nes_crowd import FRAME_CYCLES, run_up
from nes_games import RomTest


class SpeedTest(RomTest):
    def assertKeepsUp(self, walkers, on_slopes):
        run = run_up(self.dir, walkers, on_slopes)
        self.assertGreater(run.crowded, 300)
        self.assertEqual(run.dropped, 0)
        return run

    def test_every_slot_is_full_with_walkers_on_ledges(self):
        self.assertKeepsUp(15, on_slopes=False)

    def test_thirteen_walkers_are_on_slopes(self):
        self.assertKeepsUp(13, on_slopes=True)

    def test_seven_walkers_leave_a_fifth_of_every_frame(self):
        for on_slopes in (False, True):
            with self.subTest(on_slopes=on_slopes):
                self.assertGreater(self.assertKeepsUp(7, on_slopes).least_spare, FRAME_CYCLES / 5)
