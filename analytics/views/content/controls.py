"""The controls that the views of content share, and how their charts are finished."""

from typing import Any

import pandas as pd

from analytics.content.dispatches import period_counts
from analytics.corpus.by_role import roles_in
from analytics.corpus.merged import merges
from analytics.corpus.schema import CITED
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.periods import TimeScale
from analytics.trends import check_span
from analytics.views.address import Address
from analytics.views.context import Context
from analytics.wording import say

_TEXT = (
    "Also locate a dispatch that has no dateline by a place named in its text. That says what it is about, and not "
    "where it was sent from."
)
_MOST_PERIODS, _USUAL_PERIODS = 250, 60


def agencies_or_groups(context: Context) -> str:
    """Under a grouping of agencies its groups are compared, unless one group or some members are selected."""
    return "group" if context.selection.groups_of("agency") and merges(context.selection) else "agency"


def choose_located(address: Address) -> str:
    return "any" if address.switch("Add places from the text", "located", on="any", help=_TEXT) else "dateline"


def choose_scale(address: Address, context: Context, rows: pd.DataFrame, most_days: int = 21) -> TimeScale:
    """The periods that suit some dispatches. At first, the finest of which there are not too many."""
    counts = {}
    for by, count in period_counts(context.corpus, rows).items():
        try:
            check_span(context.corpus, context.selection, by)
        except SelectionError:
            break
        if 1 < count <= _MOST_PERIODS:
            counts[by] = count
    counts = counts or {"year": 1}
    # Days mostly show the rhythm of the week, and a few dispatches to a period show only noise.
    most = min(_USUAL_PERIODS, len(rows) // 50)
    usual = [by for by, count in counts.items() if count <= most and (by != "day" or count <= most_days)]
    typed = address.typed("by")
    by = typed if typed in counts else usual[-1] if usual else next(iter(counts))
    address.add("choice", "By", "by", by, {by: by.capitalize() for by in counts})
    return TimeScale.of(context.corpus, context.selection, by)


def rests_on(key: str, used: int, held: int) -> str:
    return say(key, used=used, held=held, part=used / max(held, 1))


def finished_with(context: Context, chart: Chart, *limits: str, by_agency: bool = True, **changes: Any) -> Chart:
    """Agencies that are only cited count too, unless a role is chosen; so that is said."""
    any_role = by_agency and not context.corpus.role and CITED in roles_in(context.corpus)
    return context.finished_with(chart, *limits, say("content.any_role") if any_role else "", **changes)
