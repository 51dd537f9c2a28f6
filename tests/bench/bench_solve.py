"""What `ledge solve` takes on one core to finish each sample level, with no replay to go by."""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from harness import SAMPLE, must

MOST_SECONDS = 5


def main(folder):
    shutil.copytree(SAMPLE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.replay"))
    must("build", "--target", "sdl", cwd=folder)
    print(f"\n{'ledge solve':12}{'states':>9}  seconds (at most {MOST_SECONDS})")
    missed = []
    for name in sorted(path.stem for path in SAMPLE.glob("*.replay")):
        start = time.perf_counter()
        solved = must("solve", "out/sdl", "-l", name, "-j", 1, "--format", "json", cwd=folder)
        seconds = time.perf_counter() - start
        level = json.loads(solved.out)["levels"][0]
        print(f"{name:12}{level['states']:9,}{seconds:9.2f}")
        if level["verdict"] != "finishable" or seconds > MOST_SECONDS:
            missed.append(name)
    return "missed: " + ", ".join(missed) if missed else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch)))
