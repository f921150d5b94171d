"""Bars and heat maps on paper."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from analytics.exports.printing.inks import colour_of, grey, lightness, rgba
from analytics.exports.printing.lettering import face_of, words_of
from analytics.exports.printing.panels import Panels
from analytics.exports.printing.ticks import formatted
from analytics.figures.style import HEAT, Spec

# Bars narrower than this part of their axis are drawn as one band: their outlines would hide their pattern.
_NARROW = 1 / 45


def each(value: Any, count: int) -> list[Any]:
    """A property that is given once, or for every point."""
    return list(value) if np.ndim(value) else [value] * count


def labels_of(trace: Spec, count: int) -> list[str]:
    texts, template = each(trace.get("text", ""), count), trace.get("texttemplate")
    if not template:
        return ["" if text is None else text for text in texts]

    def filled(point: int) -> str:
        def value(field: re.Match[str]) -> str:
            return str(texts[point]) if field[1] == "text" else formatted(trace[field[1]][point], field[2] or ",")

        return re.sub(r"%\{(text|x|y)(?::(.*?))?\}", value, template)

    return [filled(point) for point in range(count)]


def draw_bars(panels: Panels, traces: Sequence[Spec]) -> list[tuple[Spec, list[np.ndarray]]]:
    """Returns each trace with its outlines."""
    mode = panels.layout.get("barmode", "group")
    tops: defaultdict[tuple[Any, ...], float] = defaultdict(float)
    drawn = []
    for trace in traces:
        flat, axes = trace.get("orientation") == "h", panels.of(trace)
        along, across = ("y", "x") if flat else ("x", "y")
        name = trace.get(f"{along}axis", along)
        places, sizes = (
            panels.numbers(name, trace[along]),
            panels.numbers(trace.get(f"{across}axis", across), trace[across]),
        )
        count = len(places)
        spacing = np.diff(np.unique(places)).min() if len(np.unique(places)) > 1 else 1
        unit = 86_400_000 if panels.spec(name).get("type") == "date" else 1
        widths = np.array(each(trace.get("width", 0.75 * spacing * unit), count), float) / unit
        peers = [id(other) for other in traces if panels.of(other) is axes]
        if mode == "group" and "width" not in trace:
            widths = widths / len(peers)
            places = places + (peers.index(id(trace)) - (len(peers) - 1) / 2) * widths
        bases = panels.numbers(trace.get(f"{across}axis", across), each(trace.get("base", 0), count))
        bases = np.nan_to_num(bases)
        for point in range(count) if mode in ("stack", "relative") and "base" not in trace else ():
            stack = axes, places[point], mode == "relative" and sizes[point] < 0
            bases[point] = tops[stack]
            tops[stack] += np.nan_to_num(sizes[point])
        ends = panels.numbers(name, panels.spec(name).get("range", (0, 1)))
        joined = not flat and count > 0 and widths.max() / abs(ends[1] - ends[0]) < _NARROW
        if joined:
            # Months differ in length, and bars of years may stand apart.
            widths = widths * 1.22
        outlines = _paint(panels, trace, np.column_stack([places, widths, bases, bases + sizes]), flat, joined)
        drawn.append((trace, outlines))
        x, y = (bases + sizes, places) if flat else (places, bases + sizes)
        draw_whiskers(panels, trace, x, y)
        _write_values(panels, trace, x, y, sizes)
    return drawn


def _paint(panels: Panels, trace: Spec, boxes: np.ndarray, flat: bool, joined: bool) -> list[np.ndarray]:
    """`boxes` has a row for each bar: its place, width, foot and top."""
    count, axes = len(boxes), panels.of(trace)
    opacities = each(trace.get("marker", {}).get("opacity", trace.get("opacity", 1)), count)
    runs: defaultdict[tuple[str, float], list[list[np.ndarray]]] = defaultdict(list)
    for box, look in zip(boxes, zip(each(colour_of(trace), count), opacities, strict=True), strict=True):
        if np.isfinite(box).all() and box[2] != box[3]:
            last = runs[look][-1][-1] if runs[look] else None
            if joined and last is not None and 0 < box[0] - last[0] <= box[1] and _is_alike(trace, box, last):
                runs[look][-1].append(box)
            else:
                runs[look].append([box])
    outlines = []
    for (colour, opacity), some in runs.items():
        shapes = [_outline(np.array(run), 1.22 if joined else 1)[:, :: -1 if flat else 1] for run in some]
        path = Path.make_compound_path(*(Path([*shape, shape[0]], closed=True) for shape in shapes))
        axes.add_artist(PathPatch(path, **panels.inks.fill(trace, colour, opacity)))
        axes.update_datalim(np.concatenate(shapes))
        outlines += shapes
    return outlines


def _is_alike(trace: Spec, box: np.ndarray, last: np.ndarray) -> bool:
    """Bars that float in different rows are no band."""
    return "base" not in trace or (min(box[2:]) < max(last[2:]) and min(last[2:]) < max(box[2:]))


def _outline(run: np.ndarray, widened: float) -> np.ndarray:
    places, widths, feet, tops = run.T
    half = widths / widened / 2
    edges = np.concatenate([places[:1] - half[0], (places[1:] + places[:-1]) / 2, places[-1:] + half[-1]])
    x = edges.repeat(2)[1:-1]
    return np.column_stack([[*x, *x[::-1]], [*tops.repeat(2), *feet.repeat(2)[::-1]]])


def draw_whiskers(panels: Panels, trace: Spec, x: np.ndarray, y: np.ndarray) -> None:
    for side, name in enumerate(("error_x", "error_y")):
        if error := trace.get(name):
            low, high = np.column_stack([x, y]), np.column_stack([x, y])
            high[:, side] += np.array(error["array"], float)
            low[:, side] -= np.array(error.get("arrayminus", error["array"]), float)
            lines = np.stack([low, high], axis=1)
            lines = lines[np.isfinite(lines).all(axis=(1, 2))]
            colour, axes = panels.inks.plain(error.get("color", "black")), panels.of(trace)
            if panels.inks.black and trace.get("type") == "bar":
                # Or half of it is lost in a black bar.
                axes.add_collection(LineCollection(list(lines), colors="white", linewidths=1.4, zorder=1.8))
            axes.add_collection(LineCollection(list(lines), colors=[colour], linewidths=0.6, zorder=1.9))


def _write_values(panels: Panels, trace: Spec, x: np.ndarray, y: np.ndarray, sizes: np.ndarray) -> None:
    if trace.get("textposition") == "none":
        return
    flat, inside = trace.get("orientation") == "h", trace.get("textposition") == "inside"
    for markup, right, up, size in zip(labels_of(trace, len(x)), x, y, sizes, strict=True):
        if markup and np.isfinite(size):
            sign = -1 if (size < 0) != inside else 1
            at = panels.of(trace).transData + panels.shift(2 * sign * flat, 2 * sign * (not flat))
            ha, va = (
                ("left" if sign > 0 else "right", "center_baseline")
                if flat
                else ("center", "bottom" if sign > 0 else "top")
            )
            box: Spec = {"bbox": {"facecolor": panels.inks.paper, "linewidth": 0, "pad": 0.5}} if inside else {}
            panels.write(words_of(markup), right, up, transform=at, ha=ha, va=va, **face_of(markup), **box)


def shades_of(panels: Panels, trace: Spec) -> tuple[LinearSegmentedColormap, Normalize]:
    values = np.array(trace["z"], float)
    known = values[np.isfinite(values)]
    low, high = trace.get("zmin", known.min(initial=0)), trace.get("zmax", known.max(initial=0))
    stops = [(place, rgba(colour)) for place, colour in trace.get("colorscale", HEAT)]
    if "zmid" in trace:
        reach = np.abs(known - trace["zmid"]).max(initial=1e-9)
        low, high = trace["zmid"] - reach, trace["zmid"] + reach
    if panels.inks.black:
        # Grey has one direction, so losses stay pale and gains grow dark. Black marks must show on any cell.
        palest = max(stops, key=lambda stop: lightness(stop[1]))[0]
        tones = (0.97, 0.55) if palest else (0.95, 0.2) if "text" in trace else (0.88, 0.5)
        stops = [(0, grey(tones[0])), (palest, grey(tones[0])), (1, grey(tones[1]))]
    return LinearSegmentedColormap.from_list("", stops), Normalize(low, high, clip=True)


def draw_heatmap(panels: Panels, trace: Spec) -> list[Any]:
    """Returns the numbers in its cells."""
    values, axes = np.array(trace["z"], float), panels.of(trace)
    x, y = (
        panels.numbers(trace.get(f"{side}axis", side), trace.get(side, trace.get(f"{side}0", 0) + np.arange(count)))
        for side, count in zip("xy", values.shape[::-1], strict=True)
    )
    shades, scaled = shades_of(panels, trace)
    rows, columns = np.nonzero(np.isfinite(values))
    colours = shades(scaled(values[rows, columns]))
    half = [(np.abs(np.diff(places)).min() if len(places) > 1 else 1) * (0.46 if trace.get(gap) else 0.5)
            for places, gap in ((x, "xgap"), (y, "ygap"))]  # fmt: skip
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * half
    cells = np.column_stack([x[columns], y[rows]])[:, None] + corners
    axes.add_collection(PolyCollection(list(cells), facecolors=colours, edgecolors="face", linewidths=0.15))
    return [
        panels.write(words_of(markup), x[column], y[row], transform=axes.transData, ha="center", va="center",
                     color=panels.inks.text if lightness(colour) > 0.5 else "white", **face_of(markup))
        for row, column, colour in zip(rows, columns, colours, strict=True)
        if "texttemplate" in trace and "text" in trace and (markup := trace["text"][row][column])
    ]  # fmt: skip
