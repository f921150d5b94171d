"""When was each agency credited, against its founding and closing, and by whom?"""

from analytics.changes.handovers import handovers
from analytics.changes.heirs import inheritance, ranked_heirs
from analytics.errors import SelectionError
from analytics.figures.agency_ranking import agencies_chart, titles_chart
from analytics.figures.changes import agency_markers
from analytics.figures.grids import heirs_chart
from analytics.figures.lifecycles import clients_chart, life_chart, lifecycles_chart
from analytics.figures.trends import trends_chart
from analytics.lifecycles import lifecycles, lifelines
from analytics.newspapers import newspapers, ranked
from analytics.trends import trends
from analytics.usual_periods import is_brief, usual_period
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth, Note
from analytics.views.context import Context, choose_measure, choose_subject
from analytics.views.inferred import choose_inferred, inferred_notes
from analytics.views.lists import handover_list
from analytics.wording import name_of, say
from analytics.wording.agencies import about_agency, heirs_words, life_words
from analytics.wording.cautions import why_no_mentions


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_pages()
    detected = selection.but(keep_implausible=True)
    if not (credited := ranked(corpus, detected, "agency")):
        raise SelectionError(why_no_mentions(corpus, selection, context.held))
    # Over a year or two there is no life to see; but only the lifecycles show what is set aside.
    brief = is_brief(corpus) and context.held.mentions > 0
    views = {"ranking": "Most credited", "all": "All lifecycles", "one": "One agency", "heirs": "Who took over"}
    views = address.offered("view", views, ["heirs" if brief else "ranking"])
    # The ranking counts printed credits only.
    shown = address.choice("Show", "view", views, "ranking" if brief and address.typed("inferred") != "on" else "all")
    if shown == "ranking":
        yield context.finished(agencies_chart(corpus, newspapers(*context.with_mentions())))
        return
    drawn = context if shown == "heirs" else choose_inferred(address, context)
    counted = drawn.corpus
    if shown == "all":
        yield MinimumWidth(720)
        yield drawn.finished(
            lifecycles_chart(counted, lifecycles(counted, selection), lifelines(counted, selection)), detected
        )
        yield from inferred_notes(drawn)
        return
    if shown == "heirs":
        credited.sort(key=corpus.agencies["closed"].isna().get)
    agency = choose_subject(address, context, "Agency", "focus", "agency", credited)
    selection, detected = selection.but(agencies=agency), detected.but(agencies=agency)
    changes = handovers(corpus, selection)
    if about := about_agency(corpus, agency):
        yield Note(about)

    if shown == "heirs":
        later = address.choice("After parting", "after", {"first": "Years 1–5", "later": "Years 6–10"}) == "later"
        table = inheritance(corpus, selection, agency, later=later)
        if table.empty:
            raise SelectionError(say("heirs.none", agency=name_of(corpus, "agency", agency)))
        heirs = ranked_heirs(table)
        finding = heirs_words(corpus, agency, table["newspaper"].nunique(), heirs)
        yield MinimumWidth()
        yield context.finished(
            heirs_chart(corpus, agency, table, later=later), detected, finding=finding, summary=heirs
        )
    elif brief and Context(corpus, selection).held.mentions:
        measure, by = choose_measure(address, corpus, "count", "rate"), usual_period(corpus, days=True)
        table = trends(counted, selection, by=by, split=None)
        yield drawn.finished(trends_chart(counted, selection, table, measure, by=by, split=None), selection)
        yield from inferred_notes(drawn)
        yield context.finished(titles_chart(corpus, agency, newspapers(corpus, selection)), selection)
        return
    else:
        measure = choose_measure(address, corpus, "count", "rate")
        lives = lifecycles(corpus, selection)
        life = lives.iloc[0]
        chart = life_chart(counted, life, lifelines(counted, selection), measure, selection.years)
        yield drawn.finished(chart, detected, finding=life_words(corpus, life, context.held.first_year), summary=lives)
        yield from inferred_notes(drawn)
        if life["mentions"]:
            clients = trends(counted, selection, split="newspaper")
            yield drawn.finished(
                clients_chart(corpus, agency, clients, agency_markers(corpus, agency, changes)), selection
            )
    yield from handover_list(
        address, context, selection, changes if shown == "one" else changes[changes["from_agency"] == agency]
    )
