"""Instructions, counted by callgrind."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from common import ROOT, WORK, markdown, rounded
from programs import compiled, submission

NUMBERS = 1_000_000
PROBLEMS = ["knight", "room", "torus"]
FILES = {"vector Rust": "--lang rust", "vector C++": "--lang cpp", "small Rust": "--small", "small C++": "--lang cpp98"}
SHOWN = ["knight", "room_random", "room_shifted", "torus"]


def total(profile: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", profile.read_text("utf-8"), re.MULTILINE)[0])


def phases() -> dict[str, int]:
    # A folder of its own, so that a user's saved baselines stay.
    home = WORK / "gungraun"
    shutil.rmtree(home, ignore_errors=True)
    environment = {**os.environ, "GUNGRAUN_HOME": str(home)}
    command = ["cargo", "bench", "--profile", "release", "--features", "counts", "--bench", "counts"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    return {path.parent.name: total(path) for path in sorted(home.rglob("callgrind.*.out"))}


def instructions(program: Path, problem: str) -> int:
    profile = WORK / "callgrind.out"
    with (ROOT / f"tests/samples/{problem}.txt").open("rb") as sample:
        command = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", str(program)]
        subprocess.run(command, stdin=sample, capture_output=True, check=True)
    return total(profile)


def start_up(problem: str, file: str) -> int:
    nothing = ("rs", "fn main() {}") if "Rust" in file else ("cpp", "int main() {}")
    empty = instructions(compiled(*nothing), problem)
    return instructions(submission(f"{problem} {FILES[file]}").program, problem) - empty


def measure() -> dict[str, int]:
    return phases() | {f"start.{problem}, {file}": start_up(problem, file) for problem in PROBLEMS for file in FILES}


def tables(counts: dict[str, int]) -> dict[str, str]:
    each = {name: rounded(count / NUMBERS) for name, count in counts.items()}
    rows = []
    for name in sorted(name.removeprefix("solve.") for name in each if name.startswith("solve.")):
        workload, engine = name.rsplit("_", 1)
        if workload in SHOWN:
            cells = [each[f"scan.{workload}"], each[f"solve.{name}"], each.get(f"whole.{name}", "")]
            rows.append([f"`{workload}`", f"`{engine}`", *cells])
    starts = [[problem, *(rounded(counts[f"start.{problem}, {file}"]) for file in FILES)] for problem in PROBLEMS]
    return {
        "counts": markdown(["input", "engine", "scan", "solve", "whole"], rows, left=2),
        "start-up": markdown(["sample", *FILES], starts),
    }
