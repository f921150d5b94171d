"""Searching and reading a year of text."""

from functools import partial

import psutil
from playwright.sync_api import sync_playwright

from analytics.paths import home
from analytics.search.index import build_index, is_indexed, matching
from analytics.views.visits import visit
from benchmarks.measuring import megabytes, ms, seconds, table
from benchmarks.text import YEAR, year_of_text
from tests.browser.driver import Visitor, launch, serving

SEARCHES = (
    "verdun",
    "the",
    "submarin*",
    "villa -carranza",
    '"white house"',
    '"of the"',
    "roosevelt&fuzzy=on",
    '"united states"&fuzzy=on',
)


def _afresh(address: str) -> None:
    matching.cache_clear()
    visit(address)


def search() -> None:
    corpus = year_of_text()
    if not is_indexed(corpus):
        print(f"Indexing took {seconds(lambda: build_index(corpus), 1):.0f} s.")
    key = corpus.sql("SELECT article_key FROM articles LIMIT 1 OFFSET 9000").iat[0, 0]
    addresses = [f"articles?corpus={YEAR}&search={words}" for words in (*SEARCHES, f"verdun&article={key}")]
    row = table(
        f"Search, {corpus.sql('SELECT sum(words) FROM articles').iat[0, 0]:,.0f} words", "Search", "Whole view (ms)"
    )
    for address in addresses:
        row([address.partition("search=")[2], ms(seconds(partial(_afresh, address)))])
    with sync_playwright() as playwright, serving(home()) as server:
        visitor = Visitor(launch(playwright), server.url)
        for address in addresses:
            visitor.open(address)
        print(f"\nThe dashboard then holds {megabytes(psutil.Process(server.pid)):.0f} MB.")
