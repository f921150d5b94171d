from calendar import month_name

from analytics.figures.mentions import spellings_chart, together_chart
from analytics.mentions import Search, credited_together, require_mentions, spellings
from analytics.wording import describe
from pages.components import address, charts, prose
from pages.components.mention_list import show_mentions
from pages.components.view import selected

prose.heading("Mentions", "Which articles stand behind a number?")
corpus, selection = selected()
require_mentions(corpus)
address.offer_way_back()

with address.controls():
    view = address.choice("Show", "view", {"list": "In context", "spellings": "Spellings", "together": "Together"})
    months = {"any": "Any month"} | {str(number): month_name[number] for number in range(1, 13)}
    chosen = address.menu("Month", "month", months, width=150) if corpus.has_months else "any"
    text = (
        "" if view == "together" else address.words("Search", "search", placeholder="Words in the context", width=260)
    )
search = Search(text, None if chosen == "any" else int(chosen))
scope = search.added_to(describe(corpus, selection))

if view == "list":
    show_mentions(corpus, selection, search, scope)
elif view == "spellings":
    charts.show(spellings_chart(corpus, spellings(corpus, selection, search), scope))
else:
    charts.show(together_chart(corpus, credited_together(corpus, selection, search.month), scope))
