"""What is in this corpus, and where should a reader start?"""

from collections.abc import Iterator

from analytics.corpus import EVERYTHING, Corpus
from analytics.figures.measures import default_measure
from analytics.figures.river import river_chart
from analytics.newspapers import ranked
from analytics.trends import natural_period, trends
from analytics.views.address import SELECTION, Address
from analytics.views.blocks import Blocks, Facts, Link, Links, Note
from analytics.views.context import Context
from analytics.wording import number, rounded, source_of, span


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    held = context.held
    counts = {"Mentions": held.mentions, "Newspapers": held.newspapers, "Named agencies": held.agencies}
    yield Facts(
        {name: number(count) for name, count in counts.items()}
        | {"Years": span(held.first_year, held.last_year)}
        | {name: rounded(amount) for name, amount in (("Issues", held.issues), ("Words", held.words)) if amount}
    )
    by = natural_period(corpus)
    yield context.finished(
        river_chart(corpus, selection, trends(corpus, selection, by=by), default_measure(corpus), by)
    )
    links = [Link(text, page, dict.fromkeys(SELECTION[1:]) | wanted) for text, page, wanted in _questions(corpus)]
    yield Links("questions", "Start with a question", "", links)
    yield Note(f"{corpus.description.title}. Source: {source_of(corpus)}.")


def _questions(corpus: Corpus) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Ready-made views, put in the corpus's own names."""
    yield "When did newspapers begin to name their sources?", "trends", {"split": "none", "events": "on"}
    closed = corpus.agencies.index[(corpus.agencies["closed"] < corpus.years[1]).fillna(False)]
    for agency in [code for code in ranked(corpus, EVERYTHING, "agency") if code in closed][:1]:
        yield f"Who took over from {agency}?", "agencies", {"view": "heirs", "focus": agency}
    if len(corpus.names["language"]) > 1:
        yield "Did the languages credit different agencies?", "compare", {"between": "language"}
    yield "Which newspapers changed their agency, and when?", "newspapers", {"view": "changes"}
    if corpus.years[0] <= 1940 <= corpus.years[1]:
        yield "Who credited whom in the 1940s?", "network", {"decade": "1940"}
    yield "What did the occupation do to Luxembourg’s press?", "luxembourg", {}
    yield "Where should I not trust a count?", "sources", {}
