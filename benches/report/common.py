"""Paths, and the making of tables."""

import json
import os
import re
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[2]
GRIDHOP = ROOT / "target/release/gridhop"
WORK = ROOT / "target/report"


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def text_of(*command: str | Path) -> str:
    return subprocess.check_output(command, cwd=ROOT, text=True).strip()


def stats(arguments: Sequence[str], source: IO[bytes] | None) -> Any:
    """What `--stats=json` says of one run."""
    command = [str(GRIDHOP), *arguments, "--stats=json"]
    done = subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return json.loads(done.stderr)


def machine() -> str:
    cpu = dict(re.findall(r"^(.+?):\s+(.+)$", text_of("env", "LC_ALL=C", "lscpu"), re.MULTILINE))
    tier = stats(["torus", str(ROOT / "tests/samples/torus.txt")], None)["tier"]
    kind = "virtual cores" if "Hypervisor vendor" in cpu else "cores"
    caches = ", ".join(f"{level} {cpu.get(f'{level} cache', '?')}" for level in ("L2", "L3"))
    return (
        f"Measured on {len(os.sched_getaffinity(0))} {kind} of an {cpu['Model name']} "
        f"(family {cpu.get('CPU family', '?')}; {caches}), using its {tier.upper()} instructions, "
        f"with Rust {text_of('rustc', '--version').split()[1]} and GCC {text_of('g++', '-dumpfullversion')}."
    )


def duration(seconds: float) -> str:
    # Rounded first, since that may reach the next unit.
    seconds = float(f"{seconds:.2g}")
    unit, size = next(((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s), ("ns", 1e-9))
    return f"{rounded(seconds / size)} {unit}"


def rounded(number: float) -> str:
    """Two digits, which is all that the noise allows."""
    short = float(f"{number:.2g}")
    return f"{short:,.{0 if short >= 10 else 1 if short >= 1 else 2 if short >= 0.1 else 3}f}"


def markdown(heads: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """A table whose columns after the first `left` are numbers."""
    rule = ["---" if index < left else "---:" for index in range(len(heads))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, rule, *rows])
