"""Each sample level gives the host's state and `ledge render`'s pixels on the NES."""

from nes_lockstep import LockstepTest


class MeadowTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("meadow")


class CaveTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("cave")


class RiverTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("river")


class GlacierTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("glacier")


class FoundryTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("foundry")


class SummitTest(LockstepTest):
    def test_recorded_and_random_play(self):
        self.check_level("summit")
