"""Which articles stand behind a number?"""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.figures.rankings import spellings_chart, together_chart
from analytics.files.spreadsheets import labelled, to_csv
from analytics.mentions import (
    MOST_ROWS,
    Search,
    credit_span,
    credited_together,
    mentions,
    mentions_per_year,
    require_mentions,
    spellings,
)
from analytics.views.address import Address
from analytics.views.blocks import Blocks, File, Note, Passage, Passages
from analytics.views.context import Context
from analytics.wording import describe, name_of, say
from analytics.wording.messages import month_name

_PER_PAGE = 20


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    require_mentions(corpus)
    shown = address.choice("Show", "view", {"list": "In context", "spellings": "Spellings", "together": "Together"})
    months = {"any": "Any month"} | {str(number): month_name(number) for number in range(1, 13)}
    month = address.menu("Month", "month", months, width=150) if corpus.has_months else "any"
    text = (
        "" if shown == "together" else address.words("Search", "search", placeholder="Words in the context", width=260)
    )
    search = Search(text, None if month == "any" else int(month))
    scope = "; ".join(
        filter(
            None,
            (
                describe(corpus, selection),
                months[month] if search.month else "",
                text and say("scope.search", text=text),
            ),
        )
    )

    if shown == "spellings":
        yield context.finished(spellings_chart(corpus, spellings(corpus, selection, search)), scope=scope)
    elif shown == "together":
        yield context.finished(together_chart(corpus, credited_together(corpus, selection, search.month)), scope=scope)
    else:
        yield _list(address, corpus, selection, search, scope)


def _list(address: Address, corpus: Corpus, selection: Selection, search: Search, scope: str) -> Passages:
    per_year = mentions_per_year(corpus, selection, search)
    if not (total := int(per_year.sum())):
        raise SelectionError("No mention in this selection matches the search.")
    pages, typed = -(-total // _PER_PAGE), address.typed("page")
    # A narrower selection may have fewer pages than the address remembers.
    page = address.add(
        "pages", "Page", "page", int(typed) if typed.isdecimal() and 1 <= int(typed) <= pages else 1, num_pages=pages
    )
    table = mentions(corpus, selection, search, skip=(page - 1) * _PER_PAGE, most=_PER_PAGE, per_year=per_year)
    download = (
        Note(f"To download, select at most {MOST_ROWS:,} mentions, or export the corpus on the Data page.")
        if total > MOST_ROWS
        else File(
            "These mentions (CSV)",
            f"{Citation('mentions', scope, corpus).filename()}.csv",
            partial(_csv, corpus, selection, search),
        )
    )
    return Passages(
        say("counted.mention", count=total),
        f"{scope}. In order of date.",
        list(_passages(corpus, table)),
        address.rows[-1].pop(),
        download,
    )


def _csv(corpus: Corpus, selection: Selection, search: Search) -> bytes:
    return to_csv(labelled(mentions(corpus, selection, search), corpus.description.simulated), for_excel=True)


def _passages(corpus: Corpus, table: pd.DataFrame) -> Iterator[Passage]:
    texts = dict.fromkeys(("surface", "context", "article_id", "link"), "str")
    for row in table.astype(texts).fillna(dict.fromkeys(texts, "")).itertuples():
        caption = " · ".join(filter(None, (row.date, row.title, name_of(corpus, "agency", row.agency), row.article_id)))
        text = row.context or row.surface
        found = credit_span(text, row.surface or row.agency)
        yield Passage(caption, text, [(*found, "")] if found else [], row.link)
