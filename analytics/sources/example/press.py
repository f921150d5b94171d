"""How much each invented newspaper printed, and whom it credited, year by year."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.names import catalogue
from analytics.sources.example.titles import BREAKS, GAPS, HANDOVERS, LOST_TEXT, MISDATED, Title, title_number

YEARS = np.arange(1850, 2001)
# Each agency's pull in some years, loosely after the study's curves, and how much each camp likes it.
_AGENCIES: dict[str, tuple[dict[int, float], float, float]] = {
    "Havas": ({1850: 4, 1914: 6, 1939: 6, 1940: 4, 1944: 2}, 1.0, 0.04),
    "AFP": ({1944: 2, 1946: 6, 1975: 6, 2000: 4}, 1.0, 0.04),
    "Reuters": ({1851: 0.3, 1914: 1.5, 1938: 1.5, 1943: 3, 1960: 2, 2000: 1.5}, 1.0, 0.6),
    "Stefani": ({1853: 0.1, 1915: 0.8, 1945: 0.8}, 1.0, 0.02),
    "AP": ({1900: 0, 1945: 0.3, 1965: 1.2, 2000: 2}, 1.0, 0.03),
    "Extel": ({1900: 0, 1938: 0.3, 1942: 1.4, 1950: 0.2, 1960: 0}, 1.0, 0.05),
    "Wolff": ({1850: 3, 1914: 6, 1930: 5, 1934: 2}, 0.04, 1.0),
    "DNB": ({1933: 1, 1935: 5, 1941: 6, 1945: 2}, 0.06, 1.0),
    "DPA": ({1949: 1.5, 1955: 4, 2000: 4}, 0.02, 1.0),
    "UP-UPI": ({1907: 0, 1925: 1, 1945: 3, 1965: 3, 1975: 0.6, 1990: 0.1}, 0.04, 1.0),
    "SPK-SMP": ({1917: 0.3, 1940: 1, 1985: 1.2, 1993: 0.6}, 0.02, 1.0),
    "DDP-DAPD": ({1971: 0.5, 1976: 1.4, 1985: 0.6, 2000: 0.4}, 0.02, 1.0),
    "TASS": ({1925: 0.1, 1945: 0.5, 1990: 0.2}, 0.2, 1.0),
    "ATS-SDA": ({1894: 0.2, 1920: 1, 1960: 2, 2000: 5}, 1.0, 1.0),
    "ag": ({1850: 0.3, 1940: 0.6, 2000: 0.2}, 0.3, 1.0),
    "unk": ({1850: 0.8, 1920: 0.5, 2000: 0.3}, 1.0, 1.0),
}
AGENCIES = list(_AGENCIES)
# How readily newspapers named their sources: rarely before 1914, most of all in the 1970s.
_HABIT = {1850: 0.02, 1890: 0.07, 1913: 0.16, 1915: 0.5, 1919: 0.45, 1925: 0.36, 1938: 0.5, 1940: 0.9,
          1946: 0.85, 1975: 1.0, 1985: 0.92, 2000: 0.66}  # fmt: skip
_WORDS_PER_ISSUE = {1850: 2_500, 1900: 5_000, 1950: 7_000, 2000: 11_000}
_WORDS_PER_ITEM = 420
# More mentions than this per million words would not be believable, so the pages grow instead.
_HIGHEST_MEAN_RATE = 400


@dataclass(frozen=True)
class Press:
    newspapers: pd.DataFrame
    coverage: pd.DataFrame
    # Mentions by newspaper, year and agency.
    counts: np.ndarray


def simulate_press(mentions: int, newspapers: int, seed: int) -> Press:
    random = np.random.default_rng(seed)
    titles = [title_number(number) for number in range(newspapers)]
    pulls = _pulls()
    issues, words, expected = [], [], []
    for title in titles:
        printed, text = _printed(title, random)
        issues.append(printed)
        words.append(text)
        expected.append((text * _rate(title, random))[:, None] * _mix(title, pulls, random))
    weights = np.array(expected)
    counts = random.multinomial(mentions, weights.ravel() / weights.sum()).reshape(weights.shape)
    growth = max(1.0, mentions / np.sum(words) * 1e6 / _HIGHEST_MEAN_RATE)
    return Press(pd.DataFrame(titles), _by_month(titles, np.array(issues), np.array(words) * growth), counts)


def _curve(points: Mapping[int, float]) -> np.ndarray:
    return np.interp(YEARS, list(points), list(points.values()))


def _pulls() -> np.ndarray:
    dates = catalogue().loc[AGENCIES]
    first, last = (dates[end].fillna(year).to_numpy(int) for end, year in
                   (("plausible_from", YEARS[0]), ("plausible_to", YEARS[-1])))  # fmt: skip
    alive = (first <= YEARS[:, None]) & (last >= YEARS[:, None])
    return np.column_stack([_curve(points) for points, _, _ in _AGENCIES.values()]) * alive


def _printed(title: Title, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    digitised = (title.first <= YEARS) & (title.last >= YEARS)
    for newspaper, first, last in GAPS:
        if newspaper == title.newspaper:
            digitised &= (first > YEARS) | (last < YEARS)
    issues = digitised * (title.issues_a_week * 51 + random.integers(0, 4, len(YEARS)))
    words = issues * _curve(_WORDS_PER_ISSUE) * random.uniform(0.8, 1.3) * random.lognormal(0, 0.04, len(YEARS))
    for newspaper, year in LOST_TEXT:
        if newspaper == title.newspaper:
            words[year == YEARS] *= 0.1
    return issues, words


def _rate(title: Title, random: np.random.Generator) -> np.ndarray:
    rate = _curve(_HABIT) * random.uniform(0.7, 1.4) * random.lognormal(0, 0.08, len(YEARS))
    for newspaper, year, factor in BREAKS:
        if newspaper == title.newspaper:
            rate[year <= YEARS] *= factor
    return rate


def _mix(title: Title, pulls: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Each agency's share of the title's credits, year by year."""
    liking = np.array([west if title.camp == "west" else east for _, west, east in _AGENCIES.values()])
    if title.country != "CH":
        liking[[AGENCIES.index("ATS-SDA"), AGENCIES.index("SPK-SMP")]] *= 0.05
    mix = pulls * liking * random.lognormal(0, 0.2, len(AGENCIES)) * random.lognormal(0, 0.1, pulls.shape)
    for newspaper, year, former, new in HANDOVERS:
        if newspaper == title.newspaper:
            old, young = AGENCIES.index(former), AGENCIES.index(new)
            both = np.maximum(mix[:, old] + mix[:, young], 0.45 * mix.sum(axis=1)) * (pulls[:, old] > 0)
            mix[:, old] = both * np.where(year > YEARS, 0.95, 0.03)
            mix[:, young] = both * np.where(year > YEARS, 0.05, 0.97) * (pulls[:, young] > 0)
    mix /= mix.sum(axis=1, keepdims=True)
    for agency, first, last in MISDATED:
        mix[(first <= YEARS) & (last >= YEARS), AGENCIES.index(agency)] = 0.02
    return mix


def _by_month(titles: list[Title], issues: np.ndarray, words: np.ndarray) -> pd.DataFrame:
    title, year = (np.repeat(index, 12) for index in np.nonzero(issues))
    month = np.tile(np.arange(1, 13), len(title) // 12)
    monthly_issues = (issues[title, year] + month - 1) // 12
    monthly_words = (words[title, year] * monthly_issues / issues[title, year]).astype(np.int64)
    return pd.DataFrame(
        {
            "newspaper": pd.Categorical.from_codes(title, [entry.newspaper for entry in titles]),
            "year": YEARS[year],
            "month": month,
            "issues": monthly_issues,
            "items": monthly_words // _WORDS_PER_ITEM + 1,
            "words": monthly_words,
        }
    )
