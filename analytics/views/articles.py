"""Let me search and read."""

from bisect import bisect
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import pandas as pd

from analytics import __version__
from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.figures.search import by_agency_chart, over_time_chart
from analytics.files.passages import run_on, window
from analytics.files.spreadsheets import labelled, to_csv
from analytics.labels import COLOURS, KINDS, label_name
from analytics.labels.explained import Explained, explained
from analytics.periods import TimeScale
from analytics.places import places_in_article
from analytics.scans import scan_address
from analytics.search import results
from analytics.search.index import ARTICLES, DISPATCHES, is_indexed, text_of
from analytics.search.queries import Query, parse_query
from analytics.views.address import Address, Changes
from analytics.views.blocks import Blocks, File, Link, Note, Passage, Passages, Reader
from analytics.views.context import Context, choose_period
from analytics.wording import describe, name_of, percent, say, sentences
from analytics.wording.messages import written_date

_PER_PAGE, _MOST_DOWNLOADED = 10, 5_000
_HELP = (
    'Words, a "whole phrase", a beginning* or an -exclusion. Case, accents and breaks at a line’s end do not matter.'
)
_LICENSED = "The owner of this corpus shows visitors only snippets, since its text may be under licence."


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_pages()
    results.require_text(corpus)
    typed = address.words("Search", "search", placeholder="Words in the text", width=380, help=_HELP, changes=_searched)
    indexes = (ARTICLES, DISPATCHES) if corpus.label_filters and typed.strip() else (ARTICLES,)
    if context.visitor and not all(is_indexed(corpus, index) for index in indexes):
        raise SelectionError("The text of this corpus has not been made searchable yet.")
    tolerant = address.switch(
        "Allow for OCR errors", "fuzzy", help="Also find words of five letters or more with one letter wrong."
    )
    query, whole = parse_query(typed, tolerant=tolerant), context.may_read_text
    found = results.found_articles(corpus, selection, query)
    kept: Changes = {"search": typed, "fuzzy": "on" if tolerant else None}
    if key := address.typed("article"):
        if not whole:
            raise SelectionError(_LICENSED)
        yield _reader(address, corpus, key, query, found, kept)
        return
    if found.empty:
        raise SelectionError(say("search.none"))
    scope = describe(corpus, selection)
    if typed.strip():
        scope += "; " + say("search.tolerant" if tolerant else "scope.search", text=typed)
        yield from _charts(address, context, query, scope)

    skip, pages = address.page(len(found), _PER_PAGE)
    passages = list(_passages(corpus, found[skip : skip + _PER_PAGE], query, kept if whole else None))
    download: File | Note = Note(
        f"To download the hits, find at most {_MOST_DOWNLOADED:,} articles." if whole else _LICENSED
    )
    if whole and len(found) <= _MOST_DOWNLOADED:
        download = File(
            "These hits (CSV)", f"{Citation('hits', scope, corpus).filename()}.csv", partial(_csv, corpus, found, query)
        )
    yield Passages(say("counted.article", count=len(found)), f"{scope}. In order of date.", passages, pages, download)


def _searched(text: str) -> Changes:
    return {"search": text, "article": None, "at": None, "page": None}


def _charts(address: Address, context: Context, query: Query, scope: str) -> Blocks:
    corpus, selection = context.corpus, context.selection
    address.new_row()
    if address.choice("Show", "view", {"time": "Over time", "agencies": "By agency"}) == "agencies":
        yield context.finished(by_agency_chart(corpus, results.found_by_agency(corpus, selection, query)), scope=scope)
        return
    by = choose_period(address, context, days=True)
    table = results.found_over_time(corpus, selection, query, by=by)
    if not table.empty:
        total = results.in_all(table)
        finding = say("search.finding", **total.to_dict("records")[0])
        chart = over_time_chart(table, TimeScale.of(corpus, selection, by))
        yield context.finished(chart, scope=scope, finding=finding, summary=total)


def _passages(corpus: Corpus, found: pd.DataFrame, query: Query, kept: Changes | None) -> Iterator[Passage]:
    for article in found.itertuples():
        text = text_of(corpus, article.number)
        hits = results.hits_in(corpus, article.article_key, text, query)
        first, last = window(text, *hits[0])
        marks = [(start - first, end - first, "") for start, end in hits if first <= start < end <= last]
        more = say("counted.hit", count=len(hits)) if len(hits) > 1 else ""
        title = name_of(corpus, "newspaper", article.newspaper)
        caption = " · ".join(filter(None, (written_date(article.date), title, more)))
        at = str(hits[0][0]) if any(corpus.label_filters.get(kind) for kind in KINDS) else None
        opens = None if kept is None else {**kept, "article": article.article_key, "at": at}
        yield Passage(caption, text[first:last], marks, scan_address(article.article_id), opens)


def _csv(corpus: Corpus, found: pd.DataFrame, query: Query) -> bytes:
    return to_csv(labelled(results.hit_table(corpus, found, query), corpus.description.simulated), for_excel=True)


def _reader(address: Address, corpus: Corpus, key: str, query: Query, found: pd.DataFrame, kept: Changes) -> Reader:
    article, credits = results.article(corpus, key)
    text, title = text_of(corpus, article["number"]), name_of(corpus, "newspaper", article["newspaper"])
    marks = [(credit.start, credit.end, name_of(corpus, "agency", credit.agency)) for credit in credits.itertuples()]
    earlier, later = found[found["number"] < article["number"]], found[found["number"] > article["number"]]
    ways = [Link("All results", "articles", {**kept, "page": str(len(earlier) // _PER_PAGE + 1)})]
    for label, keys in ("Previous", earlier["article_key"].tail(1)), ("Next", later["article_key"].head(1)):
        ways += [Link(label, "articles", {**kept, "article": other}) for other in keys]
    starts, first, last = results.dispatch_starts(corpus, key), 0, len(text)
    if (at := address.typed("at")) and not (at.isdecimal() and int(at) < len(text)):
        address.ignore(f"This article has no character “{at}”.")
    elif at and len(starts) > 1:
        first, last = [*starts, last][(place := bisect(starts, int(at))) - 1 : place + 1]
        ways.insert(0, Link("The whole text", "articles", {**kept, "article": key}))
    marks += [(start, end, "") for start, end in query.hits(text)]
    shown = [(start, end) for start, end in pairwise([*starts, len(text)]) if first <= start < last]
    labels = explained(corpus, key, {start: text[start:end] for start, end in shown})

    def within(spans: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
        return [(start - first, end - first, name) for start, end, name in spans if first <= start < last]

    fields = {"title": title, "date": article["date"], "article": article["article_id"], "version": __version__}
    return Reader(
        f"{title}, {written_date(article['date'])}",
        say("chart.simulated") * corpus.description.simulated,
        run_on(text[first:last]),
        within(marks),
        [start - first for start, _ in shown[1:]],
        scan_address(article["article_id"]),
        sentences(say("search.citation", data=Citation(title, "", corpus).data(), **fields), address.link),
        ways,
        [[_tag(label) for label in some] for some in labels],
        within(places_in_article(corpus, key)),
    )


def _tag(one: Explained) -> tuple[str, str, str]:
    return f"{label_name(one.label)} {percent(one.probability)}", COLOURS[one.label], ", ".join(one.words)
