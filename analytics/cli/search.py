"""`wireatlas search`: the hits of a full-text search, as a table."""

from pathlib import Path
from typing import Any

import click

from analytics.cli.output import OUT_TABLE, deliver_table, progress_bar, say
from analytics.cli.selection import SELECTION_OPTIONS, take_selection


@click.command(params=[*SELECTION_OPTIONS, OUT_TABLE])
@click.argument("words")
@click.option("--fuzzy", is_flag=True, help="Allow for OCR errors: one wrong letter in words of five or more.")
@click.option(
    "--by",
    type=click.Choice(["agency", "decade", "year", "month", "week", "day"], False),
    help="Count the articles found, instead of listing the hits.",
)
def search(words: str, fuzzy: bool, by: str | None, out: Path | None, **options: Any) -> None:
    """Search a corpus's text for words, "a phrase" or prefix*, and not for -others."""
    from analytics.search import index, results
    from analytics.search.queries import parse_query
    from analytics.wording import messages

    corpus, selection = take_selection(options)
    query = parse_query(words, tolerant=fuzzy)
    results.require_text(corpus)
    with progress_bar() as progress:
        index.build_index(corpus, progress)
    found = results.found_articles(corpus, selection, query)
    if by == "agency":
        table = results.found_by_agency(corpus, selection, query)
    else:
        table = (
            results.found_over_time(corpus, selection, query, by=by) if by else results.hit_table(corpus, found, query)
        )
    deliver_table(table, out, simulated=corpus.description.simulated)
    say(f"Found {messages.say('counted.article', count=len(found))}.")
