"""Measures everything again, and makes the tables and the chart of the docs.

It writes copies of the pages under target/report, unless it is asked to update the docs themselves.
It needs Linux, AVX2, g++, matplotlib and 1.5 GB under target; `counts` also needs Valgrind and
gungraun-runner.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import counts
import races
import study
from common import GRIDHOP, ROOT, WORK, machine, run

PAGES = ["README.md", "docs/performance.md"]
CHART = "docs/race.svg"


def replace(home: Path, name: str, text: str) -> None:
    """Puts `text` between the markers for `name`, on each page that has them."""
    pattern = re.compile(rf"(<!-- {name} -->\n).*?(<!-- end -->)", re.DOTALL)
    places = 0
    for page in (home / name for name in PAGES):
        new, count = pattern.subn(lambda found: f"{found[1]}{text}\n{found[2]}", page.read_text("utf-8"))
        page.write_text(new, "utf-8")
        places += count
    if places == 0:
        sys.exit(f"no page has a place for {name}")


def whole_processes(home: Path) -> dict[str, str]:
    # Here, so that --help and the other parts need no matplotlib.
    import chart

    chart.draw([races.race(row) for row in races.CHARTED], home / CHART)
    tables = {group: races.table(rows) for group, rows in races.GROUPS.items()}
    grids = {name: races.speedups(*grid) for name, grid in races.GRIDS.items()}
    return {**tables, **grids, "judges": races.judges()}


PARTS: dict[str, Callable[[Path], dict[str, str]]] = {
    "races": whole_processes,
    "phases": lambda _: {"phases": races.phases()},
    "memory": lambda _: {"memory": study.memory()},
    "study": lambda _: study.tables(),
    "counts": lambda _: {"counts": counts.phases(), "start-up": counts.start_up()},
}


def main() -> None:
    parser = argparse.ArgumentParser("python3 benches/report", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--update-docs", action="store_true", help="write into README.md and docs")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    home = ROOT if arguments.update_docs else WORK
    (WORK / "docs").mkdir(parents=True, exist_ok=True)
    if home != ROOT:
        for name in [*PAGES, CHART]:
            shutil.copyfile(ROOT / name, home / name)
    run("cargo", "build", "--release", "--target-dir", GRIDHOP.parents[1])
    for part in arguments.parts or PARTS:
        for name, text in PARTS[part](home).items():
            replace(home, name, text)
    replace(home, "machine", machine())
    print(f"wrote {home / PAGES[1]}")


if __name__ == "__main__":
    main()
