"""Runs `cargo bench`, and lays out the figures of its summary as tables."""

import json
import os
import shutil
import subprocess
from typing import NamedTuple

from common import GRIDHOP, ROOT, WORK, duration, markdown, rounded, stats


class Rung(NamedTuple):
    name: str
    about: str
    seconds: float
    speed_up: float


# For each ladder, its rungs by name, in the order they ran.
Groups = dict[str, dict[str, Rung]]


def measure() -> Groups:
    # A folder of its own, so that a user's saved baselines stay and no stale figure gets in.
    home = WORK / "criterion"
    shutil.rmtree(home, ignore_errors=True)
    subprocess.run(["cargo", "bench"], cwd=ROOT, env={**os.environ, "CRITERION_HOME": str(home)}, check=True)
    ladders = json.loads((home / "summary.json").read_text("utf-8"))
    return {one["name"]: {rung["name"]: Rung(**rung) for rung in one["rungs"]} for one in ladders}


def ladder(rungs: dict[str, Rung], each: str) -> str:
    rows = [[f"`{one.name}`", one.about, duration(one.seconds), f"{rounded(one.speed_up)}×"] for one in rungs.values()]
    return markdown(["rung", "what it is", each, "speed-up"], rows, left=2)


def within(groups: Groups, prefix: str) -> Groups:
    return {name.removeprefix(prefix): rungs for name, rungs in groups.items() if name.startswith(prefix)}


def across(groups: Groups, corner: str) -> str:
    """A row for each rung, and a column for each ladder."""
    names = dict.fromkeys(rung for rungs in groups.values() for rung in rungs)
    rows = [
        [f"`{name}`", *(duration(one[name].seconds) if name in one else "" for one in groups.values())]
        for name in names
    ]
    return markdown([corner, *(f"`{group}`" for group in groups)], rows)


def step_speedups(trips: Groups, tables: Groups) -> str:
    def speedups(name: str) -> list[str]:
        trip, table = ({one.name: one.seconds for one in groups[name].values()} for groups in (trips, tables))
        queue, filling = (min(times["queue"], times["queue_branchless"]) for times in (trip, table))
        ratios = [min(queue, trip["astar"]) / trip["distance"], queue / trip["path"], filling / table["distances"]]
        return [f"{rounded(ratio)}×" for ratio in ratios]

    heads = ["map", "a distance, over A* or the queue", "a path, over the queue", "all distances, over the queue"]
    return markdown(heads, [[name.replace("_", " "), *speedups(name)] for name in trips])


def tables() -> dict[str, str]:
    groups = measure()
    leapers = {name: rungs for name, rungs in within(groups, "route/").items() if "default" in rungs}
    return {
        "read": across(within(groups, "read/"), "time a line"),
        "parser": across(within(groups, "parser/"), "time a number"),
        "reader": across(within(groups, "reader/"), "time a number"),
        "knight": ladder(groups["knight/side_300"], "a trip"),
        "room": across(within(groups, "room/"), "time a cell"),
        "route": across(leapers, "time a trip"),
        "steps": step_speedups(within(groups, "route/steps/"), within(groups, "route/tables/")),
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
