from analytics.errors import SelectionError
from analytics.figures.newspapers import heat_map, mix_chart
from analytics.newspapers import mixes, newspapers, ranked
from pages.components import address, charts, prose
from pages.components.measures import choose_measure, choose_period
from pages.components.view import selected

prose.heading("Newspapers", "Whom did each newspaper rely on?")
corpus, selection = selected()

row = address.controls()
with row:
    view = address.choice("Show", "view", {"all": "All titles", "one": "One title", "two": "Two titles"})

if view == "all":
    with row:
        most = address.number("Titles drawn", "titles", 20, 1, 200, step=10, width=150)
    charts.show(heat_map(corpus, newspapers(corpus, selection), most))
else:
    titles = {code: corpus.names["newspaper"][code] for code in ranked(corpus, selection, "newspaper")}
    with row:
        chosen = [address.menu("Newspaper", "title", titles, width=260)]
        if view == "two":
            others = {code: title for code, title in titles.items() if code not in chosen}
            if not others:
                raise SelectionError("The selection holds only one newspaper.")
            chosen.append(address.menu("Beside", "other", others, width=260))
        measure = choose_measure(corpus, "rate", "share", "count")
        by = choose_period(corpus, "decade" if view == "two" else "year")
    table = mixes(corpus, selection, chosen, by=by)
    charts.show(mix_chart(corpus, table, measure, by), selection=selection.but(newspapers=chosen))
