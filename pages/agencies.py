from analytics.errors import SelectionError
from analytics.figures.lifecycles import clients_chart, life_chart, life_story, lifecycles_chart
from analytics.lifecycles import lifecycles, lifelines
from analytics.newspapers import ranked
from analytics.trends import trends
from pages.components import address, charts, prose
from pages.components.measures import choose_measure
from pages.components.view import selected

prose.heading("Agencies", "When was each agency credited, against its founding and closing, and by whom?")
corpus, selection = selected(needs_mentions=False)
credited = ranked(corpus, selection.but(keep_implausible=True), "agency")
if not credited:
    raise SelectionError("These newspapers are digitised, but the selection holds no mentions.")

row = address.controls()
with row:
    view = address.choice("Show", "view", {"all": "All lifecycles", "one": "One agency"})

if view == "all":
    charts.show(lifecycles_chart(corpus, lifecycles(corpus, selection), lifelines(corpus, selection)))
else:
    with row:
        agency = address.menu("Agency", "focus", {code: corpus.names["agency"][code] for code in credited}, width=240)
        measure = choose_measure(corpus, "count", "rate")
    selection = selection.but(agencies=agency)
    life = lifecycles(corpus, selection).iloc[0]
    prose.reading(life_story(corpus, life))
    charts.show(life_chart(corpus, life, lifelines(corpus, selection), measure), selection=selection)
    if life["mentions"]:
        clients = trends(corpus, selection, split="newspaper")
        charts.show(clients_chart(corpus, agency, clients), "clients", selection=selection)
