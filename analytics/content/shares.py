"""Shares of dispatches, with intervals that allow for the same news standing in many newspapers on one day."""

import numpy as np
import pandas as pd

from analytics.uncertainty import share


def daily_share(name: str, parts: pd.Series | pd.DataFrame, whole: pd.Series) -> pd.DataFrame:
    """From sums indexed by some keys and lastly by date: `name`, `name_low` and `name_high` for each of the keys.

    The columns of several `parts` become a further key. Wilson's interval is taken for as many independent dispatches
    as would vary as much as the days do (the effective sample size), and never for more than there are.
    """
    keys, part, whole = list(whole.index.names[:-1]), pd.DataFrame(parts).astype(float), whole.astype(float)
    sums = pd.DataFrame({"days": 1, "whole": whole, "squares": whole**2}).groupby(keys).sum()
    days, size, squares = (sums[[column]].to_numpy(float) for column in sums)
    total, own, mixed = (one.groupby(keys).sum() for one in (part, part**2, part.mul(whole.to_numpy(), axis=0)))
    value = (total / size).clip(0, 1)
    variance = (own - 2 * value * mixed + value**2 * squares) / size**2 * days / np.where(days > 1, days - 1, np.nan)
    effective = pd.Series(np.fmin(size, (value * (1 - value) / variance.where(variance > 1e-12)).to_numpy()).ravel())
    value = value.stack() if isinstance(parts, pd.DataFrame) else value.iloc[:, 0]
    ends = share(name, effective * value.to_numpy(), effective)
    return pd.DataFrame(ends | {name: value.to_numpy()}, value.index).clip(0, 1)


def differ(one: pd.Series, other: pd.Series, name: str) -> bool:
    """Whether the 95% interval of the difference of two rows' shares leaves out zero, by Newcombe's method."""
    low, high = sorted((one, other), key=lambda row: row[name])
    reach = np.hypot(low[f"{name}_high"] - low[name], high[name] - high[f"{name}_low"])
    return bool(high[name] - low[name] > reach)
