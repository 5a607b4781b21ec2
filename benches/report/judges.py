"""The file that each judge gets, built as it would build it, on an input of that judge's size."""

import json
from typing import Any

from common import GRIDHOP, duration, markdown, rounded, text_of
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


def measure() -> dict[str, Any]:
    def race(options: str) -> dict[str, Any]:
        problem, file = options.split()[0], submission(options)
        path = workload(f"{problem}_judge")
        found = json.loads(
            text_of(GRIDHOP, "race", problem, "--input", path, "--rounds=51", "--json", "--", file.program)
        )
        figures = {key: found["program"][key] for key in ("median_seconds", "spread", "peak_memory_bytes")}
        return {"compiler": file.compiler, "bytes": file.length, **figures}

    return {options: race(options) for options in JUDGES.values()}


def tables(files: dict[str, Any]) -> dict[str, str]:
    rows = [
        [judge, f"`{options}`", INPUTS[options.split()[0]], f"{files[options]['bytes']:,} B"]
        + [f"{rounded(files[options]['peak_memory_bytes'] / 1e6)} MB", duration(files[options]["median_seconds"])]
        for judge, options in JUDGES.items()
    ]
    return {"judges": markdown(["judge", "`gridhop bundle`", "input", "length", "memory", "time"], rows, left=3)}
