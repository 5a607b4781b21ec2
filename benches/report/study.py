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


def ladder(rungs: dict[str, tuple[float, int]], each: str) -> str:
    times = {name: time / amount for name, (time, amount) in rungs.items()}
    first = next(iter(times.values()))
    rows = [[f"`{name}`", duration(time), f"{rounded(first / time)}×"] for name, time in times.items()]
    return markdown(["rung", each, "speed-up"], rows)


def within(groups: Groups, prefix: str) -> Groups:
    return {name.removeprefix(prefix): rungs for name, rungs in groups.items() if name.startswith(prefix)}


def across(groups: Groups, corner: str, as_rate: bool = False) -> str:
    """A row for each rung, and a column for each group."""

    def cell(time: float, amount: int) -> str:
        return f"{rounded(amount / time / 1e6)} MB/s" if as_rate else duration(time / amount)

    names = dict.fromkeys(rung for rungs in groups.values() for rung in rungs)
    rows = [[f"`{name}`", *(cell(*one[name]) if name in one else "" for one in groups.values())] for name in names]
    return markdown([corner, *(f"`{group}`" for group in groups)], rows)


def sweep(groups: Groups) -> str:
    """A row for each group, whose rungs are sides."""
    sides = [f"{int(side):,}" for side in next(iter(groups.values()))]
    rows = [[name, *(duration(time / amount) for time, amount in rungs.values())] for name, rungs in groups.items()]
    return markdown(["side", *sides], rows)


def step_speedups(groups: Groups) -> str:
    def speedups(rungs: dict[str, tuple[float, int]]) -> list[str]:
        time = {name: seconds for name, (seconds, _) in rungs.items()}
        queue, table = (min(time[name], time[f"{name}_branchless"]) for name in ("queue", "queue_table"))
        ratios = [min(queue, time["astar"]) / time["distance"], queue / time["path"], table / time["distances"]]
        return [f"{rounded(ratio)}×" for ratio in ratios]

    heads = ["map", "a distance, over A* or the queue", "a path, over the queue", "all distances, over the queue"]
    return markdown(heads, [[name.replace("_", " "), *speedups(rungs)] for name, rungs in groups.items()])


def tables() -> dict[str, str]:
    groups = measure()
    leapers = {name: rungs for name, rungs in within(groups, "route/").items() if "default" in rungs}
    knights = {
        f"a trip, `{engine}`": {side: (time, 1) for side, (time, _) in rungs.items()}
        for engine, rungs in within(groups, "sweep/knight_").items()
    }
    return {
        "parser": across(within(groups, "parser/"), "time a number"),
        "knight": ladder(groups["knight/side_300"], "a trip"),
        "room": across(within(groups, "room/"), "time a room"),
        "solve": across(within(groups, "solve/"), "rung", as_rate=True),
        "route": across(leapers, "time a trip"),
        "steps": across(within(groups, "route/steps/"), "time a trip"),
        "step speed-ups": step_speedups(within(groups, "route/steps/")),
        "map parser": across({"map_parser": groups["route/map_parser"]}, "rung", as_rate=True),
        "sweep room": sweep({"a room, `index`": groups["sweep/room"]}),
        "sweep knight": sweep(knights),
        "sweep torus": sweep({"a torus": groups["sweep/torus"]}),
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
    rows = []
    for engine in ("index", "neighbours"):
        peaks = (peak(f"room --engine {engine}", f"room --shape snake --size {side}") for side in sides)
        rows.append([f"room, {engine}", *peaks])
    for engine in ("bitboard", "queue"):
        peaks = (peak(f"knight --engine {engine}", f"knight --shape far --size {side}") for side in sides)
        rows.append([f"knight, {engine}", *peaks])
    rows.append(["torus", *(peak("torus", f"torus --size {side}") for side in sides)])
    for piece, query in (("knight", ""), ("step", " --path")):
        route = f"route --piece {piece}{query} --from 0,0"
        peaks = (peak(f"{route} --size {side}x{side} --to {side - 1},{side - 1}") for side in sides)
        rows.append([f"route across an open board, {piece}{query}", *peaks])
    return markdown(["peak memory, by side", *(f"{side:,}" for side in sides)], rows)
