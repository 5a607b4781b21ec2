"""Why a rung is slow: its instructions, cache misses and mispredicted branches, as callgrind simulates them."""

import json
import re
import shutil
import subprocess

from common import ROOT, WORK, markdown, rounded, text_of

LADDERS = {"parser/mixed_widths": "a number", "knight/side_300": "a trip", "room/random": "a cell"}
# The size, the ways and the bytes of a line. Fixed, so that any machine gives the same figures.
CACHES = ["--I1=32768,8,64", "--D1=32768,8,64", "--LL=1048576,16,64"]
TIMED = "study::ladder::timed_calls"
COLUMNS = {
    "instructions": ["Ir"],
    "misses of 32 KiB": ["D1mr", "D1mw"],
    "misses of 1 MiB": ["DLmr", "DLmw"],
    "mispredicts": ["Bcm", "Bim"],
}

# For each ladder and rung: the events of one call, and its `items`.
Events = dict[str, dict[str, dict[str, int]]]


def study() -> str:
    build = ["cargo", "bench", "--profile", "release", "--no-run", "--message-format=json"]
    messages = map(json.loads, text_of(*build).splitlines())
    return str(next(one["executable"] for one in messages if one.get("target", {}).get("name") == "study"))


def simulate(program: str, ladder: str) -> dict[str, dict[str, int]]:
    """With `--test`, each rung is checked, which warms the caches, and then called once."""
    home = WORK / "simulation"
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    options = [*CACHES, "--cache-sim=yes", "--branch-sim=yes", f"--toggle-collect={TIMED}", f"--dump-after={TIMED}"]
    command = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={home}/out", *options]
    said = subprocess.check_output([*command, program, "--bench", "--test", f"^{ladder}/"], cwd=ROOT, text=True)
    rungs = {}
    for dump, (name, items) in enumerate(re.findall(rf"^Testing {ladder}/(\w+)\n(\d+) items", said, re.MULTILINE), 1):
        lines = dict(re.findall(r"^(events|totals): (.+)$", (home / f"out.{dump}").read_text("utf-8"), re.MULTILINE))
        rungs[name] = {"items": int(items), **dict(zip(lines["events"].split(), map(int, lines["totals"].split())))}
    return rungs


def measure() -> Events:
    program = study()
    return {ladder: simulate(program, ladder) for ladder in LADDERS}


def tables(ladders: Events) -> dict[str, str]:
    def cells(events: dict[str, int]) -> list[str]:
        return [rounded(sum(events.get(key, 0) for key in keys) / events["items"]) for keys in COLUMNS.values()]

    return {
        f"simulated {ladder.split('/')[0]}": markdown(
            [f"simulated, for {each}", *COLUMNS], [[f"`{name}`", *cells(one)] for name, one in ladders[ladder].items()]
        )
        for ladder, each in LADDERS.items()
    }
