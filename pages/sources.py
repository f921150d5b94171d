from analytics.coverage import coverage, flagged_spells
from analytics.errors import SelectionError
from analytics.figures import sources
from analytics.figures.turnover import moves_words, turnover_chart, turnover_story
from analytics.precision import implausible_mentions, known_precision
from analytics.published import is_the_study
from analytics.turnover import like_for_like, turnover, upheavals
from pages.components import address, charts, findings, prose
from pages.components.view import current_view, selected

prose.heading("Sources", "What is digitised, and where should I not trust a count?")
corpus, selection = selected(needs_mentions=False)

row = address.controls()
with row:
    views = {"map": "Coverage", "turnover": "Titles in and out", "implausible": "Set aside", "precision": "Precision"}
    view = address.choice("Show", "view", views)

if view == "map":
    years, spells = coverage(corpus, selection), flagged_spells(corpus, selection)
    prose.reading(sources.coverage_story(years, spells))
    charts.keep_wide()
    charts.show(sources.coverage_map(corpus, years))
    findings.linked_list(
        "flags",
        "Flagged years",
        "The longest run first. A flag is a reason to open the pages, not proof that text is lost.",
        spells,
        sources.spell_words,
        lambda spell: findings.one_title(spell.newspaper, "count"),
    )

elif view == "turnover":
    moves = turnover(corpus, selection)
    if not (largest := upheavals(moves)):
        raise SelectionError("No title enters or leaves in this selection: the same newspapers are there every year.")
    with row:
        year = int(address.menu("Year", "at", {str(y): str(y) for y in sorted(largest)}, str(largest[0]), width=120))
    table = like_for_like(corpus, selection, year)
    prose.reading(turnover_story(corpus, table, moves, year))
    charts.show(turnover_chart(corpus, table, year))
    prose.section("The largest changes of corpus", "By the amount of text that enters or leaves; gaps count too.")
    with address.links("turnover"):
        for other in largest[: findings.MOST_LISTED]:
            address.go_to("sources", f"{other}: {moves_words(corpus, moves, other)}.", view="turnover", at=str(other))
    charts.offer_table("Titles entering and leaving", moves, "moves")

elif view == "implausible":
    table = implausible_mentions(corpus, selection)
    prose.reading(sources.implausible_story(corpus, table, current_view().held.mentions, selection.keep_implausible))
    charts.show(sources.implausible_chart(corpus, table))

elif is_the_study(corpus):
    prose.reading(sources.precision_story(known_precision(by="era")))
    charts.show(sources.precision_chart(known_precision()))
else:
    prose.notice(
        "The precision of this corpus is not known. The study’s check describes impresso alone, "
        "and is shown here when that corpus is chosen."
    )
