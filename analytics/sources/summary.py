"""What a corpus holds, in a few words."""

from analytics.corpus import Corpus, Selection
from analytics.holdings import holdings
from analytics.wording import say, span


def contents_of(corpus: Corpus) -> str:
    held = holdings(corpus, Selection(keep_implausible=True))
    mentions, newspapers = say("counted.mention", count=held.mentions), say("counted.newspaper", count=held.newspapers)
    return f"{mentions} in {newspapers}, {span(*corpus.years)}"
