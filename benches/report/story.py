"""The time of each step of docs/how-it-works.md, and its gain over the step that it builds on."""

from typing import NamedTuple

from common import duration, rounded

# For each ladder, the seconds an item of each rung.
Seconds = dict[str, dict[str, float]]


class Steps(NamedTuple):
    part: str
    ladder: str
    item: str
    first_number: int
    rungs: list[str]
    # The rung that the first of these is compared with, and what to call it.
    before: tuple[str, str] | None = None


PARSER_RUNGS = ["byte_loop", "eight_in_a_word", "vector_mask", "vector_slots", "avx2"]
KNIGHT_RUNGS = ["queue", "whole_board_words", "bounded", "window_singly", "window_avx2"]
ROOM_RUNGS = ["dfs_from_every_cell", "scalar_index", "prefetched_index", "index_avx2", "neighbours_avx2"]

STORY = [
    Steps("parser", "parser/mixed_widths", "number", 1, PARSER_RUNGS),
    Steps("knight", "knight/side_300", "trip", 1, KNIGHT_RUNGS),
    Steps("knight", "knight/side_10000", "trip on side 10,000", 6, ["sliding_window"], ("bounded", "step 3 there")),
    Steps("knight", "knight/side_300", "trip", 7, ["formula"], ("window_avx2", "step 5")),
    Steps("room", "room/random", "cell", 1, ROOM_RUNGS),
    Steps("room", "solve/room_random", "room, from text to text", 6, ["two_threads"], ("avx2", "one thread")),
]

# For each part: the last step's ladder and rung, and the rung that bounds it.
BOUNDS = {
    "parser": ("parser/mixed_widths", "avx2", "masks_alone"),
    "knight": ("knight/side_300", "formula", "loads_alone"),
    "room": ("room/random", "neighbours_avx2", "bits_alone"),
}


def link(ladder: str, rung: str) -> str:
    """To the step that gives the time of this rung, if one does."""
    for steps in STORY:
        if steps.ladder == ladder and rung in steps.rungs:
            return f"[step {steps.first_number + steps.rungs.index(rung)}](how-it-works.md#the-{steps.part})"
    return ""


def captions(seconds: Seconds) -> dict[str, str]:
    texts = {}
    for steps in STORY:
        times, before = seconds[steps.ladder], steps.before
        if steps.rungs == ["two_threads"] and "avx512" in times:
            # The threads run on the best tier.
            before = ("avx512", "one thread")
        for number, rung in enumerate(steps.rungs, steps.first_number):
            gain = f", {rounded(times[before[0]] / times[rung])} times as fast as {before[1]}" if before else ""
            texts[f"{steps.part} step {number}"] = f"> `{rung}`: **{duration(times[rung])}** a {steps.item}{gain}."
            before = (rung, f"step {number}")
    for part, (ladder, last, bound) in BOUNDS.items():
        least = seconds[f"bounds/{part}"][bound]
        ratio = rounded(seconds[ladder][last] / least)
        texts[f"{part} bound"] = f"> `{bound}`: **{duration(least)}**, so `{last}` takes {ratio} times its bound."
    return texts
