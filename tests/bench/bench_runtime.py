"""What a frame of the reference engine costs: as a level grows, on the sample, and on a 6502."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MEASURE = Path(os.environ["LEDGE_BUILD"]) / "tests/bench/measure_runtime"
SAMPLE = "samples/meadow/ledge.json"
MOST_GROWTH = 1.2
LEAST_FRAMES = 1_000_000
MOST_CYCLES = 19_000  # what the NES player leaves of a frame, with every slot to draw
PAIRS = ["10x10 and 1000x10 cells, the same route", "100x30 and 1000x300 cells, end to end"]


def output_lines(*command):
    return [
        line.rsplit(" ", 1) for line in subprocess.check_output(command, text=True).splitlines()
    ]


def growth():
    print("\nA frame of the engine as the level grows 100 times, with objects as dense")
    for pair, (small, large) in zip(PAIRS, output_lines(MEASURE, "growth")):
        ratio = float(large) / float(small)
        print(
            f"{pair}: {float(small) * 1e9:.0f} and {float(large) * 1e9:.0f} ns, "
            f"{ratio:.2f} times (at most {MOST_GROWTH})"
        )
        if ratio > MOST_GROWTH:
            yield pair


def speed(scratch):
    subprocess.run(
        [os.environ["LEDGE"], "build", "-p", SAMPLE, "--target", "sdl", "-o", scratch],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    print(f"\nFrames a second on the sample (at least {LEAST_FRAMES:,})")
    for name, seconds in output_lines(MEASURE, "speed", scratch / "sdl"):
        print(f"{name}: {1 / float(seconds):,.0f}")
        if 1 / float(seconds) < LEAST_FRAMES:
            yield f"frames a second on {name}"


def cycles(scratch):
    print("\n6502 cycles a frame in sim65, for the C engine as cc65 compiles it")
    (_, alone), *crowds = output_lines(MEASURE, "cycles", scratch / "game")
    print(f"the player alone, standing: {float(alone):,.0f}")
    for walkers, total in crowds:
        each = (float(total) - float(alone)) / int(walkers)
        print(f"with {walkers} walking: {float(total):,.0f}, or {each:,.0f} a walker")


def crowds(scratch):
    print(
        f"\nThe same for the engine in assembly, with the player running and jumping "
        f"(a mean of at most {MOST_CYCLES:,})"
    )
    for name, figures in output_lines(MEASURE, "crowds", scratch / "game"):
        mean, worst = map(float, figures.split("/"))
        print(f"{name}: {mean:,.0f}, and {worst:,.0f} in the worst frame")
        if mean > MOST_CYCLES:
            yield f"cycles with {name}"


def main():
    with tempfile.TemporaryDirectory() as folder:
        missed = [*growth(), *speed(Path(folder))]
        cycles(Path(folder))
        missed += crowds(Path(folder))
    if missed:
        sys.exit("missed: " + "; ".join(missed))


main()
