"""The parts of the world that a map can show, each with its projection, coasts and graticule. There are no borders."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from analytics.figures.style import Spec
from analytics.paths import DATA

COASTS_FILE = DATA / "coasts.json"
SEA, _LAND, _COAST, _GRATICULE = "#E3EAE6", "#FAF3E1", "#A39A82", "rgba(103,94,81,0.13)"
# The first region that holds this part of the dispatches is shown at first.
_ENOUGH = 0.95
# A coast keeps about one point in each of this many steps across the map.
_STEPS = 330


@dataclass(frozen=True)
class Region:
    """Degrees of longitude and latitude, which the frame reaches at the middle of each side."""

    west: float
    east: float
    south: float
    north: float

    @property
    def _is_wide(self) -> bool:
        return self.east - self.west > 120

    def project(self, longitude: Any, latitude: Any) -> tuple[np.ndarray, np.ndarray]:
        """Kavrayskiy's seventh projection for a wide region, and Lambert's azimuthal equal-area one for the others."""
        east = np.radians(np.asarray(longitude, float) - (self.west + self.east) / 2)
        north, middle = np.radians(np.asarray(latitude, float)), np.radians((self.south + self.north) / 2)
        if self._is_wide:
            return 150 * east * np.sqrt(1 / 3 - (north / np.pi) ** 2), 100 * north
        near = np.cos(north) * np.cos(east)
        scale = 100 * np.sqrt(2 / np.maximum(1 + np.sin(middle) * np.sin(north) + np.cos(middle) * near, 1e-9))
        return scale * np.cos(north) * np.sin(east), scale * (np.cos(middle) * np.sin(north) - np.sin(middle) * near)

    @cached_property
    def frame(self) -> tuple[float, float, float, float]:
        """Left, right, bottom and top."""
        across, up = (self.west + self.east) / 2, (self.south + self.north) / 2
        x, y = self.project([self.west, self.east, across, across], [up, up, self.south, self.north])
        return float(x[0]), float(x[1]), float(y[2]), float(y[3])

    @property
    def aspect(self) -> float:
        left, right, bottom, top = self.frame
        return (right - left) / (top - bottom)

    def located(self, towns: pd.DataFrame) -> pd.DataFrame:
        """Add `x` and `y`, and whether that is `inside` the frame."""
        longitude = towns["longitude"].to_numpy(float)
        x, y = self.project(longitude + 360 * (longitude < -169.5), towns["latitude"])
        left, right, bottom, top = self.frame
        return towns.assign(x=x.round(2), y=y.round(2), inside=(left < x) & (x < right) & (bottom < y) & (y < top))

    @cached_property
    def ground(self) -> list[Spec]:
        """Traces of land, lakes and graticule, to be drawn on the sea."""
        still = {"type": "scatter", "mode": "lines", "hoverinfo": "skip", "showlegend": False}
        coast = {**still, "fill": "toself", "line": {"color": _COAST, "width": 0.6}}
        step = 20 if self._is_wide else 10 if self.east - self.west > 40 else 5
        along, up = np.arange(-180, 201, step / 4), np.arange(-85, 86, step / 4)
        lines = [np.c_[along, np.full(len(along), north)] for north in range(-80, 81, step)]
        lines += [np.c_[np.full(len(up), east), up] for east in range(-180, 201, step)]
        return [
            {**coast, **self._path(_coasts()["land"]), "fillcolor": _LAND},
            {**coast, **self._path(_coasts()["water"]), "fillcolor": SEA},
            {**still, **self._path(lines, 3), "line": {"color": _GRATICULE, "width": 0.6}},
        ]

    def _path(self, lines: Iterable[np.ndarray], fewest: int = 4) -> Spec:
        """Thinned to what the eye can tell apart. What lies outside is pressed against a slightly larger frame."""
        left, right, bottom, top = self.frame
        step = (right - left) / _STEPS
        low, high = np.array([left, bottom]) - 20 * step, np.array([right, top]) + 20 * step
        # The far side of the globe would turn an azimuthal map inside out.
        reach = 360 if self._is_wide else 45
        path: Spec = {"x": [], "y": []}
        for line in lines:
            longitude = line[:, 0].clip(self.west - reach, self.east + reach)
            latitude = line[:, 1].clip(self.south - reach, self.north + reach)
            points = np.c_[self.project(longitude, latitude)].clip(low, high)
            edge = np.where((points == low) | (points == high), points, np.nan)
            passing = ((edge == np.roll(edge, 1, axis=0)) & (edge == np.roll(edge, -1, axis=0))).any(axis=1)
            corner = ~np.isnan(edge).any(axis=1)
            points = points[~passing | corner]
            points = points[np.diff(points // step, axis=0, prepend=np.inf).any(axis=1)].round(2)
            if len(points) >= fewest and np.ptp(points, axis=0).any():
                path["x"] += [*points[:, 0].tolist(), None]
                path["y"] += [*points[:, 1].tolist(), None]
        return path


# The smallest first.
REGIONS = {
    "western_europe": Region(-7, 23, 41, 55),
    "europe": Region(-18, 52, 32, 63),
    "north_america": Region(-131, -61, 17, 52),
    "south_america": Region(-105, -15, -56, 14),
    "oceania": Region(105, 190, -49, -5),
    "africa": Region(-35, 72, -36, 39),
    "asia": Region(25, 155, -11, 60),
    "atlantic": Region(-128, 46, 10, 67),
    "world": Region(-165, 185, -56, 76),
}


@cache
def _coasts() -> dict[str, list[np.ndarray]]:
    stored = json.loads(COASTS_FILE.read_bytes())
    return {layer: [np.reshape(ring, (-1, 2)) for ring in stored[layer]] for layer in ("land", "water")}


def fitting_region(towns: pd.DataFrame) -> str:
    """The smallest region that holds nearly all the dispatches of these towns."""
    needed = _ENOUGH * towns["dispatches"].sum()
    held = (
        name for name, region in REGIONS.items() if towns["dispatches"][region.located(towns)["inside"]].sum() >= needed
    )
    return next(held, "world")
