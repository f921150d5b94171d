"""One map within a drawing: its ground, its towns as circles, their names and a key."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.figures.content.regions import SEA, Region
from analytics.figures.style import INK, PAPER, SERIF, SOFT_INK, Spec, plain, translucent
from analytics.wording import number, say

_FONT, _HALO = 12, ", ".join([f"0 0 2px {PAPER}"] * 4)
_CLEAR = "rgba(0,0,0,0)"
_MOST_COVERING = 30
# Each place for a name, as Plotly calls it, and its direction from the circle.
_POSITIONS = {
    "middle right": (1, 0), "middle left": (-1, 0), "top center": (0, 1), "bottom center": (0, -1),
    "top right": (1, 1), "bottom right": (1, -1), "top left": (-1, 1), "bottom left": (-1, -1),
}  # fmt: skip


def _short(name: str) -> str:
    """On a map a town needs no state after its name."""
    return name.partition(", ")[0]


def _covered(middles: np.ndarray, half: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """How much of some other boxes a box would cover, in each of several places."""
    low = np.maximum(middles[:, None] - half, boxes[:, :2] - boxes[:, 2:])
    high = np.minimum(middles[:, None] + half, boxes[:, :2] + boxes[:, 2:])
    return np.asarray((high - low).clip(0).prod(axis=2).sum(axis=1))


@dataclass(frozen=True)
class MapPanel:
    region: Region
    # About how many pixels wide it will be drawn.
    width: float
    # The column that a circle's area stands for, and the value of the largest circle.
    column: str
    largest: float
    place: int = 0

    @property
    def _axes(self) -> Spec:
        suffix = str(self.place + 1) if self.place else ""
        return {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"}

    @property
    def _trace(self) -> Spec:
        return {"type": "scatter", "showlegend": False, "hoverinfo": "skip", **self._axes}

    @property
    def _pixel(self) -> float:
        left, right, *_ = self.region.frame
        return (right - left) / self.width

    def diameters(self, values: np.ndarray) -> np.ndarray:
        # A handful of dispatches must not look like a flood, nor one town hide a continent.
        largest = self.largest if self.column == "share" else max(self.largest, 20)
        widest = (22 + self.width / 42) * (0.75 if self.region.east - self.region.west > 270 else 1)
        return np.maximum(widest * np.sqrt(values / largest), 2 * (values > 0)).round(1)

    def axes(self, across: list[float], up: list[float]) -> Spec:
        left, right, bottom, top = self.region.frame
        x, y = self._axes.values()
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        return {
            f"xaxis{x[1:]}": {**hidden, "range": [left, right], "domain": across, "anchor": y,
                              "constraintoward": "left"},
            f"yaxis{y[1:]}": {**hidden, "range": [bottom, top], "domain": up, "anchor": x, "scaleanchor": x,
                              "constraintoward": "top"},
        }  # fmt: skip

    def shapes(self) -> list[Spec]:
        """The sea under everything, and the frame over it."""
        box = {"type": "rect", "xref": self._axes["xaxis"], "yref": self._axes["yaxis"]}
        box |= dict(zip(("x0", "x1", "y0", "y1"), self.region.frame, strict=True))
        return [
            {**box, "fillcolor": SEA, "line": {"width": 0}, "layer": "below"},
            {**box, "line": {"color": SOFT_INK, "width": 2}},
        ]

    def heading(self, title: str, dispatches: int) -> Spec:
        left, _, _, top = self.region.frame
        count = say("counted.located_dispatch", count=dispatches)
        return {"text": f"<b>{plain(title)}</b> · {count}", "x": left, "y": top, "xref": self._axes["xaxis"],
                "yref": self._axes["yaxis"], "xanchor": "left", "yanchor": "bottom", "yshift": 3, "showarrow": False,
                "font": {"family": SERIF, "size": 16, "color": INK}}  # fmt: skip

    def ground(self) -> list[Spec]:
        return [*(trace | self._axes for trace in self.region.ground), self._key()]

    def _key(self) -> Spec:
        left, _, bottom, _ = self.region.frame
        is_share = self.column == "share"
        steps = np.outer(10.0 ** np.arange(-4 if is_share else 0, 7), [1, 2, 5]).ravel()
        values = steps[steps <= self.largest * 1.0001][::-2][:3][::-1]
        sizes = self.diameters(values)
        decimals = np.maximum(-np.floor(np.log10(values * 100.01)), 0).astype(int)
        words = [number(value, f".{n}%" if is_share else ",") for value, n in zip(values, decimals, strict=True)]
        return {
            **self._trace, "mode": "markers+text", "text": words, "textposition": "middle right",
            "x": [left + (12 + sizes[-1] / 2) * self._pixel] * len(values),
            "y": (bottom + (4 + np.cumsum(sizes + 8) - sizes / 2) * self._pixel).tolist(),
            "textfont": {"size": 11, "color": SOFT_INK},
            "marker": {"size": sizes.tolist(), "color": _CLEAR, "line": {"color": SOFT_INK, "width": 0.7}},
        }  # fmt: skip

    def towns(self, towns: pd.DataFrame, colour: str, chosen: str | None, named: Mapping[str, str]) -> list[Spec]:
        """For `located` towns, the largest first: a disc for datelines, in a ring that adds those from the text."""
        ids, places, counts, from_text = (towns[name].tolist() for name in ("town", "place", "dispatches", "from_text"))
        x, y, values = (towns[name].to_numpy(float) for name in ("x", "y", self.column))
        sizes, discs = self.diameters(values), self.diameters(values * (1 - np.divide(from_text, counts)))
        labelled = [row for row, town in enumerate(ids) if town in named]
        hover, by_text = say("map.hover"), say("map.hover_text")

        def circles(rows: Any, diameters: np.ndarray, **marker: Any) -> Spec:
            marker = {"size": diameters[rows].tolist(), "opacity": 1, "line": {"width": 0}, **marker}
            return {**self._trace, "mode": "markers", "x": x[rows].tolist(), "y": y[rows].tolist(), "marker": marker}

        # Plotly gives a click to the smallest circle under it, so a suburb would take the clicks meant for its city.
        apart = np.hypot(x[:, None] - x[:_MOST_COVERING], y[:, None] - y[:_MOST_COVERING]) / self._pixel
        large = sizes[:_MOST_COVERING]
        covered = ((apart < large / 2 + 2) & (sizes[:, None] < 0.4 * large)).any(axis=1)
        free, rim = np.flatnonzero(~covered).tolist(), {"color": colour, "width": 0.8}
        words = [
            f"{plain(places[row])}<br>{hover}: {counts[row]}"
            + f"<br>{by_text}: {from_text[row]}" * bool(from_text[row])
            for row in free
        ]
        return [
            circles(slice(None), discs, color=translucent(colour, 0.5)),
            circles(covered, sizes, color=_CLEAR, opacity=0.45, line=rim),
            circles(free, sizes, color=_CLEAR, opacity=np.where(sizes[free] < 4, 0.45, 1).tolist(), line=rim) | {
                "hoverinfo": "text", "hovertext": words, "hoverlabel": {"bgcolor": "white"},
                "customdata": [[ids[row]] for row in free], "unselected": {"marker": {"opacity": 0.8}}},
            circles([ids.index(chosen)] if chosen in ids else [], sizes + 7, color=_CLEAR,
                    line={"color": INK, "width": 1.6}),
            # An unseen marker of the circle's size keeps each name clear of it.
            circles(labelled, sizes, color=_CLEAR) | {
                "mode": "markers+text", "text": [plain(_short(places[row])) for row in labelled],
                "textposition": [named[ids[row]] for row in labelled] or "middle right",
                "textfont": {"family": SERIF, "size": _FONT, "color": INK, "shadow": _HALO}},
        ]  # fmt: skip

    def names(self, towns: pd.DataFrame, chosen: str | None, spare: float = 0) -> dict[str, str]:
        """On which side of the largest towns their names cover least.

        A name that would cover another, or be taken for a larger circle's, is left out. `spare` pixels stay
        free around each.
        """
        sizes, marked = self.diameters(towns[self.column].to_numpy(float)), (towns["town"] == chosen).to_numpy()
        left, right, bottom, top = (end / self._pixel for end in self.region.frame)
        centres, most = towns[["x", "y"]].to_numpy(float) / self._pixel, int(self.width / 44)
        names = list(map(_short, towns["place"].tolist()))
        directions = np.array(list(_POSITIONS.values()))
        # Boxes as their middle and half their size. The first is the key.
        circles, taken = np.c_[centres, sizes * 0.42, sizes * 0.42], [(left + 45, bottom + 50, 45, 50)]
        found: dict[int, str] = {}
        for row in dict.fromkeys([*np.flatnonzero(marked), *range(min(len(towns), most * 3 // 2))]):
            half = np.array([len(names[row]) * _FONT * 0.26 + 1, _FONT * 0.55])
            middles = centres[row] + directions * (half + sizes[row] * 0.62 + 1)
            ink = _covered(middles, half, circles[sizes > 5]) / (4 * half.prod())
            # A name at a corner stands further from its circle, and is more easily taken for another's.
            cost = ink + 0.12 * directions.all(axis=1) + 0.005 * np.arange(len(directions))
            cost[_covered(middles, half + spare, np.array(taken)) > 0] += 10
            cost[_covered(middles, half + 4, circles[sizes > max(1.5 * sizes[row], 9)]) > 0] += 1
            cost[((middles - half < (left, bottom)) | (middles + half > (right, top))).any(axis=1)] += 20
            if marked[row] or (cost.min() < (0.8 if row < most // 4 else 0.3) and len(found) < most):
                found[row] = list(_POSITIONS)[cost.argmin()]
                taken.append((*middles[cost.argmin()], *half))
        return {towns["town"].iloc[row]: position for row, position in found.items()}
