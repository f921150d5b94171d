"""Lines, areas, points and their names on paper."""

from collections import defaultdict
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from analytics.exports.printing.bars import draw_whiskers, each, labels_of
from analytics.exports.printing.inks import Inks, colour_of, kind_of
from analytics.exports.printing.lettering import face_of, words_of
from analytics.exports.printing.panels import PIXEL, Panels
from analytics.figures.style import PAPER, Spec

_STEPS: Spec = {"hv": "steps-post", "vh": "steps-pre", "hvh": "steps-mid"}
# Closer marks along a line would hide its dashes.
_BETWEEN_MARKS = 16


def points_of(panels: Panels, trace: Spec) -> np.ndarray:
    return np.column_stack([panels.numbers(trace.get(f"{side}axis", side), trace.get(side, ())) for side in "xy"])


def stretches(points: np.ndarray) -> list[np.ndarray]:
    """The parts between gaps."""
    known = np.isfinite(points).all(axis=1)
    parts = np.split(np.arange(len(points)), np.flatnonzero(np.diff(known)) + 1)
    return [points[part] for part in parts if len(part) and known[part[0]]]


def line_look(inks: Inks, trace: Spec) -> Spec:
    """The properties of a Matplotlib line."""
    colour, dashes, symbol = inks.pen(trace, trace.get("line", {}).get("color") or colour_of(trace))
    look = {"color": colour, "linewidth": max(0.3, trace.get("line", {}).get("width", 2) * PIXEL),
            "linestyle": (0, dashes) if dashes else "-", "solid_capstyle": "butt"}  # fmt: skip
    if _is_dotted(trace):
        hollow = inks.black and symbol in "s^vD"
        look |= {"marker": symbol, "markersize": 3.2 if inks.black else 2.4, "markeredgewidth": 0.6,
                 "markerfacecolor": inks.paper if hollow else colour}  # fmt: skip
    return look


def _is_dotted(trace: Spec) -> bool:
    """A line whose points are mere dots of its own colour."""
    return trace.get("mode") == "lines+markers" and set(trace.get("marker", {})) <= {"size"}


def mark_looks(panels: Panels, trace: Spec, count: int) -> list[Spec]:
    """For each point, the properties of a Matplotlib line that has only marks."""
    inks, marker = panels.inks, trace.get("marker", {})
    rim = marker.get("line", {})
    sizes = np.array(each(marker.get("size", 6), count), float)
    if marker.get("sizemode") == "area":
        sizes = np.sqrt(2 * sizes / marker.get("sizeref", 1))
    properties = (marker.get("color", colour_of(trace)), marker.get("symbol", "circle"),
                  marker.get("opacity", trace.get("opacity", 1)), rim.get("color"), rim.get("width", 0))  # fmt: skip
    looks = []
    for size, colour, symbol, opacity, edge, width in zip(
        sizes, *(each(one, count) for one in properties), strict=True
    ):
        face, shape = inks.mark(trace, colour, symbol)
        stroked = symbol.endswith("-open") or shape in ("|", "_")
        outline = inks.mark(trace, edge, symbol)[0] if edge and not stroked else face
        looks.append(
            {"marker": shape, "markersize": round(size * panels.mark_scale * (0.8 if shape in ("s", "D") else 1), 1),
             "markerfacecolor": (*(inks.paper if stroked else face)[:3], face[3] * opacity), "linestyle": "none",
             "markeredgecolor": (*outline[:3], outline[3] * opacity),
             "markeredgewidth": max(width * PIXEL, 0.6 * stroked)}
        )  # fmt: skip
    return looks


def draw_scatter(panels: Panels, trace: Spec, previous: Spec | None) -> list[np.ndarray]:
    """Returns its outlines if it is an area, or else the stretches of its line."""
    axes, points, mode = panels.of(trace), points_of(panels, trace), trace.get("mode", "lines")
    parts, clip = stretches(points), trace.get("cliponaxis", True)
    if not parts:
        return []
    axes.update_datalim(np.concatenate(parts))
    areas = _areas(panels, trace, parts, previous)
    if "lines" in mode and trace.get("line", {}).get("width", 2):
        look, shape = line_look(panels.inks, trace), trace.get("line", {}).get("shape")
        if shape == "spline":
            stroke = {"edgecolor": look["color"], "linewidth": look["linewidth"], "linestyle": look["linestyle"]}
            axes.add_artist(PathPatch(Path.make_compound_path(*map(_smooth, parts)), fill=False, zorder=2, **stroke))
        else:
            marked = _marked(panels, trace, points)
            steps = _STEPS.get(shape, "default")
            axes.add_artist(Line2D(*points.T, markevery=marked, drawstyle=steps, clip_on=clip, **look))
    if "markers" in mode and not _is_dotted(trace):
        alike: defaultdict[tuple[Any, ...], list[np.ndarray]] = defaultdict(list)
        for point, look in zip(points, mark_looks(panels, trace, len(points)), strict=True):
            alike[tuple(look.items())].append(point)
        for items, some in alike.items():
            axes.add_artist(Line2D(*np.transpose(some), clip_on=clip, **dict(items)))
    draw_whiskers(panels, trace, *points.T)
    return areas if kind_of(trace) == "fill" else parts


def _marked(panels: Panels, trace: Spec, points: np.ndarray) -> list[bool]:
    """Every so many points, and any that stands alone between two gaps."""
    known = np.pad(np.isfinite(points).all(axis=1), 1)
    alone = ~known[:-2] & ~known[2:]
    step = max(1, round(len(points) * _BETWEEN_MARKS / panels.width))
    # Marks at only some points serve to tell lines apart, which colour or a lone line does not need.
    wanted = step == 1 or (
        panels.inks.black and panels.layout.get("showlegend", True) and trace.get("showlegend", True)
    )
    return list(alone | (wanted & ((np.arange(len(points)) + 2 * len(panels.of(trace).lines)) % step == 0)))


def _areas(panels: Panels, trace: Spec, parts: list[np.ndarray], previous: Spec | None) -> list[np.ndarray]:
    fill = trace.get("fill", "none")
    if fill == "none":
        return []
    if fill == "tonexty" and previous:
        under = stretches(points_of(panels, previous))
        parts = [np.concatenate([top, foot[::-1]]) for top, foot in zip(parts, under, strict=False)]
    elif fill != "toself":
        parts = [np.array([(part[0, 0], 0), *part, (part[-1, 0], 0)]) for part in parts]
    # A flat area has nothing to show, but its outline would.
    parts = [part for part in parts if np.ptp(part[:, 1]) > 0]
    if parts:
        path = Path.make_compound_path(*(Path([*part, part[0]], closed=True) for part in parts))
        look = panels.inks.fill(trace, trace.get("fillcolor", PAPER))
        panels.of(trace).add_artist(PathPatch(path, **look))
    return parts


def _smooth(points: np.ndarray) -> Path:
    """A Catmull-Rom curve through the points."""
    if len(points) < 3:
        return Path(points)
    slopes = np.gradient(points, axis=0) / 3
    handles = np.stack([points[:-1] + slopes[:-1], points[1:] - slopes[1:], points[1:]], axis=1).reshape(-1, 2)
    return Path([points[0], *handles], [Path.MOVETO, *[Path.CURVE4] * len(handles)])


def write_names(panels: Panels, trace: Spec) -> list[tuple[Text, float]]:
    """The words of a trace's points, each with its distance from its point."""
    if "text" not in trace.get("mode", ""):
        return []
    points = points_of(panels, trace)
    count = len(points)
    sizes = each(trace.get("marker", {}).get("size", 6) if "markers" in trace["mode"] else 0, count)
    positions = each(trace.get("textposition", "middle center"), count)
    colours = each(trace.get("textfont", {}).get("color"), count)
    names = []
    for point, markup, size, position, colour in zip(
        points, labels_of(trace, count), sizes, positions, colours, strict=True
    ):
        if markup and np.isfinite(point).all():
            text = panels.write(words_of(markup), *point, color=panels.inks.words(colour), **face_of(markup))
            distance = size * panels.mark_scale * 0.45 + 1
            set_beside(panels, text, panels.of(trace).transData, position, distance)
            if trace.get("textfont", {}).get("shadow", "none") != "none":
                text.set_bbox({"facecolor": panels.inks.paper, "alpha": 0.8, "linewidth": 0, "pad": 0.3})
            # Words that stand on their point, or in its row, would mean something else anywhere else.
            if position != "middle center" and not panels.row_labels():
                names.append((text, distance))
    return names


def set_beside(panels: Panels, text: Text, transform: Any, position: str, distance: float) -> None:
    """At one of Plotly's text positions."""
    right = ("right" in position) - ("left" in position)
    up = ("top" in position) - ("bottom" in position)
    distance *= 0.75 if right and up else 1
    text.set_transform(transform + panels.shift(right * distance, up * distance))
    text.set(ha=("center", "left", "right")[right], va=("center", "bottom", "top")[up])
