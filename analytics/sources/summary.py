"""What a corpus holds, in a few words."""

from collections.abc import Collection

from analytics.corpus import Corpus, Selection, corpus_names, open_corpus
from analytics.corpus.destination import Destination
from analytics.errors import CorpusError
from analytics.holdings import holdings
from analytics.wording import say, span


def contents_of(corpus: Corpus) -> str:
    held = holdings(corpus, Selection(keep_implausible=True))
    mentions, newspapers = say("counted.mention", count=held.mentions), say("counted.newspaper", count=held.newspapers)
    return f"{mentions} in {newspapers}, {span(*corpus.years)}"


def what_will_go(destination: Destination, files: Collection[str] = ()) -> list[str]:
    """What a replacement removes: the whole corpus, or the rows of stored files with these names."""
    if not (destination.replace and destination.name in corpus_names()):
        return []
    try:
        corpus = open_corpus(destination.name)
    except CorpusError:
        return [f"Replacing “{destination.name}” removes a corpus that cannot be opened."]
    return [f"Replacing “{corpus.name}” removes its {contents_of(corpus)}."]
