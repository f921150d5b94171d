"""One story or event: its printings in time, and their texts side by side."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.figures.finishing import finished
from analytics.figures.stories.spread import printings_chart
from analytics.files.passages import run_on
from analytics.search.index import is_indexed, text_of
from analytics.stories.attribution import INFERRED
from analytics.stories.differences import Span, differences
from analytics.stories.spread import STORY, contrasting, headline_of, printings, summed_up, versions
from analytics.views.address import Address, Changes
from analytics.views.blocks import Blocks, Column, Note, SideBySide
from analytics.views.context import Context
from analytics.wording import say
from analytics.wording import stories as words

CLOSED: Changes = {"story": None, "left": None, "right": None}
DIFFERENCES = "Struck through: only in the first. Underlined: only in the second. OCR errors are passed over."
_MOST_VERSIONS, _LONGEST_VERSION = 4, 2500


def view(address: Address, context: Context, name: str) -> Blocks:
    corpus, kind = context.corpus.original, name.partition("-")[0]
    table = printings(corpus, name)
    headline, sentence = headline_of(corpus, kind, table)
    chart = printings_chart(context.corpus, table, headline or sentence or say("stories.untitled"), kind)
    sums, years = summed_up(table), (int(table["date"].min()[:4]), int(table["date"].max()[:4]))
    yield finished(
        chart,
        context.corpus,
        Selection(years=years),
        finding=words.printings_words(context.corpus, table, sums),
        summary=sums,
    )
    if not context.may_read_text or (context.visitor and not is_indexed(corpus)):
        yield Note("The owner of this corpus does not show its whole texts to visitors.")
    elif kind == STORY:
        yield _compared(address, context, table)
    else:
        columns = [
            column(context.corpus, row, _text(corpus, row)[:_LONGEST_VERSION])
            for row in versions(table, _MOST_VERSIONS).itertuples()
        ]
        yield SideBySide("Each agency’s version", "The opening of its most printed text.", columns)


def _text(corpus: Corpus, row: Any) -> str:
    return run_on(text_of(corpus.original, row.number)[row.start : row.end]).strip()


def _name(corpus: Corpus, row: Any) -> str:
    return f"{corpus.original.names['newspaper'][row.newspaper]}, {words.day_in_words(row.date)}"


def column(corpus: Corpus, row: Any, text: str, marks: Sequence[Span] = (), mark: str = "") -> Column:
    opens = {"article": row.article_key, "at": str(row.start)}
    return Column(words.supplier_in_words(corpus, row.agency, row.basis), _name(corpus, row), opens, text, marks, mark)


def side_by_side(corpus: Corpus, left: Any, right: Any) -> list[Column]:
    """Two printings, with what the second cut and what it added."""
    texts = _text(corpus, left), _text(corpus, right)
    cut, added = differences(*texts)
    return [column(corpus, left, texts[0], cut, "cut"), column(corpus, right, texts[1], added, "added")]


def _compared(address: Address, context: Context, table: pd.DataFrame) -> SideBySide:
    corpus = context.corpus
    rows = {f"{row.article_key}-{row.start}": row for row in table.itertuples()}
    options = {name: _name(corpus, row) for name, row in rows.items()}
    sides = zip(("Compare", "With"), ("left", "right"), contrasting(table), strict=True)
    address.new_row()
    left, right = (
        address.menu(label, name, options, list(rows)[place], width="stretch") for label, name, place in sides
    )
    columns = [
        one._replace(review=one.opens) if row.basis == INFERRED and not context.visitor else one
        for one, row in zip(side_by_side(corpus, rows[left], rows[right]), (rows[left], rows[right]), strict=True)
    ]
    return SideBySide("Two printings side by side", DIFFERENCES, columns, address.rows.pop())
