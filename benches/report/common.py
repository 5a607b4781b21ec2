"""Paths, and the making of tables."""

import json
import math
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


def machine() -> dict[str, Any]:
    cpu = dict(re.findall(r"^(.+?):\s+(.+)$", text_of("env", "LC_ALL=C", "lscpu"), re.MULTILINE))
    listed = json.loads(text_of("lscpu", "--caches", "--bytes", "--json"))["caches"]
    caches = {one["name"]: int(one["one-size"]) for one in listed if one["name"] != "L1i"}
    tier = stats(["torus", str(ROOT / "tests/samples/torus.txt")], None)["tier"]
    kind = "virtual cores" if "Hypervisor vendor" in cpu else "cores"
    sizes = ", ".join(f"{name} {size >> 10:,} KiB" for name, size in caches.items())
    sentence = (
        f"Measured on {len(os.sched_getaffinity(0))} {kind} of an {cpu['Model name']} "
        f"(family {cpu.get('CPU family', '?')}; {sizes}), on its `{tier}` tier, "
        f"with Rust {text_of('rustc', '--version').split()[1]} and GCC {text_of('g++', '-dumpfullversion')}."
    )
    return {"sentence": sentence, "cache_bytes": caches}


def duration(seconds: float) -> str:
    """It has a digit more than a ratio, so that a ratio agrees with the times beside it."""
    # Rounded first, since that may reach the next unit.
    seconds = float(f"{seconds:.3g}")
    unit, size = next(((u, s) for u, s in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if seconds >= s), ("ns", 1e-9))
    return f"{rounded(seconds / size, 3)} {unit}"


def rounded(number: float, digits: int = 2) -> str:
    short = float(f"{number:.{digits}g}")
    if short < 0.001:
        return "0"
    return f"{short:,.{max(0, digits - 1 - math.floor(math.log10(short)))}f}"


def markdown(heads: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> str:
    """A table whose columns after the first `left` are numbers."""
    rule = ["---" if index < left else "---:" for index in range(len(heads))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, rule, *rows])
