"""The NES player drops no frame among a crowd of walkers, while it scrolls diagonally."""

from nes_crowd import run_up
from nes_games import RomTest


class SpeedTest(RomTest):
    def assertKeepsUp(self, walkers, on_slopes):
        run = run_up(self.dir, walkers, on_slopes)
        self.assertGreater(run.crowded, 300)
        self.assertEqual(run.dropped, 0)

    def test_every_slot_is_full_with_walkers_on_ledges(self):
        self.assertKeepsUp(15, on_slopes=False)

    def test_seven_walkers_are_on_slopes(self):
        self.assertKeepsUp(7, on_slopes=True)
