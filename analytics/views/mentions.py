"""Which articles stand behind a number?"""

from collections.abc import Iterator
from datetime import date, timedelta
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
    articles_of,
    chain_numbers,
    credit_span,
    credited_together,
    mentions,
    mentions_per_year,
    require_mentions,
    spellings,
)
from analytics.periods import TimeScale
from analytics.scans import scan_address
from analytics.views.address import Address, Changes
from analytics.views.blocks import Blocks, File, Note, Passage, Passages
from analytics.views.context import Context
from analytics.wording import describe, name_of, say
from analytics.wording.messages import month_name, written_date

_PER_PAGE = 20


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    require_mentions(corpus)
    shown = address.choice("Show", "view", {"list": "In context", "spellings": "Spellings", "together": "Together"})
    months = {"any": "Any month"} | {str(number): month_name(number) for number in range(1, 13)}
    days, days_words = _choose_days(address) if shown != "together" else (None, "")
    by_month = corpus.has_months and (not days or address.typed("month"))
    month = address.menu("Month", "month", months, width=150) if by_month else "any"
    text = (
        "" if shown == "together" else address.words("Search", "search", placeholder="Words in the context", width=260)
    )
    search = Search(text, None if month == "any" else int(month), days)
    scope = "; ".join(
        filter(
            None,
            (
                describe(corpus, selection),
                months[month] if search.month else "",
                days_words,
                text and say("scope.search", text=text),
            ),
        )
    )

    if shown == "spellings":
        yield context.finished(spellings_chart(corpus, spellings(corpus, selection, search)), scope=scope)
    elif shown == "together":
        yield context.finished(together_chart(corpus, credited_together(corpus, selection, search.month)), scope=scope)
    else:
        yield _list(address, corpus, selection, search, scope, corpus.has_text and context.may_read_text)


def _choose_days(address: Address) -> tuple[tuple[date, date] | None, str]:
    """The day or week of a bar that was clicked, in a control that can be emptied."""
    for by, more in ("day", 0), ("week", 6):
        if typed := address.typed(by):
            try:
                first = date.fromisoformat(typed)
                last = first + timedelta(more)
            except (ValueError, OverflowError):
                address.ignore(f"“{typed}” is not a date such as 1916-07-03.")
                continue
            words = TimeScale(by).label(str(first))
            address.add("menu", by.capitalize(), by, typed, {typed: words}, placeholder="Any", width=260)
            return (first, last), words
    return None, ""


def _list(
    address: Address, corpus: Corpus, selection: Selection, search: Search, scope: str, readable: bool
) -> Passages:
    per_year = mentions_per_year(corpus, selection, search)
    if not (total := int(per_year.sum())):
        raise SelectionError("No mention in this selection matches the search.")
    skip, pages = address.page(total, _PER_PAGE)
    table = mentions(corpus, selection, search, skip=skip, most=_PER_PAGE, per_year=per_year)
    articles = articles_of(corpus, selection, search)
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
        say("counted.mention" if articles is None else "mentions.in_articles", count=total, articles=articles),
        f"{scope}. In order of date.",
        list(_passages(corpus, table, readable)),
        pages,
        download,
    )


def _csv(corpus: Corpus, selection: Selection, search: Search) -> bytes:
    return to_csv(labelled(mentions(corpus, selection, search), corpus.description.simulated), for_excel=True)


def _passages(corpus: Corpus, table: pd.DataFrame, readable: bool) -> Iterator[Passage]:
    texts = dict.fromkeys(("surface", "context", "article_id"), "str")
    for _, chain in table.astype(texts).fillna(dict.fromkeys(texts, "")).groupby(chain_numbers(table)):
        first = chain.iloc[0]
        agencies = ", ".join(name_of(corpus, "agency", agency) for agency in chain["agency"])
        # Without the text, its id is the only way to the article.
        reference = "" if corpus.has_text else first["article_id"]
        caption = " · ".join(filter(None, (written_date(first["date"]), first["title"], agencies, reference)))
        text = first["context"] or ", ".join(filter(None, chain["surface"]))
        marks = [(*found, "") for row in chain.itertuples() if (found := credit_span(text, row.surface or row.agency))]
        opens: Changes | None = (
            {"article": first["article_key"]} if readable and pd.notna(first["article_key"]) else None
        )
        yield Passage(caption, text, marks, scan_address(first["article_id"]), opens)
