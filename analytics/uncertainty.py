"""Rates and shares with their 95% intervals. These measure chance, not errors of detection."""

from typing import Any

import numpy as np

FEW_MENTIONS = 30
_Z = 1.959964


def rate(name: str, count: Any, amount: Any, per: float = 1) -> dict[str, np.ndarray]:
    """Columns `name`, `name_low` and `name_high`: a Poisson interval, by Byar's approximation."""
    count, scale = _numbers(count), per / _positive(amount)

    def end(n: np.ndarray, z: float) -> np.ndarray:
        return n * (1 - 1 / (9 * n) + z / (3 * np.sqrt(n))) ** 3

    low = np.where(count > 0, end(np.maximum(count, 1), -_Z), 0)
    return {
        name: count * per / _positive(amount),
        f"{name}_low": low * scale,
        f"{name}_high": end(count + 1, _Z) * scale,
    }


def share(name: str, part: Any, whole: Any) -> dict[str, np.ndarray]:
    """Columns `name`, `name_low` and `name_high`: Wilson's score interval."""
    part, whole = _numbers(part), _positive(whole)
    spread = _Z * np.sqrt(np.maximum(part * (1 - part / whole), 0) + _Z**2 / 4)
    low, high = ((part + _Z**2 / 2 + side * spread) / (whole + _Z**2) for side in (-1, 1))
    return {name: part / whole, f"{name}_low": low * (part > 0), f"{name}_high": high}


def _numbers(column: Any) -> np.ndarray:
    return column.to_numpy(float, na_value=np.nan)


def _positive(column: Any) -> np.ndarray:
    """A denominator: missing where it is zero."""
    numbers = _numbers(column)
    return np.where(numbers > 0, numbers, np.nan)
