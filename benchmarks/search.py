"""Searching and reading 100 million words: the pages of `us-1916`, repeated in later years if there are fewer."""

from functools import partial

import psutil
from playwright.sync_api import sync_playwright

from analytics.corpus import Corpus, Description, corpus_names, open_corpus, write_corpus
from analytics.paths import home
from analytics.search.index import build_index, is_indexed, matching
from analytics.views.visits import visit
from benchmarks.measuring import megabytes, ms, seconds, table
from tests.browser.driver import Visitor, launch, serving

NAME, WORDS = "text", 100_000_000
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


def _corpus() -> Corpus:
    if NAME not in corpus_names():
        source = open_corpus("us-1916")
        copies = -(-WORDS // source.sql("SELECT sum(words)::BIGINT FROM articles").iat[0, 0])
        given = source.given_tables()

        def repeated(name: str) -> str:
            key = "" if name == "coverage" else ", article_key || copy AS article_key"
            return f"SELECT t.* REPLACE (year + copy AS year {key}) FROM ({given[name]}) t, range({copies}) r(copy)"

        tables = {name: source.batches(repeated(name), 500) for name in ("mentions", "articles", "coverage")}
        write_corpus(NAME, Description("Repeated pages", simulated=True), **tables)
    return open_corpus(NAME)


def _afresh(address: str) -> None:
    matching.cache_clear()
    visit(address)


def search() -> None:
    if "us-1916" not in corpus_names():
        print("\nSearch is not timed without us-1916.")
        return
    corpus = _corpus()
    if not is_indexed(corpus):
        print(f"Indexing took {seconds(lambda: build_index(corpus), 1):.0f} s.")
    key = corpus.sql("SELECT article_key FROM articles LIMIT 1 OFFSET 9000").iat[0, 0]
    addresses = [f"articles?corpus={NAME}&search={words}" for words in (*SEARCHES, f"verdun&article={key}")]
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
