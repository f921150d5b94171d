"""The index of a corpus's text, kept by Tantivy beside its tables. It also gives one article's text at once."""

import shutil
from functools import lru_cache
from pathlib import Path

import numpy as np
import tantivy
from tantivy import Occur
from tantivy import Query as Lookup

from analytics.corpus import Corpus
from analytics.corpus.store import locked
from analytics.corpus.tables import Progress
from analytics.errors import CorpusError, SelectionError
from analytics.search.queries import Phrase, Query, spellings
from analytics.search.words import plain, rejoined

_FOLDER = "search-1"
_WRITER_BYTES = 200_000_000


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field("number", indexed=True, fast=True)
    builder.add_text_field("words")
    builder.add_text_field("rejoined", index_option="basic")
    builder.add_bytes_field("text", stored=True)
    return builder.build()


_SCHEMA = _schema()


def is_indexed(corpus: Corpus) -> bool:
    return (corpus.original.folder / _FOLDER).is_dir()


def build_index(corpus: Corpus, progress: Progress = lambda fraction, step: None) -> None:
    """Unless it is there. It is built aside and renamed, and goes when its version of the corpus does."""
    corpus = corpus.original
    with locked(corpus.name, "search"):
        if is_indexed(corpus):
            return
        draft = corpus.folder / f"{_FOLDER}.unfinished"
        shutil.rmtree(draft, ignore_errors=True)
        try:
            draft.mkdir()
            _fill(corpus, draft, progress)
            draft.rename(corpus.folder / _FOLDER)
        except (OSError, ValueError) as error:
            shutil.rmtree(draft, ignore_errors=True)
            raise CorpusError(f"The text of “{corpus.name}” could not be made searchable: {error}") from error


def _fill(corpus: Corpus, folder: Path, progress: Progress) -> None:
    listed = corpus.query("SELECT article_key, number FROM selected_articles", also="selected_articles")
    numbers = dict(zip(listed["article_key"].tolist(), listed["number"].tolist(), strict=True))
    writer, done = tantivy.Index(_SCHEMA, str(folder)).writer(_WRITER_BYTES), 0
    for batch in corpus.batches("SELECT article_key, text FROM articles WHERE kind = 'article'", rows=1_000):
        progress(done / max(len(numbers), 1), "Making the text searchable")
        for key, text in zip(*batch.to_pydict().values(), strict=True):
            if key in numbers:
                document = tantivy.Document(words=plain(text), rejoined=rejoined(text), text=text.encode())
                document.add_unsigned("number", numbers[key])
                writer.add_document(document)
                done += 1
    writer.commit()
    writer.wait_merging_threads()


@lru_cache(maxsize=2)
def _searcher(corpus: Corpus) -> tantivy.Searcher:
    if not is_indexed(corpus):
        build_index(corpus)
    return tantivy.Index.open(str(corpus.original.folder / _FOLDER)).searcher()


def text_of(corpus: Corpus, number: int) -> str:
    searcher = _searcher(corpus)
    ((_, address),) = searcher.search(Lookup.term_query(_SCHEMA, "number", int(number)), 1).hits
    return bytes(searcher.doc(address)["text"][0]).decode()


@lru_cache(maxsize=8)
def matching(corpus: Corpus, query: Query) -> np.ndarray:
    """The numbers of the articles that a query finds."""
    searcher = _searcher(corpus)
    clauses = [(Occur.Must, Lookup.all_query()), *((Occur.Must, _phrase(phrase)) for phrase in query.wanted)]
    lookup = Lookup.boolean_query([*clauses, *((Occur.MustNot, _phrase(phrase)) for phrase in query.unwanted)])
    try:
        hits = searcher.search(lookup, max(searcher.num_docs, 1), count=False, order_by_field="number").hits
    except ValueError as error:
        raise SelectionError("This phrase can be too many different words. Give more letters before the *.") from error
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
