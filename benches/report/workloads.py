"""The inputs of the races: from `gridhop gen` where it has the shape, and else made here."""

import os
import subprocess
from functools import cache
from pathlib import Path
from random import Random

from common import GRIDHOP, WORK

SMALL_PAGES = "_in_small_pages"

GENERATED = {
    "room_random": "room --cases 27",
    "room_shifted": "room --cases 27 --shape shifted",
    "knight_searches": "knight --cases 200000",
    "knight_many": "knight --cases 3000000 --shape mixed",
    "torus_many": "torus --cases 2000000",
    "knight_judge": "knight --cases 100 --shape mixed",
    "room_judge": "room --cases 27 --size 200",
    "torus_judge": "torus --cases 25",
}


def walls(side: int, random: Random) -> str:
    """One square in five is a wall, except near the two corners that the route joins."""

    def square(row: int, column: int) -> str:
        is_clear = max(row, column) < 8 or min(row, column) >= side - 8
        return "." if is_clear or random.random() >= 0.2 else "#"

    return "".join("".join(square(row, column) for column in range(side)) + "\n" for row in range(side))


def numbers(program: str, kind: str, random: Random) -> str:
    """For one of `benches/programs`. `kind` is a count of digits, "signed" or "any"."""

    def number() -> str:
        if program == "floats":
            return f"{random.uniform(-1e6, 1e6):.{kind}f}"
        if kind == "signed":
            return str(random.randint(-(10**9), 10**9))
        if kind == "any":
            return str(random.randrange(-(2**63), 2**63) >> random.randint(1, 63))
        return str(random.randrange(10 ** int(kind)))

    # A million lines are far more than a CPU can learn, so a sum repeats them.
    pairs = "".join(f"{number()} {number()}\n" for _ in range(10**6))
    return f"{10**7}\n{pairs * 5}" if program == "sum" else f"{10**6}\n{pairs}"


def text(name: str) -> bytes:
    if name in GENERATED:
        return subprocess.check_output([GRIDHOP, "gen", *GENERATED[name].split()])
    program, kind = name.split("_")
    return (walls(int(kind), Random(1)) if program == "map" else numbers(program, kind, Random(1))).encode()


@cache
def workload(name: str) -> Path:
    """The size of a cached file's pages depends on how it got into the cache: from the disk, or by small writes."""
    whole, path = text(name.removesuffix(SMALL_PAGES)), WORK / name
    with path.open("wb", buffering=0) as file:
        for start in range(0, len(whole), 4096):
            file.write(whole[start : start + 4096])
        os.fsync(file)
        if not name.endswith(SMALL_PAGES):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    path.read_bytes()
    return path
