"""A drawing's axes as panels on paper: their ranges, their ticks and the room that they take."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation

from analytics.exports.printing import ticks
from analytics.exports.printing.inks import Inks
from analytics.exports.printing.lettering import LEADING, NORMAL, SMALL, face_of, height_of, width_of, words_of, wrapped
from analytics.figures.style import RULE, Spec

# Points on paper for a pixel on screen.
PIXEL = 0.55
# Rows must fit on a page, with their key and caption.
_TALLEST = 570


class Panels:
    """The plot runs from `left` to `right` and from 0 up to `height`; all else stands around it."""

    def __init__(self, layout: Spec, traces: Sequence[Spec], inks: Inks, width: float) -> None:
        self.layout, self.inks, self.width = layout, inks, width
        self.left, self.right, self.height = 0.0, width, width
        # At 72 dots to an inch, what Matplotlib measures is in points.
        self.figure = Figure(figsize=(1, 1), dpi=72, facecolor=inks.paper)
        self.points = Affine2D().scale(1 / 72) + self.figure.transFigure
        self._paper = Affine2D()
        self.paper = self._paper + self.points
        pairs = dict.fromkeys((trace.get("xaxis", "x"), trace.get("yaxis", "y")) for trace in traces)
        self.axes = {pair: self.figure.add_axes((0, 0, 1, 1), facecolor="none") for pair in pairs or [("x", "y")]}
        self.is_map = "scaleanchor" in self.spec("y")
        # A map's circles shrink with the map.
        self.mark_scale = min(PIXEL, width / 900) if self.is_map else PIXEL
        self._categories: dict[str, dict[str, int]] = {}
        # Words other than ticks, which the margins must hold.
        self.labels: list[Text] = []

    def spec(self, name: str) -> Spec:
        spec = dict(self.layout.get(f"{name[0]}axis{name[1:]}", {}))
        foot, top = spec.get("domain", (0, 1))
        if "scaleanchor" in spec and top - foot < 1:
            # A map shrinks on paper, but the heading above it does not.
            spec["domain"] = foot, top - 12 / self.width
        return spec

    def of(self, trace: Spec) -> Axes:
        return self.axes[trace.get("xaxis", "x"), trace.get("yaxis", "y")]

    def on(self, name: str) -> Axes:
        return next((axes for pair, axes in self.axes.items() if name in pair), next(iter(self.axes.values())))

    def numbers(self, name: str, values: Any) -> np.ndarray:
        """Places on an axis: dates in days, categories by their order, and gaps as NaN."""
        kind, values = self.spec(name).get("type"), list(values)
        if kind == "date":
            dates = pd.to_datetime(pd.Series(values, dtype=object), format="ISO8601")
            return ((dates - pd.Timestamp(0)) / pd.Timedelta(days=1)).to_numpy(float)
        if any(isinstance(value, str) for value in values):
            order = self._categories.setdefault(name, {})
            return np.array([order.setdefault(value, len(order)) for value in values], float)
        places = pd.Series(values, dtype="Float64").to_numpy(float, na_value=np.nan)
        return np.log10(np.where(places > 0, places, np.nan)) if kind == "log" else places

    def set_ranges(self) -> None:
        for pair, axes in self.axes.items():
            axes.set_xlim(*self._range(pair[0]))
            axes.set_ylim(*self._range(pair[1]))

    def _range(self, name: str) -> Sequence[float]:
        spec = self.spec(name)
        if "range" in spec:
            return spec["range"] if spec.get("type") == "log" else self.numbers(name, spec["range"]).tolist()
        side, root = "xy".index(name[0]), spec.get("matches", name)
        ends = [
            end
            for pair, axes in self.axes.items()
            if self.spec(pair[side]).get("matches", pair[side]) == root
            for end in axes.dataLim.get_points()[:, side]
            if np.isfinite(end)
        ] + [0] * (spec.get("rangemode") == "tozero")
        low, high = min(ends, default=0), max(ends, default=1)
        room = (high - low) * 0.05 or 1
        return (low - room * (low != 0), high + room)[:: -1 if spec.get("autorange") == "reversed" else 1]

    def _given(self, name: str) -> tuple[list[float], list[Any]] | None:
        spec = self.spec(name)
        values = spec.get("tickvals", self._categories.get(name))
        if values is None:
            return None
        texts = spec.get("ticktext") or [
            value if isinstance(value, str) else ticks.formatted(value, spec.get("tickformat", ",")) for value in values
        ]
        return self.numbers(name, values).tolist(), list(texts)

    def row_labels(self, name: str = "y") -> list[str]:
        """The names of the rows, if the axis has such."""
        spec, given = self.spec(name), self._given(name)
        if not given or not spec.get("visible", True) or "title" in spec:
            return []
        names = list(map(words_of, given[1]))
        most = min(3, max(1, int(_TALLEST / len(names) / (SMALL * LEADING + 1))))
        # A grid of numbers needs the room more than its names do.
        for part in (0.25, 0.3) if self.spec("x").get("tickangle") and self.width < 300 else (0.38, 0.47):
            labels = [wrapped(name, self.width * part, SMALL, most=most) for name in names]
            if not any(label.endswith("…") for label in labels):
                break
        return labels

    def place(self, left: float, right: float, height: float) -> None:
        self.left, self.right, self.height = left, right, height
        self._paper.clear().scale(right - left, height).translate(left, 0)
        for (x, y), axes in self.axes.items():
            (x0, x1), (y0, y1) = self.spec(x).get("domain", (0, 1)), self.spec(y).get("domain", (0, 1))
            box = Bbox(self._paper.transform([(x0, y0), (x1, y1)]) / 72)
            axes.set_position(box)
            axes.spines[:].set_visible(False)
            self._dress(axes, x, y, box.width * 72)
            self._dress(axes, y, x, box.height * 72)

    def _dress(self, axes: Axes, name: str, other: str, length: float) -> None:
        spec, upright = self.spec(name), name[0] == "y"
        axis, ends = (axes.yaxis, axes.get_ylim()) if upright else (axes.xaxis, axes.get_xlim())
        if not spec.get("visible", True):
            axis.set_visible(False)
            return
        anchor = spec.get("anchor", other[0])
        own = anchor == other or not any(name in pair and anchor in pair for pair in self.axes)
        side = spec.get("side", "left" if upright else "bottom")
        places, labels, looks = self._ticks(name, ends, length)
        axis.set_ticks_position(side)
        axis.set_label_position(side)
        axis.set_ticks(places, labels if own and spec.get("showticklabels", True) else [""] * len(places), **looks)
        for label, markup in zip(axis.get_ticklabels(), spec.get("ticktext", ()), strict=False):
            label.set(**face_of(markup))
        if not upright and places and spec.get("domain", (0, 1))[1] < 1 and not looks.get("rotation"):
            # The last label must keep clear of the next panel's first.
            spare = abs(ends[1] - places[-1]) / abs(ends[1] - ends[0]) * length
            if width_of(labels[-1], SMALL) / 2 > spare + 3 and looks.get("ha") != "left":
                axis.get_ticklabels()[-1].set_horizontalalignment("right")
        marked = own and spec.get("ticks", "" if upright else "outside")
        axis.set_tick_params(length=2.5 if marked else 0, width=0.5, pad=3, colors=self.inks.text)
        axes.spines[side].set(visible=spec.get("showline", not upright), linewidth=0.5, color=self.inks.text)
        axes.set_axisbelow(True)
        if spec.get("showgrid", upright):
            axis.grid(color=self.inks.plain(spec.get("gridcolor", RULE)), linewidth=0.4)
        if own and (title := words_of(spec.get("title", {}).get("text", ""))):
            axis.set_label_text(wrapped(title, length + 8), fontsize=NORMAL, linespacing=LEADING, color=self.inks.text)
        # Setting ticks may have widened the range.
        (axes.set_ylim if upright else axes.set_xlim)(ends)

    def _ticks(self, name: str, ends: Sequence[float], length: float) -> tuple[list[float], list[str], Spec]:
        spec, given, upright = self.spec(name), self._given(name), name[0] == "y"
        looks: Spec = {"fontsize": SMALL, "linespacing": LEADING}
        if given is None:
            return *ticks.automatic(spec, ends, length, upright), looks | {"ha": "right" if upright else "center"}
        places, labels = given[0], list(map(words_of, given[1]))
        scale = length / abs(ends[1] - ends[0])
        if upright:
            return places, self.row_labels(name) or labels, looks | {"multialignment": "right"}
        if "right" in spec.get("ticklabelposition", ""):
            return places, [wrapped(label, length - 3, SMALL, "bold") for label in labels], looks | {"ha": "left"}
        if len(labels) == 1 and width_of(labels[0], SMALL) > length:
            return [min(ends)], labels, looks | {"ha": "left"}
        # Names may not be thinned out, as the numbers and dates of a scale may.
        names = places == list(range(len(places))) and any(letter.isalpha() for letter in "".join(labels))
        if names and not ticks.fit(places, labels, scale):
            lines = 2 if scale > 2.3 * SMALL else 1
            labels = [wrapped(label, 80 if lines > 1 else 130, SMALL, most=lines) for label in labels]
            return places, labels, looks | {"rotation": 90, "multialignment": "left"}
        return places, ticks.thinned(places, labels, scale), looks | {"rotation": 0, "ha": "center"}

    def words(self) -> Iterator[Text]:
        """Every label so far, in its place."""
        for axes in self.axes.values():
            for axis in (axes.xaxis, axes.yaxis):
                if axis.get_visible():
                    axis.get_tightbbox()
                    yield from (text for text in (*axis.get_ticklabels(), axis.label) if text.get_text())
        yield from (text for text in self.labels if text.get_visible())

    def extent(self) -> Bbox:
        plot = Bbox([(self.left, 0), (self.right, self.height)])
        return Bbox.union([plot, *(text.get_window_extent() for text in self.words())])

    def write(self, text: str, x: float, y: float, size: float = SMALL, **looks: Any) -> Text:
        """By default at a place on the sheet, in points."""
        looks = {"transform": self.points, "linespacing": LEADING, "color": self.inks.text, **looks}
        self.labels.append(self.figure.text(x, y, text, fontsize=size, **looks))
        return self.labels[-1]

    def shift(self, right: float, up: float) -> Any:
        """To add to a transform; it keeps its length in points at any resolution."""
        return ScaledTranslation(right / 72, up / 72, self.figure.dpi_scale_trans)

    def natural_height(self, traces: Sequence[Spec], width: float) -> float:
        """Rows get what their type needs, and a map its own proportions; a curve takes its shape from the width."""
        spec, axes = self.spec("y"), self.on("y")
        span = abs(np.diff(axes.get_ylim())[0])
        if self.is_map:
            wide, high = (np.ptp(self.spec(name).get("domain", (0, 1))) for name in "xy")
            return float(width * wide / high * span * spec.get("scaleratio", 1) / np.ptp(axes.get_xlim()))
        margin = self.layout.get("margin", {})
        pixels = self.layout.get("height", 460) - margin.get("t", 0) - margin.get("b", 0)
        if labels := self.row_labels():
            heights = np.array([height_of(label, SMALL) for label in labels])
            pitch = max(
                [
                    *(heights[1:] + heights[:-1]) / 2 + (2 if heights.max() > NORMAL else 0.5),
                    min(0.45 * (pixels - 90) / len(labels), 16),
                ]
            )
            # Two bars to a row, each with its number.
            paired = sum(one.get("orientation") == "h" and np.max(one.get("width", 1)) < 0.5 for one in traces) > 1
            narrowest = min((np.max(one.get("width", 1)) for one in traces if "width" in one), default=1)
            return float(span * max(pitch, (SMALL + 0.8) / narrowest if paired else 0))
        if not spec.get("visible", True) and not self.spec("x").get("visible", True):
            return float(pixels * PIXEL)
        rows = len({tuple(self.spec(y).get("domain", (0, 1))) for _, y in self.axes})
        single = (60 + 0.3 * self.width) * min(pixels / 420, 1)
        return float(single if rows == 1 else rows * (70 + 0.12 * self.width))
