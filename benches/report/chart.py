"""The chart of the README: each workload's time, as a share of its rival's."""

from pathlib import Path

import matplotlib
from common import duration, rounded
from matplotlib.figure import Figure
from races import Result

GREY, BLUE, ORANGE = "#c4c9d0", "#0072b2", "#e69f00"


def draw(results: list[Result], path: Path) -> None:
    figure = Figure(figsize=(9, 0.9 + 0.5 * len(results)), layout="constrained")
    axes = figure.subplots()
    places = range(len(results))
    longest = [max(result.ours, result.rival) for result in results]

    def bars(name: str, colour: str, down: float, times: list[float], labels: list[str]) -> None:
        shares = [time / whole for time, whole in zip(times, longest)]
        drawn = axes.barh([place + down for place in places], shares, height=0.38, color=colour, label=name)
        axes.bar_label(drawn, labels, padding=4, fontsize=9)

    rivals = [duration(result.rival) for result in results]
    ours = [f"{duration(result.ours)}  ({rounded(result.speedup)}×)" for result in results]
    bars("fast contest C++, which checks nothing", GREY, -0.2, [result.rival for result in results], rivals)
    bars("gridhop", BLUE, 0.2, [result.ours for result in results], ours)
    bars("reading the input alone", ORANGE, 0.2, [result.floor for result in results], [""] * len(results))
    axes.set_yticks(places, [result.row.title for result in results])
    axes.set(xlim=(0, 1.1), ylim=(len(results) - 0.4, -0.6), xticks=[])
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.suptitle("Whole process on one core: shorter is faster", fontweight="bold")
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    # Text stays text, and equal figures give an equal file.
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "gridhop"}):
        figure.savefig(path, metadata={"Date": None})
