"""What changed around a date? The same kind of case as Luxembourg's, for any date and selection."""

from analytics.changes.turning_point import Turn, digitised
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.files.dates import Date
from analytics.historical_events import own_event
from analytics.studies import KeptView, Study
from analytics.studies.study import address_of
from analytics.views.address import SELECTION, Address
from analytics.views.blocks import Blocks, Note
from analytics.views.context import Context, choose_merging
from analytics.views.studies.steps import choose_step
from analytics.views.turning_point.steps import STEPS, network_parameters
from analytics.wording import say
from analytics.wording.groups import membership_changes

PAGE = "turning_point"
# How many periods to take on each side: at first, and at most.
_LENGTHS = {"year": (5, 50), "month": (6, 60), "day": (14, 180)}
_HELP = "A year, a month or a day, as 1914, 1940-05 or 1916-06-18; or a span of years, as 1914-1918."


def read_turn(address: Address, context: Context) -> Turn:
    typed = address.words(
        "Date", "date", width=150, help=_HELP, placeholder="1914",
        changes=lambda new: {"date": new, "by": None, "length": None},
    )  # fmt: skip
    if not typed.strip():
        raise SelectionError(f"Type a date. {_HELP}")
    event, corpus = own_event("The turning point", typed), context.corpus
    start, end = event.start, event.end or event.start
    if end.year < corpus.years[0] or start.year > corpus.years[1]:
        raise SelectionError(say("selection.empty_years", first=corpus.years[0], last=corpus.years[1]))
    # Without the text of each day, a day without credits cannot be told from one that is not digitised.
    has_days = corpus.has_days and corpus.has_daily_text
    known = {"month": start.month and corpus.has_months, "day": start.day and has_days, "year": True}
    turns = [Turn(start, end, by, _LENGTHS[by][0]) for by in known if known[by]]
    usual = next((turn for turn in turns[:-1] if _has_both_sides(corpus, context.selection, turn)), None)
    options = {by: by.capitalize() for by in _LENGTHS if known[by]}
    by = address.one_of("by", options, (usual or turns[-1]).by)
    if len(options) > 1:
        address.add("choice", "By", "by", by, options, changes=lambda new: {"by": new, "length": None})
    length = address.number(
        f"{by.capitalize()}s on each side", "length", _LENGTHS[by][0], 1, _LENGTHS[by][1], width=170
    )
    return Turn(start, end, by, length)


def _has_both_sides(corpus: Corpus, selection: Selection, turn: Turn) -> bool:
    return bool(digitised(corpus, selection, turn)["side"].nunique() == 2)


def _in_years(turn: Turn) -> Turn:
    """Links are counted by year, whatever the date."""
    return turn if turn.by == "year" else Turn(Date(turn.start.year), Date(turn.end.year), "year", 1)


def draft(address: Address, context: Context, turn: Turn) -> Study:
    """Every step's address names all that it rests on. That of the network is an ordinary view of its own page."""
    corpus, selection = context.corpus, context.selection
    names = {*SELECTION, "as", "inferred"} - {"years", "decade"}
    chosen = {name: values for name, values in address.parameters.items() if name in names}
    own = chosen | {"date": [address.typed("date")], "by": [turn.by], "length": [str(turn.length)]}
    further = {"control": {"control": address.parameters.get("control", [])}}
    addresses = {step: address_of(PAGE, own | further.get(step, {}) | {"step": [step]}) for step in STEPS}
    if _has_both_sides(corpus, selection, _in_years(turn)):
        addresses["network"] = address_of("network", chosen | network_parameters(context, _in_years(turn)))
    else:
        del addresses["network"]
    views = tuple(KeptView(step, to, say(f"turning_step.{step}")) for step, to in addresses.items())
    day = turn.start if turn.start == turn.end else f"{turn.start}–{turn.end}"
    return Study(say("study.draft_title", day=day), say("study_text.draft_about"), views=views)


def view(address: Address, context: Context) -> Blocks:
    turn = read_turn(address, context)
    has_years = context.selection.years is not None
    around = Context(context.corpus, context.selection.but(years=turn.years), context.visitor)
    # Groups that change their members would gain and lose by that alone.
    if regrouped := membership_changes(around.corpus, around.selection):
        address.parameters = {"as": ["members"], **address.parameters}
    merged = choose_merging(address, around)
    address.new_row()
    study = draft(address, around, turn)
    step = choose_step(address, study).id
    # What is digitised is a matter of single titles.
    yield from STEPS[step](
        address, around if step == "cautions" else merged, _in_years(turn) if step == "network" else turn
    )
    if regrouped and merged is around:
        yield Note("Members are shown one by one, since their groups change in these years.")
    if has_years:
        yield Note("The date and the periods on each side take the place of the sidebar’s years.")
    if turn.by == "year" and turn.start.month:
        yield Note(f"Whole years are compared, so all of {turn.start.year} is left out.")
    if len(study.views) < len(STEPS):
        yield Note("There is no step on the network: links are counted by year, and a year on each side is lacking.")
