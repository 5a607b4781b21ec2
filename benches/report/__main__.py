"""Measures everything again, and redraws the tables and the chart of the docs.

usage: python3 benches/report [PART ...]    where PART is races, phases, memory or study
It needs Linux, g++, and 1 GB under target/. Without a PART it does all four.
"""

import re
import sys
from collections.abc import Callable
from pathlib import Path

import chart
import races
import study
from common import GRIDHOP, ROOT, machine, run

PERFORMANCE = ROOT / "docs/performance.md"


def replace(page: Path, name: str, text: str) -> None:
    """Puts `text` between the page's markers for `name`."""
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    new, count = pattern.subn(lambda found: f"{found[1]}{text}\n{found[2]}", page.read_text("utf-8"))
    if count != 1:
        sys.exit(f"{page} has no place for {name}")
    page.write_text(new, "utf-8")


def whole_processes() -> dict[str, str]:
    results = {group: [races.race(row) for row in rows] for group, rows in races.GROUPS.items()}
    (ROOT / "docs/race.svg").write_text(chart.draw(results["one core"]), "utf-8")
    replace(ROOT / "README.md", "headline", races.headline(results["one core"]) + "\n\n" + machine())
    return {group: races.table(rows) for group, rows in results.items()}


PARTS: dict[str, Callable[[], dict[str, str]]] = {
    "races": whole_processes,
    "phases": lambda: {"phases": races.phases()},
    "memory": lambda: {"memory": study.memory()},
    "study": study.tables,
}


def main() -> None:
    asked = sys.argv[1:] or list(PARTS)
    if not set(asked) <= set(PARTS):
        sys.exit(__doc__)
    run("cargo", "build", "--release", "--target-dir", GRIDHOP.parents[1])
    for part in asked:
        for name, text in PARTS[part]().items():
            replace(PERFORMANCE, name, text)
    replace(PERFORMANCE, "machine", machine())


if __name__ == "__main__":
    main()
