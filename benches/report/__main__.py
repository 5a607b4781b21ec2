"""Measures everything again, and makes the tables and the charts of the docs from the measurements.

It writes copies of the pages and of docs/measurements under target/report, unless it is asked to
update the docs themselves. A part that is not named keeps its saved measurements. It needs Linux, AVX2,
g++, matplotlib and 1.5 GB under target; `counts` and `simulation` also need Valgrind, and `counts`
gungraun-runner.
"""

import argparse
import json
import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import counts
import judges
import races
import simulation
import study
from common import GRIDHOP, ROOT, WORK, machine, run

PAGES = ["README.md", "docs/performance.md", "docs/how-it-works.md"]
MEASUREMENTS = "docs/measurements"

# For each part: what measures it, and what makes tables of that.
PARTS: dict[str, tuple[Callable[[], Any], Callable[[Any], dict[str, str]]]] = {
    "races": (races.measure, races.tables),
    "judges": (judges.measure, judges.tables),
    "phases": (races.measure_phases, races.phases),
    "memory": (study.measure_memory, study.memory),
    "study": (study.measure, study.tables),
    "simulation": (simulation.measure, simulation.tables),
    "counts": (counts.measure, counts.tables),
}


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


def write_pages(home: Path) -> None:
    # Here, so that --help needs no matplotlib.
    import chart

    saved = {part: json.loads((home / MEASUREMENTS / f"{part}.json").read_text("utf-8")) for part in PARTS}
    for part, (_, tables) in PARTS.items():
        for name, text in tables(saved[part]["figures"]).items():
            replace(home, name, text)
    replace(home, "machine", " ".join(dict.fromkeys(one["machine"]["sentence"] for one in saved.values())))
    chart.races([races.result(saved["races"]["figures"], row) for row in races.CHARTED], home / "docs/race.svg")
    caches = saved["study"]["machine"]["cache_bytes"]
    chart.sizes(study.room_sizes(saved["study"]["figures"]), caches, home / "docs/sizes.svg")


def main() -> None:
    parser = argparse.ArgumentParser("python3 benches/report", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--saved", action="store_true", help="measure nothing, and only make the pages")
    parser.add_argument("--update-docs", action="store_true", help="write into README.md and docs")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    home = ROOT if arguments.update_docs else WORK
    WORK.mkdir(parents=True, exist_ok=True)
    if home != ROOT:
        shutil.copytree(ROOT / "docs", home / "docs", dirs_exist_ok=True)
        shutil.copyfile(ROOT / "README.md", home / "README.md")
    for part in [] if arguments.saved else arguments.parts or PARTS:
        run("cargo", "build", "--quiet", "--release", "--target-dir", GRIDHOP.parents[1])
        text = json.dumps({"machine": machine(), "figures": PARTS[part][0]()}, indent=1)
        # A list of numbers stays on one line.
        text = re.sub(r"\[[-+\d\s.,e]+\]", lambda found: " ".join(found[0].split()), text)
        (home / MEASUREMENTS / f"{part}.json").write_text(text + "\n", "utf-8")
    write_pages(home)
    print(f"wrote {home / PAGES[1]}")


if __name__ == "__main__":
    main()
