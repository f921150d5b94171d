"""Groupings and balances, in sentences."""

from collections import defaultdict

import pandas as pd

from analytics.cautions.blind_spots import UNDERCOUNTED, mislabelled, named_agencies
from analytics.corpus import Corpus, Selection
from analytics.corpus.grouping import EARLIEST, LATEST, NO_GROUP, Grouping, Membership
from analytics.corpus.merged import by_member
from analytics.periods import TimeScale
from analytics.published import is_the_study
from analytics.wording import listed, name_of, say, sentences
from analytics.wording.messages import section
from analytics.wording.selections import grouping_name

_MOST_PARTS, _MOST_TIPS, _MOST_CITED = 3, 4, 40


def balance_words(corpus: Corpus, table: pd.DataFrame, whole: pd.DataFrame, scale: TimeScale, split: str | None) -> str:
    """For the tables of `balance` and `overall`. Of many titles, the largest are told."""
    names = {side: name_of(corpus, "group", table[side].iat[0]) for side in ("one", "other")}
    parts = []
    for row in whole.head(_MOST_PARTS).to_dict("records"):
        own = table[table[split] == row[split]] if split else table
        shares = say("balance.whole_rates" if "one_words" in table else "balance.whole", **row | names)
        opening = say("balance.part", name=name_of(corpus, split, row[split]), words=shares) if split else shares
        parts += [opening[:1].upper() + opening[1:], _course(corpus, own, row, scale, names["one"])]
    if split and len(rest := whole[split].iloc[_MOST_PARTS:]):
        tipped = table.loc[table["tipped"] & table[split].isin(rest), split].unique()
        some = [name_of(corpus, split, code) for code in tipped[:_MOST_TIPS]]
        parts.append(say("balance.also_tipped", names=some) if some else say("balance.no_other_tipped"))
    return sentences(*parts)


def _course(corpus: Corpus, own: pd.DataFrame, whole: dict[str, object], scale: TimeScale, one: str) -> str:
    leads, tips = own["lead"].dropna(), own[own["tipped"]]
    if leads.empty:
        return say("balance.no_lead")
    if tips.empty:
        closest = {"period": scale.label(whole["closest"]), "share": whole["closest_share"], "one": one}
        never = say("balance.never", group=name_of(corpus, "group", leads.iat[0]))
        return sentences(never, say("balance.closest", **closest) if own["share"].count() > 1 else "")
    told = [
        say("balance.tip", group=name_of(corpus, "group", row.lead), period=scale.label(row.period))
        for row in tips.head(_MOST_TIPS).itertuples()
    ]
    words = say("balance.tipped_often" if len(tips) > _MOST_TIPS else "balance.tipped", tips=told)
    suspect = [scale.label(row.period) for row in tips.head(_MOST_TIPS).itertuples() if row.suspect]
    return sentences(words, say("balance.suspect", periods=suspect) if suspect else "")


def grouping_cautions(corpus: Corpus, selection: Selection) -> str:
    """What a figure by group would hide: a member that is undercounted or changes sides, or a doubtful grouping."""
    members, chosen = by_member(corpus, selection)
    if not (grouping := chosen.grouping):
        return ""
    # A figure that names it has said so already.
    hidden = UNDERCOUNTED in named_agencies(chosen) and UNDERCOUNTED not in selection.agencies
    since, until = members.plausible_years.get(UNDERCOUNTED, (LATEST, EARLIEST))
    first, last = chosen.years or members.years
    undercounted = hidden and is_the_study(members) and first <= until and since <= last
    return sentences(
        say("caution.undercounted", agency=UNDERCOUNTED, mentions=mislabelled()) if undercounted else "",
        membership_changes(members, chosen),
        say(f"grouping_caution.{grouping.key}") if grouping.key in section("grouping_caution") else "",
    )


def membership_changes(corpus: Corpus, selection: Selection) -> str:
    """Where the selected groups gain or lose members within the selected years; empty if they never do."""
    if not (grouping := selection.grouping):
        return ""
    first, last = years = selection.years or corpus.years
    chosen = set(selection.groups or grouping.groups)
    moves = [
        say("groups.move", member=_member(corpus, grouping, one), group=name_of(None, "group", one.group),
            year=one.first)
        for earlier, one in grouping.moves
        if first < one.first <= last and {earlier.group, one.group} & chosen
    ]  # fmt: skip
    lives = corpus.plausible_years if grouping.kind == "agency" and not selection.keep_implausible else {}
    edges = sorted({year for one, year in grouping.edges(years, lives) if {one.group, NO_GROUP} & chosen})
    return sentences(
        say("groups.moves", moves=moves[:_MOST_TIPS]) if moves else "",
        say("groups.edges", years=[str(year) for year in edges[:_MOST_TIPS]]) if edges else "",
    )


def _member(corpus: Corpus, grouping: Grouping, one: Membership) -> str:
    titles = corpus.names["newspaper"]
    name = name_of(corpus, grouping.kind, one.member) if one.member in corpus.names[grouping.kind] else one.member
    return say("groups.only_in", name=name, title=titles.get(one.only_in, one.only_in)) if one.only_in else name


def definitions(corpus: Corpus, grouping: Grouping) -> list[str]:
    """Each group with its members in this corpus, as in “Vichy: Havas (1941–1944)”."""
    spells: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for one in grouping.memberships:
        if one.member in corpus.names[grouping.kind]:
            spells[one.group][one.years].append(_member(corpus, grouping, one))
    return [
        say(
            "groups.defined",
            group=name_of(corpus, "group", group),
            members="; ".join(listed(names) + (years and f" ({years})") for years, names in held.items()),
        )
        for group, held in spells.items()
    ]


def grouping_citation(corpus: Corpus, selection: Selection) -> str:
    """Enough to make a small grouping again without its link."""
    corpus, selection = by_member(corpus, corpus.resolve(selection))
    if not (grouping := selection.grouping):
        return ""
    return sentences(
        say("groups.cited", name=grouping_name(grouping), checksum=grouping.checksum),
        *(definitions(corpus, grouping) if len(grouping.memberships) <= _MOST_CITED else ()),
        _source_words(grouping),
    )


def about_grouping(grouping: Grouping) -> str:
    """How a shipped one was made, and the source of any."""
    return sentences(say(f"grouping_note.{grouping.key}") if grouping.key else "", _source_words(grouping))


def _source_words(grouping: Grouping) -> str:
    source = say(f"grouping_source.{grouping.key}") if grouping.key else grouping.source.rstrip(".")
    return source and say("groups.source", source=source)


def ungrouped_words(corpus: Corpus, table: pd.DataFrame, kind: str) -> str:
    """For a table of `members`."""
    rest = table[table["group"] == NO_GROUP]
    if rest.empty:
        return say("groups.all_grouped")
    names = [name_of(corpus, kind, code) for code in rest[kind].head(_MOST_PARTS)]
    return say("groups.ungrouped", count=rest["group_mentions"].iat[0], names=names)
