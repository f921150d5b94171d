"""How often the annotators were right on text that was kept apart, for the cautions of a figure."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from analytics.paths import DATA

LABEL_ACCURACY_FILE, _PLACE_ACCURACY_FILE = (DATA / folder / "accuracy.csv" for folder in ("labels", "places"))


class Accuracy(NamedTuple):
    """A `share` from 0 to 1, measured on a `sample` of so many cases."""

    share: float
    sample: int


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@cache
def _measured() -> dict[tuple[str, str], Accuracy]:
    of_places = {
        (row["measure"], row["language"]): Accuracy(float(row["value"]), int(row["sample"]))
        for row in _rows(_PLACE_ACCURACY_FILE)
    }
    return of_places | {
        (row["kind"], row["language"]): Accuracy(int(row["right"]) / int(row["dispatches"]), int(row["dispatches"]))
        for row in _rows(LABEL_ACCURACY_FILE)
    }


def accuracy(measure: str, language: str = "all") -> Accuracy:
    """Of a dispatch's first `topic` or its `genre`, of `datelines`, or of dispatches located by their `text`.

    A language that was not measured gets the figure for all.
    """
    return _measured().get((measure, language)) or _measured()[measure, "all"]
