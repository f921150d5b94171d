"""Trends and the network on a corpus with as many newspapers and agencies as are allowed."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

from analytics.corpus import Description, corpus_names, open_corpus, write_corpus
from analytics.corpus.schema import MOST_AGENCIES, MOST_NEWSPAPERS
from analytics.views import chart_at
from benchmarks.measuring import run, seconds, table

NAME = "limits"
_FIRST_YEAR, _LAST_YEAR, _YEARS_EACH, _SUPPLIERS_EACH = 1850, 1999, 25, 4
_ADDRESSES = ("trends?", "trends?split=newspaper&", "network?", "network?layout=force&")
_COMMANDS = ("trends", "trends --split=newspaper", "density", "communities")


def _build() -> None:
    """Each title has one supplier in turn, so that all are used, and favours large ones. Some years lack text."""
    random = np.random.default_rng(7)
    starts = random.integers(_FIRST_YEAR, _LAST_YEAR - _YEARS_EACH + 2, MOST_NEWSPAPERS)
    suppliers = (MOST_AGENCIES ** random.random((MOST_NEWSPAPERS, _SUPPLIERS_EACH))).astype(int) - 1
    suppliers[:, 0] = np.arange(MOST_NEWSPAPERS) % MOST_AGENCIES
    title, year, supplier = np.indices((MOST_NEWSPAPERS, _YEARS_EACH, _SUPPLIERS_EACH)).reshape(3, -1)
    counts = pd.DataFrame(
        {
            "newspaper": "title-" + pd.Series(title).astype("str"),
            "year": starts[title] + year,
            "agency": "agency-" + pd.Series(suppliers[title, supplier]).astype("str"),
            "mentions": random.integers(1, 90, len(title)),
        }
    )
    coverage = counts.loc[supplier == 0, ["newspaper", "year"]].assign(issues=300, items=9_000)
    coverage["words"] = random.choice([3_000_000, 100_000], len(coverage), p=[0.98, 0.02])
    write_corpus(NAME, Description("At the limits", simulated=True), counts=counts, coverage=coverage)


def limits() -> None:
    if NAME not in corpus_names():
        _build()
    row = table(f"At {MOST_NEWSPAPERS:,} newspapers and {MOST_AGENCIES:,} agencies", "View or command", "Seconds")
    # A process for each, so that none finds what another has cached.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for address, took in zip(_ADDRESSES, fresh.map(_first_drawing, _ADDRESSES), strict=True):
            row([f"Chart of {address.rstrip('?&')}", f"{took:.1f}"])
    for command in _COMMANDS:
        row([f"table {command}", f"{run('table', *command.split(), f'--corpus={NAME}')[0]:.1f}"])


def _first_drawing(address: str) -> float:
    """Seconds, on a corpus just opened."""
    open_corpus(NAME)
    return seconds(lambda: chart_at(f"{address}corpus={NAME}").figure.to_json(), 1)
