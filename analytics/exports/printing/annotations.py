"""A drawing's shapes and annotations on paper. The names of events are placed afresh for the narrower page."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.patches import Ellipse, FancyArrowPatch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import blended_transform_factory
from scipy.optimize import isotonic_regression

from analytics.exports.printing.inks import dashes_of
from analytics.exports.printing.lettering import NORMAL, SMALL, face_of, width_of, words_of, wrapped
from analytics.exports.printing.panels import PIXEL, Panels
from analytics.figures.style import SOFT_INK, Spec

_LEADER, _GAP = 7, 8


def _transform(panels: Panels, item: Spec) -> Any:
    def along(reference: str) -> Any:
        if reference == "paper":
            return panels.paper
        axes = panels.on(reference.split()[0])
        return axes.transAxes if reference.endswith("domain") else axes.transData

    return blended_transform_factory(along(item.get("xref", "x")), along(item.get("yref", "y")))


def _place(panels: Panels, item: Spec, side: str, field: str) -> float:
    reference = item.get(f"{side}ref", side)
    return float(
        item[field] if reference == "paper" or " " in reference else panels.numbers(reference, [item[field]])[0]
    )


def is_event(note: Spec) -> bool:
    """The name of a dated rule, on a shelf above the plot."""
    return note.get("yref") == "paper" and note["y"] == 1 and "yshift" in note and note.get("xref") != "paper"


def draw_shapes(panels: Panels) -> None:
    # Those that rise by pixels only lead to the shelves.
    for shape in (shape for shape in panels.layout.get("shapes", ()) if shape.get("ysizemode") != "pixel"):
        transform, line = _transform(panels, shape), shape.get("line", {})
        y0, y1 = (_place(panels, shape, "y", end) for end in ("y0", "y1"))
        if shape.get("xsizemode") == "pixel":
            x0 = x1 = _place(panels, shape, "x", "xanchor")
            transform += panels.shift(shape["x0"] * PIXEL, 0)
        else:
            x0, x1 = (_place(panels, shape, "x", end) for end in ("x0", "x1"))
            if (reference := shape.get("xref", "x")) != "paper" and " " not in reference:
                first, last = sorted(panels.on(reference).get_xlim())
                x0, x1 = np.clip([x0, x1], first, last)
        look = {"transform": transform, "linewidth": line.get("width", 1) * PIXEL,
                "zorder": -1 if shape.get("layer") == "below" else 1,
                "linestyle": (0, dashes) if (dashes := dashes_of(line)) else "-"}  # fmt: skip
        colour = panels.inks.plain(line.get("color", SOFT_INK))
        if shape["type"] == "line":
            panels.figure.add_artist(Line2D([x0, x1], [y0, y1], color=colour, **look))
            continue
        *hue, alpha = panels.inks.plain(shape.get("fillcolor", "rgba(0,0,0,0)"))
        # A press loses a tint much under a tenth.
        look |= {"facecolor": (*hue, alpha and max(alpha * shape.get("opacity", 1), 0.11)), "edgecolor": colour}
        panels.figure.add_artist(
            Ellipse(((x0 + x1) / 2, (y0 + y1) / 2), x1 - x0, y1 - y0, **look)
            if shape["type"] == "circle"
            else Polygon([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], **look)
        )


def _draw_arrow(panels: Panels, note: Spec) -> None:
    tail, head = ((_place(panels, note, "x", f"{end}x"), _place(panels, note, "y", f"{end}y")) for end in ("a", ""))
    colour = panels.inks.text if panels.inks.black else panels.inks.plain(note.get("arrowcolor", SOFT_INK))
    look: Spec = {"arrowstyle": "-|>", "mutation_scale": 10, "linewidth": 0.7, "shrinkA": 0, "shrinkB": 0, "zorder": 2}
    panels.figure.add_artist(FancyArrowPatch(tail, head, color=colour, transform=_transform(panels, note), **look))


def write_annotations(panels: Panels, series: Collection[str]) -> list[Text]:
    """Less those that name one of the `series` of areas, which are labelled where the page has room."""
    written = []
    for note in panels.layout.get("annotations", ()):
        if note.get("showarrow") and "axref" in note:
            _draw_arrow(panels, note)
        if is_event(note) or not note["text"] or note["text"] in series:
            continue
        font, text = note.get("font", {}), words_of(note["text"])
        size = NORMAL if font.get("size", 12) > 12 else SMALL
        looks = face_of(note["text"]) | {
            "ha": note.get("xanchor", "center").replace("auto", "center"),
            "va": note.get("yanchor", "middle").replace("middle", "center").replace("auto", "center"),
            "rotation": -note.get("textangle", 0),
            "color": panels.inks.words(font.get("color")),
        }
        lift = 0
        if note.get("xref", "").endswith("domain") and looks["va"] == "bottom":
            # A panel's title.
            first, last = panels.spec(note["xref"].split()[0]).get("domain", (0, 1))
            text, lift = wrapped(text, (last - first) * (panels.width - 45), size, "bold", most=3), 2
            looks |= {"fontweight": "bold", "bbox": {"facecolor": panels.inks.paper, "linewidth": 0, "pad": 0.5}}
        shift = panels.shift(note.get("xshift", 0) * PIXEL, note.get("yshift", 0) * PIXEL + lift)
        x, y = (_place(panels, note, side, side) for side in "xy")
        written.append(panels.write(text, x, y, size, transform=_transform(panels, note) + shift, **looks))
    return written


def write_events(panels: Panels) -> list[str]:
    """Name each dated rule above the plot. If the names do not fit they become numbers, whose key is returned."""
    events = sorted(
        (float(_transform(panels, note).transform((_place(panels, note, "x", "x"), 1))[0]), words_of(note["text"]))
        for note in filter(is_event, panels.layout.get("annotations", ()))
    )
    if not events:
        return []
    rules, names = [x for x, _ in events], [name for _, name in events]
    room = panels.width - 4
    attempts = [
        names,
        [
            wrapped(
                name,
                max(width_of(name, SMALL) * 0.62, *(width_of(word, SMALL) for word in name.split(" "))) + 0.1,
                SMALL,
            )
            for name in names
        ],
    ]
    key = []
    for labels in attempts:
        widths = [width_of(label, SMALL) for label in labels]
        middles = _spread(rules, widths, panels.width)
        near = all(
            abs(middle - rule) < width / 2 + 22 for middle, rule, width in zip(middles, rules, widths, strict=True)
        )
        # A number would be no shorter than a sign.
        if (near and sum(widths) + _GAP * len(widths) <= room) or max(map(len, names)) <= 5:
            break
    else:
        numbers = {name: str(place) for place, name in enumerate(dict.fromkeys(names), 1)}
        labels, key = (
            [numbers[name] for name in names],
            [f"{n} {name}".replace(" ", "\xa0") for name, n in numbers.items()],
        )
        widths = [width_of(label, SMALL) for label in labels]
        middles = _spread(rules, widths, panels.width)
    foot = max(panels.extent().y1, panels.height)
    for rule, middle, label, width in zip(rules, middles, labels, widths, strict=True):
        end = np.clip(rule, middle - width * 0.3, middle + width * 0.3)
        look: Spec = {"transform": panels.points, "color": panels.inks.plain(SOFT_INK), "linewidth": 0.4, "zorder": 1}
        panels.figure.add_artist(Line2D([rule, rule, end], [panels.height, foot + 1, foot + _LEADER], **look))
        panels.write(label, middle, foot + _LEADER + 0.5, ha="center", va="bottom")
    return key


def _spread(wanted: Sequence[float], widths: Sequence[float], room: float) -> np.ndarray:
    """Middles as near as can be to those wanted, in the same order and with no overlap."""
    # Signs and numbers may stand closer than words.
    sizes = np.add(widths, np.clip(np.divide(widths, 3), 3, _GAP))
    packed = sizes.cumsum() - sizes / 2
    slack = isotonic_regression(np.subtract(wanted, packed)).x
    return np.asarray(packed + slack.clip(0, max(room - sizes.sum(), 0)))
