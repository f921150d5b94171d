"""What changed around a date, in sentences that say how far to trust it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from analytics.changes.turning_point import SIDES, Turn, pooled_levels
from analytics.corpus import Corpus
from analytics.uncertainty import FEW_MENTIONS
from analytics.wording import name_of, number, say, sentences
from analytics.wording.messages import written_span

Pair = Mapping[str, float]
# Points of share that are worth a sentence; and the factor within which two changes count as alike.
_NOTABLE, _ALIKE, _MOST_NAMED = 0.02, 1.2, 3


def turn_words(turn: Turn) -> str:
    return written_span(turn.start, turn.end)


def side_labels(spans: Mapping[str, Sequence[Any]]) -> dict[str, str]:
    return {side: written_span(periods[0], periods[-1]) for side, periods in spans.items()}


def _figure(value: float) -> str:
    return number(value, "," if value >= 100 else ".1f" if value >= 1 or not value else ".2f")


def _step(pair: Pair) -> str:
    """From so much to so much, and by what part."""
    words = say("turning.step", earlier=_figure(pair["before"]), later=_figure(pair["after"]))
    if not (pair["before"] and pair["after"]):
        return words
    change = pair["after"] / pair["before"] - 1
    return f"{words} ({'+' if change >= 0 else '−'}{number(abs(change), '.0%')})"


def _unit(column: str, by: str) -> str:
    return say(f"turning_unit.{by}") if column == "mentions" else say(f"unit.{column}")


def _rests_on_few(table: pd.DataFrame) -> bool:
    return bool(table.groupby("side")["mentions"].sum().reindex(SIDES, fill_value=0).max() < FEW_MENTIONS)


def _is_known(pair: Pair) -> bool:
    return not any(math.isnan(pair[side]) for side in SIDES)


def _factor(pair: Pair) -> float:
    return pair["after"] / pair["before"] if pair["before"] else math.inf if pair["after"] else 1


def _are_alike(one: float, other: float) -> bool:
    return one <= other * _ALIKE and other <= one * _ALIKE


def level_words(
    whole: pd.DataFrame, steady: pd.DataFrame | None, titles: int, column: str, turn: Turn, labels: Mapping[str, str]
) -> str:
    """For the `levels` of a selection, and of those `titles` of it that are digitised throughout."""
    pair = pooled_levels(whole, column)
    parts = [say("turning.level", unit=_unit(column, turn.by), step=_step(pair), **labels)]
    if not math.isnan(pair["between"]):
        first, *_, last = turn.periods("between") * 2
        parts.append(say("turning.between", period=written_span(first, last), value=_figure(pair["between"])))
    if steady is None:
        parts.append(say("turning.all_throughout" if titles else "turning.none_throughout"))
    elif _is_known(same := pooled_levels(steady, column)):
        parts.append(say("turning.throughout", count=titles, step=_step(same)))
        parts.append("" if _are_alike(_factor(pair), _factor(same)) else say("turning.composition"))
    if _rests_on_few(whole):
        return sentences(*parts, say("turning.few"))
    return sentences(*parts, *_course(whole if steady is None else steady, column, steady is not None))


def _course(table: pd.DataFrame, column: str, of_steady: bool) -> Iterator[str]:
    """Whether the change was already under way, and whether it stands out from the swings within each side."""
    before, after = (table[table["side"] == side].dropna(subset=column) for side in SIDES)
    if min(len(before), len(after)) < 3:
        return
    factor, those = _factor(pooled_levels(table, column)), say("turning.those") if of_steady else say("turning.these")
    earlier = _factor({"before": before[column].iat[0], "after": before[column].iat[-1]})
    # A trend, and not two odd ends.
    trend = before[column].rank().corr(pd.Series(range(len(before)), before.index)) if before[column].std() else 0
    # A drift that is slight beside the change itself does not anticipate it.
    is_notable = (
        not _are_alike(factor, 1) and max(earlier, 1 / earlier) ** 3 >= max(factor, 1 / factor)
        if earlier and factor
        else False
    )
    if is_notable and not _are_alike(earlier, 1) and trend * (factor - 1) > 0 and abs(trend) >= 0.8:
        ends = {"earlier": _figure(before[column].iat[0]), "later": _figure(before[column].iat[-1])}
        yield say("turning.under_way", titles=those, **ends)
    if after[column].min() <= before[column].median() <= after[column].max() and (
        before[column].min() <= after[column].median() <= before[column].max()
    ):
        yield say("turning.within_swings")


def gains_words(corpus: Corpus, table: pd.DataFrame, labels: Mapping[str, str], years: tuple[int, int]) -> str:
    """For the table of `gains`."""
    before, after = (table[table["side"] == side].set_index("agency") for side in SIDES)
    if min(before["named_mentions"].max(), after["named_mentions"].max()) < FEW_MENTIONS:
        return say("turning.few_shares")
    moved = after[after["gain"].abs() >= _NOTABLE]

    def change(agency: str, column: str = "share") -> str:
        ends = {"earlier": before.at[agency, column], "later": after.at[agency, column]}
        return say("turning.change", agency=name_of(corpus, "agency", agency), **ends)

    gained, lost = (moved.index[moved["gain"] * sign > 0][:_MOST_NAMED].tolist() for sign in (1, -1))
    if not (named := gained + lost):
        return say("turning.no_gains", points=_NOTABLE * 100, **labels)
    parts = [say("turning.sides", **labels)]
    parts += [say("turning.gained", agencies=map(change, gained))] if gained else []
    parts += [say("turning.lost", agencies=map(change, lost))] if lost else []
    if before["throughout"].isna().all() or after["throughout"].isna().all():
        parts.append(say("turning.none_throughout"))
    else:
        unclear = [name_of(corpus, "agency", code) for code in named if not after.at[code, "clear"]]
        parts.append(say("turning.unclear", agencies=unclear) if unclear else say("turning.all_clear"))
        if (lead := moved.iloc[0])["followed"] > 1:
            fields = {"agency": name_of(corpus, "agency", str(lead.name)), "titles": lead["followed"]}
            parts.append(say("turning.breadth", moved=lead["moved_with"], **fields))
    totals = {"earlier_total": before["named_mentions"].max(), "later_total": after["named_mentions"].max()}
    # Where the total soars, a share can collapse with hardly a credit fewer; and the reverse.
    against = lost if totals["later_total"] > totals["earlier_total"] else gained
    if against and max(totals.values()) >= 2 * min(totals.values()):
        counts = {"earlier": before.at[against[0], "mentions"], "later": after.at[against[0], "mentions"]}
        parts.append(say("turning.raw", agency=name_of(corpus, "agency", against[0]), **counts, **totals))
    differs = (table["as_detected"] - table["share"] >= _NOTABLE).groupby(table["agency"]).any()
    if cut := [change(code, "as_detected") for code in named if differs[code]]:
        parts.append(say("turning.cut_off", agencies=cut))
    return sentences(*parts, _lifetimes(corpus, gained, lost, years))


def _lifetimes(corpus: Corpus, gained: Sequence[str], lost: Sequence[str], years: tuple[int, int]) -> str:
    """Foundings and closures that would explain a gain or a loss by themselves."""
    events = {}
    for event, agencies in (("closed", lost), ("founded", gained)):
        for code, year in corpus.agencies.loc[list(agencies), event].dropna().items():
            until = corpus.plausible_years[str(code)][1]
            key = "turning.name_lived_on" if event == "closed" and year < until < 9999 else f"turning.{event}"
            if years[0] <= year <= years[1]:
                events[say(key, agency=name_of(corpus, "agency", str(code)), year=int(year), until=int(until))] = event
    told = say("turning.lifetimes", events=events) if events else ""
    return sentences(told, say("turning.new_name") * (len(set(events.values())) == 2))


def variety_words(whole: Pair, checks: Mapping[str, Pair], labels: Mapping[str, str]) -> str:
    """For `mean_varieties`, and the same under each check."""
    if not _is_known(whole):
        return say("turning.no_variety")
    parts = [
        say(f"turning_variety.{name}", earlier=pair["before"], later=pair["after"])
        for name, pair in checks.items()
        if _is_known(pair)
    ]
    return sentences(say("turning.variety", earlier=whole["before"], later=whole["after"], **labels), *parts)


def control_words(tables: Mapping[str, pd.DataFrame], column: str, turn: Turn, labels: Mapping[str, str]) -> str:
    """For the `levels` of the studied titles and then of the control group, each under its name."""
    pairs = {name: pooled_levels(table, column) for name, table in tables.items()}
    parts = [say("turning.control", unit=_unit(column, turn.by), **labels)]
    parts += [say("turning.of_group", name=name, step=_step(pair)) for name, pair in pairs.items()]
    if any(map(_rests_on_few, tables.values())):
        return sentences(*parts, say("turning.few"))
    one, other = map(_factor, pairs.values())
    if _are_alike(one, other):
        return sentences(*parts, say("turning.alike"))
    same_way = (one - 1) * (other - 1) > 0 and not (_are_alike(one, 1) or _are_alike(other, 1))
    return sentences(*parts, say("turning.same_way" if same_way else "turning.apart"))
