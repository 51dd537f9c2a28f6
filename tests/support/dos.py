"""Runs DOS programs, and above all the player of a playable build, in DOSBox."""

import atexit
import functools
import os
import re
import shutil
import struct
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy
from harness import ROOT, pixels
from replays import ACTION, DOWN, LEFT, RIGHT, UP

FAST = 2_000_000
OUTCOMES = {"still playing after": "playing", "died on": "died", "finished on": "finished"}
KEYS = {"up": 273, "down": 274, "right": 275, "left": 276, "page up": 280, "page down": 281}
KEYS |= {"enter": 13, "escape": 27, "right shift": 303}
CONFIGURATION = """[sdl]
output=surface
usescancodes=false
mapperfile=no.map
[dosbox]
machine={machine}
memsize=1
[render]
scaler=none
frameskip=10
[cpu]
core={core}
cycles=fixed {cycles}
[mixer]
nosound=true
rate=8000
[midi]
mpu401=none
mididevice=none
[sblaster]
sbtype=none
oplmode=none
[gus]
gus=false
[speaker]
pcspeaker=false
tandy=off
disney=false
[joystick]
joysticktype={joystick}
[serial]
serial1=disabled
serial2=disabled
[dos]
xms=false
ems=false
umb=false
[ipx]
ipx=false
[autoexec]
mount c .
c:
RUN.BAT
"""


@dataclass
class Result:
    """What one command left. `shots` are by their tick."""

    status: int
    out: str
    trace: str = ""
    shots: dict = field(default_factory=dict)

    @property
    def ending(self):
        """How the first attempt ended, as ("playing", "died" or "finished", its frame)."""
        words, frame = re.search(r"^([a-z ]+) frame (\d+)$", self.trace, re.M).groups()
        return OUTCOMES[words], int(frame)

    @property
    def levels(self):
        """Those of the attempts after the first."""
        return re.findall(r"^level (.*)$", self.trace, re.M)

    @property
    def missed(self):
        return int(re.search(r"Missed retraces: (\d+)", self.out)[1])


@dataclass
class Shot:
    """What the VGA displayed, as RGBA, and the pixel of the level at its top left."""

    pixels: numpy.ndarray
    x: int
    y: int

    def of(self, render):
        """What it should be, if it is bare, by a picture of the whole level."""
        height, width = self.pixels.shape[:2]
        padded = numpy.pad(render, ((height, height), (width, width), (0, 0)))
        padded[..., 3] = 255
        return padded[height + self.y :, width + self.x :][:height, :width]


def read_shot(path):
    return Shot(pixels(path), *struct.unpack_from("<hh", path.read_bytes(), 6))


@functools.cache
def rig():
    """The folder that holds tests/dos/rig.c, compiled."""
    folder = tempfile.TemporaryDirectory(prefix="ledge-rig-")
    atexit.register(folder.cleanup)
    source = ROOT / "tests/dos/rig.c"
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", f"{folder.name}/rig.so", source], check=True)
    return folder.name


def run(folder, commands, cycles=FAST, machine="vgaonly", events=(), seconds=60):
    """Runs each command in a folder of its own, C:\\0 and up, with `folder` as C:\\.

    A command that names a program of `folder` starts with a backslash. `events` are as
    tests/dos/rig.c reads them. Returns a Result for each command.
    """
    folder = Path(folder)
    lines = ["@echo off"]
    for i, command in enumerate(commands):
        shutil.rmtree(folder / str(i), ignore_errors=True)
        (folder / str(i)).mkdir()
        lines += [f"cd \\{i}", f"{command} > OUT.TXT"]
        lines += [f"if errorlevel {status} echo {status} >> STATUS.TXT" for status in range(3)]
    (folder / "RUN.BAT").write_text("\r\n".join([*lines, "exit", ""]))
    joystick = "2axis" if any("stick" in event for event in events) else "none"
    # Only the normal core counts cycles exactly.
    core = "dynamic" if cycles == FAST else "normal"
    (folder / "dosbox.cfg").write_text(
        CONFIGURATION.format(machine=machine, core=core, cycles=cycles, joystick=joystick)
    )
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment |= {"HOME": str(folder), "LD_PRELOAD": f"{rig()}/rig.so"}
    environment["SCRIPTED_INPUT"] = " ".join(events)
    subprocess.run(
        ["dosbox", "-conf", "dosbox.cfg"],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=seconds,
        check=True,
    )
    return [read_result(folder / str(i)) for i in range(len(commands))]


def read_result(folder):
    trace = folder / "TRACE.TXT"
    return Result(
        int((folder / "STATUS.TXT").read_text().split()[-1]),
        (folder / "OUT.TXT").read_text(errors="replace"),
        trace.read_text() if trace.exists() else "",
        {int(path.stem): read_shot(path) for path in sorted(folder.glob("*.BMP"))},
    )


def play_all(build, runs, **options):
    """Starts the player once for each of `runs`, which are (a replay's text or None, switches).

    The build is left as it is. Every run is traced. `options` are those of `run`.
    """
    with tempfile.TemporaryDirectory(prefix="ledge-dos-") as name:
        folder = Path(name)
        for file in ("GAME.EXE", "GAME.PAK"):
            shutil.copy(Path(build) / file, folder)
        commands = []
        for i, (replay, switches) in enumerate(runs):
            if replay is not None:
                (folder / f"{i}.REP").write_bytes(replay.encode())
                switches = f"/REPLAY \\{i}.REP {switches}"
            commands.append(f"\\GAME.EXE /TRACE TRACE.TXT {switches}")
        results = run(folder, commands, **options)
    for command, result in zip(commands, results):
        if result.status:
            raise AssertionError(f"{command} gave {result.status}:\n{result.out}")
    return results


def play(build, replay, switches="", **options):
    return play_all(build, [(replay, switches)], **options)[0]


def tour(width, height, speed=8):
    """Pads that take a free camera round a level of this many pixels, slanting every way."""
    across, down = max(width // speed, 1), max(height // speed, 1)
    legs = (
        (down, RIGHT | DOWN | ACTION),
        (7, LEFT | UP),
        (across, RIGHT | ACTION),
        (down, LEFT | UP | ACTION),
        (9, DOWN),
        (across, LEFT | DOWN | ACTION),
        (down, RIGHT | UP | ACTION),
    )
    return [pad for frames, pad in legs for _ in range(frames)]


def press(time, key, length=60):
    """The events of a key, which is a letter or one of KEYS."""
    number = KEYS.get(key) or ord(key)
    return [f"{time}:down:{number}", f"{time + length}:up:{number}"]
