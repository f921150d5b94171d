"""A paged list of mentions, with their download."""

import streamlit as st

from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.exports import labelled, to_csv
from analytics.figures.mentions import passages
from analytics.mentions import MOST_ROWS, Search, mentions, mentions_per_year
from analytics.wording import counted
from pages.components import address, charts, prose

_PER_PAGE = 20


def show_mentions(corpus: Corpus, selection: Selection, search: Search, scope: str) -> None:
    per_year = mentions_per_year(corpus, selection, search)
    total = int(per_year.sum())
    if not total:
        raise SelectionError("No mention in this selection matches the search.")
    prose.section(counted(total, "mention"), f"{scope}. In order of date.")
    pages = -(-total // _PER_PAGE)
    # A narrower selection may have fewer pages than the address remembers.
    typed = st.query_params.get("page", "1")[:9]
    page = int(typed) if typed.isdecimal() and 1 <= int(typed) <= pages else 1
    shown = mentions(corpus, selection, search, skip=(page - 1) * _PER_PAGE, most=_PER_PAGE, per_year=per_year)
    prose.passages(passages(corpus, shown))
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.pagination(pages, **address.bound("page", page, lambda number: address.write(page=str(number))))
        if total > MOST_ROWS:
            prose.note(f"To download, select at most {MOST_ROWS:,} mentions, or export the corpus on the Data page.")
            return
        st.download_button(
            "These mentions (CSV)",
            lambda: to_csv(labelled(mentions(corpus, selection, search), corpus.description.simulated), for_excel=True),
            f"{charts.filename('mentions', corpus)}.csv",
            "text/csv",
            on_click="ignore",
        )
