from analytics.changes.handovers import handovers
from analytics.changes.heirs import inheritance
from analytics.errors import SelectionError
from analytics.figures.changes import agency_markers
from analytics.figures.heirs import heirs_chart, heirs_story
from analytics.figures.lifecycles import clients_chart, life_chart, life_story, lifecycles_chart
from analytics.lifecycles import lifecycles, lifelines
from analytics.newspapers import ranked
from analytics.trends import trends
from pages.components import address, charts, findings, prose
from pages.components.measures import choose_measure
from pages.components.view import selected

prose.heading("Agencies", "When was each agency credited, against its founding and closing, and by whom?")
corpus, selection = selected(needs_mentions=False)
credited = {
    code: corpus.names["agency"][code] for code in ranked(corpus, selection.but(keep_implausible=True), "agency")
}
if not credited:
    raise SelectionError("These newspapers are digitised, but the selection holds no mentions.")

row = address.controls()
with row:
    view = address.choice("Show", "view", {"all": "All lifecycles", "one": "One agency", "heirs": "Who took over"})

if view == "all":
    charts.show(lifecycles_chart(corpus, lifecycles(corpus, selection), lifelines(corpus, selection)))
else:
    closed = next((code for code in credited if code in corpus.agencies["closed"].dropna()), None)
    with row:
        agency = address.menu("Agency", "focus", credited, closed if view == "heirs" else None, width=220)
    selection = selection.but(agencies=agency)
    changes = handovers(corpus, selection)

    if view == "heirs":
        with row:
            later = address.choice("After parting", "after", {"first": "Years 1–5", "later": "Years 6–10"}) == "later"
        heirs = inheritance(corpus, selection, agency, later=later)
        prose.reading(heirs_story(corpus, agency, heirs))
        charts.keep_wide()
        charts.show(heirs_chart(corpus, agency, heirs, later=later), selection=selection.but(keep_implausible=False))
    else:
        with row:
            measure = choose_measure(corpus, "count", "rate")
        life = lifecycles(corpus, selection).iloc[0]
        prose.reading(life_story(corpus, life))
        charts.show(
            life_chart(corpus, life, lifelines(corpus, selection), measure, selection.years), selection=selection
        )
        if life["mentions"]:
            clients = trends(corpus, selection, split="newspaper")
            markers = agency_markers(corpus, agency, changes)
            charts.show(clients_chart(corpus, agency, clients, markers), "clients", selection=selection)
    findings.list_handovers(corpus, changes if view == "one" else changes[changes["from_agency"] == agency])
