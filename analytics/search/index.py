"""The index of a corpus's text, kept by Tantivy beside its tables. It also gives one article's text at once.

A second index, of dispatches, is made when first needed: by an own label, or by a search under a filter by label.
"""

import os
import tempfile
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import tantivy
from tantivy import Occur
from tantivy import Query as Lookup

from analytics.corpus import Corpus
from analytics.corpus.derived_folders import build_elsewhere, build_in_place, derived_folder
from analytics.corpus.progress import Progress, unreported
from analytics.errors import CorpusError, SelectionError
from analytics.paths import home
from analytics.search.queries import Phrase, Query, spellings
from analytics.search.words import plain, rejoined

# Each index is known by its folder.
ARTICLES, DISPATCHES = "search-1", "search-dispatches-1"
_WRITER_BYTES = 200_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("number", indexed=True, fast=True)
    builder.add_text_field("words")
    builder.add_text_field("rejoined", index_option="basic")
    builder.add_bytes_field("text", stored=True)
    return builder.build()


_SCHEMA = _schema()


def is_indexed(corpus: Corpus, index: str = ARTICLES) -> bool:
    return derived_folder(corpus, index).is_dir()


def build_index(corpus: Corpus, progress: Progress = unreported, index: str = ARTICLES) -> None:
    """Unless it is there."""
    corpus = corpus.original
    if is_indexed(corpus, index):
        return
    fill = partial(_fill, corpus, progress=progress, index=index)
    if not all(os.access(folder, os.W_OK) for folder in (home(), corpus.folder)):
        build_elsewhere(corpus, index, fill)
        return
    try:
        build_in_place(corpus, index, "search", fill)
    except (OSError, ValueError) as error:
        raise CorpusError(f"The text of “{corpus.name}” could not be made searchable: {error}") from error


def _fill(corpus: Corpus, folder: Path, progress: Progress, index: str) -> None:
    if index == ARTICLES:
        listed = corpus.query("SELECT article_key, number, 0, NULL FROM selected_articles", also="selected_articles")
    else:
        sql = 'SELECT article_key, dispatch, "start", "end" FROM selected_dispatches'
        listed = corpus.query(sql, also="selected_dispatches")
    spans: dict[str, list[tuple[int, slice]]] = {}
    for key, number, start, end in listed.itertuples(index=False):
        spans.setdefault(key, []).append((number, slice(None) if index == ARTICLES else slice(start, end)))
    writer, done = tantivy.Index(_SCHEMA, str(folder)).writer(_WRITER_BYTES), 0
    for batch in corpus.batches("SELECT article_key, text FROM articles WHERE kind = 'article'", rows=1_000):
        progress(done / max(len(listed), 1), "Making the text searchable")
        for key, whole in zip(*batch.to_pydict().values(), strict=True):
            for number, span in spans.get(key, ()):
                text = whole[span]
                document = tantivy.Document(words=plain(text), rejoined=rejoined(text), text=text.encode())
                document.add_unsigned("number", number)
                writer.add_document(document)
                done += 1
    writer.commit()
    writer.wait_merging_threads()


@lru_cache(maxsize=4)
def _searcher(corpus: Corpus, index: str) -> tantivy.Searcher:
    build_index(corpus, index=index)
    if os.access(folder := derived_folder(corpus, index), os.W_OK):
        return tantivy.Index.open(str(folder)).searcher()
    # Tantivy writes a lock beside the files even to read them. Once open, they need no name.
    with tempfile.TemporaryDirectory(prefix="wireatlas-") as links:
        for file in folder.glob("[!.]*"):
            Path(links, file.name).symlink_to(file.absolute())
        return tantivy.Index.open(links).searcher()


def text_of(corpus: Corpus, number: int, index: str = ARTICLES) -> str:
    searcher = _searcher(corpus.original, index)
    ((_, address),) = searcher.search(Lookup.term_query(_SCHEMA, "number", int(number)), 1).hits
    return bytes(searcher.doc(address)["text"][0]).decode()


@lru_cache(maxsize=8)
def matching(corpus: Corpus, query: Query, index: str = ARTICLES) -> np.ndarray:
    """The numbers of the articles, or dispatches, that a query finds."""
    searcher = _searcher(corpus.original, index)
    clauses = [(Occur.Must, Lookup.all_query()), *((Occur.Must, _phrase(phrase)) for phrase in query.wanted)]
    lookup = Lookup.boolean_query([*clauses, *((Occur.MustNot, _phrase(phrase)) for phrase in query.unwanted)])
    try:
        return _numbers(searcher, lookup)
    except ValueError as error:
        raise SelectionError("This phrase can be too many different words. Give more letters before the *.") from error


def dispatches_with(corpus: Corpus, word: str) -> np.ndarray:
    """The numbers of those that hold a plain word."""
    return _numbers(_searcher(corpus.original, DISPATCHES), Lookup.term_query(_SCHEMA, "words", word, "basic"))


def dispatch_count(corpus: Corpus, word: str | None = None) -> int:
    """How many hold a plain word, or how many there are."""
    searcher = _searcher(corpus.original, DISPATCHES)
    return int(searcher.num_docs if word is None else searcher.doc_freq("words", word))


def _numbers(searcher: tantivy.Searcher, lookup: Lookup) -> np.ndarray:
    hits = searcher.search(lookup, max(searcher.num_docs, 1), count=False, order_by_field="number").hits
    return np.array([number for number, _ in hits], dtype=np.int64)


def _phrase(phrase: Phrase) -> Lookup:
    return _any([_spelling(one) for one in spellings(phrase)])


def _spelling(phrase: Phrase) -> Lookup:
    """The phrase as it stands, or with one of its words broken at the end of a line."""
    patterns = [term.pattern for term in phrase]
    if len(phrase) == 1:
        return _any([Lookup.regex_query(_SCHEMA, field, patterns[0]) for field in ("words", "rejoined")])
    forms = [Lookup.regex_phrase_query(_SCHEMA, "words", list(patterns))]
    for place, term in enumerate(phrase):
        halves = ([term.word[:cut], term.word[cut:]] for cut in range(2, len(term.word) - 1) if not term.prefix)
        broken = [
            Lookup.regex_phrase_query(_SCHEMA, "words", [*patterns[:place], *two, *patterns[place + 1 :]])
            for two in halves
        ]
        if broken:
            forms.append(
                Lookup.boolean_query(
                    [
                        (Occur.Must, Lookup.term_query(_SCHEMA, "rejoined", term.word, "basic")),
                        (Occur.Must, _any(broken)),
                    ]
                )
            )
    return _any(forms)


def _any(lookups: list[Lookup]) -> Lookup:
    return Lookup.boolean_query([(Occur.Should, lookup) for lookup in lookups])
