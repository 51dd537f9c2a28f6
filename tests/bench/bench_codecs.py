"""The codecs on the corpus's planes, each level in its better order, against their bounds."""

import csv
import math
import os
import random
import resource
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

MEASURE = Path(os.environ["LEDGE_BUILD"]) / "tests/bench/measure_codecs"
Run = namedtuple("Run", "size cycles code ram zero_page stated", defaults=[None] * 5)
missed = []


def measure(*arguments):
    output = subprocess.run([MEASURE, *arguments], check=True, stdout=subprocess.PIPE, text=True)
    return [[float(word) for word in line.split()] for line in output.stdout.splitlines()]


def bounded(name, value, bound, digits=0):
    if value > bound:
        missed.append(name)
    return f"{value:,.{digits}f} {'>' if value > bound else '<='} {bound:,.{digits}f}"


def print_table(title, rows):
    print(f"\n{title}")
    widths = [max(map(len, column)) for column in zip(*rows)]
    for first, *rest in rows:
        print("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip())


def peer_sizes(corpus, planes, packer):
    with open(corpus / "peer-sizes.tsv", newline="") as file:
        rows = {(row["game"], row["map"]): row for row in csv.DictReader(file, delimiter="\t")}
    found = [rows[plane.parent.name, plane.name.rsplit(".", 2)[0]] for plane in planes]
    return [min(int(row[f"{packer}_row"]), int(row[f"{packer}_col"])) for row in found]


def decoder_columns(name, planes, runs, code, ram, cycles):
    cells = [plane.stat().st_size for plane in planes]
    rates = [run.cycles / count for run, count in zip(runs, cells) if 2048 <= count <= 8192]
    error = max(abs(run.stated / run.cycles - 1) for run in runs)
    return [
        bounded(f"{name}'s code", runs[0].code, code),
        bounded(f"{name}'s RAM", runs[0].ram, ram),
        f"{runs[0].zero_page:.0f}",
        bounded(f"{name}'s cycles", sum(rates) / len(rates), cycles, 1),
        bounded(f"{name}'s stated cycles", 100 * error, 2, 1),
    ]


def report_codecs(corpus, planes, scratch):
    runs = {
        name: [Run(*line) for line in measure("sizes", name, scratch / "ram", *planes)]
        for name in ("raw", "neslib", "deflate", "rle", "lz2d")
    }
    total = {name: sum(run.size for run in runs[name]) for name in runs}
    zx0 = sum(peer_sizes(corpus, planes, "zx0"))
    rows = [
        [
            "codec",
            "bytes",
            "of ZX0",
            "6502 code",
            "RAM",
            "zero page",
            "cycles a cell",
            "worst estimate, %",
        ]
    ]
    rows += [
        [name, f"{total[name]:,.0f}", f"{total[name] / zx0:.3f}", *[""] * 5]
        for name in ("raw", "neslib", "deflate")
    ]
    rows.append(
        [
            "rle",
            bounded("rle's size", total["rle"], sum(peer_sizes(corpus, planes, "packbits"))),
            f"{total['rle'] / zx0:.3f}",
            *decoder_columns("rle", planes, runs["rle"], 80, runs["rle"][0].zero_page, 20),
        ]
    )
    rows.append(
        [
            "lz2d",
            f"{total['lz2d']:,.0f}",
            bounded("lz2d's size", total["lz2d"] / zx0, 0.8, 3),
            *decoder_columns("lz2d", planes, runs["lz2d"], 420, 540, 75),
        ]
    )
    print_table(f"Codecs on {len(planes)} levels; cycles are the mean of those of 2 to 8 KB", rows)
    return [run.size for run in runs["lz2d"]]


def report_games(corpus, planes, sizes):
    unseen = [line[0] for line in measure("unseen", *planes)]
    levels = list(zip(planes, peer_sizes(corpus, planes, "zx0"), sizes, unseen))
    rows = [["game", "ZX0", "lz2d", "of ZX0", "left out of training"]]
    for game in [*sorted({plane.parent.name for plane in planes}), "all"]:
        chosen = [figures for plane, *figures in levels if game in (plane.parent.name, "all")]
        zx0, ours, left_out = map(sum, zip(*chosen))
        rows.append(
            [game, f"{zx0:,}", f"{ours:,.0f}", f"{ours / zx0:.3f}", f"{left_out / zx0:.3f}"]
        )
    rows[-1][-1] = bounded("lz2d's size on unseen games", left_out / zx0, 0.8, 3)
    print_table("lz2d by game", rows)


def child_seconds(job):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    job()
    return used() - start


def report_speed(planes):
    ours = child_seconds(lambda: measure("sizes", "lz2d", "", *planes))
    zopfli = child_seconds(
        lambda: subprocess.run(["zopfli", "-c", *planes], check=True, stdout=subprocess.DEVNULL)
    )
    print(
        f"\nlz2d packs both orders in {ours:.2f} s and zopfli one in {zopfli:.2f} s: "
        + bounded("lz2d's time", ours / zopfli, 0.5, 3)
    )


def report_growth(planes, scratch):
    width, small, large = 256, 1 << 15, 1 << 20
    generator = random.Random(1)
    textures = {
        "all equal": b"\7",
        "periodic": generator.randbytes(37),
        "random": generator.randbytes(large),
        "random, 2 values": bytes(byte & 1 for byte in generator.randbytes(large)),
        "a level, repeated": max(planes, key=lambda plane: plane.stat().st_size).read_bytes(),
    }
    bound = large * math.log(large) / (small * math.log(small))
    rows = [["cells", f"{small:,}", f"{large:,}", "ratio, against n log n"]]
    for name, pattern in textures.items():
        files = [scratch / f"{size}.{width}x{size // width}.bin" for size in (small, large)]
        for file, size in zip(files, (small, large)):
            file.write_bytes((pattern * (size // len(pattern) + 1))[:size])
        times = [line[0] for line in measure("seconds", *files * 5)]
        short, long = min(times[0::2]), min(times[1::2])
        rows.append(
            [
                name,
                f"{short:.4f} s",
                f"{long:.4f} s",
                bounded(f"lz2d's growth on {name}", long / short, bound, 1),
            ]
        )
    print_table("lz2d's time as the grid grows", rows)


def main():
    corpus = Path(sys.argv[1])
    planes = sorted(corpus.glob("planes/*/*.bin"))
    if not planes:
        sys.exit(f"no planes in {corpus}: set CORPUS")
    with tempfile.TemporaryDirectory() as folder:
        report_games(corpus, planes, report_codecs(corpus, planes, Path(folder)))
        report_speed(planes)
        report_growth(planes, Path(folder))
    if missed:
        sys.exit("missed: " + ", ".join(missed))


main()
