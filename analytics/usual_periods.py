"""The periods that suit a corpus's span."""

from weakref import WeakKeyDictionary

from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.trends import check_span, natural_period, undated_mentions

# The longest spans, in days, that are first shown by day and by week.
_LONGEST = {"day": 70, "week": 200}
_SPAN = "SELECT coalesce(max(d) - min(d), 0) FROM (SELECT try(make_date(year, month, day)) AS d FROM mentions)"
_usual: WeakKeyDictionary[Corpus, tuple[str, str]] = WeakKeyDictionary()


def usual_period(corpus: Corpus, *, days: bool = False) -> str:
    """With `days`, a few months are shown by day or week, if that loses neither mentions nor rates."""
    if (stored := corpus.original) not in _usual:
        coarse = fine = natural_period(stored)
        keeps_rates = coarse == "month" and (stored.has_daily_text or not (stored.has_words or stored.has_issues))
        if keeps_rates and stored.has_days and not undated_mentions(stored, by="day"):
            length = stored.sql(_SPAN).iat[0, 0]
            fine = next((by for by, longest in _LONGEST.items() if length < longest), coarse)
        _usual[stored] = coarse, fine
    return _usual[stored][days]


def period_of_titles(corpus: Corpus) -> str:
    """A single newspaper has too few mentions in a day."""
    usual = usual_period(corpus, days=True)
    return "week" if usual == "day" else usual


def useless_periods(corpus: Corpus, selection: Selection) -> list[str]:
    """Those that would give a single bar, or too many."""
    first, last = corpus.years
    useless = ["decade"] * (first // 10 == last // 10) + ["year"] * (first == last and usual_period(corpus) != "year")
    for by in "week", "day":
        try:
            check_span(corpus, selection, by)
        except SelectionError:
            useless.append(by)
    return useless


def is_brief(corpus: Corpus) -> bool:
    """Too short for anything that is told year by year: a life, a handover, a break."""
    return corpus.years[1] - corpus.years[0] < 3
