"""Why an agency was inferred for a dispatch."""

from analytics.corpus import Corpus
from analytics.review.inferences import Case
from analytics.views.blocks import Blocks, Link, Links, SideBySide
from analytics.views.stories.one import DIFFERENCES, column, side_by_side
from analytics.wording import name_of, say, sentences

_MOST_SOURCES = 8


def evidence(corpus: Corpus, case: Case) -> Blocks:
    question = say("stories.question", agency=name_of(corpus, "agency", case.inferred.agency))
    note = sentences(say("stories.case", confidence=case.confidence, count=case.left), DIFFERENCES)
    yield SideBySide(question, note, side_by_side(corpus, case.shares_with, case.inferred))
    sources = [column(corpus, row, "") for row in case.sources[:_MOST_SOURCES]]
    yield Links("evidence", say("stories.evidence"), "", [Link(one.source, "articles", one.opens) for one in sources])
