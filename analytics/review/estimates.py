"""Precision, recall and the corrected count from a labelled sample, with 95% intervals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv

from analytics.corpus.decisions import Row
from analytics.review.labels import Labels
from analytics.review.sample import Sample

# An item's stratum, and how many of how many it has right.
Observation = tuple[str, float, float]


class Estimate(NamedTuple):
    value: float = np.nan
    low: float = np.nan
    high: float = np.nan

    def columns(self, name: str, times: float = 1) -> dict[str, float]:
        return {name: self.value * times, f"{name}_low": self.low * times, f"{name}_high": self.high * times}


def proportion(observed: Sequence[Observation], sizes: Mapping[str, int]) -> Estimate:
    """The weighted ratio, with the modified Jeffreys interval (Brown, Cai and DasGupta 2001).

    That interval is taken at the effective size of the sample (Korn and Graubard 1998): the smaller of what the
    weights allow, and what the observed variance does. Without an item from each stratum there is no estimate.
    """
    if not observed or {stratum for stratum, _, _ in observed} != set(sizes):
        return Estimate()
    strata, *numbers = zip(*observed, strict=True)
    right, held = np.array(numbers, float)
    weights = np.array([sizes[stratum] / strata.count(stratum) for stratum in strata])
    if not (total := weights @ held):
        return Estimate()
    part = min(float(weights @ right / total), 1.0)
    # A stratum that was read whole adds no uncertainty.
    spread = weights * (weights - 1) / total**2
    # The credits of one dispatch tend to be found or missed together, so they count as one observation.
    inverse_size = spread @ np.maximum(held, held**2)
    if 0 < part < 1:
        inverse_size = max(inverse_size, spread @ (right - part * held) ** 2 / (part * (1 - part)))
    if not inverse_size:
        return Estimate(part, part, part) if (weights == 1).all() else Estimate(part, 0, 1)
    return Estimate(part, _lowest(part, 1 / inverse_size), 1 - _lowest(1 - part, 1 / inverse_size))


def _lowest(part: float, size: float) -> float:
    right, wrong = part * size, (1 - part) * size
    if right < 1.5:
        return 0.0
    jeffreys = float(betaincinv(right + 0.5, wrong + 0.5, 0.025))
    return min(jeffreys, 0.025 ** (1 / size), part)


def quotient(precision: Estimate, recall: Estimate) -> Estimate:
    """Credits in print for each one detected. The intervals combine as logarithms (Zou and Donner 2008)."""
    if not (precision.value > 0 and recall.low > 0):
        return Estimate()
    value = precision.value / recall.value
    with np.errstate(divide="ignore"):
        down = np.hypot(np.log(precision.low / precision.value), np.log(recall.high / recall.value))
    up = np.hypot(np.log(precision.high / precision.value), np.log(recall.low / recall.value))
    return Estimate(value, float(value * np.exp(-down)), float(value * np.exp(up)))


def overall(sample: Sample, labels: Labels) -> dict[str, float]:
    """`right` is the number of detected credits that are right, and `corrected` the number in print."""
    checked, read = _observed(sample.credits, labels, _is_right), _observed(sample.dispatches, labels, _found)
    precision, recall = proportion(checked, sample.all_credits), proportion(read, sample.all_dispatches)
    detected = sum(sample.all_credits.values())
    return {
        "detected": detected,
        "checked": len(checked),
        "dispatches_read": len(read),
        **precision.columns("precision"),
        **recall.columns("recall"),
        **precision.columns("right", detected),
        **quotient(precision, recall).columns("corrected", detected),
    }


def by_stratum(sample: Sample, labels: Labels) -> pd.DataFrame:
    """Precision in each decade and language that has a checked credit."""
    checked, rows = _observed(sample.credits, labels, _is_right), []
    for stratum, size in sample.all_credits.items():
        if own := [one for one in checked if one[0] == stratum]:
            decade, language = stratum.split(" ", 1)
            counts = {"detected": size, "checked": len(own), "correct": sum(right for _, right, _ in own)}
            precision = proportion(own, {stratum: size}).columns("precision")
            rows.append({"decade": int(decade), "language": language, **counts, **precision})
    return pd.DataFrame(rows)


def _observed(items: list[Row], labels: Labels, judge: Callable[[Row, Any], tuple[int, int]]) -> list[Observation]:
    """An item counts once, with the mean of everyone's answers."""
    observed = []
    for item in items:
        if judged := [judge(item, own[item["item"]].answer) for own in labels.values() if item["item"] in own]:
            right, held = np.mean(judged, axis=0)
            observed.append((item["stratum"], float(right), float(held)))
    return observed


def _is_right(credit: Row, answer: str) -> tuple[int, int]:
    return int(answer == credit["agency"]), 1


def _found(dispatch: Row, answer: Any) -> tuple[int, int]:
    detected = dispatch["detected"]
    return sum(
        any(s < end and start < e and a == agency for s, e, a in detected) for start, end, agency in answer
    ), len(answer)
