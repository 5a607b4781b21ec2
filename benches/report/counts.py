"""Instructions, counted by callgrind."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from common import ROOT, WORK, markdown, rounded
from races import LANGUAGES, compiled, submission

NUMBERS = 1_000_000
SHOWN = ["knight", "room_random", "room_shifted", "torus"]


def total(profile: Path) -> int:
    return int(re.findall(r"^totals: (\d+)", profile.read_text("utf-8"), re.MULTILINE)[0])


def phases() -> str:
    # A folder of its own, so that a user's saved baselines stay.
    home = WORK / "gungraun"
    shutil.rmtree(home, ignore_errors=True)
    environment = {**os.environ, "GUNGRAUN_HOME": str(home)}
    command = ["cargo", "bench", "--features", "counts", "--bench", "counts"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    each = {path.parent.name: rounded(total(path) / NUMBERS) for path in home.rglob("callgrind.*.out")}
    rows = []
    for name in sorted(name.removeprefix("solve.") for name in each if name.startswith("solve.")):
        workload, engine = name.rsplit("_", 1)
        if workload not in SHOWN:
            continue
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
        nothing = ("rs", "fn main() {}") if language == "rust" else ("cpp", "int main() {}")
        empty = instructions(compiled(*nothing), problem)
        program = submission(f"{problem} --lang {language}").program
        return rounded(instructions(program, problem) - empty)

    rows = [[problem, *(extra(problem, language) for language in LANGUAGES)] for problem in ("knight", "room", "torus")]
    return markdown(["sample", *(f"`{language}`" for language in LANGUAGES)], rows)
