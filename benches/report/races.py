"""Whole processes beside the C++ baselines, in interleaved rounds, after their outputs agree."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from common import GRIDHOP, ROOT, WORK, duration, markdown, rounded, run, stats

ROUNDS = 21


class Row(NamedTuple):
    title: str
    workload: str
    baseline: str
    arguments: str
    all_cores: bool = False


class Result(NamedTuple):
    row: Row
    ours: float
    baseline: float
    floor: float
    speedup: float


RANDOM = Row("27 random rooms", "room_random", "room_swar", "room")
SNAKE = Row("27 snake rooms", "room_snake", "room_swar", "room")
SHIFTED = Row("27 shifted rooms", "room_shifted", "room_swar", "room")
SEARCH = Row("5,000 knights, bitboard", "knight_300", "knight_queue", "knight --engine bitboard")
FORMULA = Row("3 million knights, formula", "knight_many", "knight_formula", "knight --engine formula")
TORI = Row("2 million tori", "torus_many", "torus_swar", "torus")
ROUTE = Row("route, 2,048 × 2,048", "map_2048", "route_queue 0 0 2047 2047", "route - --from 0,0 --to 2047,2047")

COMPILERS = {
    "rust": ("main.rs", "rustc --edition 2021 -O"),
    "cpp": ("main.cpp", "g++ -std=c++14 -O2 -static"),
    "cpp98": ("main.cpp", "g++ -std=c++98 -O2 -static"),
}


def submission(row: Row, language: str) -> Row:
    return row._replace(title=f"{row.title}, `{language}`", arguments=f"bundle {row.arguments} --lang {language}")


GROUPS = {
    "one core": [RANDOM, SNAKE, SHIFTED, SEARCH, FORMULA, TORI, ROUTE],
    "all cores": [row._replace(all_cores=True) for row in (RANDOM, SHIFTED, FORMULA, TORI)],
    "submissions": [submission(row, language) for row in (RANDOM, SHIFTED) for language in COMPILERS]
    + [submission(row, "rust") for row in (SEARCH, FORMULA, TORI)],
}


@cache
def baseline(name: str) -> str:
    WORK.mkdir(parents=True, exist_ok=True)
    run("g++", "-O3", "-march=native", "-static", "-o", WORK / name, f"benches/baselines/{name}.cpp")
    return str(WORK / name)


@cache
def workload(name: str) -> Path:
    generator, path = baseline("workload"), WORK / f"{name}.txt"
    with path.open("wb") as file:
        subprocess.run([generator, name, "1"], stdout=file, check=True)
        # Or writing it back would compete with the first rounds.
        os.fsync(file)
    return path


def contender(row: Row) -> list[str]:
    arguments = row.arguments.split()
    if arguments[0] != "bundle":
        return [str(GRIDHOP), *arguments]
    source, compiler = COMPILERS[arguments[-1]]
    run(GRIDHOP, *arguments, "-o", WORK / source)
    run(*compiler.split(), "-o", WORK / "submission", WORK / source)
    return [str(WORK / "submission")]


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
    name, *arguments = row.baseline.split()
    path = workload(row.workload)
    commands = [contender(row), [baseline(name), *arguments], [baseline("read_floor")]]
    with cores_for(row):
        if len({timed(command, path, subprocess.PIPE)[1] for command in commands[:2]}) != 1:
            sys.exit(f"{row.title}: the answers differ")
        rounds = [[timed(command, path)[0] for command in commands] for _ in range(ROUNDS)]
    ours, theirs, floor = (median(column) for column in zip(*rounds))
    result = Result(row, ours, theirs, floor, median(times[1] / times[0] for times in rounds))
    print(f"{row.title}: {result.speedup:.2f}x", flush=True)
    return result


def baseline_name(result: Result) -> str:
    return f"`{result.row.baseline.split()[0]}`"


def table(results: list[Result]) -> str:
    heads = ["workload", "baseline", "its time", "gridhop", "speed-up", "read floor", "gridhop ÷ floor"]
    rows = [
        [result.row.title, baseline_name(result), duration(result.baseline), duration(result.ours)]
        + [f"**{rounded(result.speedup)}×**", duration(result.floor), f"{result.ours / result.floor:.1f}"]
        for result in results
    ]
    return markdown(heads, rows, left=2)


def headline(results: list[Result]) -> str:
    rows = [[result.row.title, baseline_name(result), f"{rounded(result.speedup)}×"] for result in results]
    return markdown(["workload", "tuned C++ baseline", "speed-up"], rows, left=2)


def phases() -> str:
    names = ["read", "scan", "solve", "write"]
    rows = []
    for row in GROUPS["one core"]:
        path, runs = workload(row.workload), []
        with cores_for(row):
            for _ in range(ROUNDS):
                with path.open("rb") as file:
                    runs.append(stats(row.arguments.split(), file))
        best = min(runs, key=lambda one: float(one["total"]["seconds"]))
        times = [duration(best["phases"][name]["seconds"]) if name in best["phases"] else "" for name in names]
        sizes = [f"{rounded(best[key] / 1e6)} MB" for key in ("bytes", "peak_memory_bytes")]
        rows.append([row.title, sizes[0], *times, sizes[1]])
    return markdown(["workload", "input", *names, "peak memory"], rows)
