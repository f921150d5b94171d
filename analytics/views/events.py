"""Which historical events a chart over time draws."""

from analytics.errors import SelectionError
from analytics.figures.markers import Marker, event_markers, own_markers
from analytics.historical_events import MOST_EVENTS, event_at, own_events
from analytics.periods import TimeScale
from analytics.published import events
from analytics.views.address import Address
from analytics.views.context import Context
from analytics.wording import say


def choose_events(address: Address, context: Context, by: str) -> list[Marker]:
    """At first, all that concern the selection's countries. `event` in the address names those to draw instead."""
    corpus, selection = context.corpus, context.selection
    own = {event.address: event for event in own_events(corpus.name)}
    # An axis of dates has no place for an event that is known by its year alone.
    shipped = events().dropna(subset="month") if TimeScale(by).days else events()
    usual = events(selection.countries or tuple(corpus.names["country"]))["event"].tolist()
    first, last = selection.years or corpus.years
    if not address.switch("Events", "events", help="Mark historical events. Point at one for its source."):
        return []
    labels = {row.event: f"{row.year} {say(f'event.{row.event}')}" for row in shipped.itertuples()}
    chosen = []
    for typed in dict.fromkeys(address.parameters.get("event", [])[:MOST_EVENTS]):
        try:
            if typed not in labels:
                if typed in set(events()["event"]):
                    continue
                own[typed] = event_at(typed)
            chosen.append(typed)
        except SelectionError as problem:
            address.ignore(problem)
    shown = shipped.loc[shipped["event"].isin(usual) & shipped["year"].between(first, last), "event"].tolist()
    within = [
        key for key, event in own.items() if event.start.year <= last and first <= (event.end or event.start).year
    ]
    if not address.parameters.get("event") and within:
        chosen = [*shown, *within]
    labels |= {key: f"{event.dates} {event.label}" for key, event in own.items()}
    options = dict(sorted(labels.items(), key=lambda item: item[1][:4]))
    address.new_row()
    address.add("several", "Events drawn", "event", chosen, options, placeholder="The usual ones", width=620, wrap=True)
    looks = {"changes": lambda new: {"event": new}, "unwritten": bool(chosen) and not address.typed("event")}
    address.add("own_events", "Your own events", "own-events", chosen or shown, None, **looks)
    drawn = shipped[shipped["event"].isin(chosen or usual)]
    return [*event_markers(drawn, by, every=bool(chosen)), *own_markers([own[key] for key in chosen if key in own], by)]
