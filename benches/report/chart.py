"""The chart of the README: each workload's time, as a share of its baseline's."""

from html import escape

from common import duration, rounded
from races import Result

WIDTH, LEFT, BAR_WIDTH, TOP, ROW = 860, 205, 480, 72, 46
GREY, BLUE, ORANGE = "#c4c9d0", "#0072b2", "#e69f00"


def bar(x: float, y: float, width: float, height: float, colour: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{max(width, 1):.1f}" height="{height}" fill="{colour}"/>'


def label(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def draw(results: list[Result]) -> str:
    height = TOP + ROW * len(results) + 4
    parts = [
        bar(0, 0, WIDTH, height, "#fff"),
        label(16, 26, "Whole process on one core: shorter is faster", 'font-size="16" font-weight="bold"'),
    ]
    key = [(0, GREY, "tuned C++ baseline"), (170, BLUE, "gridhop"), (270, ORANGE, "reading the input alone")]
    for x, colour, name in key:
        parts += [bar(LEFT + x, 42, 12, 12, colour), label(LEFT + x + 18, 53, name)]
    for index, result in enumerate(results):
        y, scale = TOP + ROW * index, BAR_WIDTH / max(result.baseline, result.ours)
        parts.append(label(LEFT - 10, y + 21, result.row.title, 'text-anchor="end"'))
        for down, time, colour in ((0, result.baseline, GREY), (17, result.ours, BLUE)):
            parts.append(bar(LEFT, y + down, time * scale, 15, colour))
            parts.append(label(LEFT + time * scale + 6, y + down + 12, duration(time)))
        parts.append(bar(LEFT, y + 17, result.floor * scale, 15, ORANGE))
        bold = 'text-anchor="end" font-size="17" font-weight="bold"'
        parts.append(label(WIDTH - 16, y + 22, f"{rounded(result.speedup)}×", bold))
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}" font-family="sans-serif" font-size="13" fill="#1f2328">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])
