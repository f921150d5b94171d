"""Ready-made views with which to start, each offered only to a corpus that can answer it."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from analytics.changes.handovers import handovers
from analytics.changes.heirs import inheritance
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.reading import parquet_rows
from analytics.network.links import MIN_MENTIONS
from analytics.newspapers import ranked
from analytics.stories.counting import can_infer
from analytics.stories.tracing import is_traced, traced_folder
from analytics.usual_periods import is_brief
from analytics.wording import name_of

# The question, its page and the parameters of its view.
Question = tuple[str, str, dict[str, str]]
_LONG_SPAN = 20
_TITLES_TRIED = 5
_DATELINED = "latitude IS NOT NULL AND located_by = 'dateline'"
_asked: WeakKeyDictionary[Corpus, list[Question]] = WeakKeyDictionary()


def questions(corpus: Corpus) -> list[Question]:
    if (stored := corpus.original) not in _asked:
        _asked[stored] = [*_of_time(stored), *_of_titles(stored), *_of_text(stored)]
        if stored.has_coverage and not is_brief(stored):
            _asked[stored].append(("Where should I not trust a count?", "sources", {}))
    return _asked[stored]


def _of_time(corpus: Corpus) -> Iterator[Question]:
    first, last = corpus.years
    if is_brief(corpus):
        yield "Which agencies were credited most?", "agencies", {}
        return
    if last - first >= _LONG_SPAN and (corpus.has_words or corpus.has_issues):
        yield "When did newspapers begin to name their sources?", "trends", {"split": "none", "events": "on"}
    else:
        yield "How did the agencies’ shares change?", "trends", {"measure": "share"}
    closed = corpus.agencies.index[(corpus.agencies["closed"] < last).fillna(False)]
    for agency in [code for code in ranked(corpus, EVERYTHING, "agency") if code in closed][:1]:
        if len(inheritance(corpus, Selection(agencies=(agency,)), agency)):
            name = name_of(corpus, "agency", agency)
            yield f"Who took over from {name}?", "agencies", {"view": "heirs", "focus": agency}
    if len(handovers(corpus, Selection(newspapers=tuple(ranked(corpus, EVERYTHING, "newspaper")[:_TITLES_TRIED])))):
        yield "Which newspapers changed their agency, and when?", "newspapers", {"view": "changes"}
    if "LU" in corpus.names["country"] and first <= 1940 <= last:
        yield "What did the occupation do to Luxembourg’s press?", "luxembourg", {}


def _of_titles(corpus: Corpus) -> Iterator[Question]:
    if len(corpus.newspapers) < 2:
        return
    linked = corpus.query(
        f"""SELECT language::VARCHAR AS language, year // 10 * 10 AS decade, count(*) AS links
            FROM selected WHERE named AND mentions >= {MIN_MENTIONS} GROUP BY ALL""",
        EVERYTHING,
    )
    if is_brief(corpus) or linked.empty:
        yield "Which agencies did each newspaper credit?", "newspapers", {}
    if len(set(linked["language"]) - {"unknown"}) > 1:
        yield "Did the languages credit different agencies?", "compare", {"between": "language"}
    if linked.loc[linked["decade"] == 1940, "links"].sum() > 1 and linked["decade"].nunique() > 1:
        yield "Who credited whom in the 1940s?", "network", {"decade": "1940"}
    elif linked["links"].sum() > 1:
        yield "Which newspapers relied on the same agencies?", "network", {}


def _may_share_wording(corpus: Corpus) -> bool:
    """The Overview does not wait for stories to be traced."""
    if is_traced(corpus):
        return not corpus.sql(f"FROM {parquet_rows(traced_folder(corpus), 'reprints')} LIMIT 1").empty
    return corpus.has_days


def _of_text(corpus: Corpus) -> Iterator[Question]:
    if can_infer(corpus) and _may_share_wording(corpus):
        yield "Which dispatches were printed most widely?", "stories", {"view": "spread"}
    if "origins" in corpus.tables and len(corpus.sql(f"FROM origins WHERE {_DATELINED} LIMIT 1")):
        yield "From which towns did the news come?", "content", {}
    if "labels" in corpus.tables and len(corpus.sql("FROM stored_counts_by_year WHERE named AND plausible LIMIT 1")):
        yield "What kind of news did each agency supply?", "content", {"view": "topics"}
    if corpus.has_mentions:
        yield "How do the credits read in print?", "mentions", {}
