"""Whole processes beside their C++ rivals, in interleaved rounds, after their outputs agree."""

import os
import re
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import GRIDHOP, WORK, duration, markdown, rounded, run, stats, text_of

ROUNDS = 15
SMALL_PAGES = "_in_small_pages"

Command = tuple[str, ...]


class Row(NamedTuple):
    title: str
    workload: str
    rival: str
    arguments: str
    all_cores: bool = False

    @property
    def rival_name(self) -> str:
        return self.rival.split()[0]


class Result(NamedTuple):
    row: Row
    ours: float
    rival: float
    floor: float
    speedup: float


RANDOM = Row("27 shuffled rooms", "room_random", "room_swar", "room")
SHIFTED = Row("27 rooms of long chains", "room_shifted", "room_swar", "room")
OVER_QUEUE = Row("5,000 knight searches", "knight_300", "knight_queue", "knight --engine bitboard")
SEARCH = Row("200,000 knight searches", "knight_searches", "knight_bounded", "knight --engine bitboard")
FORMULA = Row("3 million knights by formula", "knight_many", "knight_formula", "knight --engine formula")
TORI = Row("2 million tori", "torus_many", "torus_swar", "torus")
ROUTE = Row(
    "a knight's route, 2,048 × 2,048", "map_2048", "route_queue 0 0 2047 2047", "route --from 0,0 --to 2047,2047"
)

BESIDE_VECTORS = SEARCH._replace(rival="knight_pace")
CHARTED = [RANDOM, SHIFTED, SEARCH, FORMULA, TORI, ROUTE]

LANGUAGES = ["rust", "cpp", "cpp98"]
# For a file that does not say how to compile it.
COMPILERS = {"rs": "rustc -O --edition 2021", "cpp": "g++ -O2"}


class Submission(NamedTuple):
    program: Path
    compiler: str


def by_neighbours(row: Row) -> Row:
    return row._replace(title=f"{row.title}, `neighbours`", arguments="room --engine neighbours")


def bundled(row: Row, language: str) -> Row:
    return row._replace(title=f"{row.title}, `{language}`", arguments=f"bundle {row.arguments} --lang {language}")


def judged(row: Row, options: str) -> Row:
    return row._replace(arguments=f"bundle {options}")


GROUPS = {
    "one core": [form for row in (RANDOM, SHIFTED) for form in (row, by_neighbours(row))]
    + [OVER_QUEUE, SEARCH, BESIDE_VECTORS, FORMULA, TORI, ROUTE]
    + [row._replace(title=f"{row.title}, all cores", all_cores=True) for row in (RANDOM, SHIFTED, FORMULA, TORI)],
    # Those that no judge gets by default.
    "submissions": [bundled(SEARCH, "rust"), bundled(RANDOM, "rust"), bundled(TORI, "rust"), bundled(TORI, "cpp98")],
}

JUDGES = [
    ("Baekjoon", "Rust", judged(FORMULA, "knight --judge boj")),
    ("POJ", "C++98", judged(FORMULA, "knight --judge poj")),
    ("AcWing", "C++", judged(FORMULA, "knight --judge acwing")),
    ("SWEA", "C++", judged(RANDOM, "room --judge swea")),
    ("SWEA, if it refuses that", "C++98", judged(RANDOM, "room --judge swea --lang cpp98")),
    ("KOITP", "C++", judged(TORI, "torus --judge koitp")),
]

# A table of speed-ups: for each of its rows, the race of each column.
Grid = dict[str, dict[str, Row]]

PACE: Grid = {
    shape: {
        way: Row("", f"room_{shape}", rival, arguments)
        for way, rival, arguments in [
            ("`index`", "room_index_pace", "room"),
            ("`neighbours`", "room_ends_pace", "room --engine neighbours"),
            ("`--lang rust`", "room_unchecked_pace", "bundle room --lang rust"),
            ("`--lang cpp`", "room_unchecked_pace", "bundle room --lang cpp"),
            ("`--judge swea`", "room_unchecked_pace", "bundle room --judge swea"),
        ]
    }
    for shape in ["random", "shifted", "judge", "columns", "wander"]
}

READER_AND_WRITER: Grid = {
    language: {
        title: Row("", name, rival, f"bundle benches/programs/{name.split('_')[0]}.{extension}")
        for title, name, rival in [
            ("2 digits", "sum_2", "tokens_pace"),
            ("6", "sum_6", "tokens_pace"),
            ("9", "sum_9", "tokens_pace"),
            ("9, signed", "sum_signed", "tokens_pace"),
            ("18", "sum_18", "tokens_pace"),
            ("any width", "sum_any", "tokens_pace"),
            ("pairs of 18", "pairs_18", "tokens_pace pairs"),
            ("pairs of any", "pairs_any", "tokens_pace pairs"),
            ("pairs of floats", "floats_6", "floats_charconv"),
        ]
    }
    for language, extension in [("Rust", "rs"), ("C++", "cpp")]
}

MAPPING: Grid = {
    f"{row.title}, {cores}": {
        pages: Row("", row.workload + suffix, "gridhop room --no-mmap", "room", cores == "all cores")
        for pages, suffix in [("large pages", ""), ("small pages", SMALL_PAGES)]
    }
    for row in (RANDOM, SHIFTED)
    for cores in ("one core", "all cores")
}

GRIDS = {"pace": ("shape", PACE), "io": ("digits", READER_AND_WRITER), "mapping": ("workload", MAPPING)}
ALL_ROWS = [
    *(row for rows in GROUPS.values() for row in rows),
    *(row for *_, row in JUDGES),
    *(row for _, grid in GRIDS.values() for rows in grid.values() for row in rows.values()),
]


@cache
def baseline(name: str, is_on_a_judge: bool = False) -> str:
    """Beside a submission, a pace-setter neither maps its input nor uses AVX-512."""
    unchecked, program = name == "room_unchecked_pace", WORK / (name + "_on_a_judge" * is_on_a_judge)
    flags = ["-DUNCHECKED"] * unchecked + ["-DREAD_ONLY", "-mno-avx512f"] * is_on_a_judge
    source = f"benches/baselines/{'room_ends_pace' if unchecked else name}.cpp"
    run("g++", "-std=c++17", "-O3", "-march=native", "-static", *flags, "-o", program, source)
    return str(program)


@cache
def workload(name: str) -> Path:
    """The size of a cached file's pages depends on how it got into the cache: from the disk, or by small writes."""
    text, path = subprocess.check_output([baseline("workload"), name.removesuffix(SMALL_PAGES), "1"]), WORK / name
    with path.open("wb", buffering=0) as file:
        for start in range(0, len(text), 4096):
            file.write(text[start : start + 4096])
        os.fsync(file)
        if not name.endswith(SMALL_PAGES):
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    timed((baseline("read_floor"),), path)
    return path


def compiled(extension: str, text: str, compiler: str | None = None) -> Path:
    source, program = WORK / f"main.{extension}", WORK / f"submission_{zlib.crc32(text.encode()):08x}"
    source.write_text(text, "utf-8")
    run(*(compiler or COMPILERS[extension]).split(), "-o", program, source)
    return program


@cache
def submission(options: str) -> Submission:
    """Built as its opening comment says, which for a judge is with that judge's flags."""
    text = text_of(GRIDHOP, "bundle", *options.split())
    if stated := re.search(r"To compile:\n// +(.+) main\.(\w+) ", text):
        compiler, extension = stated.groups()
    else:
        extension = options.rpartition(".")[2]
        compiler = COMPILERS[extension]
    return Submission(compiled(extension, text, compiler), compiler)


def commands(row: Row) -> tuple[Command, Command, Command]:
    """Ours, the rival's and the read floor's."""
    options = row.arguments.removeprefix("bundle ")
    is_bundle = options != row.arguments
    name, *arguments = row.rival.split()
    return (
        (str(submission(options).program),) if is_bundle else (str(GRIDHOP), *options.split()),
        (str(GRIDHOP) if name == "gridhop" else baseline(name, is_bundle and name.endswith("_pace")), *arguments),
        (baseline("read_floor"),),
    )


@contextmanager
def on_cores(all_cores: bool) -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores if all_cores else {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def timed(command: Command, path: Path, output: int = subprocess.DEVNULL) -> tuple[float, bytes]:
    with path.open("rb") as file:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=file, stdout=output, check=True)
        return time.perf_counter() - start, done.stdout


@cache
def heat(name: str, all_cores: bool) -> dict[Command, list[float]]:
    """All that runs on one workload takes turns in the same rounds, so each has one time, and any two compare."""
    entries = [commands(row) for row in ALL_ROWS if (row.workload, row.all_cores) == (name, all_cores)]
    times: dict[Command, list[float]] = {command: [] for entry in entries for command in entry}
    path, floor = workload(name), entries[0][2]
    print(f"racing {len(times)} programs on {name}", flush=True)
    with on_cores(all_cores):
        if len({timed(command, path, subprocess.PIPE)[1] for command in times if command != floor}) != 1:
            sys.exit(f"{name}: the answers differ")
        for _ in range(ROUNDS):
            for command, own in times.items():
                own.append(timed(command, path)[0])
    return times


def race(row: Row) -> Result:
    ours, theirs, floor = (heat(row.workload, row.all_cores)[command] for command in commands(row))
    speedup = median(other / own for own, other in zip(ours, theirs))
    return Result(row, median(ours), median(theirs), median(floor), speedup)


def times(row: Row) -> str:
    return f"{rounded(race(row).speedup)}×"


def table(rows: list[Row]) -> str:
    cells = [
        [row.title, f"`{row.rival_name}`", duration(ours), f"**{times(row)}**", rounded(ours / floor)]
        for row, ours, _, floor, _ in map(race, rows)
    ]
    return markdown(["workload", "rival", "our time", "speed-up", "ours ÷ read floor"], cells, left=2)


def judges() -> str:
    """The file that each judge gets, built as it would build it."""
    rows = []
    for judge, language, row in JUDGES:
        compiler = submission(row.arguments.removeprefix("bundle ")).compiler
        rows.append([judge, f"{language}, `{compiler}`", row.title, duration(race(row).ours), times(row)])
    return markdown(["judge", "its file, and how it is built", "input", "time", "speed-up"], rows, left=3)


def speedups(corner: str, grid: Grid) -> str:
    columns = next(iter(grid.values()))
    return markdown([corner, *columns], [[name, *map(times, rows.values())] for name, rows in grid.items()])


def phases() -> str:
    names = ["read", "scan", "solve"]
    rows = []
    for row in (RANDOM, SHIFTED, SEARCH, FORMULA, TORI):
        path, runs = workload(row.workload), []
        with on_cores(False):
            for _ in range(ROUNDS):
                with path.open("rb") as file:
                    runs.append(stats(row.arguments.split(), file))
        best = min(runs, key=lambda one: float(one["total"]["seconds"]))
        spent = [f"{best['phases'][name]['seconds'] / best['total']['seconds']:.0%}" for name in names]
        sizes = [f"{rounded(best[key] / 1e6)} MB" for key in ("bytes", "peak_memory_bytes")]
        rows.append([row.title, sizes[0], *spent, sizes[1]])
    return markdown(["workload", "input", *names, "peak memory"], rows)
