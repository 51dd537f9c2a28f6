"""Runs DOS programs, and above all the player of a playable build, in DOSBox."""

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

FAST = 2_000_000
BUTTONS = ("right", "left", "down", "up", "start", "select", "action", "jump")
OUTCOMES = {"still playing after": "playing", "died on": "died", "finished on": "finished"}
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
core=normal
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


def scripted_input(folder, events):
    """The environment in which DOSBox takes its keys and stick from `events`."""
    library = folder / "scripted.so"
    source = ROOT / "tests/dos/scripted_input.c"
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library), "SCRIPTED_INPUT": " ".join(events)}


def run(folder, commands, cycles=FAST, machine="vgaonly", events=(), seconds=300):
    """Runs each command in a folder of its own, C:\\0 and up, with `folder` as C:\\.

    A command that names a program of `folder` starts with a backslash. `events` are as
    tests/dos/scripted_input.c reads them. Returns a Result for each command.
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
    (folder / "dosbox.cfg").write_text(
        CONFIGURATION.format(machine=machine, cycles=cycles, joystick=joystick)
    )
    environment = {**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    environment |= {"HOME": str(folder), **(scripted_input(folder, events) if events else {})}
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
        if result.status or not result.trace:
            raise AssertionError(f"{command} gave {result.status}:\n{result.out}")
    return results


def play(build, replay_file, switches="", **options):
    """Plays a replay file on a build. The result's `ending` is the outcome and its frame."""
    return play_all(build, [(Path(replay_file).read_text(), switches)], **options)[0]


def replay_text(level, *runs):
    """`runs` are such as "45 right+jump"."""
    name = "".join(f"\\x{ord(letter):02x}" if letter in "#\\" else letter for letter in level)
    return "\n".join(["ledge-replay 1", f"level {name}", *runs, ""])


def random_runs(seed, frames):
    """Pads that are held for up to half a second, and lean to the right."""
    random = numpy.random.RandomState(seed)
    chances = (0.6, 0.25, 0.15, 0.25, 0.05, 0.05, 0.3, 0.5)
    runs = []
    while frames:
        length = min(frames, random.randint(1, 31))
        held = [name for name, chance in zip(BUTTONS, chances) if random.rand() < chance]
        runs.append(f"{length} {'+'.join(held)}")
        frames -= length
    return runs


def tour(width, height, speed=8):
    """Runs that take a free camera round a level of this many pixels, slanting both ways."""
    across, down = max(width // speed, 1), max(height // speed, 1)
    return [
        f"{down} right+down+action",
        "7 left+up",
        f"{across} right+action",
        f"{down} left+up+action",
        "9 down",
        f"{across} left+down+action",
        f"{down} right+up+action",
    ]
