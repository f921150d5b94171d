"""What is in this corpus, and where should a reader start?"""

from analytics.figures.agency_ranking import agencies_chart
from analytics.figures.measures import default_measure
from analytics.figures.river import river_chart
from analytics.first_questions import questions
from analytics.newspapers import newspapers
from analytics.trends import trends
from analytics.usual_periods import usual_period
from analytics.views.address import SELECTION, Address
from analytics.views.blocks import Blocks, Facts, Link, Links, MinimumWidth, Note
from analytics.views.context import Context
from analytics.wording import number, rounded, source_of, span


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    held = context.held
    counts = {"Mentions": held.mentions, "Newspapers": held.newspapers, "Named agencies": held.agencies}
    yield Facts(
        {name: number(count) for name, count in counts.items()}
        | {"Years" if held.first_year < held.last_year else "Year": span(held.first_year, held.last_year)}
        | {name: rounded(amount) for name, amount in (("Issues", held.issues), ("Words", held.words)) if amount}
    )
    by = usual_period(corpus, days=True)
    table = trends(corpus, selection, by=by)
    if table["period"].nunique() > 1:
        if by in ("week", "day"):
            yield MinimumWidth(720)
        yield context.finished(river_chart(corpus, selection, table, default_measure(corpus), by))
    else:
        yield context.finished(agencies_chart(corpus, newspapers(corpus, selection)))
    links = [Link(text, page, dict.fromkeys(SELECTION[1:]) | wanted) for text, page, wanted in questions(corpus)]
    yield Links("questions", "Start with a question", "", links)
    yield Note(f"{corpus.description.title}. Source: {source_of(corpus)}.")
