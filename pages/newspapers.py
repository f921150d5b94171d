from analytics.changes.breaks import breaks
from analytics.changes.handovers import handovers
from analytics.errors import SelectionError
from analytics.figures.changes import changes_chart, title_markers
from analytics.figures.newspapers import heat_map, likeness, mix_chart, title_story, variety_chart
from analytics.figures.trends import MEASURES
from analytics.newspapers import mixes, newspapers, ranked
from analytics.profiles import regular_crediting, similar_titles, variety
from pages.components import address, charts, findings, prose
from pages.components.measures import choose_period
from pages.components.view import selected

prose.heading("Newspapers", "Whom did each newspaper rely on, when did that change, and who resembles it?")
corpus, selection = selected()

row = address.controls()
with row:
    views = {"all": "All titles", "one": "One title", "two": "Two titles", "changes": "Changes"}
    view = address.choice("Show", "view", views)
charts.keep_wide()

if view == "all":
    with row:
        most = address.number("Titles drawn", "titles", 20, 1, 200, step=10, width=150)
    charts.show(heat_map(corpus, newspapers(corpus, selection), most))
elif view == "changes":
    suppliers, rates = handovers(corpus, selection), breaks(corpus, selection)
    charts.show(changes_chart(corpus, suppliers, rates))
    findings.list_handovers(corpus, suppliers)
    findings.list_breaks(corpus, rates)
else:
    titles = {code: corpus.names["newspaper"][code] for code in ranked(corpus, selection, "newspaper")}
    with address.controls():
        chosen = [address.menu("Newspaper", "title", titles, width=230)]
        if view == "two":
            others = {code: title for code, title in titles.items() if code not in chosen}
            if not others:
                raise SelectionError("The selection holds only one newspaper.")
            chosen.append(address.menu("Beside", "other", others, width=230))
        offered = ["rate"] * corpus.has_words + ["share", "count", "variety"]
        measure = address.choice("Measure", "measure", {name: name.capitalize() for name in offered})
        by = choose_period(corpus) if view == "one" else "year"
    own = selection.but(newspapers=chosen)
    suppliers, rates = handovers(corpus, own), breaks(corpus, own)
    markers = title_markers(corpus, chosen, suppliers, rates, by)

    if view == "one":
        prose.reading(title_story(regular_crediting(corpus, own).iloc[0], variety(corpus, own)))
    if measure == "variety":
        chart = variety_chart(corpus, variety(corpus, own, by=by), by, markers if view == "one" else [])
    else:
        chart = mix_chart(corpus, mixes(corpus, selection, chosen, by=by), MEASURES[measure], by, markers)
    charts.show(chart, selection=own)

    if view == "one":
        findings.linked_list(
            "similar",
            f"The titles most like {titles[chosen[0]]}",
            "The part of their credits to named agencies that two titles have in common, year by year.",
            similar_titles(corpus, selection, chosen[0]),
            likeness,
            lambda similar: {"view": "two", "title": chosen[0], "other": similar.newspaper, "newspaper": None},
            most=5,
        )
    findings.list_handovers(corpus, suppliers)
    findings.list_breaks(corpus, rates)
