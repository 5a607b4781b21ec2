"""The charts of the docs."""

from pathlib import Path

import matplotlib
from common import duration
from matplotlib.figure import Figure
from races import Result

GREY, BLUE, ORANGE = "#c4c9d0", "#0072b2", "#e69f00"


def save(figure: Figure, path: Path) -> None:
    # Text stays text, and equal figures give an equal file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "gridhop"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def races(results: list[Result], path: Path) -> None:
    """Each workload's time, as a share of its rival's."""
    figure = Figure(figsize=(9, 0.9 + 0.5 * len(results)), layout="constrained")
    axes = figure.subplots()
    places = range(len(results))
    longest = [max(result.ours, result.rival) for result in results]

    def bars(name: str, colour: str, down: float, times: list[float], labels: list[str]) -> None:
        shares = [time / whole for time, whole in zip(times, longest)]
        drawn = axes.barh([place + down for place in places], shares, height=0.38, color=colour, label=name)
        axes.bar_label(drawn, labels, padding=4, fontsize=9)

    rivals = [duration(result.rival) for result in results]
    ours = [f"{duration(result.ours)}  ({result.speedup})" for result in results]
    bars("the fastest rival, in C++, which checks nothing", GREY, -0.2, [result.rival for result in results], rivals)
    bars("gridhop", BLUE, 0.2, [result.ours for result in results], ours)
    bars("reading the input alone", ORANGE, 0.2, [result.floor for result in results], [""] * len(results))
    axes.set_yticks(places, [result.title for result in results])
    axes.set(xlim=(0, 1.2), ylim=(len(results) - 0.4, -0.6), xticks=[])
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.suptitle("Whole processes, on one core unless it says otherwise: shorter is faster", fontweight="bold")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    save(figure, path)


def sizes(engines: dict[str, dict[int, float]], caches: dict[str, int], path: Path) -> None:
    """A cell's time by the room's side, with the side at which the index fills each cache."""
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    axes = figure.subplots()
    for (engine, times), colour in zip(engines.items(), (BLUE, ORANGE)):
        axes.plot(list(times), [seconds * 1e9 for seconds in times.values()], "o-", color=colour, label=engine)
    for name, size in caches.items():
        side = (size / 4) ** 0.5
        axes.axvline(side, color=GREY, zorder=0)
        text = f"the index fills\n{name}, {size >> 10:,} KiB"
        axes.text(side, 1.02, text, transform=axes.get_xaxis_transform(), ha="center", va="bottom")
    axes.set(xscale="log", xlabel="side of a shuffled room", ylabel="nanoseconds a cell", ylim=(0, None))
    sides = [64, 125, 250, 500, 1000, 2000, 4000]
    axes.set_xticks(sides, [f"{side:,}" for side in sides])
    axes.minorticks_off()
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    save(figure, path)
