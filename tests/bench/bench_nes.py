"""How many walkers game.nes runs beside the player, scrolling diagonally, with no frame dropped."""

import tempfile
from pathlib import Path

from nes_crowd import run_up


def main():
    print(f"{'game.nes, 600 frames':22}{'walkers':>8}{'dropped':>9}{'least spare cycles':>20}")
    for name, on_slopes in (("on ledges", False), ("on 45-degree slopes", True)):
        for walkers in range(7, 16):
            with tempfile.TemporaryDirectory() as folder:
                run = run_up(Path(folder), walkers, on_slopes)
            print(f"{name:22}{walkers:8}{run.dropped:9}{run.least_spare:20,}", flush=True)


if __name__ == "__main__":
    main()
