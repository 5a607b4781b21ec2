"""Runs `cargo bench`, and lays out the figures of its summary as tables."""

import json
import os
import shutil
import subprocess
from typing import TypedDict

import story
from common import GRIDHOP, ROOT, WORK, duration, markdown, rounded, stats


class Rung(TypedDict):
    about: str
    seconds: float
    spread: float


# For each ladder, its rungs by name, in the order they ran.
Groups = dict[str, dict[str, Rung]]
SIDES = [100, 300, 1000, 3000, 10_000]


def measure() -> Groups:
    # A folder of its own, so that a user's saved baselines stay and no stale figure gets in.
    home = WORK / "criterion"
    shutil.rmtree(home, ignore_errors=True)
    command = ["cargo", "bench", "--profile", "release"]
    subprocess.run(command, cwd=ROOT, env={**os.environ, "CRITERION_HOME": str(home)}, check=True)
    return {
        ladder["name"]: {
            one["name"]: Rung(about=one["about"], seconds=one["seconds"], spread=round(one["spread"], 4))
            for one in ladder["rungs"]
        }
        for ladder in json.loads((home / "summary.json").read_text("utf-8"))
    }


def side_rungs(groups: Groups, name: str, each: str) -> str:
    """Those of a ladder that are no step of the story."""
    rows = [
        [f"`{rung}`", one["about"], duration(one["seconds"])]
        for rung, one in groups[name].items()
        if not story.link(name, rung)
    ]
    return markdown(["rung", "what it is", each], rows, left=2)


def within(groups: Groups, prefix: str) -> Groups:
    return {name.removeprefix(prefix): rungs for name, rungs in groups.items() if name.startswith(prefix)}


def across(groups: Groups, prefix: str, corner: str) -> str:
    """A row for each rung, and a column for each ladder. A time that the story gives is a link to it."""

    def cell(ladder: str, rung: str) -> str:
        timed = groups[prefix + ladder].get(rung)
        return story.link(prefix + ladder, rung) or (duration(timed["seconds"]) if timed else "")

    ladders = within(groups, prefix)
    names = dict.fromkeys(rung for rungs in ladders.values() for rung in rungs)
    rows = [[f"`{name}`", *(cell(ladder, name) for ladder in ladders)] for name in names]
    return markdown([corner, *(f"`{ladder}`" for ladder in ladders)], rows)


def step_speedups(trips: Groups, tables: Groups) -> str:
    def speedups(name: str) -> list[str]:
        trip, table = ({rung: one["seconds"] for rung, one in kind[name].items()} for kind in (trips, tables))
        queue, filling = (min(times["queue"], times["queue_branchless"]) for times in (trip, table))
        ratios = [min(queue, trip["astar"]) / trip["distance"], queue / trip["path"], filling / table["distances"]]
        return [f"{rounded(ratio)}×" for ratio in ratios]

    heads = ["map", "a distance, over A* or the queue", "a path, over the queue", "all distances, over the queue"]
    return markdown(heads, [[name.replace("_", " "), *speedups(name)] for name in trips])


def room_sizes(groups: Groups) -> dict[str, dict[int, float]]:
    """For each engine, the time of a cell by the room's side."""
    engines = within(groups, "sweep/room_").items()
    return {engine: {int(side): one["seconds"] for side, one in rungs.items()} for engine, rungs in engines}


def tables(groups: Groups) -> dict[str, str]:
    leapers = {name: rungs for name, rungs in groups.items() if "default" in rungs}
    seconds = {name: {rung: one["seconds"] for rung, one in rungs.items()} for name, rungs in groups.items()}
    return {
        **story.captions(seconds),
        "read": across(groups, "read/", "time a line"),
        "parser": across(groups, "parser/", "time a number"),
        "reader": across(groups, "reader/", "time a number"),
        "knight": side_rungs(groups, "knight/side_300", "a trip"),
        "room": across(groups, "room/", "time a cell"),
        "route": across(leapers, "route/", "time a trip"),
        "steps": step_speedups(within(groups, "route/steps/"), within(groups, "route/tables/")),
    }


def measure_memory() -> dict[str, list[int]]:
    def peak(arguments: str, made_by: str | None = None) -> int:
        if made_by is None:
            return int(stats(arguments.split(), None)["peak_memory_bytes"])
        with subprocess.Popen([GRIDHOP, "gen", *made_by.split()], stdout=subprocess.PIPE) as generator:
            return int(stats(arguments.split(), generator.stdout)["peak_memory_bytes"])

    rows = {}
    for problem, shape, engines in [("room", "snake", "index neighbours"), ("knight", "far", "bitboard queue")]:
        for engine in engines.split():
            solver, maker = f"{problem} --engine {engine}", f"{problem} --shape {shape}"
            rows[f"{problem}, {engine}"] = [peak(solver, f"{maker} --size {side}") for side in SIDES]
    rows["torus"] = [peak("torus", f"torus --size {side}") for side in SIDES]
    for piece in ("knight", "step --path"):
        trips = (f"--size {side}x{side} --from 0,0 --to {side - 1},{side - 1}" for side in SIDES)
        rows[f"route across an open board, {piece}"] = [peak(f"route --piece {piece} {trip}") for trip in trips]
    return rows


def memory(peaks: dict[str, list[int]]) -> dict[str, str]:
    rows = [[name, *(f"{rounded(peak / 1e6)} MB" for peak in own)] for name, own in peaks.items()]
    return {"memory": markdown(["peak memory, by side", *(f"{side:,}" for side in SIDES)], rows)}
