"""Instructions, counted by callgrind."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from common import ROOT, WORK, markdown, rounded
from races import COMPILERS, compiled, submission

NUMBERS = 1_000_000


def total(profile: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", profile.read_text("utf-8"), re.MULTILINE)[0])


def phases() -> str:
    # A folder of its own, so that a user's saved baselines stay.
    home = WORK / "gungraun"
    shutil.rmtree(home, ignore_errors=True)
    environment = {**os.environ, "GUNGRAUN_HOME": str(home)}
    subprocess.run(["cargo", "bench", "--bench", "counts"], cwd=ROOT, env=environment, check=True)
    each = {path.parent.name: rounded(total(path) / NUMBERS) for path in home.rglob("callgrind.*.out")}
    rows = []
    for name in sorted(name.removeprefix("solve.") for name in each if name.startswith("solve.")):
        workload, engine = name.rsplit("_", 1)
        cells = [each[f"scan.{workload}"], each[f"solve.{name}"], each.get(f"whole.{name}", "")]
        rows.append([f"`{workload}`", f"`{engine}`", *cells])
    return markdown(["input", "engine", "scan", "solve", "whole"], rows, left=2)


def instructions(program: Path, problem: str) -> int:
    profile = WORK / "callgrind.out"
    with (ROOT / f"tests/samples/{problem}.txt").open("rb") as sample:
        command = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", str(program)]
        subprocess.run(command, stdin=sample, capture_output=True, check=True)
    return total(profile)


def start_up() -> str:
    def extra(problem: str, language: str) -> str:
        empty = instructions(compiled(language, "fn main() {}" if language == "rust" else "int main() {}"), problem)
        return rounded(instructions(submission([problem, "--lang", language], language), problem) - empty)

    rows = [[problem, *(extra(problem, language) for language in COMPILERS)] for problem in ("knight", "room", "torus")]
    return markdown(["sample", *(f"`{language}`" for language in COMPILERS)], rows)
