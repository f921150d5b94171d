"""The corpus and selection that an address names, and the controls that several views share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from analytics.corpus import Corpus, Selection
from analytics.corpus.by_role import in_role, roles_in
from analytics.corpus.merged import by_group, merges
from analytics.corpus.names import Names
from analytics.corpus.schema import CITED, PICTURE, SIGNS
from analytics.corpus.selection import parse_decade
from analytics.corpus.sharing import is_text_shared
from analytics.dimensions import DIMENSIONS
from analytics.dispatch_share import holds_pages
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.finishing import finished
from analytics.figures.measures import DISPATCHES, MEASURES, Measure
from analytics.groups import find_grouping, groupings_of
from analytics.holdings import Holdings, holdings
from analytics.usual_periods import useless_periods, usual_period
from analytics.views.address import Address, Changes, Control
from analytics.views.label_filters import read_label_filters
from analytics.wording import name_of, say, sentences, span
from analytics.wording.cautions import require_pages, why_absent, why_no_mentions

_ROLES = {SIGNS: "Signs the dispatch", CITED: "Is cited in it", PICTURE: "Credits a picture"}
# The parameters that mean nothing under another grouping.
OF_A_GROUPING = ("group", "one", "other", "node", "title", "as", *(f"group_{side}" for side in "abcdef"))
_MEASURES = {
    "rate": "Rate",
    "issue": "Per issue",
    "share": "Share",
    "count": "Count",
    "articles": "Articles",
    "variety": "Variety",
}
_IMPLAUSIBLE = (
    "A mention dated outside its agency’s lifetime, such as DPA in 1940, is mostly a detection error. "
    "These are set aside unless you keep them."
)


@dataclass(frozen=True)
class Context:
    corpus: Corpus
    selection: Selection
    # Someone other than the owner, who may change nothing and may not be given licensed text.
    visitor: bool = False

    @property
    def may_read_text(self) -> bool:
        return not self.visitor or is_text_shared(self.corpus.name)

    @cached_property
    def held(self) -> Holdings:
        return holdings(self.corpus, self.selection)

    def with_pages(self) -> tuple[Corpus, Selection]:
        """If nothing is digitised, the view stops with a sentence."""
        require_pages(self.corpus, self.selection, self.held)
        return self.corpus, self.selection

    def with_mentions(self) -> tuple[Corpus, Selection]:
        if self.with_pages() and not self.held.mentions:
            raise SelectionError(why_no_mentions(self.corpus, self.selection, self.held))
        return self.corpus, self.selection

    def finished(self, chart: Chart, selection: Selection | None = None, **changes: Any) -> Chart:
        return finished(chart, self.corpus, selection or self.selection, **changes)

    def finished_with(self, chart: Chart, *limits: str, **changes: Any) -> Chart:
        """What a chart rests on, and how accurate that is, stands with its cautions: under it, and in every export."""
        chart = self.finished(chart, **changes)
        return replace(chart, cautions=sentences(*limits, chart.cautions))


def read_context(address: Address, corpus: Corpus, *, visitor: bool = False) -> Context:
    """Note the sidebar's controls on the address, and read the selection from them."""
    filters: dict[str, Any] = {}
    roles = {"all": "Any role"} | {role: _ROLES[role] for role in roles_in(corpus)}
    for name, plural, *_ in DIMENSIONS.values():
        if name == "newspaper":
            filters["years"] = _years(address, *corpus.years)
        chosen, options = address.codes(name, corpus.names[name]), names(corpus, name)
        looks = {"placeholder": f"All {plural}", "changes": partial(_filtered, name)}
        # With one value there is nothing to choose.
        if chosen or len(options) > 1:
            filters[plural] = address.add("several", name.capitalize(), name, chosen, options, **looks)
    filters |= _groups(address, corpus)
    role = address.menu("Role of the credit", "role", roles) if len(roles) > 1 else address.one_of("role", roles, "all")
    corpus = corpus if role == "all" else in_role(corpus, role)
    corpus = read_label_filters(address, corpus, visitor=visitor)
    keep = address.switch("Keep implausible mentions", "implausible", on="keep", help=_IMPLAUSIBLE)
    return Context(corpus, Selection(keep_implausible=keep, **filters), visitor)


def _groups(address: Address, corpus: Corpus) -> dict[str, Any]:
    """A grouping, and then a filter on its groups."""
    options = {one.address: one.name for one in groupings_of(corpus)}
    grouping = None
    # In older links to the communities, `groups` is a switch.
    for typed in set(address.parameters.get("groups", [])[-1:]) - {"on", "off"}:
        try:
            grouping = find_grouping(corpus, typed)
        except SelectionError as problem:
            address.ignore(problem)
    if grouping and grouping.address not in options:
        options[grouping.address] = f"{grouping.name} (from the link)"
    if options:
        address.add(
            "menu", "Grouping", "groups", grouping and grouping.address, options, placeholder="None",
            changes=lambda new: {**dict.fromkeys(OF_A_GROUPING), "groups": new},
        )  # fmt: skip
    if not grouping:
        if address.typed("group") and not address.typed("groups"):
            address.ignore(f"The group “{address.typed('group')}” comes without its grouping.")
        return {}
    offered = {name: name for name in grouping.present}
    chosen = address.codes("group", Names("group", offered))
    address.add("several", "Group", "group", chosen, offered, placeholder="All groups")
    return {"grouping": grouping, "groups": chosen}


def choose_merging(address: Address, context: Context, kind: str | None = None) -> Context:
    """Offer to show each group in place of its members, if there is a grouping, and it is of this `kind`."""
    grouping = context.selection.grouping
    if not grouping or kind not in (None, grouping.kind):
        return context
    default = "groups" if merges(context.selection) else "members"
    label = DIMENSIONS[grouping.kind].plural.capitalize()
    options = {"groups": "In groups", "members": "One by one"}
    subjects = ("node", "title", "other") if grouping.kind == "newspaper" else ("node",)

    def changes(new: str) -> Changes:
        return {"as": new, **dict.fromkeys(subjects)}

    # A link to a single member is a link to the members.
    linked = [address.typed(name).removeprefix(f"{grouping.kind}:") for name in subjects]
    if any(code in grouping.members(grouping.groups) and code not in grouping.groups for code in linked):
        default = "members"
    if address.choice(label, "as", options, default, changes=changes) == "members":
        return context
    return Context(*by_group(context.corpus, context.selection), context.visitor)


def swapping(controls: Sequence[Control]) -> list[Control]:
    """A change keeps the other controls as they are; choosing another one's value swaps the two."""

    def changes(own: Control, new: Any) -> Changes:
        found = dict(own.changes(new))
        for other in controls:
            if other is not own:
                found |= other.changes(own.value if own.changes(new) == own.changes(other.value) else other.value)
        return found

    return [replace(control, changes=partial(changes, control)) for control in controls]


def _filtered(name: str, codes: list[str]) -> Changes:
    """Whoever names newspapers or agencies in the sidebar wants to see those, and not the view's former subject."""
    subjects = {"newspaper": ("title", "other"), "agency": ("focus",)}.get(name, ()) if codes else ()
    return {name: codes, **dict.fromkeys(subjects)}


def _years(address: Address, first: int, last: int) -> tuple[int, int] | None:
    """A decade menu, a box to type in and a slider: three handles on the same span of years."""
    years = address.years("years") or address.years("decade", parse_decade)
    decades = {str(start): f"{start}s" for start in range(first // 10 * 10, last + 1, 10)}
    decade = next((start for start in decades if years == parse_decade(start)), None)

    def typed(text: str) -> Changes:
        return {"years": text.replace("–", "-"), "decade": None}

    address.new_row()
    if len(decades) > 1:
        address.add(
            "menu", "Decade", "decade", decade, decades, placeholder="Any",
            changes=lambda new: {"decade": new, "years": None},
        )  # fmt: skip
    if first < last or years or address.typed("years"):
        shown = span(*years) if years else ""
        address.add("text", "Years", "years", shown, placeholder=span(first, last), changes=typed)
    address.new_row()
    if first < last:
        # The slider widens to show a filter that reaches beyond the corpus, as one from another corpus may.
        low, high = min(first, *years or [first]), max(last, *years or [last])
        looks: dict[str, Any] = {"min_value": low, "max_value": high, "label_visibility": "collapsed"}
        looks["changes"] = lambda new: typed("" if new == (first, last) else span(*new))
        address.add("slider", "Span of years", f"span-{low}-{high}", years or (first, last), **looks)
    return years


def names(corpus: Corpus, kind: str, codes: list[str] | None = None) -> Mapping[str, str]:
    if kind == "newspaper" and codes is None:
        return corpus.names[kind]
    return {code: name_of(corpus, kind, code) for code in (corpus.names[kind] if codes is None else codes)}


def choose_measure(address: Address, corpus: Corpus | None, *wanted: str) -> Measure:
    """Offer the wanted measures; the first that the corpus supports is the default."""
    supported = {"rate": corpus and corpus.has_words, "issue": corpus and corpus.has_issues}
    options = {name: _MEASURES[name] for name in wanted if supported.get(name, True)}
    if paged := corpus and "articles" in options and holds_pages(corpus):
        options["articles"] = "Dispatches"
    chosen = address.choice("Measure", "measure", options)
    return DISPATCHES if paged and chosen == "articles" else MEASURES[chosen]


def choose_period(address: Address, context: Context, *, days: bool = False, usual: str = "") -> str:
    corpus = context.corpus
    options = {"decade": "Decade", "year": "Year", **({"month": "Month"} if corpus.has_months else {})}
    options |= {"week": "Week", "day": "Day"} if days and corpus.has_days else {}
    useless, usual = useless_periods(corpus, context.selection), usual or usual_period(corpus, days=days)
    hint = "Select fewer years to see single days." if "day" in options and "day" in useless else None
    options = address.offered("by", options, set(useless) - {usual})
    if len(options) == 1:
        return address.one_of("by", options)
    return address.choice("By", "by", options, usual, help=hint)


def choose_subject(address: Address, context: Context, label: str, name: str, kind: str, offered: list[str]) -> str:
    """The newspaper or agency that a view is about. One that the selection lacks stays chosen, with the reason."""
    corpus, selection = context.corpus, context.selection
    code = address.one_of(name, corpus.names[kind], offered[0])
    address.add("menu", label, name, code, names(corpus, kind, [*offered, code]), width=230)
    address.subjects[name] = code
    if code in offered:
        return code
    subject, own = name_of(corpus, kind, code), selection.but(**{kind: code})
    years = corpus.digitised_years(own.but(years=None))
    if code not in (getattr(selection, DIMENSIONS[kind].plural) or [code]) or not years:
        raise SelectionError(say("selection.filtered_out", name=subject))
    if kind == "newspaper" and selection.years:
        raise SelectionError(
            say("selection.title_not_in_years", name=subject, years=selection.years, first=years[0], last=years[1])
        )
    raise SelectionError(sentences(say("selection.not_credited", name=subject), why_absent(corpus, own)))
