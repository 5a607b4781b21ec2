"""Whole processes beside their C++ rivals, in interleaved rounds, after their outputs agree."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from common import GRIDHOP, ROOT, duration, markdown, rounded, stats
from programs import command
from workloads import SMALL_PAGES, workload

ROUNDS = 15
FLOOR = "read_floor"

# For each heat, the seconds of each program in each round.
Times = dict[str, dict[str, list[float]]]


class Row(NamedTuple):
    title: str
    workload: str
    # The fastest of these counts.
    rivals: tuple[str, ...]
    ours: str
    all_cores: bool = False

    @property
    def heat(self) -> str:
        return self.workload + " on all cores" * self.all_cores


class Result(NamedTuple):
    title: str
    rival_name: str
    ours: float
    rival: float
    floor: float

    @property
    def speedup(self) -> str:
        return f"{rounded(self.rival / self.ours)}×"


ROOM_RIVALS = ("room_swar", "room_rows_swar", "room_simd", "room_rows_simd")
BOUNDED_RIVALS = ("knight_bounded", "knight_bounded_simd")
FORMULA_RIVALS = ("knight_formula", "knight_formula_simd")
RANDOM = Row("27 shuffled rooms", "room_random", ROOM_RIVALS, "gridhop room")
SHIFTED = Row("27 rooms of long chains", "room_shifted", ROOM_RIVALS, "gridhop room")
SEARCH = Row("200,000 knights, against a search", "knight_searches", BOUNDED_RIVALS, "gridhop knight --engine bitboard")
KNIGHTS = Row("3 million knights, against a formula", "knight_many", FORMULA_RIVALS, "gridhop knight")
FORMULA = Row("3 million knights by formula", "knight_many", FORMULA_RIVALS, "gridhop knight --engine formula")
TORI = Row("2 million tori", "torus_many", ("torus_swar", "torus_simd"), "gridhop torus")
ROUTE = Row(
    "a knight's route, 2,048 × 2,048",
    "map_2048",
    ("route_queue 0 0 2047 2047",),
    "gridhop route --from 0,0 --to 2047,2047",
)
PROBLEMS = [RANDOM, SHIFTED, SEARCH, FORMULA, TORI]


def by_neighbours(row: Row) -> Row:
    return row._replace(title=f"{row.title}, by neighbours", ours="gridhop room --engine neighbours")


def bundled(row: Row, title: str, options: str) -> Row:
    return row._replace(title=f"{row.title}, {title}", ours=f"{row.ours.replace('gridhop', 'bundle')} {options}")


def on_all_cores(row: Row) -> Row:
    return row._replace(title=f"{row.title}, all cores", all_cores=True)


ONE_CORE = [RANDOM, by_neighbours(RANDOM), SHIFTED, SEARCH, KNIGHTS, FORMULA, TORI, ROUTE]
CHARTED = ONE_CORE + [on_all_cores(row) for row in (RANDOM, KNIGHTS, TORI)]

GROUPS = {
    "one core": ONE_CORE + [on_all_cores(row) for row in (RANDOM, SHIFTED, KNIGHTS, FORMULA, TORI)],
    "submissions": [bundled(SEARCH, "vector Rust", "--lang rust")]
    + [
        bundled(row, title, options)
        for row in (RANDOM, FORMULA, TORI)
        for title, options in [
            ("vector Rust", "--lang rust"),
            ("vector C++", "--lang cpp"),
            ("small C++", "--lang cpp98"),
        ]
    ],
}

# For each of a table's rows, the race of each column.
Grid = dict[str, dict[str, Row]]

READER_AND_WRITER: Grid = {
    title: {
        f"{language} over {rival}": Row("", name, (rivals,), f"bundle benches/programs/{program}.{extension}")
        for rival, rivals in [("`from_chars`", charconv), ("`cin`", f"tuned_cin {program}")]
        for language, extension in [("Rust", "rs"), ("C++", "cpp")]
    }
    for title, name, program, charconv in [
        ("2 digits", "sum_2", "sum", "integers_charconv"),
        ("9 digits", "sum_9", "sum", "integers_charconv"),
        ("9 digits, signed", "sum_signed", "sum", "integers_charconv"),
        ("18 digits", "sum_18", "sum", "integers_charconv"),
        ("any width", "sum_any", "sum", "integers_charconv"),
        ("pairs of 18 digits", "pairs_18", "pairs", "integers_charconv pairs"),
        ("pairs of any width", "pairs_any", "pairs", "integers_charconv pairs"),
        ("pairs of floats", "floats_6", "floats", "floats_charconv"),
    ]
}

MAPPING: Grid = {
    f"{row.title}, {cores}": {
        pages: Row("", row.workload + suffix, ("gridhop room --no-mmap",), "gridhop room", cores == "all cores")
        for pages, suffix in [("large pages", ""), ("small pages", SMALL_PAGES)]
    }
    for row in (RANDOM, SHIFTED)
    for cores in ("one core", "all cores")
}

GRIDS = {"io": ("numbers", READER_AND_WRITER), "mapping": ("workload", MAPPING)}
TIERS = ["portable", "avx2", "avx512"]


def on_tier(row: Row, tier: str) -> Row:
    return row._replace(ours=f"{row.ours} --simd {tier}")


def has_tier(tier: str) -> bool:
    probe = [str(GRIDHOP), "torus", "--simd", tier, str(ROOT / "tests/samples/torus.txt")]
    return subprocess.run(probe, capture_output=True).returncode == 0


@contextmanager
def on_cores(all_cores: bool) -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores if all_cores else {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def timed(name: str, path: Path, output: int = subprocess.DEVNULL) -> tuple[float, bytes]:
    words = command(name)
    with path.open("rb") as file:
        start = time.perf_counter()
        done = subprocess.run(words, stdin=file, stdout=output, check=True)
        return round(time.perf_counter() - start, 6), done.stdout


def run_heat(rows: list[Row]) -> dict[str, list[float]]:
    """All that runs on one workload takes turns in the same rounds, so each has one time, and any two compare."""
    names = list(dict.fromkeys(name for row in rows for name in (row.ours, *row.rivals)))
    times: dict[str, list[float]] = {name: [] for name in [*names, FLOOR]}
    path = workload(rows[0].workload)
    print(f"racing {len(times)} programs on {rows[0].heat}", flush=True)
    if len({timed(name, path, subprocess.PIPE)[1] for name in names}) != 1:
        sys.exit(f"{rows[0].heat}: the answers differ")
    order = list(times)
    with on_cores(rows[0].all_cores):
        for _ in range(ROUNDS):
            for name in order:
                times[name].append(timed(name, path)[0])
            order.append(order.pop(0))
    return times


def measure() -> Times:
    rows = [
        *(row for rows in GROUPS.values() for row in rows),
        *(row for _, grid in GRIDS.values() for rows in grid.values() for row in rows.values()),
        *(on_tier(row, tier) for tier in filter(has_tier, TIERS) for row in PROBLEMS),
    ]
    return {heat: run_heat([row for row in rows if row.heat == heat]) for heat in dict.fromkeys(r.heat for r in rows)}


def result(times: Times, row: Row) -> Result:
    medians = {name: median(rounds) for name, rounds in times[row.heat].items()}
    rival = min(row.rivals, key=lambda name: medians[name])
    return Result(row.title, rival.split()[0], medians[row.ours], medians[rival], medians[FLOOR])


def tables(times: Times) -> dict[str, str]:
    def table(rows: list[Row]) -> str:
        cells = [
            [one.title, f"`{one.rival_name}`", duration(one.rival), duration(one.ours), f"**{one.speedup}**"]
            + [duration(one.floor)]
            for one in (result(times, row) for row in rows)
        ]
        return markdown(["workload", "rival", "its time", "our time", "speed-up", "read floor"], cells, left=2)

    def speedups(corner: str, grid: Grid) -> str:
        cells = [[name, *(result(times, row).speedup for row in rows.values())] for name, rows in grid.items()]
        return markdown([corner, *next(iter(grid.values()))], cells)

    tiers = [tier for tier in TIERS if on_tier(TORI, tier).ours in times[TORI.heat]]
    by_tier = [[row.title, *(duration(result(times, on_tier(row, tier)).ours) for tier in tiers)] for row in PROBLEMS]
    return {
        **{name: table(rows) for name, rows in GROUPS.items()},
        **{name: speedups(*grid) for name, grid in GRIDS.items()},
        "tiers": markdown(["workload", *(f"`{tier}`" for tier in tiers)], by_tier),
    }


def measure_phases() -> dict[str, Any]:
    """The figures of `--stats` for each workload's fastest run."""

    def once(row: Row) -> Any:
        with workload(row.workload).open("rb") as file, on_cores(False):
            return stats(row.ours.split()[1:], file)

    def seconds(figures: Any) -> float:
        return float(figures["total"]["seconds"])

    return {row.title: min((once(row) for _ in range(ROUNDS)), key=seconds) for row in PROBLEMS}


def phases(runs: dict[str, Any]) -> dict[str, str]:
    names = ["read", "scan", "solve"]
    rows = []
    for title, best in runs.items():
        spent = [f"{best['phases'][name]['seconds'] / best['total']['seconds']:.0%}" for name in names]
        sizes = [f"{rounded(best[key] / 1e6)} MB" for key in ("bytes", "peak_memory_bytes")]
        rows.append([title, sizes[0], *spent, sizes[1]])
    return {"phases": markdown(["workload", "input", *names, "peak memory"], rows)}
