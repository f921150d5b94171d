"""Simulated newspapers that are steady, change supplier once, or change their rate once.

Counts are far noisier than Poisson, as real ones are: the rate and every share wander from year to year with a
memory of the year before, on top of a slow drift. A change comes in any month, so its first year is a mixture.
"""

import numpy as np
import pandas as pd

AGENCIES = ["A", "B", "C", "D", "E", "F"]
YEARS = np.arange(1900, 1960)


def wander(random, scatter, columns):
    noise = random.normal(0, scatter, (len(YEARS), columns))
    for year in range(1, len(YEARS)):
        noise[year] = 0.4 * noise[year - 1] + np.sqrt(1 - 0.4**2) * noise[year]
    drift = random.normal(0, 0.01, columns) * (YEARS - YEARS.mean())[:, None]
    return np.exp(noise + drift)


def newspaper(random, kind):
    """Its words, its mentions by year and agency, and what is planted in it."""
    words = random.uniform(2e6, 9e6) * wander(random, 0.05, 1)[:, 0]
    rate = np.exp(random.uniform(np.log(30e-6), np.log(1000e-6))) * wander(random, random.uniform(0.1, 0.25), 1)[:, 0]
    mix = np.tile(random.dirichlet(np.full(len(AGENCIES), 1.5)), (len(YEARS), 1))
    year = int(random.integers(YEARS[5], YEARS[-6]))
    changed = np.clip(YEARS + 1 - year - random.random(), 0, 1)
    former = new = None
    if kind == "break":
        rate *= 1 + changed * (random.uniform(3, 10) ** random.choice([-1, 1]) - 1)
    if kind == "handover":
        old, young = random.choice(len(AGENCIES), 2, replace=False)
        held = random.uniform(0.25, 0.7)
        mix[:, old] = 0
        mix *= (1 - held) / mix.sum(axis=1, keepdims=True)
        moved = held * changed * random.uniform(0.8, 1)
        mix[:, old] = held - moved
        mix[:, young] += moved
        former, new = AGENCIES[old], AGENCIES[young]
    mix *= wander(random, random.uniform(0.1, 0.3), len(AGENCIES))
    mentions = random.poisson((words * rate)[:, None] * mix / mix.sum(axis=1, keepdims=True))
    return words, mentions, {"kind": kind, "year": year, "from_agency": former, "to_agency": new}


def planted_press(seed, each=100):
    """The tables of a corpus with so many newspapers of each kind, and the truth about each."""
    random = np.random.default_rng(seed)
    kinds = np.repeat(["steady", "handover", "break"], each)
    names = [f"{kind}{number}" for number, kind in enumerate(kinds)]
    words, mentions, truth = zip(*(newspaper(random, kind) for kind in kinds), strict=True)
    cells = pd.MultiIndex.from_product([names, YEARS, AGENCIES], names=["newspaper", "year", "agency"])
    pages = pd.MultiIndex.from_product([names, YEARS], names=["newspaper", "year"])
    tables = {
        "counts": cells.to_frame(index=False).assign(mentions=np.ravel(mentions)),
        "coverage": pages.to_frame(index=False).assign(issues=300, words=np.ravel(words).astype(int)),
    }
    return tables, pd.DataFrame(list(truth)).assign(newspaper=names)


def score(found, truth, kind):
    """The part of the planted changes found within a year, and the part of steady titles given a false one."""
    keys = ["newspaper", "from_agency", "to_agency"] if kind == "handover" else ["newspaper"]
    planted, steady = truth[truth["kind"] == kind], truth[truth["kind"] == "steady"]
    matched = planted.merge(found, on=keys, suffixes=("", "_found"))
    hits = matched[(matched["year"] - matched["year_found"]).abs() <= 1]
    return hits["newspaper"].nunique() / len(planted), steady["newspaper"].isin(found["newspaper"]).mean()
