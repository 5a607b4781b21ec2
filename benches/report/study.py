"""Runs `cargo bench`, and turns criterion's estimates into tables."""

import json
import os
import shutil
import subprocess
from collections import defaultdict

from common import GRIDHOP, ROOT, WORK, duration, markdown, rounded, stats

# For each group, the seconds and the amount of work of each rung, in the order they ran.
Groups = dict[str, dict[str, tuple[float, int]]]


def measure() -> Groups:
    # A folder of its own, so that a user's saved baselines stay and no stale figure gets in.
    home = WORK / "criterion"
    shutil.rmtree(home, ignore_errors=True)
    subprocess.run(["cargo", "bench"], cwd=ROOT, env={**os.environ, "CRITERION_HOME": str(home)}, check=True)
    groups: Groups = defaultdict(dict)
    for path in sorted(home.glob("*/*/new/benchmark.json"), key=lambda found: found.stat().st_mtime):
        about = json.loads(path.read_text())
        nanoseconds = json.loads(path.with_name("estimates.json").read_text())["median"]["point_estimate"]
        (amount,) = about["throughput"].values()
        groups[about["group_id"]][about["function_id"]] = (nanoseconds / 1e9, amount)
    return groups


def ladder(rungs: dict[str, tuple[float, int]], each: str, count: int) -> str:
    first = next(iter(rungs.values()))[0]
    rows = [[f"`{name}`", duration(time / count), f"{rounded(first / time)}×"] for name, (time, _) in rungs.items()]
    return markdown(["rung", each, "speed-up"], rows)


def across(groups: Groups, prefix: str, corner: str, as_rate: bool = False) -> str:
    """A row for each group that starts with `prefix`, and a column for each rung."""
    chosen = {name.removeprefix(prefix): rungs for name, rungs in groups.items() if name.startswith(prefix)}
    columns = list(dict.fromkeys(rung for rungs in chosen.values() for rung in rungs))

    def cell(time: float, amount: int) -> str:
        return f"{amount / time / 1e6:,.0f} MB/s" if as_rate else duration(time)

    rows = [
        [f"`{name}`", *(cell(*rungs[column]) if column in rungs else "" for column in columns)]
        for name, rungs in chosen.items()
    ]
    return markdown([corner, *(f"`{column}`" for column in columns)], rows)


def sweep(rungs: dict[str, tuple[float, int]], each: str) -> str:
    times = [duration(time / amount) for time, amount in rungs.values()]
    return markdown(["side", *(f"{int(side):,}" for side in rungs)], [[each, *times]])


def tables() -> dict[str, str]:
    groups = measure()
    return {
        "parser": ladder(groups["parser"], "a number", 1_000_002),
        "knight": ladder(groups["knight"], "a trip", groups["knight"]["queue"][1]),
        "room": across(groups, "room_", "shape"),
        "solve": across(groups, "solve_", "input", as_rate=True),
        "route": across(groups, "route_", "shape"),
        "map parser": across(groups, "map_", "map", as_rate=True),
        "sweep room": sweep(groups["sweep_room"], "time a room"),
        "sweep knight": across(groups, "sweep_knight_", "engine, by side"),
        "sweep torus": sweep(groups["sweep_torus"], "time a case"),
    }


def memory() -> str:
    def peak(arguments: str, made_by: str | None = None) -> str:
        if made_by is None:
            figures = stats(arguments.split(), None)
        else:
            with subprocess.Popen([GRIDHOP, "gen", *made_by.split()], stdout=subprocess.PIPE) as generator:
                figures = stats(arguments.split(), generator.stdout)
        return f"{rounded(figures['peak_memory_bytes'] / 1e6)} MB"

    sides = [100, 300, 1000, 3000, 10_000]
    rows = [["room", *(peak("room", f"room --shape snake --size {side}") for side in sides)]]
    for engine in ("bitboard", "queue"):
        peaks = (peak(f"knight --engine {engine}", f"knight --shape far --size {side}") for side in sides)
        rows.append([f"knight, {engine}", *peaks])
    rows.append(["torus", *(peak("torus", f"torus --size {side}") for side in sides)])
    peaks = (peak(f"route --size {side}x{side} --from 0,0 --to {side - 1},{side - 1}") for side in sides)
    rows.append(["route, open board", *peaks])
    return markdown(["peak memory, by side", *(f"{side:,}" for side in sides)], rows)
