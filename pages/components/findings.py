"""Short lists of findings, each a link to the view that shows it."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.changes import break_words, handover_words
from pages.components import address, charts, prose

MOST_LISTED, _LONGEST_LIST = 8, 50


def linked_list(
    key: str,
    title: str,
    note: str,
    table: pd.DataFrame,
    words: Callable[[Any], str],
    target: Callable[[Any], dict[str, Any]],
    most: int = MOST_LISTED,
) -> None:
    """The first rows in words, linked to the Newspapers page with a row's `target`; then the whole table."""
    if table.empty:
        return
    prose.section(title, note)
    place = address.links(key)
    if len(table) > most:
        label = f"List all {len(table):,}" if len(table) <= _LONGEST_LIST else f"List {_LONGEST_LIST} of {len(table):,}"
        most = _LONGEST_LIST if address.switch(label, f"more_{key}") else most
    with place:
        for row in table.head(most).itertuples():
            address.go_to("newspapers", words(row), **target(row))
    charts.offer_table(title, table, key)


def one_title(newspaper: str, measure: str | None = None) -> dict[str, Any]:
    """The address of a title's own chart. It shows every agency, as the findings count them all."""
    return {"view": "one", "title": newspaper, "measure": measure, "agency": None}


def list_handovers(corpus: Corpus, table: pd.DataFrame) -> None:
    linked_list(
        "handovers",
        "Handovers",
        "Median shares of the title’s mentions in up to five years before and after; the largest change first.",
        table,
        lambda change: handover_words(corpus, change),
        lambda change: one_title(change.newspaper, "share"),
    )


def list_breaks(corpus: Corpus, table: pd.DataFrame) -> None:
    linked_list(
        "breaks",
        "Breaks",
        "Median rates of the title’s mentions in up to five years before and after; the largest factor first.",
        table,
        lambda change: break_words(corpus, change),
        lambda change: one_title(change.newspaper),
    )
