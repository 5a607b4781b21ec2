"""Whole processes beside their C++ rivals, in interleaved rounds, after their outputs agree."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import GRIDHOP, WORK, duration, markdown, rounded, run, stats, text_of

ROUNDS = 15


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


GROUPS = {
    "one core": [form for row in (RANDOM, SHIFTED) for form in (row, by_neighbours(row))]
    + [OVER_QUEUE, SEARCH, BESIDE_VECTORS, FORMULA, TORI, ROUTE],
    "all cores": [row._replace(all_cores=True) for row in (RANDOM, SHIFTED, FORMULA, TORI)],
    "submissions": [bundled(SEARCH, "rust")]
    + [bundled(row, language) for row in (FORMULA, TORI) for language in LANGUAGES],
}


@cache
def baseline(name: str) -> str:
    unchecked = name == "room_unchecked_pace"
    source = f"benches/baselines/{'room_ends_pace' if unchecked else name}.cpp"
    run("g++", "-std=c++17", "-O3", "-march=native", "-static", *["-DUNCHECKED"] * unchecked, "-o", WORK / name, source)
    return str(WORK / name)


@cache
def workload(name: str) -> Path:
    generator, path = baseline("workload"), WORK / f"{name}.txt"
    with path.open("wb") as file:
        subprocess.run([generator, name, "1"], stdout=file, check=True)
        # Or writing it back would compete with the first rounds.
        os.fsync(file)
    return path


def compiled(extension: str, text: str, compiler: str | None = None) -> Path:
    source = WORK / f"main.{extension}"
    source.write_text(text, "utf-8")
    run(*(compiler or COMPILERS[extension]).split(), "-o", WORK / "submission", source)
    return WORK / "submission"


def submission(options: list[str]) -> Submission:
    """Built as its opening comment says, which for a judge is with that judge's flags."""
    text = text_of(GRIDHOP, "bundle", *options)
    if stated := re.search(r"To compile:\n// +(.+) main\.(\w+) ", text):
        compiler, extension = stated.groups()
    else:
        extension = options[0].rpartition(".")[2]
        compiler = COMPILERS[extension]
    return Submission(compiled(extension, text, compiler), compiler)


def contender(row: Row) -> list[str]:
    first, *rest = row.arguments.split()
    return [str(submission(rest).program)] if first == "bundle" else [str(GRIDHOP), first, *rest]


@contextmanager
def cores_for(row: Row) -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores if row.all_cores else {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def timed(command: list[str], path: Path, output: int = subprocess.DEVNULL) -> tuple[float, bytes]:
    with path.open("rb") as file:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=file, stdout=output, check=True)
        return time.perf_counter() - start, done.stdout


def race(row: Row) -> Result:
    name, *arguments = row.rival.split()
    path = workload(row.workload)
    commands = [contender(row), [baseline(name), *arguments], [baseline("read_floor")]]
    with cores_for(row):
        if len({timed(command, path, subprocess.PIPE)[1] for command in commands[:2]}) != 1:
            sys.exit(f"{row.title}: the answers differ")
        rounds = [[timed(command, path)[0] for command in commands] for _ in range(ROUNDS)]
    ours, theirs, floor = (median(column) for column in zip(*rounds))
    result = Result(row, ours, theirs, floor, median(one[1] / one[0] for one in rounds))
    print(f"{row.title}: {result.speedup:.2f}x", flush=True)
    return result


def table(results: list[Result]) -> str:
    heads = ["workload", "rival", "its time", "ours", "speed-up", "read floor", "ours ÷ floor"]
    rows = [
        [result.row.title, f"`{result.row.rival_name}`", duration(result.rival), duration(result.ours)]
        + [f"**{rounded(result.speedup)}×**", duration(result.floor), rounded(result.ours / result.floor)]
        for result in results
    ]
    return markdown(heads, rows, left=2)


def judges() -> str:
    """The file that each judge gets, built as it would build it."""
    choices = [
        ("Baekjoon", "Rust", FORMULA, "knight --judge boj"),
        ("POJ", "C++98", FORMULA, "knight --judge poj"),
        ("AcWing", "C++", FORMULA, "knight --judge acwing"),
        ("SWEA", "C++", RANDOM, "room --judge swea"),
        ("SWEA, if it refuses that", "C++98", RANDOM, "room --judge swea --lang cpp98"),
        ("KOITP", "C++", TORI, "torus --judge koitp"),
    ]
    rows = []
    for judge, language, row, options in choices:
        compiler = submission(options.split()).compiler
        result = race(row._replace(arguments=f"bundle {options}"))
        rows.append([judge, f"{language}, `{compiler}`", row.title, duration(result.ours), times(result)])
    return markdown(["judge", "its file, and how it is built", "input", "time", "speed-up"], rows, left=3)


def times(result: Result) -> str:
    return f"{rounded(result.speedup)}×"


def reader_and_writer() -> str:
    """The programs of benches/programs, bundled as a user's are."""
    inputs = {
        "sum_2": "2 digits",
        "sum_6": "6 digits",
        "sum_9": "9 digits",
        "sum_signed": "9 digits, signed",
        "sum_18": "18 digits",
        "sum_any": "any width",
        "pairs_18": "pairs of 18 digits, each sum printed",
        "pairs_any": "pairs of any width, each sum printed",
    }

    def cell(name: str, extension: str) -> str:
        program = name.split("_")[0]
        rival = "tokens_pace pairs" if program == "pairs" else "tokens_pace"
        result = race(Row(f"{name}, {extension}", name, rival, f"bundle benches/programs/{program}.{extension}"))
        return f"{duration(result.ours)}, {times(result)}"

    rows = [[title, *(cell(name, extension) for extension in COMPILERS)] for name, title in inputs.items()]
    return markdown(["numbers", "Rust", "C++"], rows)


def pace() -> str:
    """Each way to solve rooms, on each shape, over the vector code that does the same."""
    ways = {
        "`index`": ("room_index_pace", "room"),
        "`neighbours`": ("room_ends_pace", "room --engine neighbours"),
        "`--lang rust`": ("room_unchecked_pace", "bundle room --lang rust"),
        "`--lang cpp`": ("room_unchecked_pace", "bundle room --lang cpp"),
        "`--judge swea`": ("room_unchecked_pace", "bundle room --judge swea"),
    }

    def cell(shape: str, rival: str, arguments: str) -> str:
        result = race(Row(f"{shape}, {arguments}", f"room_{shape}", rival, arguments))
        return f"{duration(result.ours)}, {times(result)}"

    shapes = ["random", "shifted", "judge", "columns", "wander"]
    return markdown(["shape", *ways], [[shape, *(cell(shape, *way) for way in ways.values())] for shape in shapes])


def phases() -> str:
    names = ["read", "scan", "solve", "write"]
    rows = []
    for row in (RANDOM, by_neighbours(RANDOM), SHIFTED, by_neighbours(SHIFTED), SEARCH, FORMULA, TORI, ROUTE):
        path, runs = workload(row.workload), []
        with cores_for(row):
            for _ in range(ROUNDS):
                with path.open("rb") as file:
                    runs.append(stats(row.arguments.split(), file))
        best = min(runs, key=lambda one: float(one["total"]["seconds"]))
        spent = [duration(best["phases"][name]["seconds"]) if name in best["phases"] else "" for name in names]
        sizes = [f"{rounded(best[key] / 1e6)} MB" for key in ("bytes", "peak_memory_bytes")]
        rows.append([row.title, sizes[0], *spent, sizes[1]])
    return markdown(["workload", "input", *names, "peak memory"], rows)
