"""The file that each judge gets, built as it would build it, on an input of that judge's size."""

import json
import subprocess
from bisect import bisect_left
from pathlib import Path
from typing import Any

from common import GRIDHOP, duration, markdown, text_of
from programs import submission
from workloads import workload

INPUTS = {"knight": "100 knights", "room": "27 rooms of side 200", "torus": "25 tori"}
JUDGES = {
    "Baekjoon": "knight --judge boj",
    "POJ": "knight --judge poj",
    "AcWing": "knight --judge acwing",
    "LibreOJ": "knight --judge libreoj",
    "SWEA": "room --judge swea",
    "SWEA, if it refuses that": "room --judge swea --lang cpp98",
    "KOITP": "torus --judge koitp",
}


def address_space_kib(program: Path, workload: Path) -> int:
    """The least `ulimit -v` under which it answers. Unlike resident memory, it counts untouched arrays."""

    def answers(limit: int | str) -> bytes:
        with workload.open("rb") as numbers:
            script = f'ulimit -c 0; ulimit -v {limit}; exec "$0"'
            return subprocess.run(["sh", "-c", script, program], stdin=numbers, capture_output=True).stdout

    expected = answers("unlimited")
    return bisect_left(range(1 << 20), True, key=lambda limit: answers(limit) == expected)


def measure() -> dict[str, Any]:
    def race(options: str) -> dict[str, Any]:
        problem, file = options.split()[0], submission(options)
        path = workload(f"{problem}_judge")
        found = json.loads(
            text_of(GRIDHOP, "race", problem, "--input", path, "--rounds=51", "--json", "--", file.program)
        )
        figures = {key: found["program"][key] for key in ("median_seconds", "spread")}
        space = address_space_kib(file.program, path)
        return {"compiler": file.compiler, "bytes": file.length, "address_space_kib": space, **figures}

    return {options: race(options) for options in JUDGES.values()}


def tables(files: dict[str, Any]) -> dict[str, str]:
    rows = [
        [judge, f"`{options}`", INPUTS[options.split()[0]], f"{files[options]['bytes']:,} B"]
        + [f"{files[options]['address_space_kib']:,} KiB", duration(files[options]["median_seconds"])]
        for judge, options in JUDGES.items()
    ]
    heads = ["judge", "`gridhop bundle`", "input", "length", "address space", "time"]
    return {"judges": markdown(heads, rows, left=3)}
