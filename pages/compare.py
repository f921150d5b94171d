from analytics.compare import compare, covering, leading_titles, trends_of_both
from analytics.figures.compare import both_over_time, comparison_story, difference_chart
from pages.components import address, charts, prose
from pages.components.measures import choose_measure
from pages.components.sides import choose_kind, choose_sides
from pages.components.view import selected

prose.heading("Compare", "How do two selections differ in the agencies that they credit?")
corpus, selection = selected(needs_mentions=False)

with address.controls():
    kind = choose_kind(corpus)
    view = address.choice("Show", "view", {"agencies": "Agencies", "time": "Over time"})
row = address.controls()
with row:
    sides = choose_sides(corpus, selection, kind)

if view == "agencies":
    table = compare(corpus, sides)
    prose.reading(comparison_story(corpus, table, leading_titles(corpus, sides), whole=not selection.agencies))
    charts.show(difference_chart(corpus, sides, table), selection=covering(sides))
else:
    with row:
        measure = choose_measure(corpus, "rate", "share", "count")
    charts.show(both_over_time(corpus, sides, trends_of_both(corpus, sides), measure), selection=covering(sides))
prose.note("The sidebar’s other filters apply to both sides.")
