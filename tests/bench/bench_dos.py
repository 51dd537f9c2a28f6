"""The retraces that GAME.EXE misses at each of DOSBox's fixed speeds, which are counted cycles."""

import tempfile
from pathlib import Path

from dos import run
from harness import SAMPLE, must
from nes_crowd import PADS, build_hill
from replays import replay_text

SPEEDS = (4000, 6000, 8000)


def report(name, build, replay):
    (build / "A.REP").write_text(replay)
    command = "\\GAME.EXE /REPLAY \\A.REP /PACED"
    missed = (run(build, [command], cycles=cycles)[0].missed for cycles in SPEEDS)
    print(f"{name:30}" + "".join(f"{count:8}" for count in missed), flush=True)


def main(folder):
    print(f"{'GAME.EXE, missed retraces at':30}" + "".join(f"{cycles:8,}" for cycles in SPEEDS))
    must("build", "-p", SAMPLE / "ledge.json", "-t", "dos", "--playable", "-o", folder / "sample")
    for replay in sorted(SAMPLE.glob("*.replay")):
        report(replay.stem, folder / "sample/dos", replay.read_text())
    for walkers in (7, 15):
        build_hill(folder, walkers, on_slopes=True, target="dos")
        report(f"{walkers} walkers on slopes", folder / "out/dos", replay_text("level", PADS))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
